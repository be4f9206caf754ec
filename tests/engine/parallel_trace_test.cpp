#include <gmock/gmock.h>

#include <numeric>

#include "engine/core/text.h"
#include "engine/trace/trace.h"
#include "tests/engine/analysis_test.h"

namespace weft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ParallelTraces : public AnalysisTest {
 protected:
  Trace trace(const std::string& name, const GraphPointer& graph, const Options& options = {}) {
    const Analysis& analysis = find_analysis(name);
    Trace traced = trace_analysis(context(), analysis, ResidentGraph(context(), graph),
                                  request_for(analysis, options), kNoVertex, true);
    EXPECT_THAT(traced.provenance, testing::ContainsRegex("model|record"));
    EXPECT_EQ(traced.steps.back().line + 1, traced.pseudocode.size());
    for (const TraceStep& step : traced.steps) {
      EXPECT_THAT(step.sentence, testing::MatchesRegex("[A-Z].*[.]"));
      EXPECT_FALSE(step.diagram.empty());
      for (const Strip& strip : step.diagram) EXPECT_LE(strip.cells.size(), kMostStripCells);
    }
    return traced;
  }
};

/// Those of the last strip of that name.
std::vector<std::string> cells_of(const TraceStep& step, const std::string& name) {
  std::vector<std::string> texts;
  for (const Strip& strip : step.diagram) {
    if (strip.name != name) continue;
    texts.clear();
    for (const DiagramCell& cell : strip.cells) texts.push_back(cell.text);
  }
  return texts;
}

std::size_t count_cells(const Diagram& diagram, Tone tone) {
  std::size_t count = 0;
  for (const Strip& strip : diagram)
    count += std::ranges::count(strip.cells, tone, &DiagramCell::tone);
  return count;
}

GraphPointer seeded(Vertex count, std::size_t edges, std::uint64_t seed) {
  return from_edges(count, random_skewed_edges(count, edges, seed));
}

TEST_P(ParallelTraces, TheModelBuildsTheEnginesOwnLists) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const std::vector<TraceStep> steps = trace("degree", seeded(5 + 2 * seed, 19, seed)).steps;
    for (const char* const name : {"offset", "lists"}) {
      EXPECT_GT(cells_of(steps.back(), name).size(), 5);
      EXPECT_EQ(cells_of(steps.end()[-2], name), cells_of(steps.back(), name));
    }
  }
}

TEST_P(ParallelTraces, AHubIdlesTheLanesUnlessItsArcsAreDealtOut) {
  Edges star;
  for (Vertex leaf = 1; leaf <= 20; ++leaf) star.emplace_back(0, leaf);
  const Trace traced = trace("distances", from_edges(21, star), {{"source", "0"}});
  EXPECT_EQ(count_cells(traced.steps[0].diagram, Tone::kIdle), 7 * 20);
  EXPECT_EQ(count_cells(traced.steps[1].diagram, Tone::kIdle), 4);
  EXPECT_EQ(count_cells(traced.steps[1].diagram, Tone::kKept), 20);
  EXPECT_THAT(traced.steps.back().sentence,
              HasSubstr("40 arcs took 23 ticks with a thread for each vertex, and 6 dealt"));
}

TEST_P(ParallelTraces, TheLanesFindEveryTriangleOnce) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const GraphPointer graph = seeded(10 * seed, 40 * seed, seed);
    const Trace traced = trace("triangles", graph);
    std::size_t hits = 0;
    for (const TraceStep& step : traced.steps) hits += count_cells(step.diagram, Tone::kKept);
    EXPECT_GT(hits, 0);
    EXPECT_EQ(hits, number_in(run("triangles", graph), "triangles"));
    EXPECT_THAT(traced.steps.back().sentence, HasSubstr(counted(hits, "triangle")));
  }
}

TEST_P(ParallelTraces, TheVotesCompactToTheNextLevel) {
  const Trace traced = trace("cliques", generated("complete:4"), {{"size", "3"}});
  const TraceStep& compacting = traced.steps.end()[-2];
  const std::vector<std::string> votes = cells_of(compacting, "vote");
  std::vector<std::string> kept;
  for (std::size_t thread = 0; thread < votes.size(); ++thread) {
    if (votes[thread] != "1") continue;
    EXPECT_EQ(cells_of(compacting, "prefix sum")[thread], std::to_string(kept.size()));
    kept.push_back(cells_of(compacting, "candidate")[thread]);
  }
  EXPECT_THAT(kept, ElementsAre("2", "3", "3", "3"));
  EXPECT_EQ(cells_of(compacting, "vertex"), kept);
  EXPECT_THAT(cells_of(compacting, "parent"), ElementsAre("0", "0", "1", "3"));
}

TEST_P(ParallelTraces, AConflictMarksTwoChoices) {
  std::size_t conflicts = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const GraphPointer graph = seeded(36, 90, seed);
    const Trace traced = trace("communities", graph);
    for (const TraceStep& step : traced.steps) {
      EXPECT_THAT(step.sentence, testing::Not(HasSubstr("rounds its weights")));
      EXPECT_EQ(count_cells(step.diagram, Tone::kDropped),
                step.sentence.starts_with("A conflict") ? 2 : 0);
      conflicts += step.sentence.starts_with("A conflict") ? 1 : 0;
    }
    EXPECT_THAT(traced.steps.back().sentence,
                HasSubstr(format_fixed(number_in(run("communities", graph), "modularity"), 4)));
  }
  EXPECT_GT(conflicts, 0);
}

TEST_P(ParallelTraces, TheSmallestGraphsHaveThemAndLargeOnesAreRefused) {
  for (const Algorithm& algorithm : traceable_algorithms()) {
    if (!algorithm.is_parallel) continue;
    SCOPED_TRACE(algorithm.title);
    trace(algorithm.analysis->name, generated("path:2"));
    trace(algorithm.analysis->name, from_edges(1, {}));
    EXPECT_THROW(trace(algorithm.analysis->name, generated("grid:20x20")), UsageError);
  }
  EXPECT_THROW(trace("pagerank", generated("path:2")), UsageError);
}

WEFT_TEST_ON_EACH_BACKEND(ParallelTraces);

}  // namespace
}  // namespace weft::test
