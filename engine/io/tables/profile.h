#pragma once

// What a column's name and first values show. The roles are decided from nothing else.

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "engine/io/tables/sample.h"
#include "engine/io/tables/vocabulary.h"

namespace weft {

struct ColumnProfile {
  std::string name;  ///< Empty if it has none.
  NameKind kind = NameKind::kUnknown;

  // How many cells are so. Gaps, such as NA, are not filled.
  std::size_t filled = 0;
  std::size_t numbers = 0;
  std::size_t fractions = 0;
  std::size_t codes = 0;  ///< Numbers such as 007.
  std::size_t times = 0;  ///< Spelled as dates.
  std::size_t quoted = 0;

  std::set<std::string> values{};  ///< With 12 for 12.0.
  double least = 0;
  double greatest = 0;
  bool rises = true;      ///< No number is below the one above it.
  bool counts_up = true;  ///< Each is one more than the one above it.

  bool holds_numbers() const { return 2 * numbers > filled; }
  bool holds_fractions() const { return 2 * fractions > filled; }
  bool holds_times() const { return 2 * times > filled; }
  bool holds_whole_numbers() const { return filled != 0 && numbers == filled && fractions == 0; }
  bool is_unique() const { return values.size() == filled; }
  /// Whether its numbers all lie where years, dates such as 20201231, or Unix times do.
  bool may_hold_times() const;
};

/// One for each of `width` columns. `header` may be empty.
std::vector<ColumnProfile> profile_columns(const std::vector<std::string>& header, SampleRows rows,
                                           std::size_t width);

/// How far the values of two columns meet.
struct Overlap {
  Overlap(const ColumnProfile& one, const ColumnProfile& other);

  std::size_t shared = 0;
  double of_both = 0;     ///< As a share of the values that either has.
  double of_smaller = 0;  ///< As a share of those of the column that has fewer.

  /// More than by the chance of a few numbers.
  bool meets() const { return of_smaller >= 0.25; }
};

}  // namespace weft
