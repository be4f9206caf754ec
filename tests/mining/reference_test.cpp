#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "engine/io/load.h"
#include "tests/mining/mining_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class MiningReference : public MiningTest {
 protected:
  static nlohmann::json files() {
    return nlohmann::json::parse(std::ifstream(reference_path("graphs/reference.json")))
        .at("files");
  }
  static GraphPointer load(const std::string& name) {
    LoadOptions options;
    options.directed = false;
    options.unweighted = true;
    return load_graph(*create_host_context(), reference_path("graphs/" + name), options).graph;
  }
  static GraphPointer as_it_is(const std::string& name) {
    return load_graph(*create_host_context(), reference_path("graphs/" + name)).graph;
  }
  static nlohmann::json json_of(const Result& result) { return nlohmann::json::parse(result.json); }
};

TEST_P(MiningReference, LargeSetOfCliqueAndMotifCountsAgrees) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const nlohmann::json all = files();
  for (const auto& [name, values] : all.items()) {
    SCOPED_TRACE(name);
    const GraphPointer graph = load(name);
    for (const auto& [size, cliques] : values.at("cliques").items()) {
      EXPECT_EQ(number_in(count("cliques", graph, {{"size", size}}), "count"), cliques);
    }
    nlohmann::json motifs =
        nlohmann::json::parse(count("motifs", graph, {{"size", "3"}}).json)["counts"];
    motifs.update(nlohmann::json::parse(count("motifs", graph, {{"size", "4"}}).json)["counts"]);
    EXPECT_EQ(motifs, values.at("motifs"));
  }
}

TEST_P(MiningReference, QueriesHaveThePublishedEmbeddings) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const GraphPointer graph = load("HPRD.graph.gz");
  const nlohmann::json queries = files().at("HPRD.graph.gz").at("queries");
  ASSERT_EQ(queries.size(), 5);
  for (const auto& [name, values] : queries.items()) {
    const Options options{{"pattern", reference_path("graphs/" + name)}};
    EXPECT_EQ(number_in(count("match", graph, options), "embeddings"), values["embeddings"])
        << name;
    EXPECT_EQ(number_in(inspect("match", graph, options), "embeddings"), values["embeddings"])
        << name;
  }
}

TEST_P(MiningReference, DirectedMotifsAreThePublishedOnes) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const GraphPointer ecoli = as_it_is("ecoli.csv");
  const nlohmann::json triads =
      json_of(count("motifs", ecoli, {{"size", "3"}, {"rewirings", "1000"}}));
  EXPECT_EQ(triads["counts"]["021D"], 4760);
  EXPECT_EQ(triads["counts"]["030T"], 40);
  EXPECT_NEAR(triads["z_scores"]["030T"], 10.9, 1);
  EXPECT_LT(triads["p_values"]["030T"], 0.002);
  EXPECT_EQ(json_of(count("motifs", ecoli, {}))["counts"]["id204"], 203);
  EXPECT_EQ(number_in(count("match", ecoli, {{"pattern", "bi-fan"}}), "count"), 247);
  const nlohmann::json fours = json_of(count("motifs", as_it_is("celegansneural.gml"), {}));
  EXPECT_EQ(fours["count"], 1394259);
  EXPECT_EQ(std::count(fours["counts"].begin(), fours["counts"].end(), 0), 199 - 197);
  EXPECT_EQ(number_in(count("match", load("citeseer.lg"), {{"pattern", "a-b-c,a!-c"}}), "count"),
            23380);
}

TEST_P(MiningReference, SetsOfGraphsHaveThePatternsOfGspan) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const auto patterns = [&](const std::string& name, const char* support, const char* edges) {
    return json_of(count("frequent", as_it_is(name),
                         {{"support", support}, {"max-edges", edges}}))["patterns"]
        .size();
  };
  EXPECT_EQ(patterns("Chemical_340", "34", "24"), 844);
  EXPECT_EQ(patterns("Chemical_340", "68", "24"), 190);
  EXPECT_EQ(patterns("MUTAG", "19", "2"), 7 + 10);
}

TEST_P(MiningReference, DenseSubgraphsAgree) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const GraphPointer graph = load("ca-GrQc.txt.gz");
  EXPECT_EQ(number_in(count("cliques", graph, {{"maximal", "true"}}), "count"), 3905);
  EXPECT_EQ(number_in(count("cliques", graph, {{"maximum", "true"}}), "largest"), 44);
  EXPECT_EQ(json_of(run("truss", graph)),
            nlohmann::json({{"max_truss", 44}, {"max_truss_edges", 946}}));
}

TEST_P(MiningReference, OrbitsAreThoseOfOrca) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const GraphPointer graph = load("orca/graph.in");
  const Result result = run("orbits", graph, {{"size", "5"}});
  std::ifstream file(reference_path("graphs/orca/node-5.out"));
  const std::vector<double> expected{std::istream_iterator<double>(file), {}};
  ASSERT_EQ(expected.size(), 7300);
  for (Vertex vertex = 0; vertex < 100; ++vertex) {
    const std::size_t line = std::stoi(std::string(graph->ids[vertex]));
    for (std::size_t orbit = 0; orbit < 73; ++orbit) {
      ASSERT_EQ(result.columns[orbit].number(vertex), expected[73 * line + orbit]) << orbit;
    }
  }
}

TEST_P(MiningReference, FrequentPatternsHaveTheirSupports) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const GraphPointer graph = load("citeseer.lg");
  const nlohmann::json expected = files().at("citeseer.lg").at("frequent_patterns");
  for (const auto& [support, by_edges] : expected.at("counts").items()) {
    const Result result = run("frequent", graph, {{"support", support}});
    std::map<std::string, int> counts{{"1", 0}, {"2", 0}, {"3", 0}};
    for (const Exhibit& exhibit : result.mined->gallery) {
      const NamedPattern& pattern = exhibit.pattern;
      ++counts[std::to_string(pattern.shape.edges.size())];
      std::string name = std::string(motif_of(pattern.shape).name) + ' ';
      for (const Label label : pattern.shape.labels) name += pattern.label_names[label][0] + ',';
      name.pop_back();
      EXPECT_EQ(digits_of(exhibit.amount), expected.at("supports").at(name).dump());
    }
    EXPECT_EQ(nlohmann::json(counts), by_edges);
  }
}

WEFT_TEST_ON_EACH_BACKEND(MiningReference);

}  // namespace
}  // namespace weft::test
