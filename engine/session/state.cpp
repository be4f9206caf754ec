#include "engine/session/state.h"
#include "engine/graph/sides.h"

#include <algorithm>

namespace weft {
namespace {

/// A copy in which `share_stage` and `share_finding` have made each stage and each finding anew.
template <class ShareStage, class ShareFinding>
State copy_all(const State& state, const ShareStage& share_stage,
               const ShareFinding& share_finding) {
  State copy = state;
  copy.stage = share_stage(*state.stage);
  copy.places = std::make_shared<Places>(*state.places);
  for (std::shared_ptr<const Finding>& finding : copy.findings) {
    Finding own = *finding;
    if (own.original) own.original = share_finding(*own.original);
    const bool is_shown = finding == state.shown;
    finding = share_finding(std::move(own));
    if (is_shown) copy.shown = finding;
  }
  const auto copy_other = [&](std::shared_ptr<const State>& other) {
    if (other) other = std::make_shared<State>(copy_all(*other, share_stage, share_finding));
  };
  copy_other(copy.outer);
  std::ranges::for_each(copy.parts, copy_other);
  return copy;
}

}  // namespace

std::vector<ListedColumn> State::columns() const {
  std::vector<ListedColumn> all = stage->columns;
  append_columns(all, findings);
  for (ListedColumn& column : all) {
    const auto titles = appearance.group_titles.find(column.name);
    if (column.element == Element::kVertex && titles != appearance.group_titles.end()) {
      column.titles = std::make_shared<GroupTitles>(titles->second);
    }
  }
  return all;
}

State State::left() const {
  State whole = *outer;
  const bool is_as_opened = stage->visible.origin->as<GivenStep>() != nullptr;
  if (is_as_opened && findings.empty() && parts.empty()) return whole;
  const auto kept = std::make_shared<State>(*this);
  kept->outer = nullptr;
  whole.parts.push_back(kept);
  return whole;
}

State State::entered(std::size_t part) const {
  State inner = *parts.at(part);
  const auto whole = std::make_shared<State>(*this);
  std::erase(whole->parts, parts[part]);
  inner.outer = whole;
  return inner;
}

void State::show(std::shared_ptr<const Finding> finding) {
  const Appearance first = first_appearance(*stage);
  // What a file says of its colours gives way only to something of the new finding's.
  const auto hand_over = [&](Channel& channel, const Channel& plain, Element element) {
    if (channel.chosen &&
        (channel.column.empty() || find_column(columns(), element, channel.column) != nullptr))
      return;
    // A table of figures, or a result for each period, says nothing about the whole picture.
    const bool has_no_picture =
        finding && !finding->result.mined &&
        (!finding->every().empty() ||
         (finding->result.columns.empty() && finding->result.edge_columns.empty()));
    if (has_no_picture && find_column(columns(), element, channel.column) != nullptr) return;
    const ListedColumn* const from_file = find_column(stage->columns, element, channel.column);
    if (finding && !has_no_picture) {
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

const Finding* State::counterpart(const Finding& finding) const {
  const auto found =
      std::ranges::find_if(findings, [&](const std::shared_ptr<const Finding>& other) {
        return other->title() == finding.title() && other->filters() == finding.filters();
      });
  return found != findings.end() ? found->get() : nullptr;
}

void State::add(const Resources& resources, Finding finding, const Finding* updates) {
  const auto old = std::ranges::find(findings, updates != nullptr ? updates : counterpart(finding),
                                     &std::shared_ptr<const Finding>::get);
  // A filter goes on reading the values that it was made with.
  const bool replaces =
      old != findings.end() && !((*old)->stale && is_read_by(*old, stage->filters()));
  const bool was_shown = replaces && *old == shown;
  // The same options on the same graph give the same groups.
  const std::vector<ListedColumn> same =
      replaces && !(*old)->stale ? columns_of(*old) : std::vector<ListedColumn>();
  if (replaces) findings.erase(old);

  name_columns(finding, columns());
  findings.push_back(
      carry_finding(resources, resources.share(std::move(finding)), stage->visible.version));
  for (const ListedColumn& column : columns_of(findings.back())) {
    if (find_column(same, column.element, column.name) == nullptr) {
      appearance.group_titles.erase(column.name);
      appearance.group_colours.erase(column.name);
    }
  }
  if (was_shown) shown = findings.back();
  if (updates == nullptr) show(findings.back());
}

void State::remove(const Finding& finding) {
  const auto listed = std::ranges::find(findings, &finding, &std::shared_ptr<const Finding>::get);
  if (is_read_by(*listed, stage->filters()))
    throw UsageError("a filter reads it; remove that filter first");
  const bool was_shown = shown == *listed;
  findings.erase(listed);
  if (was_shown) show(findings.empty() ? nullptr : findings.back());
}

void State::restage(const Resources& resources, std::shared_ptr<const Stage> next,
                    const Findings& carried) {
  stage = std::move(next);
  for (std::shared_ptr<const Finding>& finding : findings) {
    const bool is_shown = finding == shown;
    const auto ready = std::ranges::find(carried, as_computed(finding), as_computed);
    finding =
        ready != carried.end() ? *ready : carry_finding(resources, finding, stage->visible.version);
    if (is_shown) shown = finding;
  }
}

State first_state(const Resources& resources, Stage draft) {
  draft.visible = draft.whole;
  State state{share_stage(resources, std::move(draft))};
  state.appearance = first_appearance(*state.stage);
  return state;
}

Appearance first_appearance(const Stage& stage) {
  const auto varies = [&](Element element, const char* name) {
    const ListedColumn* const column = find_column(stage.columns, element, name);
    return column != nullptr && column->has_amounts() &&
           column->summary().minimum < column->summary().maximum;
  };
  const auto has_colours = [&](Element element) {
    const ListedColumn* const column = find_column(stage.columns, element, "color");
    return column != nullptr && column->offers_groups();
  };
  Appearance appearance;
  if (has_colours(Element::kVertex)) appearance.colour.column = "color";
  if (has_colours(Element::kEdge)) appearance.edge_colour.column = "color";
  if (varies(Element::kVertex, "size")) appearance.size = {"size", Scale::kLinear};
  if (stage.graph().edge_count() <= kMostLines && varies(Element::kEdge, kWeightColumn)) {
    appearance.edge_width = {kWeightColumn, Scale::kLinear};
  }
  if (has_sides(stage.graph())) appearance.shape.column = kSideColumn;
  if (stage.grouping) {
    appearance.colour.column = stage.grouping->name;
    appearance.size = {kMembersColumn, Scale::kLinear};
  }
  return appearance;
}

State detached(const State& state) {
  return copy_all(
      state, [](const Stage& stage) { return share_stage(stage); },
      [](Finding finding) {
        if (finding.result.mined || finding.relisted) {
          finding.relisted = std::make_shared<std::shared_ptr<const Mined>>();
        }
        finding.result.mined = nullptr;
        return std::make_shared<const Finding>(std::move(finding));
      });
}

State attached(const Resources& resources, const State& state) {
  return copy_all(
      state, [&](const Stage& stage) { return share_stage(resources, stage); },
      [&](Finding finding) { return resources.share(std::move(finding)); });
}

}  // namespace weft
