#pragma once

// Bit sets in a word, for the host and the device alike.

#include <bit>
#include <cstdint>

#include "engine/core/types.h"

namespace weft {

using Word = std::uint64_t;
inline constexpr unsigned kWordBits = 64;

WEFT_HOST_DEVICE inline unsigned count_bits(Word bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return std::popcount(bits);
#endif
}

/// `bits` must not be 0, here and below.
WEFT_HOST_DEVICE inline unsigned lowest_bit(Word bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

WEFT_HOST_DEVICE inline unsigned highest_bit(Word bits) {
#ifdef __CUDA_ARCH__
  return kWordBits - 1 - __clzll(static_cast<long long>(bits));
#else
  return std::bit_width(bits) - 1;
#endif
}

WEFT_HOST_DEVICE inline bool has_bit(Word bits, unsigned bit) { return (bits >> bit & 1) != 0; }

/// Calls visit(bit) for each bit that is set in an array of words, from the lowest.
template <class Visit>
WEFT_HOST_DEVICE void for_each_bit(const Word* words, unsigned count, Visit visit) {
  for (unsigned word = 0; word < count; ++word) {
    for (Word bits = words[word]; bits != 0; bits &= bits - 1) {
      visit(word * kWordBits + lowest_bit(bits));
    }
  }
}

WEFT_HOST_DEVICE inline unsigned count_common_bits(const Word* a, const Word* b, unsigned count) {
  unsigned common = 0;
  for (unsigned word = 0; word < count; ++word) common += count_bits(a[word] & b[word]);
  return common;
}

}  // namespace weft
