#include "render/scene.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "engine/layout/globe.h"
#include "engine/traversal/components.h"
#include "render/geometry_kernels.h"
#include "render/look_kernels.h"

namespace weft {
namespace {

/// The stride visits every place once, and the golden ratio spreads the visits most evenly.
Shuffle shuffle_of(Offset count) {
  if (count < 2) return {count};
  const Offset without_overflow = std::numeric_limits<Offset>::max() / count / 2;
  Offset stride = std::min(static_cast<Offset>(static_cast<double>(count) * 0.6180339887498949),
                           without_overflow);
  while (std::gcd(stride, count) != 1) ++stride;

  // Euclid's algorithm, keeping the multiple of the stride that each remainder is.
  const auto modulus = static_cast<std::int64_t>(count);
  std::int64_t inverse = 0;
  std::int64_t next_inverse = 1;
  auto next = static_cast<std::int64_t>(stride);
  for (std::int64_t remainder = modulus; next != 0;) {
    inverse = std::exchange(next_inverse, inverse - remainder / next * next_inverse);
    remainder = std::exchange(next, remainder % next);
  }
  return {count, stride, static_cast<Offset>((inverse + modulus) % modulus)};
}

/// The numbers of the edges that end at any of `vertices`, or none if they are too many for lines.
std::vector<Vertex> edges_at(const DrawableGraph& graph, const std::vector<Vertex>& vertices) {
  const GraphView lists = graph.resident.host().undirected.view();
  Offset arcs = 0;
  for (const Vertex vertex : vertices) arcs += lists.degree(vertex);
  if (arcs > 2 * kMostLines) return {};
  std::vector<Vertex> numbers;
  for (const Vertex vertex : vertices) {
    for (const Vertex other : lists.neighbours(vertex)) {
      for (const auto edge :
           {graph.numbers.find(vertex, other), graph.numbers.find(other, vertex)}) {
        if (edge) numbers.push_back(static_cast<Vertex>(*edge));
      }
    }
  }
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

}  // namespace

DrawableGraph::DrawableGraph(Context& context, std::shared_ptr<const Graph> graph,
                             const DrawableGraph* earlier)
    : resident(context, std::move(graph)),
      numbers(resident.host(), context.backend().host_threads()),
      shuffle(shuffle_of(resident.host().edge_count())) {
  const Csr& arcs = resident.host_arcs();
  if (earlier != nullptr && earlier->resident.host_arcs().offsets.data() == arcs.offsets.data() &&
      earlier->resident.host_arcs().targets.data() == arcs.targets.data()) {
    component_count = earlier->component_count;
    edges = earlier->edges;
    return;
  }
  component_count = connected_components(context, resident.undirected(), nullptr).part_count;
  edges = std::make_shared<Buffer<Edge>>(
      shuffled_edges(context, resident.outgoing(), resident.host().directed, shuffle));
  context.synchronize();
}

Scene::Scene(std::shared_ptr<Context> context) : context_(std::move(context)) {}

void Scene::set_graph(std::shared_ptr<const DrawableGraph> graph) {
  // Built aside, so that a failure leaves this scene whole.
  Scene fresh(context_);
  fresh.graph_ = std::move(graph);
  fresh.unlit_revision_ = revision();
  fresh.set_colouring({});
  *this = std::move(fresh);
}

void Scene::set_positions(const Buffer<Point>& positions, const Buffer<float>& depths) {
  const bool was_in_space = in_space();
  copy_over(*context_, positions, depths.empty() ? positions_ : plane_);
  copy_over(*context_, depths, depths_);
  if (in_space()) {
    ball_ = map_ ? Ball{{}, kGlobeRadius, kGlobeRadius} : measure_ball(*context_, space());
    return project();
  }
  if (was_in_space) shade();
  bounds_ = measure_bounds(*context_, positions_);
  note_move();
}

void Scene::note_move() {
  bundles_.reset();
  length_per_area_.reset();
  ++unlit_revision_;
}

void Scene::set_map(const std::optional<MapFrame>& map) {
  if (std::exchange(map_, map) != map) ++unlit_revision_;
}

void Scene::set_moving(bool moving) {
  if (std::exchange(moving_, moving) != moving && appearance_.edge_path == EdgePath::kBundled)
    ++unlit_revision_;
}

void Scene::set_orbit(const Orbit& orbit) {
  if (std::exchange(orbit_, orbit) != orbit && in_space()) project();
}

void Scene::project() {
  positions_ = project_space(*context_, space(), eye());
  shade();
  const Point corner{eye().outline(), eye().outline()};
  bounds_ = map_ ? Bounds{-1 * corner, corner} : measure_bounds(*context_, positions_);
  note_move();
}

void Scene::shade() {
  if (!in_space()) {
    shaded_looks_ = {};
  } else if (map_) {
    shaded_looks_ = hide_far_side(*context_, space(), eye(), looks_.data(), map_->floor);
  } else {
    shaded_looks_ =
        shade_by_depth(*context_, space(), eye(), looks_.data(), canvas_palette().background);
  }
  ++unlit_revision_;
  apply_highlight();
}

Point3 Scene::move_vertex(Vertex vertex, Point seen_at) {
  context_->copy_from_host(positions_.data() + vertex, &seen_at, sizeof seen_at);
  note_move();
  if (!in_space()) return {seen_at.x, seen_at.y, 0};
  Point flat = read_value(*context_, plane_.data() + vertex);
  const float near =
      eye().nearness({flat.x, flat.y, read_value(*context_, depths_.data() + vertex)});
  const Point3 place = eye().unproject(seen_at, near);
  flat = {place.x, place.y};
  context_->copy_from_host(plane_.data() + vertex, &flat, sizeof flat);
  context_->copy_from_host(depths_.data() + vertex, &place.z, sizeof place.z);
  return place;
}

void Scene::set_colouring(const Colouring& colouring, const Sizing& sizing) {
  looks_ = colour_vertices(*context_, graph_->resident.undirected(), colouring, sizing,
                           canvas_palette());
  is_heat_map_ = colouring.is_heat();
  shade();
  context_->synchronize();  // so that the values, and any earlier graph, may be dropped
}

void Scene::set_edge_style(const EdgeStyle& style) {
  lines_ = style.plain()
               ? nullptr
               : std::make_shared<Lines>(foremost_lines(*context_, edges(), graph_->shuffle,
                                                        kMostLines, style, canvas_palette()));
  context_->synchronize();
  edge_style_ = style;
  ++unlit_revision_;
}

void Scene::set_shapes(const std::shared_ptr<const Buffer<double>>& groups) {
  shapes_ =
      groups ? std::make_shared<Buffer<std::uint8_t>>(shape_vertices(*context_, *groups)) : nullptr;
  context_->synchronize();
  ++unlit_revision_;
}

void Scene::set_appearance(const Appearance& appearance) {
  appearance_ = appearance;
  ++unlit_revision_;
}

void Scene::set_importance(const std::shared_ptr<const Buffer<double>>& values) {
  if (values == importance_) return;
  ranking_ = values ? std::make_shared<Buffer<Vertex>>(falling_order(*context_, *values)) : nullptr;
  context_->synchronize();
  importance_ = values;
}

void Scene::set_highlight(Highlight highlight) {
  lit_ = upload(*context_, highlight.lit);
  lit_edges_ = upload(*context_, highlight.edges);
  highlight_ = std::move(highlight);
  apply_highlight();
}

void Scene::apply_highlight() {
  Context& context = *context_;
  lit_looks_ = lit_.empty() ? Buffer<Look>()
                            : light_vertices(context, unlit_looks(), lit_, canvas_palette());
  stack_ = in_space() ? depth_order(context, space(), eye(), arrays().looks)
                      : stacking_order(context, lit_.empty() ? looks_ : lit_looks_);
  ++highlight_revision_;
}

Scene Scene::snapshot() const {
  Scene copy(context_);
  copy.graph_ = graph_;
  copy.appearance_ = appearance_;
  copy.edge_style_ = edge_style_;
  copy.lines_ = lines_;
  copy.ranking_ = ranking_;
  copy.looks_ = clone(*context_, looks_);
  copy.orbit_ = orbit_;
  copy.map_ = map_;
  copy.is_heat_map_ = is_heat_map_;
  copy.shapes_ = shapes_;
  copy.set_positions(in_space() ? plane_ : positions_, depths_);
  copy.bundles_ = bundles_;
  copy.set_highlight(highlight_);
  return copy;
}

Bounds Scene::bounds_of(const std::vector<Vertex>& vertices) const {
  return measure_bounds(*context_,
                        positions_of(*context_, positions_, upload(*context_, vertices)));
}

Point Scene::position(Vertex vertex) const {
  return read_value(*context_, positions_.data() + vertex);
}

Projection Scene::projection(const Camera& camera, const Viewport& viewport) const {
  // Vertices keep their size while a layout in space turns.
  const Bounds room = in_space() ? Bounds{{0, 0}, {1.5F * ball_.radius, 0}} : bounds_;
  Projection projection = camera.projection(viewport, room, static_cast<Vertex>(positions_.size()));
  projection.vertex_radius *= appearance_.vertex_scale;
  return projection;
}

Vertex Scene::pick(const Projection& projection, Point pixel) const {
  constexpr float kReach = 3;
  return pick_vertex(*context_, arrays(), stack(), projection, pixel,
                     kReach * projection.pixel_ratio);
}

std::vector<Vertex> Scene::pick_all(const Projection& projection,
                                    const std::vector<std::uint8_t>& mask) const {
  const Buffer<std::uint8_t> pixels = upload(*context_, mask);
  return download(*context_, vertices_under(*context_, positions_, projection, pixels.data()));
}

std::vector<Mark> Scene::locate(const std::vector<Vertex>& vertices,
                                const Projection& projection) const {
  const Buffer<Vertex> list = upload(*context_, vertices);
  Buffer<Mark> marks(*context_, list.size());
  write_vertex_marks(*context_, arrays(), {list.data(), list.size()}, projection, marks.data());
  return download(*context_, marks);
}

std::vector<float> Scene::sizes() const {
  std::vector<float> sizes;
  sizes.reserve(looks_.size());
  for (const Look& look : download(*context_, looks_))
    sizes.push_back(look.size * appearance_.vertex_scale);
  return sizes;
}

std::vector<Rgba> Scene::colours() const {
  std::vector<Rgba> colours;
  colours.reserve(looks_.size());
  for (const Look& look : download(*context_, looks_)) colours.push_back(look.colour);
  return colours;
}

std::vector<Vertex> Scene::foremost(std::size_t count) const {
  if (!ranking_) return {};
  return download(*context_, ranking_->data(), std::min(count, ranking_->size()));
}

std::vector<Vertex> Scene::foremost_in_view(std::size_t count, const Projection& projection,
                                            std::size_t& total) const {
  total = 0;
  if (!ranking_) return {};
  const Buffer<Vertex> shown =
      vertices_in_view(*context_, arrays(), {ranking_->data(), ranking_->size()}, projection);
  total = shown.size();
  return download(*context_, shown.data(), std::min(count, total));
}

std::vector<Vertex> Scene::edges_in_view(const Projection& projection) const {
  const Buffer<Vertex> in_view = vertices_in_view(*context_, unlit_arrays(), stack(), projection);
  if (in_view.size() > 2 * kMostLines) return {};
  return edges_at(*graph_, download(*context_, in_view));
}

Routing Scene::routing() const {
  Routing routing{.is_on_map = map_.has_value(), .map = map_.value_or(MapFrame()), .eye = eye()};
  const EdgePath path = appearance_.edge_path;
  if (map_ && in_space()) routing.globe = space();
  if (map_ && (path == EdgePath::kAutomatic || in_space())) {
    routing.kind = Routing::kGreatCircles;
  } else if (path == EdgePath::kCurved) {
    routing.kind = Routing::kCurved;
  } else if (path == EdgePath::kBundled && !moving_) {
    if (!bundles_)
      bundles_ =
          std::make_shared<Bundles>(find_bundles(*context_, positions_.data(), edges(), bounds_));
    routing.kind = Routing::kBundled;
    routing.bundles = bundles_->fields;
  }
  return routing;
}

float Scene::length_per_area() const {
  // A larger graph has lines only where they do not add up.
  if (edges().count == 0 || edges().count > kMostLines) return 0;
  if (!length_per_area_)
    length_per_area_ = weft::length_per_area(*context_, positions_.data(), edges());
  return *length_per_area_;
}

Buffer<Look> Scene::edge_colours(Offset first, Offset count) const {
  if (!edge_style_.colouring.values) return {};
  return colour_edges(*context_, graph_->shuffle, first, count, {edge_style_.colouring},
                      canvas_palette());
}

float Scene::edge_opacity() const {
  // Edges in the colours of a heat-map's vertices would drown its few hot ones.
  const bool steps_back =
      is_heat_map_ && !edge_style_.colouring.values && edges().count > kMostLines;
  return appearance_.edge_opacity * (highlight_.lit.empty() ? 1 : 0.36F) * (steps_back ? 0.55F : 1);
}

VertexArrays Scene::unlit_arrays() const {
  const Colouring& edges = edge_style_.colouring;
  return {positions_.data(), unlit_looks().data(), shapes_ ? shapes_->data() : nullptr,
          edges.rule == ColourRule::kPlain && !edges.colours.empty() ? edges.colours[0] : Rgba{}};
}

VertexArrays Scene::arrays() const {
  VertexArrays arrays = unlit_arrays();
  if (!lit_looks_.empty()) arrays.looks = lit_looks_.data();
  return arrays;
}

}  // namespace weft
