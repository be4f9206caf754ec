#pragma once

// The orbits of graphlets (Pržulj 2007), numbered as ORCA does (Hočevar and Demšar 2014).

#include <cstdint>
#include <vector>

#include "engine/mining/motifs/tables.h"

namespace weft {

inline constexpr unsigned kMostOrbits = 73;

/// For graphlets of up to 3, 4 or 5 vertices: 4, 15 or 73.
unsigned orbit_count(unsigned size);

/// For each vertex of the motif's shape.
std::vector<unsigned> orbits_of(const Motif& motif);

/// How many maps that keep edges lead from one rooted graphlet onto all vertices of another.
struct Folding {
  std::uint8_t from;
  std::uint8_t onto;
  std::uint16_t maps;
};

/// For graphlets of up to `size` vertices. Those onto one orbit stand together, after any from it
/// onto another, and the first of them is from itself.
std::vector<Folding> orbit_foldings(unsigned size);

enum class OrbitColumns : std::uint8_t {
  kByOrbit,
  kByMotif,  ///< Of motifs_of_size(), each the sum of its orbits.
};

struct Orbits {
  std::vector<Buffer<double>> columns;  ///< With a value for each vertex.
  std::vector<Count> totals;            ///< For each orbit.
};

WEFT_ON_EACH_BACKEND(count_orbits, Orbits(Context& context, MotifTables& tables, unsigned size,
                                          OrbitColumns columns, Span span));

}  // namespace weft
