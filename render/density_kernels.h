#pragma once

// Kernels that draw many edges as a density: how many cross each pixel, and in what colour.

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "render/stroke.h"

namespace weft {

/// Lines to rasterise: pairs of `marks`, or else straight `edges`.
struct LineSource {
  std::size_t count;
  const Mark* marks;
  VertexArrays arrays{};
  const Edge* edges = nullptr;
  const Look* looks = nullptr;  ///< The edges' own colours, or null.

  WEFT_HOST_DEVICE EdgeMarks ends(std::size_t index, const Projection& projection) const {
    return marks != nullptr ? EdgeMarks{marks[2 * index], marks[2 * index + 1]}
                            : arrays.ends(edges[index], looks, index, projection);
  }
};

/// Adds them to the projection's width by height `cells`. Each back end has its own version.
WEFT_ON_EACH_BACKEND(rasterise_lines, void(Context& context, const LineSource& lines,
                                           const Projection& projection, InkCell* cells));

/// A texel's alpha is this times the square root of log2(1 + the edges on its pixel).
inline constexpr float kDensityCodeScale = 56;

/// Writes each cell's mean colour and coded density.
WEFT_ON_EACH_BACKEND(write_density_texels,
                     void(Context& context, Slice<InkCell> cells, Rgba* texels));

/// log2(1 + edges on a pixel), averaged over the ink: the density that exposure should suit.
WEFT_ON_EACH_BACKEND(typical_log_density, float(Context& context, Slice<InkCell> cells));

}  // namespace weft
