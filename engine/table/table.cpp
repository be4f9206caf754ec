#include "engine/table/table.h"

#include <algorithm>
#include <map>

namespace weft {

const Column* find_column(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Column::name);
  return found != table.end() ? &*found : nullptr;
}

std::vector<std::string> names_of(const Table& table) {
  std::vector<std::string> names(table.size());
  std::ranges::transform(table, names.begin(), &Column::name);
  return names;
}

Table picked(const Table& table, const SharedArray<RowNumber>& rows) {
  // Columns that shared their picks share the new ones.
  std::map<const RowNumber*, SharedArray<RowNumber>> combined;
  Table result;
  result.reserve(table.size());
  for (const Column& column : table) {
    const auto& before = column.picks();
    const auto known = before ? combined.find(before->data()) : combined.end();
    result.push_back(known != combined.end() ? column.unpicked().picked(known->second)
                                             : column.picked(rows));
    if (before) combined[before->data()] = result.back().picks().value_or(rows);
  }
  return result;
}

std::string free_name(const std::string& wanted,
                      const std::function<bool(const std::string&)>& is_taken) {
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = wanted + '_' + std::to_string(number);
  return name;
}

bool same_values(const Table& one, const Table& other) {
  return std::ranges::equal(one, other, [](const Column& first, const Column& second) {
    if (first.name != second.name || first.size() != second.size()) return false;
    if (&first.cells() == &second.cells() && first.picks() == second.picks()) return true;
    for (std::size_t row = 0; row < first.size(); ++row) {
      if (first.text(row) != second.text(row)) return false;
    }
    return true;
  });
}

}  // namespace weft
