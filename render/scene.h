#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/edge_numbers.h"
#include "engine/graph/resident_graph.h"
#include "render/camera.h"
#include "render/colouring.h"
#include "render/routes.h"

namespace weft {

struct Lines;

/// A graph in a back end's memory with what drawing it needs. Making one is work for a worker.
struct DrawableGraph {
  /// If the `earlier` one has the very same lists, nothing is worked out again.
  DrawableGraph(Context& context, std::shared_ptr<const Graph> graph,
                const DrawableGraph* earlier = nullptr);

  ResidentGraph resident;
  Vertex component_count = 0;
  EdgeNumbers numbers;
  Shuffle shuffle;
  std::shared_ptr<const Buffer<Edge>> edges;  ///< Arcs, if the graph is directed.
};

/// Makes `to` equal to `from`, in the memory that it has if that fits.
template <class T>
void copy_over(Context& context, const Buffer<T>& from, Buffer<T>& to) {
  if (to.size() != from.size()) to = Buffer<T>(context, from.size());
  if (!from.empty()) context.copy(to.data(), from.data(), from.bytes());
}

/// What stands out while the rest fades.
struct Highlight {
  std::vector<Vertex> ringed;
  std::vector<Vertex> lit;  ///< Each at most once, the ringed ones included.
  std::vector<Edge> edges;
  /// A few characters to write on each of the first ringed vertices, such as its place in an order.
  std::vector<std::string> badges{};
  bool directed = false;  ///< Whether `edges` may have arrows.
};

/// Everything that there is to draw, in back-end memory. It knows nothing of OpenGL, so it outlives
/// any GL context. Only the thread that draws may use it.
class Scene {
 public:
  explicit Scene(std::shared_ptr<Context> context);

  /// Starts afresh: plain, with no highlight and no positions.
  void set_graph(std::shared_ptr<const DrawableGraph> graph);
  /// Returns once they are copied. With `depths`, the scene is in space.
  void set_positions(const Buffer<Point>& positions, const Buffer<float>& depths = {});
  /// Has no effect in the plane.
  void set_orbit(const Orbit& orbit);
  /// Moves a vertex to be seen there, as near to the eye as it was. Returns where that is.
  Point3 move_vertex(Vertex vertex, Point seen_at);
  void set_colouring(const Colouring& colouring, const Sizing& sizing = {});
  void set_edge_style(const EdgeStyle& style);
  /// Each group of the values gets a shape. Null makes all vertices circles.
  void set_shapes(const std::shared_ptr<const Buffer<double>>& groups);
  /// Takes what needs no column, such as the scales and the edges' paths.
  void set_appearance(const Appearance& appearance);
  /// Says that the positions are places on the earth, or are not.
  void set_map(const std::optional<MapFrame>& map);
  /// Edges are bundled only while the vertices rest.
  void set_moving(bool moving);
  /// Ranks the vertices for foremost(). Null ranks none.
  void set_importance(const std::shared_ptr<const Buffer<double>>& values);
  void set_highlight(Highlight highlight);

  /// A copy that later changes do not reach.
  Scene snapshot() const;

  bool has_graph() const { return graph_ != nullptr; }
  /// False until there are positions. The members below need them.
  bool ready() const { return !positions_.empty(); }
  bool in_space() const { return !depths_.empty(); }
  // In space, these three are of the vertices as they are seen.
  const Bounds& bounds() const { return bounds_; }
  Bounds bounds_of(const std::vector<Vertex>& vertices) const;
  Point position(Vertex vertex) const;
  Projection projection(const Camera& camera, const Viewport& viewport) const;
  /// The vertex at, or very near, a device pixel; else kNoVertex.
  Vertex pick(const Projection& projection, Point pixel) const;
  /// The vertices, ascending, on the device pixels that are not 0 in `mask`.
  std::vector<Vertex> pick_all(const Projection& projection,
                               const std::vector<std::uint8_t>& mask) const;
  /// Where a few vertices are drawn.
  std::vector<Mark> locate(const std::vector<Vertex>& vertices, const Projection& projection) const;
  /// The layout's own x and y, and its z.
  std::vector<Point> positions() const {
    return download(*context_, in_space() ? plane_ : positions_);
  }
  std::vector<float> depths() const { return download(*context_, depths_); }
  /// How large the vertices are drawn, against a typical one at the usual scale.
  std::vector<float> sizes() const;
  /// With no highlight.
  std::vector<Rgba> colours() const;
  /// The most important vertices.
  std::vector<Vertex> foremost(std::size_t count) const;
  /// The same among those that are in view and not muted, of which there are `total`.
  std::vector<Vertex> foremost_in_view(std::size_t count, const Projection& projection,
                                       std::size_t& total) const;

