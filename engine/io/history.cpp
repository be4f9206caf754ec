#include "engine/io/history.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/text.h"

namespace weft {
namespace {

/// Numbers sort by their values, and dates by their text. An open end is at `open`.
std::pair<double, std::string> place_in_time(const std::string& time, double open) {
  return {time.empty() ? open : parse_real(time).value_or(0), time};
}

auto by_start(const Spell& spell) { return place_in_time(spell.start, -HUGE_VAL); }
auto by_end(const Spell& spell) { return place_in_time(spell.end, HUGE_VAL); }

std::string as_text(const Spell& spell) {
  return spell.start == spell.end ? spell.start : spell.start + ".." + spell.end;
}

}  // namespace

void History::add_spell(const Spell& spell) {
  if (!spell.is_timeless()) spells_.push_back(spell);
}

void History::add_value(const NamedValue& value, const Spell& spell) {
  changes_[value.name].emplace_back(spell, value);
}

void History::add_to(NamedValues& values) const {
  const auto add = [&](std::string name, const std::string& text, std::optional<ValueType> type) {
    if (find_value(values, name) != nullptr) name += "_time";
    if (!text.empty()) values.push_back({std::move(name), text, type});
  };
  for (auto [name, changes] : changes_) {
    std::ranges::stable_sort(changes, {},
                             [](const auto& change) { return by_start(change.first); });
    values.push_back(changes.back().second);
    std::string all;
    for (const auto& [spell, value] : changes)
      append_to_list(all, as_text(spell) + ": " + value.text);
    add(name + "_history", all, ValueType::kText);
  }
  if (spells_.empty()) return;
  add("start", std::ranges::min_element(spells_, {}, by_start)->start, std::nullopt);
  add("end", std::ranges::max_element(spells_, {}, by_end)->end, std::nullopt);
  std::string all;
  std::vector<Spell> in_order = spells_;
  std::ranges::stable_sort(in_order, {}, by_start);
  for (const Spell& spell : in_order) append_to_list(all, as_text(spell));
  if (spells_.size() > 1) add("spells", all, ValueType::kText);
}

}  // namespace weft
