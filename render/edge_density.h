#pragma once

#include <cstddef>

#include "engine/exec/buffer.h"
#include "render/stroke.h"

namespace weft {

class Scene;
struct Routing;

/// The ink that a graph's edges leave on a view, gathered in portions that each fit in a frame.
class EdgeDensity {
 public:
  explicit EdgeDensity(Context& context);

  /// Wipes the ink, as when the view or the graph has moved.
  void restart(const Projection& projection);
  /// Draws the next portion of the scene's edges.
  void advance(const Scene& scene);
  /// Frees the cells, until the next restart().
  void release() { cells_ = {}; }

  std::size_t edges_drawn() const { return drawn_; }
  /// How many it can draw in one frame.
  std::size_t portion() const { return portion_; }
  Slice<InkCell> cells() const;

 private:
  void draw(const Scene& scene, const Routing& routing, std::size_t count);

  Context& context_;
  Buffer<InkCell> cells_;
  Projection projection_;
  std::size_t drawn_ = 0;
  std::size_t portion_;
};

}  // namespace weft
