#include "app/gui/model/presentation.h"

#include <QColor>
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/gui/model/job_list.h"
#include "app/gui/model/text.h"
#include "engine/core/text.h"
#include "render/look_kernels.h"

namespace weft {
namespace {

using Mapping = Presentation::Mapping;

/// The colours that the groups are named after, if they all are: "#ff8000".
std::vector<Rgba> named_colours(const ListedColumn& column) {
  const Column groups = column.groups();
  std::vector<Rgba> colours;
  for (std::uint32_t group = 0; group < groups.category_count(); ++group) {
    const std::string name = groups.category_name(group);
    const QColor colour = name.starts_with('#') ? QColor(to_qt(name)) : QColor();
    if (!colour.isValid()) return {};
    colours.push_back(from_hex(colour.rgb()));
  }
  return colours;
}

HeatScale scale_for(Context& context, const Column& reading, Scale scale, bool from_zero) {
  const ColumnSummary& summary = reading.summary();
  return fit_heat_scale(context, *reading.resident(context), from_zero ? 0 : summary.minimum,
                        summary.maximum, scale);
}

Colouring colouring_for(Context& context, const Mapping& mapping, bool coverage) {
  if (!mapping.reading) return {};
  Colouring colouring{.values = mapping.reading->resident(context)};
  colouring.muted = coverage ? colouring.values->size() - mapping.reading->summary().nonzero
                             : count_missing(context, *colouring.values);
  if (mapping.reading->is_category()) {
    colouring.rule = ColourRule::kCategory;
    colouring.group_colours = named_colours(mapping.column);
    return colouring;
  }
  colouring.rule = coverage ? ColourRule::kCoverage : ColourRule::kHeat;
  colouring.scale = scale_for(context, *mapping.reading, mapping.scale, coverage);
  return colouring;
}

Sizing sizing_for(Context& context, const Mapping& mapping) {
  if (!mapping.reading) return {};
  Sizing sizing{mapping.reading->resident(context),
                scale_for(context, *mapping.reading, mapping.scale, false)};
  // Twice the value is then about twice the area.
  if (mapping.scale == Scale::kLinear) sizing.scale.minimum = std::min(sizing.scale.minimum, 0.0);
  // Values that are all far from 0 would make everything large.
  sizing.scale.size_factor =
      std::min(1.F, 1 / size_on(sizing.scale, mapping.reading->summary().minimum));
  return sizing;
}

Mapping mapping_of(const Column& column) { return {{column, Element::kVertex}, column}; }

Highlight star_around(const Graph& graph, Vertex vertex) {
  Highlight highlight{.ringed = {vertex}, .lit = {vertex}, .edges = {}, .directed = true};
  for (const Vertex other : graph.undirected.view().neighbours(vertex))
    highlight.lit.push_back(other);
  for (const Vertex to : graph.arcs().view().neighbours(vertex))
    highlight.edges.push_back({vertex, to});
  if (!graph.directed) return highlight;
  for (const Vertex from : graph.incoming.view().neighbours(vertex))
    highlight.edges.push_back({from, vertex});
  return highlight;
}

/// The rings and bright edges of a large selection would hide it, so it has none.
Highlight induced_part(const Graph& whole, const std::vector<Vertex>& vertices) {
  constexpr std::size_t kMostRings = 60;
  constexpr Offset kMostArcs = 400'000;
  const GraphView graph = whole.arcs().view();
  Highlight highlight{.ringed = {}, .lit = vertices, .edges = {}, .directed = true};
  if (vertices.size() <= kMostRings) highlight.ringed = vertices;
  Offset arcs = 0;
  for (const Vertex vertex : vertices) arcs += graph.degree(vertex);
  if (arcs > kMostArcs) return highlight;
  const std::vector<std::uint8_t> members = membership(vertices, graph.vertex_count);
  for (const Vertex from : vertices) {
    for (const Vertex to : graph.neighbours(from)) {
      if ((whole.directed || from < to) && members[to] != 0) highlight.edges.push_back({from, to});
    }
  }
  return highlight;
}

/// The same vertices in another version of the graph, but for those that it lacks.
std::vector<Vertex> follow(const std::vector<Vertex>& vertices, const GraphVersion& from,
                           const GraphVersion& to) {
  if (vertices.empty()) return {};
  const std::vector<Vertex> matches = match_vertices(from, to);
  std::vector<Vertex> followed;
  for (const Vertex vertex : vertices) {
    if (matches[vertex] != kNoVertex) followed.push_back(matches[vertex]);
  }
  return followed;
}

std::vector<Vertex> vertices_with_keys(const GraphVersion& version,
                                       const std::vector<Vertex>& keys) {
  std::vector<Vertex> vertices;
  for (const Vertex key : keys) {
    const auto found = std::ranges::lower_bound(version.keys, key);
    if (found != version.keys.end() && *found == key)
      vertices.push_back(static_cast<Vertex>(found - version.keys.begin()));
  }
  return vertices;
}

}  // namespace

Rgba group_colour(const Colouring& colouring, Vertex group) {
  return colouring.group_colours.empty() ? canvas_palette().category(group)
                                         : colouring.group_colours[group];
}

QString column_title(const ListedColumn& column) {
  return to_qt(column.name) + (column.stale ? " (stale)" : column.estimate ? " (estimate)" : "");
}

QString cell_text(const ListedColumn& column, Offset row) {
  if (row >= column.size() || !column.has(row)) return {};
  if (column.origin == ListedColumn::Origin::kAttribute) return to_qt(column.text(row));
  return column.is_category() ? to_qt(column.group_title(column.integer(row)))
                              : amount_text(column.number(row));
}

QString edge_name(const Graph& graph, Vertex source, Vertex target) {
  return one_line(to_qt(graph.display_name(source)) + (graph.directed ? " → " : " – ") +
                  to_qt(graph.display_name(target)));
}

Presentation::Presentation(Scene& scene, JobList& jobs) : scene_(scene), jobs_(jobs) {}

void Presentation::show(const State& state) {
  const State before = std::exchange(shown_, state);
  const Appearance& look = appearance();
  const bool restaged = before.stage != shown_.stage;
  const bool refound = restaged || before.shown != shown_.shown;
  const bool relisted = restaged || before.findings != shown_.findings ||
                        before.appearance.group_titles != look.group_titles;
  if (relisted) columns_ = shown_.columns();
  if (restaged || before.appearance.pinned != look.pinned) {
    pinned_ = vertices_with_keys(*stage().visible.version, look.pinned);
  }

  // Everything is brought up to date before anyone hears of it.
  const bool related = before.stage && before.places == shown_.places;
  std::vector<Vertex> selected = related ? std::move(selected_) : std::vector<Vertex>();
  if (related && restaged)
    selected = follow(selected, *before.stage->visible.version, *stage().visible.version);
  const bool by_group = colouring_.only_category != kNoVertex;
  selected_.clear();

  const Mappings old = mappings_;
  if (refound || before.appearance.colour != look.colour) overridden_ = coverage_ = false;
  if (!overridden_) mappings_.colour = map(look.colour, Element::kVertex, true);
  mappings_.size = map(look.size, Element::kVertex, false);
  mappings_.edge_colour = map(look.edge_colour, Element::kEdge, true);
  mappings_.edge_width = map(look.edge_width, Element::kEdge, false);
  const bool restyled = restaged || old.colour != mappings_.colour || old.size != mappings_.size ||
                        before.appearance.equal_sizes != look.equal_sizes;
  if (restyled) style_vertices();
  if (restaged || old.edge_colour != mappings_.edge_colour ||
      old.edge_width != mappings_.edge_width) {
    style_edges();
  }
  rank_vertices();
  scene_.set_proportions(look);

  // A better estimate of the same thing leaves the selection alone.
  const auto title = [](const State& of) { return of.shown ? of.shown->title() : ""; };
  if (title(before) == title(shown_) && !(by_group && restyled)) selected_ = std::move(selected);
  if (restaged) emit stage_changed();
  if (relisted) emit columns_changed();
  emit column_changed();
  if (refound && finding() != nullptr && !finding()->result.lit.vertices.empty()) {
    light_finding();
  } else if (refound || (by_group && restyled)) {
    select_vertices(selected_);
  }
  if (refound) emit finding_changed();
}

void Presentation::repaint() {
  if (!has_graph()) return;
  const Vertex category = colouring_.only_category;
  style_vertices();
  style_edges();
  emit column_changed();
  if (category != kNoVertex) select_category(category);
}

Mapping Presentation::map(const Channel& channel, Element element, bool takes_groups) const {
  const ListedColumn* const column = find_column(columns_, element, channel.column);
  if (column == nullptr) return {};
  const std::optional<Column> reading =
      reading_of(scene_.context(), *column, graph(), takes_groups, channel.scale);
  return reading ? Mapping{*column, reading, channel.scale} : Mapping();
}

Table Presentation::computed_columns() const {
  Table computed;
  for (const ListedColumn& column : columns_) {
    if (column.element == Element::kVertex && column.origin != ListedColumn::Origin::kAttribute) {
      computed.push_back(column);
    }
  }
  return computed;
}

bool Presentation::is_of_finding(const Mapping& mapping) const {
  if (finding() == nullptr || !mapping.reading) return false;
  if (overridden_ && &mapping == &mappings_.colour) return !borrowed_;
  return find_column(columns_of(shown_.shown), mapping.column.element, mapping.column.name) !=
         nullptr;
}

std::optional<std::size_t> Presentation::level() const {
  if (finding() == nullptr) return std::nullopt;
  const std::vector<HierarchyLevel>& levels = finding()->result.hierarchy;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    if (levels[index].column.name == caption()) return index;
  }
  return std::nullopt;
}

