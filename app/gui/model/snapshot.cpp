#include "app/gui/model/snapshot.h"

#include <algorithm>

namespace weft {

std::vector<DataColumn> Snapshot::columns() const {
  std::vector<DataColumn> all = stage->columns;
  append_columns(all, findings);
  return all;
}

bool Snapshot::filters_by(const std::shared_ptr<const Finding>& finding) const {
  const std::vector<DataColumn> own = columns_of(finding);
  return std::ranges::any_of(stage->filters, [&](const Filter& filter) {
    return find_column(own, filter.element, filter.column) != nullptr &&
           find_column(stage->columns, filter.element, filter.column) == nullptr;
  });
}

Snapshot Snapshot::left() const {
  Snapshot whole = *outer;
  const bool is_as_opened = stage->visible_origin->as<GivenStep>() != nullptr;
  if (is_as_opened && findings.empty() && parts.empty()) return whole;
  const auto kept = std::make_shared<Snapshot>(*this);
  kept->outer = nullptr;
  whole.parts.push_back(kept);
  return whole;
}

Snapshot Snapshot::entered(std::size_t part) const {
  Snapshot inner = *parts.at(part);
  const auto whole = std::make_shared<Snapshot>(*this);
  std::erase(whole->parts, parts[part]);
  inner.outer = whole;
  return inner;
}

void Snapshot::show(std::shared_ptr<const Finding> finding) {
  const Appearance first = first_appearance(*stage);
  // What the user chose from the file's columns gives way only to something of the new finding's.
  const auto hand_over = [&](Channel& channel, const Channel& plain, Element element) {
    const DataColumn* const from_file = find_column(stage->columns, element, channel.column);
    if (finding) {
      const auto& offered =
          element == Element::kVertex ? finding->result.columns : finding->result.edge_columns;
      if (!offered.empty()) {
        channel = {offered[0].name};
        return;
      }
    }
    if (!finding || from_file == nullptr) channel = plain;
  };
  hand_over(appearance.colour, first.colour, Element::kVertex);
  hand_over(appearance.edge_colour, first.edge_colour, Element::kEdge);
  hand_over(appearance.edge_width, first.edge_width, Element::kEdge);
  shown = std::move(finding);
}

void Snapshot::add(const std::shared_ptr<Finding>& finding, bool updates) {
  const auto replaced = [&](const std::shared_ptr<const Finding>& other) {
    return other->title() == finding->title() && !(other->stale && filters_by(other));
  };
  const bool replaces = std::ranges::any_of(findings, replaced);
  if (shown && replaced(shown)) shown = finding;
  std::erase_if(findings, replaced);
  name_columns(*finding, columns());
  findings.push_back(finding);
  // Its groups are not those that an earlier column of the same name had.
  for (const DataColumn& column : columns_of(finding)) appearance.group_titles.erase(column.name);
  if (!updates || !replaces) show(finding);
}

void Snapshot::remove(const Finding& finding) {
  std::erase_if(findings, [&](const auto& other) { return other.get() == &finding; });
  if (shown.get() == &finding) show(findings.empty() ? nullptr : findings.back());
}

}  // namespace weft
