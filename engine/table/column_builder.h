#pragma once

// Columns with values of their own, made from others.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/table/column.h"

namespace weft {

/// The bitmap of the rows for which has(row) holds, or none if it holds for all.
template <class Has>
std::vector<std::uint8_t> validity_of(std::size_t size, Has has) {
  std::vector<std::uint8_t> bits;
  for (std::size_t row = 0; row < size; ++row) {
    if (has(row)) continue;
    if (bits.empty()) bits.assign(divide_up<std::size_t>(size, 8), 0xFF);
    bits[row / 8] &= ~(1U << row % 8);
  }
  return bits;
}

/// Whether so few values cost less with their rows' numbers than among gaps.
inline bool is_sparse(std::size_t held, std::size_t size) { return held < size / 4; }

/// The type that holds values of both.
ValueType wider_type(ValueType one, ValueType other);

/// A column of `size` rows, in which rows[i] has the value i of `values`. `rows` ascend.
Column spread_over(const Column& values, std::span<const RowNumber> rows, std::size_t size);

/// The same values, with nothing kept of rows that it does not show.
Column compacted(const Column& column);

/// The same, with the text of each value.
Column as_text(const Column& column);

/// The values of `over` where it has any, and else those of `under`, whose name it has.
Column overlaid(const Column& under, const Column& over);

}  // namespace weft