std::vector<Fact> Presentation::facts() const {
  if (finding() == nullptr) return {};
  const Result& result = finding()->result;
  const std::optional<std::size_t> index = level();
  if (!index || caption() == result.columns[0].name) return result.facts;
  const HierarchyLevel& shown = result.hierarchy[*index];
  return {{"Modularity", format_fixed(shown.modularity, 4)},
          {"Communities", format_count(shown.column.summary().category_sizes.size())},
          {"Level", format_count(*index + 1) + " of " + format_count(result.hierarchy.size())}};
}

void Presentation::show_no_colour() { override_colour({}, false); }

void Presentation::show_labels(const Column& labels) { override_colour(mapping_of(labels), false); }

void Presentation::show_coverage(const Column& column) {
  override_colour(mapping_of(column), true);
}

void Presentation::show_values(const std::optional<Column>& column) {
  override_colour(column ? mapping_of(*column) : Mapping(), false, true);
}

void Presentation::restore_colours() {
  override_colour(map(appearance().colour, Element::kVertex, true), false);
  overridden_ = false;
  emit finding_changed();  // for the inspector, which chooses its own colours
}

void Presentation::override_colour(const Mapping& colour, bool coverage, bool borrowed) {
  mappings_.colour = colour;
  overridden_ = true;
  borrowed_ = borrowed;
  coverage_ = coverage;
  style_vertices();
  rank_vertices();
  emit column_changed();
  clear_selection();
}

