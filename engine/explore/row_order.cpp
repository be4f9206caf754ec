#include "engine/explore/row_order.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace weft {
namespace {

/// Equal texts share a rank, and an empty one has NaN.
std::vector<double> ranks_of(const Texts& texts, const Progress& progress) {
  std::vector<std::size_t> digits(texts.size());
  for (std::size_t row = 0; row < texts.size(); ++row) {
    const bool numeric = texts[row].find_first_not_of("0123456789") == std::string_view::npos;
    digits[row] = numeric ? texts[row].size() : std::string_view::npos;
  }
  std::vector<Vertex> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](Vertex first, Vertex second) {
    progress.throw_if_cancelled();
    return std::pair(digits[first], texts[first]) < std::pair(digits[second], texts[second]);
  });
  std::vector<double> ranks(texts.size());
  double rank = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place != 0 && texts[order[place]] != texts[order[place - 1]]) ++rank;
    ranks[order[place]] = texts[order[place]].empty() ? NAN : rank;
  }
  return ranks;
}

}  // namespace

void sort_rows(std::vector<RowNumber>& rows, const Column& column, bool falling,
               const Progress& progress) {
  const bool by_text =
      column.type() == ValueType::kText && !column.has_amounts() && column.cells().dictionary;
  const bool by_whole = column.type() == ValueType::kInteger || column.type() == ValueType::kTime;
  const std::vector<double> ranks =
      by_text ? ranks_of(*column.cells().dictionary, progress) : std::vector<double>();
  // A long double holds any 64-bit integer.
  std::vector<std::pair<long double, RowNumber>> keyed;
  keyed.reserve(rows.size());
  for (const RowNumber row : rows) {
    long double key = NAN;
    if (column.has(row)) {
      key = by_text    ? ranks[column.integer(row)]
            : by_whole ? static_cast<long double>(column.integer(row))
                       : column.number(row);
    }
    keyed.emplace_back(std::isnan(key) ? HUGE_VALL : falling ? -key : key, row);
  }
  std::ranges::stable_sort(keyed, [&](const auto& first, const auto& second) {
    progress.throw_if_cancelled();
    return first.first < second.first;
  });
  std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace weft
