#include "engine/table/readings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "engine/core/text.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

constexpr std::size_t kMostTextGroups = 5000;
constexpr std::size_t kMostNumberGroups = 24;

/// The same values with no gaps between them, so that a sparse column takes no longer than it
/// holds.
Column held_values(const Column& column) {
  if (column.cells().held_rows.empty()) return column;
  Cells held = column.cells();
  held.size = held.held_rows.size();
  held.held_rows = {};
  return {column.name, std::move(held)};
}

}  // namespace

std::size_t count_values(const Column& column) {
  const CellsView& view = column.on_host();
  if (!column.picks() && view.validity == nullptr && view.reals == nullptr) return view.held;
  if (!column.picks() && view.held_rows != nullptr) return view.held;
  std::size_t count = 0;
  for (RowNumber row = 0, rows = column.size(); row < rows; ++row)
    count += view.place(row) != kNoRow ? 1 : 0;
  return count;
}

ColumnSummary summarise(const Column& column) {
  ColumnSummary summary;
  if (column.is_category()) {
    summary.category_sizes.resize(column.category_count());
    const CellsView& view = column.on_host();
    for (RowNumber row = 0, rows = column.size(); row < rows; ++row) {
      if (const RowNumber at = view.place(row); at != kNoRow)
        ++summary.category_sizes[view.codes[at]];
    }
    return summary;
  }
  std::vector<RankedRow>& top = summary.top;
  for_each_number(column, [&](RowNumber row, double value) {
    if (!std::isfinite(value)) return;
    summary.minimum = top.empty() ? value : std::min(summary.minimum, value);
    summary.nonzero += value > 0 ? 1 : 0;
    if (top.size() == ColumnSummary::kTopCount && value <= top.back().value) return;
    top.insert(std::ranges::upper_bound(top, value, std::greater(), &RankedRow::value),
               {row, value});
    if (top.size() > ColumnSummary::kTopCount) top.pop_back();
  });
  if (!top.empty()) summary.maximum = top.front().value;
  return summary;
}

bool spells_numbers(const Cells& cells) {
  for (std::size_t entry = 0; cells.dictionary && entry < cells.dictionary->size(); ++entry) {
    if (!parse_real((*cells.dictionary)[entry])) return false;
  }
  return cells.held() != 0;
}

bool has_few_texts(const Column& column) {
  if (column.type() != ValueType::kText || column.has_amounts()) return false;
  const Cells& cells = column.cells();
  const std::size_t texts = cells.dictionary ? cells.dictionary->size() : 0;
  return texts != 0 && texts <= kMostTextGroups && texts < cells.held();
}

std::optional<Column> group_values(const Column& column) {
  const Column held = held_values(column);
  const CellsView& view = held.on_host();
  const std::size_t most = column.has_amounts() ? kMostNumberGroups : kMostTextGroups;
  struct Group {
    RowNumber first_row;
    RowNumber size;
  };
  std::vector<Group> groups;
  std::unordered_map<std::int64_t, std::uint32_t> number_of;
  std::vector<std::uint32_t> codes;
  for (RowNumber row = 0; row < view.size; ++row) {
    const RowNumber at = view.place(row);
    codes.push_back(kNoRow);
    if (at == kNoRow) continue;
    if (view.reals != nullptr &&
        (view.reals[at] != std::trunc(view.reals[at]) || std::abs(view.reals[at]) > 1e18)) {
      return std::nullopt;
    }
    const auto key =
        view.reals != nullptr ? static_cast<std::int64_t>(view.reals[at]) : view.whole(at);
    const auto [entry, is_new] = number_of.try_emplace(key, groups.size());
    if (is_new) groups.push_back({row, 0});
    if (groups.size() > most) return std::nullopt;
    ++groups[codes.back() = entry->second].size;
  }
  // Names that all differ are no groups, but colours may well do so.
  const bool all_differ =
      groups.size() == column.size() && groups.size() > ColumnSummary::kTopCount;
  if (groups.empty() || (all_differ && column.name != "color")) return std::nullopt;

  std::vector<std::uint32_t> order(groups.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t at) { return groups[at].size; });
  std::vector<std::uint32_t> rank(groups.size());
  const auto names = std::make_shared<Texts>();
  for (const std::uint32_t group : order) {
    rank[group] = names->size();
    names->push_back(held.text(groups[group].first_row));
  }
  for (std::uint32_t& code : codes) code = code != kNoRow ? rank[code] : code;
  Cells cells = Column::of_categories({}, std::move(codes), groups.size(), names).cells();
  cells.size = column.size();
  cells.held_rows = column.cells().held_rows;
  return Column(column.name, std::move(cells));
}

Column as_labels(const Column& column) {
  if (column.cells().spellings) return as_labels(as_text(column));  // 1.10 is not 1.1
  const CellsView& view = column.on_host();
  std::unordered_map<std::int64_t, std::uint32_t> number_of;
  // Most columns have few labels, which are found here sooner than in the map.
  std::array<std::pair<std::int64_t, std::uint32_t>, 256> recent;
  recent.fill({0, kNoRow});
  std::uint32_t missing = kNoRow;
  std::vector<std::tuple<bool, std::int64_t, std::string, std::uint32_t>> order;
  const auto add = [&](RowNumber row) {
    std::string name = column.text(row);
    const auto value = parse_number<std::int64_t>(name);
    order.emplace_back(!value, value.value_or(0), std::move(name), order.size());
    return order.size() - 1;
  };
  std::vector<std::uint32_t> codes(column.size());
  for (RowNumber row = 0; row < codes.size(); ++row) {
    const RowNumber at = view.place(row);
    if (at == kNoRow) {
      codes[row] = missing = missing == kNoRow ? add(row) : missing;
      continue;
    }
    const auto key =
        view.reals != nullptr ? std::bit_cast<std::int64_t>(view.reals[at]) : view.whole(at);
    auto& [known, number] = recent[static_cast<std::uint8_t>(key)];
    if (known != key || number == kNoRow) {
      const auto [entry, is_new] = number_of.try_emplace(key);
      if (is_new) entry->second = add(row);
      std::tie(known, number) = *entry;
    }
    codes[row] = number;
  }
  std::ranges::sort(order);
  std::vector<std::uint32_t> rank(order.size());
  const auto names = std::make_shared<Texts>();
  for (const auto& [is_word, value, name, number] : order) {
    rank[number] = names->size();
    names->push_back(name);
  }
  for (std::uint32_t& code : codes) code = rank[code];
  return Column::of_categories(column.name, std::move(codes), order.size(), names);
}

}  // namespace weft
