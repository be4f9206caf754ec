#pragma once

// A column's values as they lie in memory. As in Arrow, that is an array of one type, a bitmap of
// which are there, and text as codes into a dictionary.

#include <cmath>
#include <cstdint>
#include <memory>

#include "engine/core/search.h"
#include "engine/exec/shared_array.h"
#include "engine/table/texts.h"
#include "engine/table/time.h"

namespace weft {

class Column;

/// A row's place in its table, from 0.
using RowNumber = std::uint32_t;
inline constexpr RowNumber kNoRow = 0xFFFFFFFFU;

enum class ValueType : std::uint8_t {
  kInteger,
  kReal,
  kBoolean,
  kTime,
  kText,
  kCategory,  ///< Groups numbered from 0, which may have names.
};

inline bool is_numeric(ValueType type) {
  return type == ValueType::kInteger || type == ValueType::kReal;
}

/// Where a row's value is. Safe to capture in a kernel.
struct CellsView {
  RowNumber size = 0;
  RowNumber held = 0;
  const std::int64_t* integers = nullptr;
  const double* reals = nullptr;
  const std::uint32_t* codes = nullptr;
  const std::uint8_t* validity = nullptr;
  const RowNumber* held_rows = nullptr;
  const RowNumber* picks = nullptr;

  /// Its place in the arrays, or kNoRow if it has no value.
  WEFT_HOST_DEVICE RowNumber place(RowNumber row) const {
    if (picks != nullptr) row = picks[row];
    if (row >= size || held == 0) return kNoRow;
    if (held_rows != nullptr) {
      const RowNumber found = first_at_least(held_rows, RowNumber{0}, held, row);
      return found < held && held_rows[found] == row ? found : kNoRow;
    }
    if (validity != nullptr && (validity[row / 8] >> row % 8 & 1) == 0) return kNoRow;
    return reals != nullptr && std::isnan(reals[row]) ? kNoRow : row;
  }

  /// The value at a place, for any type but kReal.
  WEFT_HOST_DEVICE std::int64_t whole(RowNumber at) const {
    return integers != nullptr ? integers[at] : codes != nullptr ? codes[at] : at;
  }
};

struct Cells {
  ValueType type = ValueType::kText;
  RowNumber size = 0;
  SharedArray<std::int64_t> integers{};  ///< Of whole numbers, and of times in microseconds.
  SharedArray<double> reals{};           ///< NaN, too, means that there is no value.
  /// Of the other types. Text may have none: then each row has its own entry in the dictionary.
  SharedArray<std::uint32_t> codes{};
  std::shared_ptr<const Texts> dictionary{};  ///< Null for categories that go by their numbers.
  SharedArray<std::uint8_t> validity{};       ///< A bit for each row. Empty if all have a value.
  /// A sparse column holds values only for these rows, ascending, and has no bitmap.
  SharedArray<RowNumber> held_rows{};
  std::uint32_t category_count = 0;
  TimeStyle time_style{};
  /// Of the same size: the text of the reals and times that Weft would spell otherwise, such
  /// as 1.10. Null if there are none.
  std::shared_ptr<const Column> spellings{};

  std::size_t held() const {
    const std::size_t in_arrays = integers.size() + reals.size() + codes.size();
    return in_arrays == 0 && type == ValueType::kText && dictionary ? dictionary->size()
                                                                    : in_arrays;
  }
};

}  // namespace weft
