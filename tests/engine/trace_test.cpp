#include "engine/trace/trace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "engine/core/text.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class Traces : public AnalysisTest {
 protected:
  Trace trace(const std::string& name, const GraphPointer& graph, const Options& options = {},
              Vertex focus = kNoVertex) {
    const Analysis& analysis = find_analysis(name);
    return trace_analysis(context(), analysis, ResidentGraph(context(), graph),
                          request_for(analysis, options), focus);
  }

  void expect_to_end_in_the_result(const std::string& name, const GraphPointer& graph,
                                   const Options& options = {}) {
    SCOPED_TRACE(name + " on " + std::to_string(graph->vertex_count()));
    const Trace traced = trace(name, graph, options);
    const Shading& last = *traced.steps.back().shading;
    EXPECT_TRUE(nearly_equal(last.values, run(name, graph, options).columns[0].numbers()));
    EXPECT_EQ(traced.steps.back().line + 1, traced.pseudocode.size());
    for (const TraceStep& step : traced.steps) {
      EXPECT_THAT(step.sentence, testing::MatchesRegex("[A-Z].*[.]"));
      EXPECT_THAT(step.sentence, testing::Not(testing::ContainsRegex("nan|∞|  ")));
      EXPECT_LT(step.line, traced.pseudocode.size());
      for (const auto& row : step.table) EXPECT_EQ(row.size(), step.table[0].size());
      for (const std::size_t row : step.marked_rows) EXPECT_LT(row, step.table.size());
    }
  }
};

std::vector<double> values_at(const Trace& trace, const std::string& caption, bool last) {
  std::vector<double> values;
  for (const TraceStep& step : trace.steps) {
    if (step.shading && step.shading->caption == caption && (last || values.empty()))
      values = step.shading->values;
  }
  return values;
}

/// A vertex on its own is shown with no group, and is given one here.
std::vector<double> groups_in(const TraceStep& step) {
  std::vector<double> groups = step.shading->values;
  double unused = 0;
  for (double& group : groups) {
    if (std::isnan(group)) group = --unused;
  }
  return groups;
}

TEST_P(Traces, TheLastStepIsTheOrdinaryResult) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Vertex count = seed <= 6 ? 7 * seed : 400;
    const Edges edges = random_skewed_edges(count, 3 * count, seed);
    const GraphPointer graph = from_edges(
        count, edges,
        seed % 2 == 0 ? random_whole_weights(edges.size(), 1, 9, seed) : std::vector<double>(),
        seed % 3 == 0);
    for (const char* const name :
         {"components", "pagerank", "betweenness", "communities", "triangles", "cores"}) {
      expect_to_end_in_the_result(name, graph);
    }
    expect_to_end_in_the_result("distances", graph, {{"source", std::to_string(edges[0].first)}});
    expect_to_end_in_the_result("betweenness", graph, {{"samples", "5"}, {"normalize", "true"}});
    expect_to_end_in_the_result("communities", graph,
                                {{"runs", "3"}, {"resolution", "0.7"}, {"keep-loops", "true"}});
    expect_to_end_in_the_result("cliques", graph);
    expect_to_end_in_the_result("match", graph, {{"pattern", "a-b-c-d-a"}, {"induced", "true"}});
  }
}

TEST_P(Traces, GraphsWithNoEdgesHaveTracesToo) {
  for (const GraphPointer& graph :
       {from_edges(1, {}), from_edges(3, {}), from_edges(2, {{0, 1}})}) {
    for (const char* const name : {"distances", "components", "pagerank", "betweenness",
                                   "communities", "triangles", "cores", "cliques"}) {
      expect_to_end_in_the_result(name, graph);
    }
    EXPECT_FALSE(trace("motifs", graph).steps.empty());
    EXPECT_FALSE(trace("frequent", graph).steps.empty());
  }
  EXPECT_THROW(trace("cores", from_edges(0, {})), InputError);
}

TEST_P(Traces, MiningEndsInTheCensusAndTheSupports) {
  const GraphPointer graph = generated("random:14x24");
  const auto counts =
      nlohmann::json::parse(run("motifs", graph, {{"size", "3"}}).json).at("counts");
  const Trace motifs = trace("motifs", graph, {{"size", "3"}});
  const SummaryTable& rows = motifs.steps[motifs.steps.size() - 2].table;
  for (const auto& row : motifs.steps.back().table) {
    if (row[0] == "Motif") continue;
    EXPECT_EQ(row[1], format_count(counts.at(row[0])));
    EXPECT_EQ(std::ranges::count(rows, row[0], [](const auto& cells) { return cells.back(); }),
              counts.at(row[0]).get<int>());
  }
  const Options frequent{{"support", "5"}, {"max-edges", "3"}};
  EXPECT_EQ(trace("frequent", graph, frequent).steps.back().table.size() - 1,
            nlohmann::json::parse(run("frequent", graph, frequent).json).at("patterns").size());
}

TEST_P(Traces, ParentsAreRowsOfTheLevelBefore) {
  const Trace traced = trace("cliques", generated("complete:4"), {{"size", "3"}});
  EXPECT_EQ(traced.steps.back().table, (SummaryTable{{"Row", "Vertex", "Parent", "Embedding"},
                                                     {"0", "2", "0", "0 1 2"},
                                                     {"1", "3", "0", "0 1 3"},
                                                     {"2", "3", "1", "0 2 3"},
                                                     {"3", "3", "3", "1 2 3"}}));
}

