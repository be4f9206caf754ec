#include "app/gui/model/stage.h"

#include <algorithm>
#include <cmath>

#include "engine/core/hash.h"
#include "engine/explore/overview.h"
#include "engine/jobs/worker.h"
#include "engine/project/filtering.h"
#include "render/scene.h"

namespace weft {
namespace {

/// Empty unless every vertex has a place, and they are not all the same.
std::vector<Point> positions_in(const Graph& graph) {
  const auto x = std::ranges::find(graph.attributes, "x", &Attribute::name);
  const auto y = std::ranges::find(graph.attributes, "y", &Attribute::name);
  if (x == graph.attributes.end() || y == graph.attributes.end()) return {};
  const std::vector<double> across = numbers_in(*x);
  const std::vector<double> up = numbers_in(*y);
  std::vector<Point> positions(across.size());
  bool spread = false;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    constexpr double kFarthest = 1e15;  // its square is still a float
    if (!(std::abs(across[vertex]) < kFarthest && std::abs(up[vertex]) < kFarthest)) return {};
    positions[vertex] = {static_cast<float>(across[vertex]), static_cast<float>(up[vertex])};
    spread =
        spread || positions[vertex].x != positions[0].x || positions[vertex].y != positions[0].y;
  }
  return spread ? positions : std::vector<Point>();
}

void prepare_visible(const Workshop& workshop, Stage& draft) {
  Progress& progress = workshop.context.progress();
  progress.begin_phase("Preparing the picture", progress.fraction(), 1);
  draft.columns = draft.whole_columns;
  if (draft.visible != draft.whole) {
    Carrier carrier(workshop.context, *draft.whole, *draft.visible);
    for (DataColumn& column : draft.columns) column = carrier.carry(column);
  }
  if (find_column(draft.columns, Element::kVertex, kDegreeColumn) == nullptr) {
    draft.columns.push_back(degree_column(workshop.context, draft.graph()));
  }
  draft.drawable = workshop.janitor.adopt(
      std::make_unique<DrawableGraph>(workshop.context, draft.visible->graph));
}

void set_whole(const Workshop& workshop, Stage& draft, std::shared_ptr<const Graph> graph) {
  draft.whole = std::make_shared<GraphVersion>(first_version(std::move(graph)));
  draft.visible = draft.whole;
  draft.visible_origin = draft.whole_origin = record_step(GivenStep{draft.whole});
  draft.whole_columns = file_columns(workshop.context, draft.graph());
}

void place_as_in_file(Stage& draft) {
  const std::vector<Point> positions = positions_in(*draft.whole->graph);
  if (positions.empty()) return;
  draft.places->remember(*draft.whole, positions);
  draft.notes.emplace_back("the vertices are at their x and y; Restart lays them out anew");
}

/// The groups of an overview keep their numbers, and so their colours.
void number_groups(const Workshop& workshop, Stage& draft) {
  const Grouping& grouping = *draft.grouping;
  const auto column = std::ranges::find(draft.whole_columns, grouping.name, &DataColumn::name);
  if (column == draft.whole_columns.end() || draft.group_of.size() != draft.whole->keys.size())
    return;
  *column = group_column(workshop.context, grouping.name, draft.group_of, grouping.group_names);
}

}  // namespace

void Places::remember(const GraphVersion& version, const std::vector<Point>& positions) {
  for (std::size_t vertex = positions.size(); vertex-- > 0;) {
    remember(version.keys[vertex], positions[vertex]);
  }
}

void Places::remember(Vertex key, Point position) {
  if (key >= by_key_.size()) by_key_.resize(std::size_t{key} + 1, {NAN, NAN});
  by_key_[key] = position;
}

void Places::remember(const GraphVersion& version, const Arrangement& arrangement) {
  plan_ = arrangement.plan;
  remember(version, arrangement.positions);
  depths_by_key_.resize(arrangement.depths.empty() ? 0 : by_key_.size());
  for (std::size_t vertex = 0; vertex < arrangement.depths.size(); ++vertex) {
    depths_by_key_[version.keys[vertex]] = arrangement.depths[vertex];
  }
}

Arrangement Places::recall(const GraphVersion& version, std::uint64_t seed) const {
  Arrangement arrangement{plan_.value_or(LayoutPlan{.seed = seed})};
  if (by_key_.empty()) return arrangement;
  std::vector<Point>& positions = arrangement.positions;
  positions.reserve(version.keys.size());
  for (const Vertex key : version.keys) {
    const bool known = key < by_key_.size() && !std::isnan(by_key_[key].x);
    positions.push_back(known ? by_key_[key] : Point{random_unit(1, key), random_unit(2, key)});
    if (!depths_by_key_.empty()) {
      arrangement.depths.push_back(key < depths_by_key_.size() ? depths_by_key_[key] : 0);
    }
  }
  return arrangement;
}

