#pragma once

#include <cstdint>
#include <memory>

#include "render/density_pass.h"
#include "render/earth.h"
#include "render/edge_density.h"
#include "render/kept_picture.h"
#include "render/mark_pass.h"
#include "render/render_options.h"
#include "render/scene.h"

namespace weft {

struct Frame {
  Projection projection;
  Vertex hovered = kNoVertex;
  /// Whether to add to a picture that shows only a sample. While things move, that is wasted.
  bool refine = true;
  std::optional<Edge> hovered_edge{};
};

/// Draws one scene into the current framebuffer. It holds nothing but GL objects and caches, and
/// lives and dies with a GL context, which must be current for every call.
class Renderer {
 public:
  /// Throws ResourceError if the context is not fit for it.
  Renderer(const Scene& scene, const RenderOptions& options);
  ~Renderer();

  /// Returns how much of the graph the picture holds. Below 1, drawing the same frame adds more.
  double draw(const Frame& frame);

  /// How much the last frame showed, which is all if an earlier picture stood in.
  double shown() const { return shown_; }
  const DisplayPath& path() const { return path_; }

 private:
  /// What a cache was made from.
  struct Stamp {
    std::uint64_t revision = 0;
    Projection projection;

    /// Returns whether that changed it.
    bool update(std::uint64_t new_revision, const Projection& new_projection);
  };

  bool edges_are_lines() const;
  /// Returns the share of the edges that draw_edges() will show.
  double update_edges(const Frame& frame);
  void draw_edges(const Frame& frame);
  /// Where the lit vertices, which are the last, begin in the scene's stack.
  std::size_t lit_from() const;
  /// Draws a part of the stack. Lit edges go over its faded vertices and under its lit ones.
  void draw_stack(const Frame& frame, std::size_t begin, std::size_t end, bool with_lit_edges);
  void draw_lit_edges(const Frame& frame);
  std::size_t vertices_per_frame() const;
  /// With the foremost vertices, if there are too many.
  void draw_directly(const Frame& frame);
  /// Adds to the draft of the kept picture, and returns the share of the vertices that it holds.
  double update_draft(const Frame& frame);
  double draw_picture(const Frame& frame);
  void draw_rings(const Frame& frame);

  const Scene& scene_;
  RenderOptions options_;
  DisplayPath path_;
  bool software_gl_;

  MarkPass mark_pass_;
  DensityPass density_pass_;
  EarthPass earth_pass_;
  EdgeDensity density_;
  MarkBuffer edges_;
  MarkBuffer lit_edges_;
  MarkBuffer vertices_;
  MarkBuffer rings_;
  MarkBuffer hovered_edge_;

  Stamp edges_stamp_;
  Stamp lit_edges_stamp_;
  Stamp vertices_stamp_;
  LineStyle line_style_{};
  float opacity_of_style_ = 1;  // the scene's, when that was made
  LineStyle lit_line_style_{};
  std::size_t first_written_ = 0;

  KeptPicture kept_;
  Stamp draft_stamp_;
  std::size_t drafted_vertices_ = 0;
  double shown_ = 1;
};

}  // namespace weft
