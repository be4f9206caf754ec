#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "tests/support/backend_test.h"

namespace weft::test {

using GraphPointer = std::shared_ptr<const Graph>;
using Options = std::map<std::string, std::string>;
using Edges = std::vector<std::pair<Vertex, Vertex>>;

/// From a generator spec.
GraphPointer generated(const std::string& spec);

GraphPointer from_edges(Vertex vertex_count, const Edges& edges, std::vector<double> weights = {},
                        bool directed = false, Table edge_attributes = {});

/// Of the type that the cells show. An empty one has no value.
Column column_of(const std::string& name, const std::vector<std::string>& cells);

inline GraphView arcs_of(const GraphPointer& graph) { return graph->arcs().view(); }

/// Has a few hubs, a dense core, a sparse rim and some isolated vertices.
Edges random_skewed_edges(Vertex vertex_count, std::size_t edge_count, std::uint64_t seed);

/// Whole numbers from `least` to `most`.
std::vector<double> random_whole_weights(std::size_t count, int least, int most,
                                         std::uint64_t seed);

/// A number in the result's JSON.
double number_in(const Result& result, const std::string& key);

/// Within the promised 1e-4, relative. A gap equals a gap.
testing::AssertionResult nearly_equal(const std::vector<double>& actual,
                                      const std::vector<double>& expected);

/// The options may hold "seed", and "details" = "false".
Request request_for(const Analysis& analysis, const Options& options);

class AnalysisTest : public BackendTest {
 public:
  /// Runs an analysis as the programs do.
  static Result run_on(Context& context, const std::string& name, const GraphPointer& graph,
                       const Options& options = {});

 protected:
  Result run(const std::string& name, const GraphPointer& graph, const Options& options = {}) {
    return run_on(context(), name, graph, options);
  }
};

}  // namespace weft::test
