#pragma once

// The first rows of a table, from which its layout is guessed.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/format.h"

namespace weft {

inline constexpr std::size_t kSampleRows = 2000;
inline constexpr std::size_t kMostTitleRows = 20;

struct SampleRow {
  std::uint64_t first_line;
  std::uint64_t last_line;
  std::vector<std::string> fields;
  std::vector<bool> quoted;
  std::size_t width;  ///< With the empty fields at its end.
  bool is_marked;     ///< It starts as a comment does.

  std::size_t size() const { return fields.size(); }
  /// Empty past the last field.
  std::string_view operator[](std::size_t column) const {
    return column < size() ? std::string_view(fields[column]) : std::string_view();
  }
};

using SampleRows = std::span<const SampleRow>;

/// The first rows as one separator splits them, without comments and empty rows.
struct TableSample {
  char separator;
  std::uint64_t lines_to_skip;  ///< Those that the options or Excel's `sep=` line take up.
  bool is_whole = false;        ///< Whether the file has no more rows.
  std::vector<SampleRow> rows{};
  std::vector<SampleRow> preamble{};  ///< The comments above the rows, without their marks.
  bool has_marked_ids = false;        ///< Whether a full row such as `#a,#b` is data.

  /// The rows below that line.
  SampleRows below(std::uint64_t line) const {
    return {std::ranges::upper_bound(rows, line, {}, &SampleRow::last_line), rows.end()};
  }
};

/// One for each separator that the table may have, the likeliest first.
std::vector<TableSample> sample_table(const Reading& reading);

/// The width that most rows have, or 0.
std::size_t usual_width(SampleRows rows);

/// A comma, if semicolons separate the fields and some number can only have a decimal comma. It
/// settles what 1.250 is in the other columns.
std::optional<char> usual_decimal_mark(const TableSample& sample);

template <class Predicate>
bool holds_for_most(SampleRows rows, Predicate predicate) {
  return 2 * static_cast<std::size_t>(std::ranges::count_if(rows, predicate)) > rows.size();
}

bool is_table_number(std::string_view field);

/// The column that an option names, or numbers from 1. `purpose` is for the message if there is
/// none: "to take weights from".
std::size_t chosen_column(const TextInput& input, const std::vector<std::string>& header,
                          std::size_t width, const std::string& choice, std::string_view purpose);

}  // namespace weft
