#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/mining/pattern/pattern.h"

namespace weft {

inline constexpr unsigned kLargestDirectedMotif = 4;

/// The bits of the arcs between two vertices in the code of a small directed graph.
WEFT_HOST_DEVICE constexpr unsigned arc_bits(unsigned earlier, unsigned later, Ways ways) {
  return unsigned{ways} << (later * (later - 1) + 2 * earlier);
}

struct DirectedMotif {
  /// A triad's is that of the census: "030T". Larger ones have mfinder's number: "id204".
  std::string name;
  std::string_view common_name;  ///< Empty for most.
  Pattern shape;
};

/// The connected directed graphs of up to four vertices: by size, then the triads in the order of
/// the census, and the others by their joined pairs and their number.
const std::vector<DirectedMotif>& directed_motifs();

/// Those of one size, as places in that list.
struct MotifRange {
  unsigned first;
  unsigned end;
};
MotifRange directed_motifs_of_size(unsigned size);

/// For each code, the place of that graph without its isolated vertices, or kNoShape.
const std::vector<std::uint8_t>& directed_motifs_by_code();

/// By either name, in any case. Null if there is none.
const DirectedMotif* find_directed_motif(std::string_view name);

/// How many pairs of vertices it joins both ways, or else one way.
unsigned count_pairs(const Pattern& shape, bool mutual);

}  // namespace weft
