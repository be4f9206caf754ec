#include "engine/table/categories.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "engine/table/readings.h"

namespace weft {

Column as_categories(const Column& column) {
  if (column.has_groups()) return column.groups();
  // All the rows count, so that a group keeps its number under a filter.
  const Column labels = as_labels(column.unpicked());
  const std::vector<RowNumber>& sizes = labels.summary().category_sizes;
  std::vector<std::uint32_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint32_t label) { return labels.category_name(label).empty(); });
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t label) { return sizes[label]; });
  std::vector<std::uint32_t> rank(sizes.size(), kNoRow);
  const auto names = std::make_shared<Texts>();
  for (const std::uint32_t label : order) {
    rank[label] = names->size();
    names->push_back(labels.category_name(label));
  }
  std::vector<std::uint32_t> codes = codes_of(labels);
  for (std::uint32_t& code : codes) code = rank[code];
  const Column all = Column::of_categories(column.name, std::move(codes), names->size(), names);
  const std::optional<SharedArray<RowNumber>>& picks = column.picks();
  return picks ? all.picked(*picks) : all;
}

std::vector<std::uint32_t> match_groups(std::span<const std::uint32_t> before,
                                        std::span<const std::uint32_t> now,
                                        std::uint32_t group_count) {
  std::unordered_map<std::uint64_t, RowNumber> counts;
  std::uint32_t unused = 0;
  for (std::size_t row = 0; row < now.size(); ++row) {
    if (before[row] == kNoRow) continue;
    unused = std::max(unused, before[row] + 1);
    if (now[row] != kNoRow) ++counts[std::uint64_t{now[row]} << 32 | before[row]];
  }
  std::vector<std::pair<std::uint64_t, RowNumber>> overlaps(counts.begin(), counts.end());
  std::ranges::sort(overlaps, {},
                    [](const auto& overlap) { return std::pair(~overlap.second, overlap.first); });
  std::vector<std::uint32_t> numbers(group_count, kNoRow);
  std::vector<bool> is_taken(unused);
  for (const auto& [pair, count] : overlaps) {
    const auto earlier = static_cast<std::uint32_t>(pair);
    if (numbers[pair >> 32] != kNoRow || is_taken[earlier]) continue;
    numbers[pair >> 32] = earlier;
    is_taken[earlier] = true;
  }
  std::uint32_t next = 0;
  for (std::uint32_t& number : numbers) {
    if (number != kNoRow) continue;
    while (next < unused && is_taken[next]) ++next;
    number = next++;
  }
  return numbers;
}

std::vector<std::uint32_t> codes_of(const Column& categories) {
  const CellsView& view = categories.on_host();
  std::vector<std::uint32_t> codes(categories.size());
  for (RowNumber row = 0; row < codes.size(); ++row) {
    const RowNumber at = view.place(row);
    codes[row] = at != kNoRow ? view.codes[at] : kNoRow;
  }
  return codes;
}

}  // namespace weft
