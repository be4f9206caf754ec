#include "app/gui/model/presentation.h"

#include <QRegularExpression>
#include <algorithm>
#include <utility>

#include "app/gui/model/drawing.h"
#include "app/gui/model/job_list.h"
#include "app/gui/model/text.h"
#include "engine/core/text.h"
#include "engine/table/categories.h"
#include "render/palette.h"

namespace weft {
namespace {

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

QString plain_name(const std::string& column) { return capitalised(column).replace('_', ' '); }

QString plain_name(const ListedColumn& column) {
  static const QRegularExpression kNumber(" \\d+$");
  const bool is_numbered =
      column.origin == ListedColumn::Origin::kResult && column.name.find(' ') == std::string::npos;
  return is_numbered ? plain_name(column.name).remove(kNumber) : plain_name(column.name);
}

std::string hidden_name(const ListedColumn& column) {
  return (column.element == Element::kEdge ? "edge " : "") + column.name;
}

bool is_hidden(const Appearance& look, const ListedColumn& column) {
  return std::ranges::count(look.hidden_columns, hidden_name(column)) != 0;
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
  mappings_.shape = map({look.shape.column, Scale::kGroups}, Element::kVertex, true);
  mappings_.edge_colour = map(look.edge_colour, Element::kEdge, true);
  mappings_.edge_width = map(look.edge_width, Element::kEdge, false);
  const bool repainted = restaged || !paints_alike(before.appearance, look);
  const bool restyled = repainted || old.colour != mappings_.colour || old.size != mappings_.size ||
                        old.shape != mappings_.shape ||
                        before.appearance.equal_sizes != look.equal_sizes;
  scene_.set_appearance(look);
  if (old.colour != mappings_.colour) inherit_colours(before, related ? old.colour : Mapping());
  if (restyled) style_vertices();
  if (repainted || old.edge_colour != mappings_.edge_colour ||
      old.edge_width != mappings_.edge_width) {
    style_edges();
  }
  rank_vertices();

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
  if (!reading) return {};
  return {reading->is_category() ? column->as_groups() : *column, reading, channel.scale};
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
  has_inherited_colours_ = false;
  style_vertices();
  rank_vertices();
  emit column_changed();
  clear_selection();
}

void Presentation::inherit_colours(const State& before, const Mapping& old) {
  const std::optional<Column>& now = mappings_.colour.reading;
  has_inherited_colours_ = old.reading && old.reading->is_category() && now && now->is_category() &&
                           is_of_finding(mappings_.colour) && finding()->follows_time;
  if (!old.reading || !now || !has_inherited_colours_) return colours_by_key_.clear();
  // A vertex that is alone in one period keeps its colour for the next.
  const std::vector<std::uint32_t> codes = codes_of(*old.reading);
  const GraphVersion& earlier = *before.stage->visible.version;
  const GraphVersion& version = *stage().visible.version;
  colours_by_key_.resize(std::max(earlier.next_key, version.next_key), kNoRow);
  for (Vertex vertex = 0; vertex < codes.size(); ++vertex) {
    const std::uint32_t code = codes[vertex];
    if (code != kNoRow && old.reading->summary().category_sizes[code] > 1)
      colours_by_key_[earlier.keys[vertex]] =
          code < colour_numbers_.size() ? colour_numbers_[code] : code;
  }
  std::vector<std::uint32_t> numbers;
  numbers.reserve(version.keys.size());
  for (const Vertex key : version.keys) numbers.push_back(colours_by_key_[key]);
  colour_numbers_ = match_groups(numbers, codes_of(*now), now->category_count());
}

void Presentation::style_vertices() {
  colouring_ = {};
  sizing_ = {};
  group_places_.clear();
  if (!has_inherited_colours_) colour_numbers_.clear();
  if (!scene_.has_graph()) return;
  jobs_.guard("Colouring the graph", [&] {
    Context& context = scene_.context();
    colouring_ =
        colouring_for(context, mappings_.colour, Element::kVertex, appearance(), coverage_);
    if (colouring_.rule == ColourRule::kCategory) place_groups();
    sizing_ = sizing_for(context, mappings_.size);
    sizing_.equal = appearance().equal_sizes;
    scene_.set_colouring(colouring_, sizing_);
    const std::optional<Column>& shapes = mappings_.shape.reading;
    scene_.set_shapes(shapes ? shapes->resident(context) : nullptr);
  });
}

void Presentation::place_groups() {
  if (scene_.ready()) {
    group_places_ =
        locate_groups(scene_.context(), drawable_of(stage())->resident.undirected(),
                      scene_.arrays().positions, *colouring_.values, column()->category_count());
    // Colours that must match those of other periods, or of drawn patterns, stay as they are.
    const bool is_bound = is_of_finding(mappings_.colour) && !finding()->every().empty();
    if (!has_inherited_colours_ && !is_bound && !overridden_) {
      colour_numbers_ =
          part_hues(group_places_, named_categories(appearance().palette).size() / kShades);
    }
  }
  colour_groups(colouring_, mappings_.colour, appearance(), colour_numbers_);
}

void Presentation::follow_layout() {
  // The scene gets a new graph, and its places, before this is told of it.
  if (!has_graph() || !scene_.ready() || &scene_.graph() != &graph() ||
      colouring_.rule != ColourRule::kCategory)
    return;
  const std::vector<std::uint32_t> before = colour_numbers_;
  jobs_.guard("Colouring the graph", [&] {
    place_groups();
    if (colour_numbers_ != before) scene_.set_colouring(colouring_, sizing_);
  });
  emit groups_placed();
}

void Presentation::style_edges() {
  edge_style_ = {};
  if (!scene_.has_graph()) return;
  jobs_.guard("Colouring the edges", [&] {
    Context& context = scene_.context();
    const Mapping& colour = mappings_.edge_colour;
    edge_style_ = {colouring_for(context, colour, Element::kEdge, appearance()),
                   sizing_for(context, mappings_.edge_width)};
    if (colour.reading && colour.column.is_of_rows() && graph().has_repeats()) {
      edge_style_.row_values =
          (colour.reading->is_category() ? colour.column.groups() : Column(colour.column))
              .resident(context);
    }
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
