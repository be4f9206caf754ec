#pragma once

// For portable files: how many wedges join each pair of vertices, a batch of first ends at a time.

#include <functional>

#include "engine/core/hash.h"
#include "engine/exec/portable.h"
#include "engine/jobs/pace.h"
#include "engine/mining/portion.h"
#include "engine/mining/ranked_graph.h"

namespace weft::WEFT_BACKEND {

/// The wedges that start with one arc. They go on along the arcs from `begin` to `end`, which lead
/// to the middle's neighbours after the start.
struct WedgeFan {
  Vertex start;
  Vertex middle;
  Offset begin;
  Offset end;
};

struct WedgeSource {
  GraphView graph;
  OrientedView oriented;
  const Arc* edge_of;
  bool middle_follows;                      ///< Whether the middle, too, must come after the start.
  Vertex start_count = graph.vertex_count;  ///< Later starts are left out.

  WEFT_DEVICE WedgeFan fan(Offset arc) const {
    const Vertex middle = graph.targets[arc];
    const Vertex start = oriented.sources[edge_of[arc]] ^ oriented.targets[edge_of[arc]] ^ middle;
    // A leaf's wedges share their ends with no other. They do start closed walks round a triangle,
    // though, and the count of 5-cycles takes off all of those.
    if (middle_follows ? middle < start : graph.degree(start) < 2) return {start, middle, 0, 0};
    const Offset back =
        middle > start
            ? graph.begin(middle) + (edge_of[arc] - oriented.begin(middle))
            : first_at_least(graph.targets, graph.begin(middle), graph.end(middle), start);
    return {start, middle, back + 1, graph.end(middle)};
  }
};

struct alignas(8) WedgeSlot {
  Vertex end;  ///< 0, which is no wedge's far end, while a hashed slot is free.
  Vertex wedges;
};

/// One start's slots: one for each later vertex if that is no more than a hash table would need.
struct WedgeCounts {
  WedgeSlot* slots;
  Vertex size;
  Vertex start;
  bool direct;

  WEFT_DEVICE Vertex home(Vertex end) const { return (end * kGoldenGamma >> 32) * size >> 32; }
  WEFT_DEVICE Vertex next(Vertex slot) const { return slot + 1 == size ? 0 : slot + 1; }

  WEFT_DEVICE void add(Vertex end) const {
    Vertex slot = direct ? end - start : home(end);
    for (; !direct; slot = next(slot)) {
      Vertex owner = atomic_load(&slots[slot].end);
      if (owner == 0) owner = atomic_compare_swap(&slots[slot].end, 0, end);
      if (owner == 0 || owner == end) break;
    }
    atomic_add(&slots[slot].wedges, 1);
  }

  WEFT_DEVICE Vertex operator[](Vertex end) const {
    if (direct) return slots[end - start].wedges;
    Vertex slot = home(end);
    while (slots[slot].end != end && slots[slot].end != 0) slot = next(slot);
    return slots[slot].wedges;
  }

  WEFT_DEVICE Vertex end_in(Vertex slot) const { return direct ? start + slot : slots[slot].end; }
};

struct WedgeBatch {
  WedgeSource source;
  Vertex first_start;
  Vertex start_count;
  Offset first_arc;
  Offset arc_count;
  const Offset* first_slot;
  Offset slot_count;
  WedgeSlot* slots;

  WEFT_DEVICE WedgeCounts counts(Vertex start) const {
    const Offset* const bounds = first_slot + (start - first_start);
    const Vertex size = bounds[1] - bounds[0];
    return {slots + bounds[0], size, start, size == source.graph.vertex_count - start};
  }
};

/// Calls use(batch) with each batch's counts complete.
void for_each_wedge_batch(Context& context, WedgeSource source, Portion portion, Pace& pace,
                          const std::function<void(const WedgeBatch&)>& use);

}  // namespace weft::WEFT_BACKEND