void Presentation::style_vertices() {
  colouring_ = {};
  sizing_ = {};
  if (!scene_.has_graph()) return;
  jobs_.guard("Colouring the graph", [&] {
    colouring_ = colouring_for(scene_.context(), mappings_.colour, coverage_);
    sizing_ = sizing_for(scene_.context(), mappings_.size);
    sizing_.equal = appearance().equal_sizes;
    scene_.set_colouring(colouring_, sizing_);
  });
}

void Presentation::style_edges() {
  edge_style_ = {};
  if (!scene_.has_graph()) return;
  jobs_.guard("Colouring the edges", [&] {
    edge_style_ = {colouring_for(scene_.context(), mappings_.edge_colour, false),
                   sizing_for(scene_.context(), mappings_.edge_width)};
    scene_.set_edge_style(edge_style_);
  });
}

void Presentation::rank_vertices() {
  std::optional<Column> order = map({appearance().label_order}, Element::kVertex, false).reading;
  if (!order) order = mappings_.size.reading;
  if (!order && colouring_.is_heat()) order = mappings_.colour.reading;
  if (!order) order = map({kDegreeColumn}, Element::kVertex, false).reading;
  jobs_.guard("Ranking the labels",
              [&] { scene_.set_importance(order ? order->resident(scene_.context()) : nullptr); });
}

void Presentation::select_vertex(Vertex vertex) {
  select(star_around(graph(), vertex), {vertex}, kNoVertex);
}

void Presentation::select_vertices(std::vector<Vertex> vertices) {
  if (vertices.size() == 1) return select_vertex(vertices[0]);
  Highlight highlight = induced_part(graph(), vertices);
  select(std::move(highlight), std::move(vertices), kNoVertex);
}

void Presentation::add_to_selection(const std::vector<Vertex>& vertices) {
  const std::vector<std::uint8_t> members = membership(selected_, graph().vertex_count());
  std::vector<Vertex> all = selected_;
  for (const Vertex vertex : vertices) {
    if (members[vertex] == 0) all.push_back(vertex);
  }
  select_vertices(std::move(all));
}

void Presentation::toggle_selected(Vertex vertex) {
  std::vector<Vertex> all = selected_;
  if (std::erase(all, vertex) == 0) all.push_back(vertex);
  select_vertices(std::move(all));
}

void Presentation::select_category(Vertex category) {
  std::vector<Vertex> members;
  for (Vertex vertex = 0; vertex < column()->size(); ++vertex) {
    if (column()->number(vertex) == category) members.push_back(vertex);
  }
  select({}, std::move(members), category);
}

void Presentation::light_finding() {
  const Subgraph& part = finding()->result.lit;
  // A path has ends and a direction, and a clique neither.
  Highlight highlight{
      .ringed = part.ends, .lit = part.vertices, .edges = {}, .directed = !part.ends.empty()};
  for (const auto& [from, to] : part.edges) highlight.edges.push_back({from, to});
  light(std::move(highlight));
}

void Presentation::light(Highlight highlight) { select(std::move(highlight), {}, kNoVertex); }

void Presentation::clear_selection() { select({}, {}, kNoVertex); }

void Presentation::select(Highlight highlight, std::vector<Vertex> vertices, Vertex category) {
  selected_ = std::move(vertices);
  jobs_.guard("Showing the selection", [&] {
    if (!scene_.has_graph()) return;
    if (std::exchange(colouring_.only_category, category) != category) {
      scene_.set_colouring(colouring_, sizing_);
    }
    if (!highlight.lit.empty() || !scene_.highlight().lit.empty()) {
      scene_.set_highlight(std::move(highlight));
    }
  });
  emit selection_changed();
}

std::vector<std::string> Presentation::selected_ids() const {
  std::vector<std::string> ids;
  ids.reserve(selected_.size());
  for (const Vertex vertex : selected_) ids.emplace_back(graph().ids[vertex]);
  return ids;
}

}  // namespace weft
