#pragma once

// Kernels that decide what each vertex and edge looks like.

#include <vector>

#include "engine/graph/csr.h"
#include "engine/table/computed.h"
#include "render/colouring.h"
#include "render/geometry.h"
#include "render/palette.h"

namespace weft {

/// The scale of that kind for a column of amounts. Knee and ranks are those of a sample if the
/// column is long. A column with negative values gets the automatic kind instead of logarithms.
WEFT_ON_EACH_BACKEND(fit_heat_scale, HeatScale(Context& context, const Buffer<double>& values,
                                               double minimum, double maximum, Scale kind));

WEFT_ON_EACH_BACKEND(count_missing, Offset(Context& context, const Buffer<double>& values));

WEFT_ON_EACH_BACKEND(colour_vertices,
                     Buffer<Look>(Context& context, GraphView graph, const Colouring& colouring,
                                  const Sizing& sizing, const Palette& palette));

WEFT_ON_EACH_BACKEND(shape_vertices,
                     Buffer<std::uint8_t>(Context& context, const Buffer<double>& groups));

/// A copy of `looks` in which the `lit` vertices stand out and the others fade.
WEFT_ON_EACH_BACKEND(light_vertices,
                     Buffer<Look>(Context& context, const Buffer<Look>& looks,
                                  const Buffer<Vertex>& lit, const Palette& palette));

/// The vertices from back to front: muted before the rest, and small before large.
WEFT_ON_EACH_BACKEND(stacking_order, Buffer<Vertex>(Context& context, const Buffer<Look>& looks));

/// The vertices by falling value, as far as floats tell values apart. Those with none come last.
WEFT_ON_EACH_BACKEND(falling_order, Buffer<Vertex>(Context& context, const Buffer<double>& values));

/// The looks of `count` edges of a shuffled list, from the one at `first`.
WEFT_ON_EACH_BACKEND(colour_edges,
                     Buffer<Look>(Context& context, Shuffle shuffle, Offset first, Offset count,
                                  const EdgeStyle& style, const Palette& palette));

/// The looks for these places in the style's values.
WEFT_ON_EACH_BACKEND(colour_rows, Buffer<Look>(Context& context, const Buffer<Vertex>& rows,
                                               const EdgeStyle& style, const Palette& palette));

/// Edges to draw one by one, from back to front.
struct Lines {
  Buffer<Edge> edges;
  Buffer<Look> looks;
};

/// Those of the shuffled `edges` that have these numbers.
WEFT_ON_EACH_BACKEND(numbered_lines, Lines(Context& context, Slice<Edge> edges, Shuffle shuffle,
                                           const Buffer<Vertex>& chosen, const EdgeStyle& style,
                                           const Palette& palette));

/// All of the shuffled `edges` if they are no more than `most`. Else about half that many, with the
/// highest amounts, or none if the style has no amounts.
WEFT_ON_EACH_BACKEND(foremost_lines,
                     Lines(Context& context, Slice<Edge> edges, Shuffle shuffle, std::size_t most,
                           const EdgeStyle& style, const Palette& palette));

}  // namespace weft
