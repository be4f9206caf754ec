#include "engine/io/tables/profile.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/cell_text.h"

namespace weft {
namespace {

void add_cell(ColumnProfile& profile, std::string_view text, double& last) {
  ++profile.filled;
  profile.values.insert(respelled_whole_number(text).value_or(std::string(text)));
  const std::optional<double> number = parse_cell_number(text);
  if (!number) {
    profile.times += spells_a_time(text) ? 1 : 0;
    profile.rises = profile.counts_up = false;
    return;
  }
  const bool is_first = profile.numbers++ == 0;
  profile.fractions += *number != std::trunc(*number) ? 1 : 0;
  profile.codes += is_code(text) && text[0] == '0' ? 1 : 0;
  profile.least = is_first ? *number : std::min(profile.least, *number);
  profile.greatest = is_first ? *number : std::max(profile.greatest, *number);
  profile.rises = profile.rises && (is_first || *number >= last);
  profile.counts_up = profile.counts_up && (is_first || *number == last + 1);
  last = *number;
}

}  // namespace

bool ColumnProfile::may_hold_times() const {
  const auto lies_within = [this](double from, double to) {
    return least >= from && greatest <= to;
  };
  if (numbers == 0 || numbers != filled) return false;
  // Seconds from 1990 to 2040, then thousandths and so on.
  for (const double unit : {1.0, 1e3, 1e6, 1e9}) {
    if (lies_within(6.3e8 * unit, 2.2e9 * unit)) return true;
  }
  constexpr std::size_t kFewestYears = 3;
  return fractions == 0 &&
         (lies_within(19000101, 20401231) || (filled >= kFewestYears && lies_within(1900, 2040)));
}

std::vector<ColumnProfile> profile_columns(const std::vector<std::string>& header, SampleRows rows,
                                           std::size_t width) {
  std::vector<ColumnProfile> profiles(width);
  for (std::size_t column = 0; column < width; ++column) {
    ColumnProfile& profile = profiles[column];
    if (column < header.size()) profile.name = header[column];
    profile.kind = kind_of_name(profile.name);
    double last = 0;
    for (const SampleRow& row : rows) {
      if (row[column].empty() || marks_a_gap(row[column])) continue;
      profile.quoted += row.quoted[column] ? 1 : 0;
      add_cell(profile, row[column], last);
    }
  }
  return profiles;
}

Overlap::Overlap(const ColumnProfile& one, const ColumnProfile& other)
    : shared(std::ranges::count_if(
          one.values, [&](const std::string& value) { return other.values.contains(value); })) {
  if (shared == 0) return;
  const auto count = static_cast<double>(shared);
  of_both = count / static_cast<double>(one.values.size() + other.values.size() - shared);
  of_smaller = count / static_cast<double>(std::min(one.values.size(), other.values.size()));
}

}  // namespace weft
