#pragma once

// The orbits of graphlets (Pržulj 2007), numbered as ORCA does (Hočevar and Demšar 2014).

#include <cstdint>
#include <vector>

#include "engine/mining/list/frontier.h"
#include "engine/mining/motifs/shapes.h"

namespace weft {

/// For graphlets of up to 4 or 5 vertices: 15 or 73.
unsigned orbit_count(unsigned size);

/// For each vertex of the motif's shape.
std::vector<unsigned> orbits_of(const Motif& motif);

struct OrbitTables {
  /// For each code of edge_bit()s, the orbit of each of kLargestMotif places.
  std::vector<std::uint8_t> by_code;
  /// How many times add_orbits() meets each copy of an orbit: once for each other vertex without
  /// which the graphlet stays connected.
  std::vector<unsigned> times_met;
};
const OrbitTables& orbit_tables();

/// For each connected set of vertices in `rows`, and each vertex that touches it, adds 1 to the
/// orbit that each of the set's vertices then has. `counts` has `orbits` for each vertex.
WEFT_ON_EACH_BACKEND(add_orbits, void(Context& context, const LabelledGraph& graph,
                                      const Frontier& rows, const Buffer<std::uint8_t>& by_code,
                                      unsigned orbits, Buffer<std::uint64_t>& counts));

struct OrbitColumn {
  Buffer<double> per_vertex;
  Count total;
};

/// One orbit's copies, from those counts.
WEFT_ON_EACH_BACKEND(orbit_column,
                     OrbitColumn(Context& context, const Buffer<std::uint64_t>& counts,
                                 unsigned orbits, unsigned orbit));

}  // namespace weft
