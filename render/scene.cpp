#include "render/scene.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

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

/// From 0 for a few lines to 1 for very many.
float crowding(std::size_t count, float allowance) {
  return std::clamp(std::log10(static_cast<float>(count + 1)) / 2 - allowance, 0.F, 1.F);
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
    ball_ = measure_ball(*context_, space());
    return project();
  }
  if (was_in_space) shade();
  bounds_ = measure_bounds(*context_, positions_);
  ++unlit_revision_;
}

void Scene::set_orbit(const Orbit& orbit) {
  if (std::exchange(orbit_, orbit) != orbit && in_space()) project();
}

void Scene::project() {
  positions_ = project_space(*context_, space(), eye());
  shade();
  bounds_ = measure_bounds(*context_, positions_);
}

void Scene::shade() {
  shaded_looks_ = in_space() ? shade_by_depth(*context_, space(), eye(), looks_.data(),
                                              canvas_palette().background)
                             : Buffer<Look>();
  ++unlit_revision_;
  apply_highlight();
}

Point3 Scene::move_vertex(Vertex vertex, Point seen_at) {
  context_->copy_from_host(positions_.data() + vertex, &seen_at, sizeof seen_at);
  ++unlit_revision_;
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

void Scene::set_proportions(const Appearance& appearance) {
  proportions_ = appearance;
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
  copy.proportions_ = proportions_;
  copy.edge_style_ = edge_style_;
  copy.lines_ = lines_;
  copy.ranking_ = ranking_;
  copy.looks_ = clone(*context_, looks_);
  copy.orbit_ = orbit_;
  copy.set_positions(in_space() ? plane_ : positions_, depths_);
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
  projection.vertex_radius *= proportions_.vertex_scale;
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
    sizes.push_back(look.size * proportions_.vertex_scale);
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

Slice<Edge> Scene::lines(bool all) const {
  if (lines_) return {lines_->edges.data(), lines_->edges.size()};
  return all ? edges() : Slice<Edge>{};
}

Lines Scene::close_up_lines(const Projection& projection) const {
  constexpr float kLeastRadius = 1.5F;  // smaller vertices leave no room for widths and arrows
  if (projection.vertex_radius < kLeastRadius * projection.pixel_ratio ||
      (arrow_length(projection) == 0 && !edge_style_.widths.values)) {
    return {};
  }
  const std::vector<Vertex> numbers = edges_in_view(projection);
  return numbered_lines(*context_, edges(), graph_->shuffle, upload(*context_, numbers),
                        edge_style_, canvas_palette());
}

LineStyle Scene::close_up_style(const Projection& projection) const {
  LineStyle style = line_style(projection);
  style.opacity = std::max(style.opacity, 0.5F * edge_opacity());
  return style;
}

const Look* Scene::line_looks() const { return lines_ ? lines_->looks.data() : nullptr; }

Buffer<Look> Scene::edge_colours(Offset first, Offset count) const {
  if (!edge_style_.colouring.values) return {};
  return colour_edges(*context_, graph_->shuffle, first, count, {edge_style_.colouring},
                      canvas_palette());
}

float Scene::edge_opacity() const { return highlight_.lit.empty() ? 1 : 0.36F; }

// The more lines there are, the thinner and fainter each is.

LineStyle Scene::line_style(const Projection& projection) const {
  const float crowded = crowding(edges().count, 0.9F);
  const float opacity = edge_style_.colouring.values ? std::lerp(0.9F, 0.55F, crowded)
                                                     : std::lerp(0.55F, 0.3F, crowded);
  return {std::lerp(1.5F, 1.0F, crowded) * proportions_.edge_scale, opacity * edge_opacity(), 0,
          arrow_length(projection)};
}

LineStyle Scene::lit_line_style(const Projection& projection) const {
  const float crowded = crowding(lit_edges_.size(), 0.6F);
  return {std::lerp(2.2F, 1.0F, crowded) * proportions_.edge_scale, std::lerp(0.95F, 0.3F, crowded),
          std::lerp(0.6F, 0.1F, crowded), highlight_.directed ? arrow_length(projection) : 0};
}

float Scene::arrow_length(const Projection& projection) const {
  if (!proportions_.arrows || !graph_->resident.host().directed) return 0;
  return std::clamp(1.3F * projection.vertex_radius / projection.pixel_ratio, 2.F, 9.F);
}

VertexArrays Scene::arrays() const {
  return {positions_.data(), lit_looks_.empty() ? unlit_looks().data() : lit_looks_.data()};
}

}  // namespace weft
