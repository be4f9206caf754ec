#pragma once

// Counts of subgraphs pass 2^64 on ordinary graphs, so they have 128 bits. Sums and products stick
// at too_many() instead of wrapping, and exact() refuses that value.

#include <cstdint>
#include <string>

#include "engine/core/types.h"

namespace weft {

__extension__ using Count = unsigned __int128;

WEFT_HOST_DEVICE constexpr Count too_many() { return ~Count{0}; }

WEFT_HOST_DEVICE inline Count add_counts(Count a, Count b) {
  return a + b < a ? too_many() : a + b;
}

WEFT_HOST_DEVICE inline Count multiply_counts(Count a, Count b) {
  if (((a | b) >> 64) == 0 || b == 0) return a * b;
  return a > too_many() / b ? too_many() : a * b;
}

/// Throws std::logic_error if `part` is the larger, which only a miscount can cause.
Count subtract_counts(Count whole, Count part);

Count binomial(std::uint64_t n, unsigned k);

/// Throws ResourceError if `count` is too_many(). `what` is a plural: "cliques".
Count exact(Count count, const std::string& what);

/// An estimate, rounded to two digits.
Count roughly(double estimate);

/// "30004668", for scripts.
std::string digits_of(Count count);
/// "30,004,668", for people.
std::string format_wide_count(Count count);

}  // namespace weft
