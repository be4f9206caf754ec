#pragma once

// Motifs counted by visiting each one. Of the engine it uses only their names and edges.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/graph/csr.h"

namespace weft::test {

struct Copies {
  std::uint64_t count = 0;
  std::vector<double> per_vertex;
};

struct MotifCopies {
  Copies induced;
  Copies all;
};

/// By name, for every motif with 3 to `largest` vertices.
using Census = std::map<std::string, MotifCopies>;

Census naive_census(GraphView graph, unsigned largest = 5);

}  // namespace weft::test