Arrangement Places::by_key(Vertex next_key, std::uint64_t seed) const {
  Arrangement arrangement{plan_.value_or(LayoutPlan{.seed = seed}), by_key_, depths_by_key_};
  arrangement.positions.resize(next_key, {NAN, NAN});
  if (!depths_by_key_.empty()) arrangement.depths.resize(next_key);
  return arrangement;
}

void Places::set_by_key(const Arrangement& arrangement) {
  plan_ = arrangement.plan;
  if (!has_places(arrangement)) return;
  by_key_ = arrangement.positions;
  depths_by_key_ = arrangement.depths;
}

Vertex Stage::overview_group(Vertex vertex) const {
  const Vertex key = visible->keys[vertex];
  return key < group_of.size() ? group_of[key] : kNoVertex;
}

std::string Stage::scope_note() const { return describe_scope(*whole->graph, graph(), filters); }

void begin_stage(const Workshop& workshop, Stage& draft, std::shared_ptr<const Graph> graph) {
  set_whole(workshop, draft, std::move(graph));
  place_as_in_file(draft);
  prepare_visible(workshop, draft);
}

void begin_overview(const Workshop& workshop, Stage& draft,
                    const std::shared_ptr<const Grouping>& grouping) {
  Overview overview = collapse_groups(workshop.host, *grouping);
  set_whole(workshop, draft, std::make_shared<Graph>(std::move(overview.graph)));
  draft.places->remember(*draft.whole, overview.positions);
  draft.grouping = grouping;
  draft.group_of = std::move(overview.group_of);
  number_groups(workshop, draft);
  prepare_visible(workshop, draft);
}

void revise_stage(const Workshop& workshop, Stage& draft, const Stage& base,
                  const Findings& results) {
  if (draft.whole != base.whole) {
    draft.whole_columns = file_columns(workshop.context, *draft.whole->graph);
  }
  const bool continues =
      std::ranges::mismatch(base.filters, draft.filters).in1 == base.filters.end();
  if (draft.whole != base.whole || !continues) {
    draft.visible = draft.whole;
    draft.left_by_filters.clear();
  }
  TracedGraph visible{draft.visible};
  apply_filters(workshop.host, workshop.context, {draft.whole, draft.whole_origin},
                draft.whole_columns, results, draft.filters, visible, draft.left_by_filters);
  draft.visible = visible.version;
  draft.visible_origin = visible.origin;
  prepare_visible(workshop, draft);
}

void reopen_stage(const Workshop& workshop, Stage& draft, const Sheet& sheet) {
  draft.name = sheet.name;
  draft.whole = sheet.whole.version;
  draft.whole_origin = sheet.whole.origin;
  draft.filters = sheet.filters();
  draft.left_by_filters = sheet.left_by_filters;
  draft.visible = sheet.visible.version;
  draft.visible_origin = sheet.visible.origin;
  draft.grouping = sheet.grouping;
  draft.group_of = sheet.group_of;
  draft.whole_columns = file_columns(workshop.context, *draft.whole->graph);
  if (draft.grouping && draft.whole_origin->as<GivenStep>() != nullptr)
    number_groups(workshop, draft);
  draft.places->set_by_key(sheet.places);
  if (!has_places(sheet.places)) place_as_in_file(draft);
  prepare_visible(workshop, draft);
}

Sheet sheet_of(const Stage& stage) {
  Sheet sheet;
  sheet.name = stage.name;
  sheet.whole = {stage.whole, stage.whole_origin};
  sheet.visible = {stage.visible, stage.visible_origin};
  sheet.left_by_filters = stage.left_by_filters;
  sheet.places = stage.places->by_key(stage.whole->next_key, stage.seed);
  sheet.grouping = stage.grouping;
  sheet.group_of = stage.group_of;
  return sheet;
}

Appearance first_appearance(const Stage& stage) {
  const auto varies = [&](Element element, const char* name) {
    const DataColumn* const column = find_column(stage.columns, element, name);
    return column != nullptr && column->amounts &&
           column->amounts->minimum < column->amounts->maximum;
  };
  const auto has_colours = [&](Element element) {
    const DataColumn* const column = find_column(stage.columns, element, "color");
    return column != nullptr && column->group_names;
  };
  Appearance appearance;
  if (has_colours(Element::kVertex)) appearance.colour.column = "color";
  if (has_colours(Element::kEdge)) appearance.edge_colour.column = "color";
  if (varies(Element::kVertex, "size")) appearance.size = {"size", Scale::kLinear};
  if (varies(Element::kEdge, kWeightColumn) && stage.graph().edge_count() <= kMostLines) {
    appearance.edge_width = {kWeightColumn, Scale::kLinear};
  }
  if (stage.grouping) {
    appearance.colour.column = stage.grouping->name;
    appearance.size = {kMembersColumn, Scale::kLinear};
  }
  return appearance;
}

}  // namespace weft
