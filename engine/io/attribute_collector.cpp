#include "engine/io/attribute_collector.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/limits.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"
#include "engine/table/readings.h"

namespace weft {

void check_attribute_count(const TextInput& input, std::size_t count) {
  if (count <= kMostAttributes) return;
  throw ResourceError(input.path() + ": the vertices or edges have more than the limit of " +
                      counted(kMostAttributes, "attribute"));
}

std::size_t AttributeCollector::column_for(const NamedValue& value) {
  const std::size_t place = column(value.name);
  std::optional<ValueType>& declared = columns_[place].declared;
  if (value.type) declared = wider_type(declared.value_or(*value.type), *value.type);
  return place;
}

void AttributeCollector::give_usual_names() {
  for (const std::string_view usual : {"label", "x", "y", "z", "size", "color"}) {
    const auto found = std::ranges::find_if(columns_, [&](const Gathered& gathered) {
      return equals_ignoring_case(gathered.name, usual);
    });
    if (found != columns_.end() && !has_column(usual)) found->name = usual;
  }
}

std::size_t AttributeCollector::column(std::string_view name) {
  const auto found = places_.find(name);
  return found != places_.end() ? found->second : add_column(name);
}

std::size_t AttributeCollector::add_column(std::string_view name) {
  check_attribute_count(reading_.input, columns_.size() + 1);
  std::string unique(name);
  while (has_column(unique)) {
    const std::size_t copy = ++copies_[std::string(name)] + 1;
    unique.assign(name).append("_").append(std::to_string(copy));
  }
  places_[unique] = columns_.size();
  columns_.emplace_back().name = unique;
  return columns_.size() - 1;
}

void AttributeCollector::set(std::size_t column, std::size_t row, std::string_view value) {
  Gathered& gathered = columns_[column];
  if (!gathered.rows.empty() || row != gathered.values.size()) {
    if (gathered.rows.empty()) {
      gathered.rows.resize(gathered.values.size());
      std::iota(gathered.rows.begin(), gathered.rows.end(), 0);
    }
    gathered.rows.push_back(row);
  }
  gathered.values.push_back(value);
}

Column AttributeCollector::parse(const Gathered& gathered) const {
  const TextInput& input = reading_.input;
  try {
    return parse_column(reading_.host, gathered.name, gathered.values,
                        {gathered.declared, separator_, decimal_mark_});
  } catch (const Question& question) {
    throw Question(input.path(), question.what() + decimal_mark_advice(input));
  }
}

Column AttributeCollector::arrange(Gathered gathered, std::size_t rows) const {
  const std::size_t given = gathered.values.size();
  const bool is_whole = gathered.rows.empty() && given == rows;
  const bool has_default = !is_whole && !gathered.fallback.empty();
  if (has_default) {
    constexpr double kBytesPerRow = 16;
    require_room(reading_.host, reading_.input.path(), kBytesPerRow * static_cast<double>(rows));
    gathered.values.push_back(gathered.fallback);
  }
  const Column values = parse(gathered);
  gathered.values = {};
  if (is_whole) return is_sparse(count_values(values), rows) ? compacted(values) : values;

  const auto row_of = [&](RowNumber index) {
    return gathered.rows.empty() ? index : gathered.rows[index];
  };
  if (has_default) {
    std::vector<RowNumber> latest(rows, given);
    for (RowNumber index = 0; index < given; ++index) latest.at(row_of(index)) = index;
    return compacted(values.picked(std::move(latest)));
  }
  std::vector<RowNumber> latest(given);
  std::iota(latest.rbegin(), latest.rend(), 0);
  std::ranges::stable_sort(latest, {}, row_of);
  latest.erase(std::ranges::unique(latest, {}, row_of).begin(), latest.end());
  std::vector<RowNumber> held(latest.size());
  std::ranges::transform(latest, held.begin(), row_of);
  if (!held.empty() && held.back() >= rows) throw std::logic_error("a value has no row");
  return spread_over(values.picked(std::move(latest)), held, rows);
}

Table AttributeCollector::finish(std::size_t rows) && {
  give_usual_names();
  Table attributes;
  for (Gathered& gathered : columns_) {
    Column column = arrange(std::move(gathered), rows);
    if (count_values(column) != 0) attributes.push_back(std::move(column));
  }
  return attributes;
}

}  // namespace weft
