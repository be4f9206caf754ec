#pragma once

// For portable files: the edges among each of many small sets of vertices, as square bit matrices.

#include "engine/core/bits.h"
#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

struct SquareMatrixView {
  const Word* words;
  const Offset* first_word;

  /// `size` is that of the set.
  WEFT_DEVICE const Word* row(Offset set, Vertex size, Vertex index) const {
    return words + first_word[set] + Offset{index} * divide_up(size, kWordBits);
  }
};

struct SquareMatrices {
  Buffer<Offset> first_word;
  Buffer<Word> words;

  SquareMatrixView view() const { return {words.data(), first_word.data()}; }
};

WEFT_HOST_DEVICE inline Offset square_matrix_words(Vertex size) {
  return Offset{size} * divide_up(size, kWordBits);
}

/// Bit j of row i of a set's matrix is joined(set, i, j), which is never asked for i = j.
template <class Size, class Joined>
SquareMatrices make_square_matrices(Context& context, std::size_t sets, Size size_of,
                                    Joined joined) {
  SquareMatrices matrices;
  matrices.first_word = offsets_from_sizes<Offset>(
      context, sets, [=] WEFT_DEVICE(Offset set) { return square_matrix_words(size_of(set)); });
  matrices.words = Buffer<Word>(context, read_last(context, matrices.first_word));
  const Offset* const first_word = matrices.first_word.data();
  const std::span<Word> words = matrices.words;
  // A word takes 64 searches, so a launch of this many is still short enough to cancel.
  constexpr Offset kSlice = 1 << 22;
  for (Offset done = 0; done < matrices.words.size(); done += kSlice) {
    if (done != 0) context.synchronize();
    for_each(context, std::min(kSlice, matrices.words.size() - done),
             [=] WEFT_DEVICE(Offset index) {
               const Offset word = done + index;
               const Offset set = segment_holding(first_word, sets, word);
               const Vertex size = size_of(set);
               const Vertex stride = divide_up(size, kWordBits);
               const Vertex row = (word - first_word[set]) / stride;
               const Vertex first = (word - first_word[set]) % stride * kWordBits;
               Word bits = 0;
               for (Vertex column = first; column < size && column < first + kWordBits; ++column) {
                 bits |= Word{column != row && joined(set, row, column)} << (column - first);
               }
               words[word] = bits;
             });
  }
  return matrices;
}

}  // namespace weft::WEFT_BACKEND
