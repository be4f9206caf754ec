#include "tests/engine/analysis_test.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/hash.h"
#include "engine/io/column_parser.h"
#include "engine/io/load.h"

namespace weft::test {

GraphPointer generated(const std::string& spec) {
  return load_graph(*create_host_context(), spec).graph;
}

GraphPointer from_edges(Vertex vertex_count, const Edges& edges, std::vector<double> weights,
                        bool directed, Table edge_attributes) {
  EdgeList list;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    list.ids.push_back(std::to_string(vertex));
  }
  for (const auto& [source, target] : edges) {
    list.sources.push_back(source);
    list.targets.push_back(target);
  }
  list.weights = std::move(weights);
  list.directed = directed;
  list.edge_attributes = std::move(edge_attributes);
  return std::make_shared<const Graph>(
      build_graph(*create_host_context(), std::move(list), {.chosen_merge = MergeRule::kSum})
          .graph);
}

Column column_of(const std::string& name, const std::vector<std::string>& cells) {
  RawCells raw;
  for (const std::string& cell : cells) raw.push_back(cell);
  return parse_column(*create_host_context(1), name, raw);
}

Edges random_skewed_edges(Vertex vertex_count, std::size_t edge_count, std::uint64_t seed) {
  std::uint64_t draws = 0;
  const auto draw = [&] {
    const double unit = random_unit(mix(seed), draws++);
    const auto rank = static_cast<std::uint64_t>(unit * unit * unit * vertex_count);
    return static_cast<Vertex>((rank * 1000003 + seed) % vertex_count);  // hubs anywhere in order
  };
  Edges edges(edge_count);
  for (auto& edge : edges) edge = {draw(), draw()};
  return edges;
}

std::vector<double> random_whole_weights(std::size_t count, int least, int most,
                                         std::uint64_t seed) {
  std::vector<double> weights(count);
  for (std::size_t index = 0; index < count; ++index) {
    weights[index] = least + static_cast<int>(random_bits(seed, index) % (most - least + 1));
  }
  return weights;
}

double number_in(const Result& result, const std::string& key) {
  return nlohmann::json::parse(result.json).at(key).get<double>();
}

testing::AssertionResult nearly_equal(const std::vector<double>& actual,
                                      const std::vector<double>& expected) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t index = 0; index < actual.size(); ++index) {
    if (std::abs(actual[index] - expected[index]) <= 1e-4 * expected[index] + 1e-30) continue;
    if (std::isnan(actual[index]) && std::isnan(expected[index])) continue;
    return testing::AssertionFailure()
           << "value " << index << " is " << actual[index] << ", not " << expected[index];
  }
  return testing::AssertionSuccess();
}

Request request_for(const Analysis& analysis, const Options& options) {
  Request request = analysis.default_request();
  if (analysis.weights == WeightUse::kAsTold) request.arguments.set("weight-as", "length");
  for (const auto& [option, text] : options) {
    if (option == "seed") {
      request.seed = std::stoull(text);
    } else if (option == "details") {
      request.wants_details = text == "true";
    } else {
      request.arguments.set(option, text);
    }
  }
  return request;
}

Result AnalysisTest::run_on(Context& context, const std::string& name, const GraphPointer& graph,
                            const Options& options) {
  const Analysis& analysis = find_analysis(name);
  return run_analysis(context, analysis, ResidentGraph(context, graph, analysis.placement),
                      request_for(analysis, options));
}

}  // namespace weft::test
