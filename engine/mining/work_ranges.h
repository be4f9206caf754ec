#pragma once

// For portable files: cutting a list of items by their estimated work. `work_before` has an entry
// for each item and for the end.

#include "engine/exec/portable.h"
#include "engine/graph/list_stream.h"
#include "engine/mining/portion.h"
#include "engine/triangles/orientation.h"

namespace weft::WEFT_BACKEND {

inline VertexRange items_of(Context& context, const Buffer<Offset>& work_before, Portion portion) {
  const auto count = static_cast<Vertex>(work_before.size() - 1);
  if (portion.count == 1) return {0, count};
  const Offset* const before = work_before.data();
  return read_last(context, tabulate<VertexRange>(context, 1, [=] WEFT_DEVICE(std::size_t) {
                     return VertexRange{
                         first_at_least(before, Vertex{0}, count, portion.begin(before[count])),
                         first_at_least(before, Vertex{0}, count, portion.end(before[count]))};
                   }));
}

/// The vertices whose cliques of `size` a portion counts. A triangle takes two from a list, and
/// larger cliques cost about as much as three.
inline VertexRange roots_of(Context& context, OrientedView graph, unsigned size, Portion portion) {
  if (portion.count == 1) return {0, graph.vertex_count};
  const auto work_before =
      offsets_from_sizes<Offset>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex root) {
        const Offset degree = graph.degree(root);
        return degree * degree * (size > 3 ? 1 + degree / 64 : 1);
      });
  return items_of(context, work_before, portion);
}

/// The end of the longest start of `items` whose work is at most `most`, but at least one item.
inline Vertex batch_end(Context& context, const Buffer<Offset>& work_before, VertexRange items,
                        Offset most) {
  const Offset* const before = work_before.data();
  return read_last(context, tabulate<Vertex>(context, 1, [=] WEFT_DEVICE(std::size_t) {
                     return first_above(before + 1, items.first + 1, items.last,
                                        before[items.first] + most);
                   }));
}

}  // namespace weft::WEFT_BACKEND
