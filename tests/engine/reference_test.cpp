// The analyses on public graphs, against igraph's values.

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/graph/edge_numbers.h"
#include "engine/io/load.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class Reference : public AnalysisTest {
 protected:
  void SetUp() override {
    WEFT_SKIP_WITHOUT_REFERENCE_DATA();
    AnalysisTest::SetUp();
  }

  /// Calls check(graph, values) for each graph, or for each weighted one.
  template <class Check>
  static void for_each_graph(bool weighted, Check check) {
    const auto reference =
        nlohmann::json::parse(std::ifstream(reference_path("graphs/reference.json")));
    LoadOptions options;
    options.directed = false;
    options.unweighted = !weighted;
    int checked = 0;
    for (const auto& [name, values] : reference.at("files").items()) {
      if (weighted && !values.contains("weighted")) continue;
      SCOPED_TRACE(name);
      check(load_graph(*create_host_context(), reference_path("graphs/" + name), options).graph,
            weighted ? values.at("weighted") : values);
      ++checked;
    }
    EXPECT_GE(checked, 2);
  }
};

TEST_P(Reference, CountsAgree) {
  for_each_graph(false, [&](const GraphPointer& graph, const nlohmann::json& values) {
    const Result info = run("info", graph);
    EXPECT_EQ(number_in(info, "components"), values["components"]);
    EXPECT_EQ(number_in(info, "max_degree"), values["max_degree"]);
    EXPECT_EQ(number_in(run("components", graph), "components"), values["components"]);
    EXPECT_EQ(number_in(run("cores", graph), "max_core"), values["max_core"]);
    EXPECT_EQ(number_in(run("triangles", graph), "triangles"), values["triangles"]);
    EXPECT_EQ(number_in(run("cliques", graph, {{"size", "5"}, {"details", "false"}}), "count"),
              values["cliques"]["5"]);
  });
}

void expect_among_top(const Result& result, const nlohmann::json& ids_and_values) {
  const auto top = nlohmann::json::parse(result.json).at("top");
  for (const nlohmann::json& expected : ids_and_values) {
    const auto found = std::find_if(top.begin(), top.end(), [&](const nlohmann::json& entry) {
      return entry["id"] == expected[0];
    });
    ASSERT_NE(found, top.end()) << expected;
    const double value = expected[1];
    EXPECT_NEAR((*found)["value"].get<double>(), value, 1e-4 * value);
  }
}

TEST_P(Reference, PageRankAgrees) {
  for_each_graph(false, [&](const GraphPointer& graph, const nlohmann::json& values) {
    expect_among_top(run("pagerank", graph), values.at("pagerank_top3"));
  });
}

TEST_P(Reference, BetweennessAgrees) {
  const auto check = [&](const GraphPointer& graph, const nlohmann::json& values) {
    if (!values.contains("betweenness_top5")) return;
    expect_among_top(run("betweenness", graph), values["betweenness_top5"]);
  };
  for_each_graph(false, check);
  for_each_graph(true, check);
}

TEST_P(Reference, ModularityIsAsHigh) {
  for (const bool weighted : {false, true}) {
    for_each_graph(weighted, [&](const GraphPointer& graph, const nlohmann::json& values) {
      for (const char* method : {"louvain", "leiden"}) {
        const Result result =
            run("communities", graph, {{"method", method}, {"runs", "5"}, {"details", "false"}});
        EXPECT_NEAR(number_in(result, "modularity"),
                    naive_modularity(graph->undirected.view(), result.columns[0].numbers()), 1e-9);
        const auto runs = nlohmann::json::parse(result.json).at("runs");
        std::vector<double> found;
        for (const nlohmann::json& one : runs) found.push_back(one.at("modularity"));
        std::ranges::sort(found);
        EXPECT_GT(found[2], values[method]["median"].get<double>() - 0.005) << method;
      }
    });
  }
}

TEST_P(Reference, TheKarateClubHasItsKnownValues) {
  const GraphPointer graph =
      load_graph(*create_host_context(), reference_path("graphs/karate.gml")).graph;
  const Result communities = run("communities", graph, {{"runs", "10"}});
  EXPECT_EQ(number_in(communities, "communities"), 4);
  EXPECT_GT(number_in(communities, "modularity"), 0.415);
  EXPECT_LT(number_in(communities, "modularity"), 0.4198);
  const Result betweenness = run("betweenness", graph, {{"edges", "true"}});
  const RankedRow top_edge = betweenness.edge_columns.at(0).summary().top.at(0);
  EXPECT_NEAR(top_edge.value, 71.39, 0.005);
  EXPECT_EQ(EdgeNumbers(*graph).ends(top_edge.row), (std::pair<Vertex, Vertex>{0, 31}));
}

WEFT_TEST_ON_EACH_BACKEND(Reference);

}  // namespace
}  // namespace weft::test
