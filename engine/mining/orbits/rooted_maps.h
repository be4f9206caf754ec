#pragma once

// For portable files: for each vertex and orbit, the maps from the orbit's graphlet into the graph
// that keep edges and send the orbit to that vertex. Several vertices may have one image.

#include "engine/mining/motifs/parts.h"

namespace weft::WEFT_BACKEND {

struct RootedMaps {
  std::uint64_t* cells;
  unsigned orbits;

  WEFT_DEVICE std::uint64_t& operator()(Vertex vertex, unsigned orbit) const {
    return cells[Offset{vertex} * orbits + orbit];
  }
  WEFT_DEVICE void add(Vertex vertex, unsigned orbit, std::uint64_t maps) const {
    if (maps != 0) atomic_add(&(*this)(vertex, orbit), maps);
  }
};

/// Adds the orbits that cannot be built from smaller ones, but for the clique of five.
void add_wedge_sums(Context& context, MotifTables& tables, RootedMaps maps, Span span);

}  // namespace weft::WEFT_BACKEND