  /// The numbers of the edges that end in view, or none if they are more than a few thousand.
  std::vector<Vertex> edges_in_view(const Projection& projection) const;
  const EdgeNumbers& edge_numbers() const { return graph_->numbers; }

  // For the renderer:
  Context& context() const { return *context_; }
  const Highlight& highlight() const { return highlight_; }
  const Graph& graph() const { return graph_->resident.host(); }
  const Appearance& appearance() const { return appearance_; }
  const std::optional<MapFrame>& map() const { return map_; }
  Eye eye() const { return {ball_, orbit_}; }
  VertexArrays unlit_arrays() const;
  VertexArrays arrays() const;
  Slice<Vertex> stack() const { return {stack_.data(), stack_.size()}; }
  Slice<Edge> edges() const { return {graph_->edges->data(), graph_->edges->size()}; }
  Slice<Edge> lit_edges() const { return {lit_edges_.data(), lit_edges_.size()}; }
  Shuffle shuffle() const { return graph_->shuffle; }
  const EdgeStyle& edge_style() const { return edge_style_; }
  /// All edges of a small graph, or those that stand out in a large one. Null while they are plain.
  const Lines* styled_lines() const { return lines_.get(); }
  Routing routing() const;
  /// How much the edges cover each other, at one pixel to a unit of the layout.
  float length_per_area() const;
  /// For a run of edges(). Empty if edges have the colours of their ends.
  Buffer<Look> edge_colours(Offset first, Offset count) const;
  /// Against what suits their number. It is less while something is lit.
  float edge_opacity() const;
  /// These rise whenever unlit_arrays() and arrays() change.
  std::uint64_t unlit_revision() const { return unlit_revision_; }
  std::uint64_t revision() const { return unlit_revision_ + highlight_revision_; }

 private:
  Space space() const { return {plane_.data(), depths_.data(), depths_.size()}; }
  const Buffer<Look>& unlit_looks() const { return in_space() ? shaded_looks_ : looks_; }
  void project();
  void shade();
  void apply_highlight();
  void note_move();

  std::shared_ptr<Context> context_;
  std::shared_ptr<const DrawableGraph> graph_;
  Highlight highlight_;
  Bounds bounds_{};
  Appearance appearance_;
  std::optional<MapFrame> map_;
  bool moving_ = false;
  bool is_heat_map_ = false;
  // These two follow from the positions, when they are first needed.
  mutable std::shared_ptr<const Bundles> bundles_;
  mutable std::optional<float> length_per_area_;
  std::shared_ptr<const Buffer<std::uint8_t>> shapes_;
  EdgeStyle edge_style_;
  std::shared_ptr<const Lines> lines_;  // null while edges are plain
  std::shared_ptr<const Buffer<double>> importance_;
  std::shared_ptr<const Buffer<Vertex>> ranking_;
  Buffer<Point> positions_;
  Buffer<Look> looks_;
  // In space only, where positions_ is the projection of these:
  Buffer<Point> plane_;
  Buffer<float> depths_;
  Buffer<Look> shaded_looks_;
  Ball ball_;
  Orbit orbit_;

  Buffer<Vertex> lit_;
  Buffer<Look> lit_looks_;  // empty while nothing is lit
  Buffer<Vertex> stack_;
  Buffer<Edge> lit_edges_;
  std::uint64_t unlit_revision_ = 1;
  std::uint64_t highlight_revision_ = 0;
};

}  // namespace weft
