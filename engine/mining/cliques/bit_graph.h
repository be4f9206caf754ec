#pragma once

// The clique polynomials of graphs so small that all the coefficients fit in one number.

#include <algorithm>

#include "engine/core/bits.h"
#include "engine/mining/count.h"

namespace weft {

/// A polynomial's value at 2^kCoefficientBits, so that numbers add and multiply as polynomials do.
using PackedPolynomial = Count;
inline constexpr unsigned kCoefficientBits = 10;
/// The most for which that holds: 12 choose 6 is below 2^10, and the last coefficient is bit 120.
inline constexpr unsigned kMostSmallVertices = 12;

/// Calls visit(power, coefficient) from the constant up. A clique polynomial has no gaps.
template <class Visit>
WEFT_HOST_DEVICE void for_each_term(PackedPolynomial polynomial, unsigned most_power, Visit visit) {
  for (unsigned power = 0; power <= most_power && polynomial != 0; ++power) {
    visit(power, static_cast<unsigned>(polynomial) % (1U << kCoefficientBits));
    polynomial >>= kCoefficientBits;
  }
}

/// Sets of its vertices are masks of their places in `members`.
struct BitGraph {
  unsigned size = 0;
  Vertex members[kMostSmallVertices];
  std::uint16_t strangers[kMostSmallVertices];  ///< The others that each is not joined to.

  WEFT_HOST_DEVICE unsigned all() const { return (1U << size) - 1; }
  WEFT_HOST_DEVICE unsigned neighbours(unsigned place) const {
    return all() & ~strangers[place] & ~(1U << place);
  }

  /// Adds the vertices of `other`, each joined to all of this one's.
  WEFT_HOST_DEVICE void join(const BitGraph& other) {
    for (unsigned place = 0; place < other.size; ++place) {
      members[size + place] = other.members[place];
      strangers[size + place] = other.strangers[place] << size;
    }
    size += other.size;
  }

  /// Leaves out the vertex with the most strangers, and keeps the cliques that hold it for later,
  /// until no vertex has two.
  WEFT_HOST_DEVICE PackedPolynomial polynomial_of(unsigned set) const {
    PackedPolynomial later_factors[kMostSmallVertices];
    unsigned later_sets[kMostSmallVertices];
    PackedPolynomial total = 0;
    PackedPolynomial factor = 1;
    for (unsigned depth = 0;;) {
      unsigned worst = 0;  // the number of strangers, then the place
      unsigned friendly = 0;
      for (unsigned rest = set; rest != 0; rest &= rest - 1) {
        const unsigned place = lowest_bit(rest);
        const unsigned count = count_bits(strangers[place] & set);
        worst = std::max(worst, count << 4 | place);
        friendly |= (count == 0 ? 1U : 0U) << place;
      }
      set &= ~friendly;
      for (; friendly != 0; friendly &= friendly - 1) factor += factor << kCoefficientBits;
      if (worst >> 4 > 1) {
        set &= ~(1U << worst % 16);
        later_sets[depth] = set & ~strangers[worst % 16];
        later_factors[depth++] = factor << kCoefficientBits;
        continue;
      }
      for (unsigned pairs = count_bits(set) / 2; pairs != 0; --pairs) {
        factor += 2 * factor << kCoefficientBits;
      }
      total += factor;
      if (depth == 0) return total;
      set = later_sets[--depth];
      factor = later_factors[depth];
    }
  }
};

}  // namespace weft
