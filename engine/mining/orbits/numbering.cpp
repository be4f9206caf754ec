#include <algorithm>
#include <numeric>

#include "engine/mining/orbits/orbits.h"

namespace weft {
namespace {

// In the order of Shape from kEdge, and of each shape's vertices.
constexpr std::uint8_t kOrbits[][kLargestMotif] = {{0, 0},
                                                   {2, 1, 1},
                                                   {3, 3, 3},
                                                   {7, 6, 6, 6},
                                                   {4, 5, 5, 4},
                                                   {11, 10, 10, 9},
                                                   {8, 8, 8, 8},
                                                   {13, 12, 13, 12},
                                                   {14, 14, 14, 14},
                                                   {23, 22, 22, 22, 22},
                                                   {21, 19, 19, 20, 18},
                                                   {15, 16, 17, 16, 15},
                                                   {33, 32, 32, 31, 31},
                                                   {26, 26, 25, 24, 24},
                                                   {30, 29, 29, 28, 27},
                                                   {38, 37, 36, 37, 35},
                                                   {34, 34, 34, 34, 34},
                                                   {42, 40, 41, 40, 39},
                                                   {48, 47, 48, 46, 45},
                                                   {44, 43, 43, 43, 43},
                                                   {53, 53, 51, 51, 52},
                                                   {50, 49, 50, 49, 49},
                                                   {58, 57, 57, 57, 56},
                                                   {55, 55, 54, 54, 54},
                                                   {61, 59, 60, 60, 59},
                                                   {63, 64, 63, 64, 62},
                                                   {68, 68, 68, 68, 69},
                                                   {67, 67, 66, 66, 65},
                                                   {71, 71, 71, 70, 70},
                                                   {72, 72, 72, 72, 72}};

void add_codes(const Motif& motif, OrbitTables& tables) {
  const std::vector<unsigned> orbits = orbits_of(motif);
  std::vector<unsigned> places(motif.shape.size());
  std::iota(places.begin(), places.end(), 0);
  do {
    unsigned code = 0;
    for (const PatternEdge& edge : motif.shape.reordered(places).edges)
      code |= edge_bit(edge.from, edge.to);
    for (unsigned place = 0; place < places.size(); ++place) {
      tables.by_code[code * kLargestMotif + place] = orbits[places[place]];
    }
  } while (std::next_permutation(places.begin(), places.end()));

  PlaceSet removable = 0;
  for (const unsigned vertex : places) {
    std::vector<unsigned> others = places;
    std::erase(others, vertex);
    if (motif.shape.reordered(others).is_connected()) removable |= 1U << vertex;
  }
  for (const unsigned vertex : places) {
    tables.times_met[orbits[vertex]] = count_bits(removable & ~(1U << vertex));
  }
}

}  // namespace

unsigned orbit_count(unsigned size) { return orbits_of(*motifs_of_size(size).back())[0] + 1; }

std::vector<unsigned> orbits_of(const Motif& motif) {
  const std::uint8_t* const orbits = kOrbits[static_cast<unsigned>(motif.id) - 1];
  return {orbits, orbits + motif.shape.size()};
}

const OrbitTables& orbit_tables() {
  static const OrbitTables tables = [] {
    OrbitTables made{
        std::vector<std::uint8_t>(std::size_t{edge_bit(0, kLargestMotif)} * kLargestMotif),
        std::vector<unsigned>(orbit_count(kLargestMotif))};
    for (const Motif& motif : all_motifs()) {
      if (motif.id != Shape::kVertex) add_codes(motif, made);
    }
    return made;
  }();
  return tables;
}

}  // namespace weft