TEST_P(Traces, BrandesShowsPathsAndThenDependencies) {
  const Trace traced = trace("betweenness", generated("diamonds:2"), {}, 6);
  EXPECT_EQ(values_at(traced, "shortest paths from 6", true),
            (std::vector<double>{4, 2, 2, 2, 1, 1, 1}));
  EXPECT_TRUE(
      nearly_equal(values_at(traced, "dependency of 6 on it", true), {0, 0.5, 0.5, 3, 2, 2, NAN}));
  EXPECT_TRUE(nearly_equal(values_at(traced, "dependency of 6 on it", false),
                           {0, NAN, NAN, NAN, NAN, NAN, NAN}));
}

TEST_P(Traces, ALouvainMoveGainsWhatTheFormulaSays) {
  // In a lone edge, either end gains 1/m - 1 * 1 / (2 m^2).
  const Trace traced = trace("communities", from_edges(8, {{0, 1}, {2, 3}, {4, 5}, {6, 7}}));
  EXPECT_THAT(traced.steps[1].sentence, testing::ContainsRegex("gains? 0[.]218[78]"));
  EXPECT_TRUE(std::ranges::any_of(
      traced.steps, [](const TraceStep& step) { return step.merged_into != nullptr; }));
  EXPECT_THAT(traced.steps.back().sentence, HasSubstr("4 communities with modularity 0.7500"));
}

TEST_P(Traces, AMoveGainsItsScoreLessThatOfStayingAndNoRivalScoresMore) {
  const Edges edges = random_skewed_edges(30, 90, 2);
  std::size_t moves = 0;
  for (const TraceStep& step :
       trace("communities", from_edges(30, edges, random_whole_weights(edges.size(), 1, 9, 2)))
           .steps) {
    if (step.links.empty()) continue;
    ++moves;
    const auto own =
        std::ranges::find(step.table, "its own", [](const auto& row) { return row[0]; });
    ASSERT_NE(own, step.table.end());
    EXPECT_NEAR(std::stod(step.table[1][3]) - std::stod(own->at(3)), std::stod(step.links[0].text),
                2e-4);
    EXPECT_GE(std::stod(step.table[1][3]), std::stod(step.table[2][3]));
  }
  EXPECT_GT(moves, 20);
}

TEST_P(Traces, MatchingShowsItsPatternAndEveryStepATable) {
  const Trace traced = trace("match", generated("complete:4"), {{"pattern", "a-b-c"}});
  EXPECT_TRUE(traced.pattern.has_value());
  for (const TraceStep& step : traced.steps) {
    EXPECT_GT(step.table.size(), 1) << step.sentence;
    EXPECT_TRUE(step.shading || !step.sentence.starts_with("All "));
  }
}

TEST_P(Traces, AVertexThatIsWorseOffTogetherLeavesToBeAlone) {
  const Trace traced = trace("communities", generated("random:10x20"), {{"resolution", "2"}});
  const auto step = std::ranges::find_if(traced.steps, [](const TraceStep& told) {
    return told.sentence.starts_with("Vertex 3 leaves its community and gains");
  });
  ASSERT_TRUE(step != traced.steps.end());
  EXPECT_EQ(std::ranges::count(groups_in(step[-1]), groups_in(step[-1])[3]), 3);
  EXPECT_EQ(std::ranges::count(groups_in(*step), groups_in(*step)[3]), 1);
}

// The engine renumbers the first graph, and steps told in its numbers would show groups of no
// modularity. On the second it goes back down some of the levels.
TEST_P(Traces, LouvainsStepsOnALargeGraphAreOfItsOwnVertices) {
  for (const GraphPointer& graph : {generated("rmat:14"), generated("grid:260x260")}) {
    expect_to_end_in_the_result("communities", graph);
    const Trace traced = trace("communities", graph);
    ASSERT_GT(traced.steps.size(), 5);
    double before = 0.05;
    for (const TraceStep& step : std::span(traced.steps).subspan(1)) {
      const double modularity = naive_modularity(graph->undirected.view(), groups_in(step));
      EXPECT_GT(modularity, before - 1e-3) << step.sentence;
      before = modularity;
    }
  }
}

TEST_P(Traces, ALargeGraphHasWholeLevelsAndALongRunIsThinned) {
  const Trace levels = trace("distances", generated("grid:20x20"));
  EXPECT_FALSE(levels.detailed);
  EXPECT_FALSE(levels.skips);
  EXPECT_EQ(levels.steps.size(), 2 + 39);
  const Trace thinned = trace("distances", generated("path:3000"));
  EXPECT_TRUE(thinned.skips);
  EXPECT_LT(thinned.steps.size(), 700);
  EXPECT_EQ(thinned.steps.back().shading->values.back(), 2999);
}

TEST_P(Traces, WhatHasNoStepsIsRefused) {
  const GraphPointer graph = generated("path:3");
  EXPECT_THROW(trace("closeness", graph), UsageError);
  EXPECT_THROW(trace("communities", graph, {{"method", "leiden"}}), UsageError);
}

WEFT_TEST_ON_EACH_BACKEND(Traces);

}  // namespace
}  // namespace weft::test
