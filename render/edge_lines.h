#pragma once

// Which edges are drawn one by one in a view, and how.

#include <optional>

#include "render/line_style.h"
#include "render/look_kernels.h"
#include "render/routes.h"

namespace weft {

class Scene;

struct EdgeLines {
  Slice<Edge> edges{};
  const Look* looks = nullptr;  ///< Null if they are plain.
  Routing routing{};
  LineStyle style{};
  // What those point into, unless it is the scene.
  Lines own{};
  Buffer<float> bows{};

  std::size_t mark_count() const { return 2 * edges.count * routing.pieces(); }
  Buffer<Mark> marks(Context& context, VertexArrays arrays, const Projection& projection) const;
};

/// `all` of them, or else those that stand out over the density. Where few edges end in view, it is
/// those, with a line for each of their parallel rows.
EdgeLines lines_in(const Scene& scene, const Projection& projection, bool all);

/// Of a typical edge, in logical pixels.
float line_width(const Scene& scene);

/// Edges in the back end's memory, as a highlight draws them.
EdgeLines lit_lines(const Scene& scene, Slice<Edge> edges, const Projection& projection);

/// The edge at, or very near, a device pixel. A large graph has none until few end in view.
std::optional<Edge> pick_edge(const Scene& scene, const Projection& projection, Point pixel);

}  // namespace weft
