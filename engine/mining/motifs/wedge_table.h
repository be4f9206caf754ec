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
/// to the far ends.
struct WedgeFan {
  Vertex start;
  Vertex middle;
  Offset begin;
  Offset end;
};

enum class WedgeKind : std::uint8_t {
  kFromFirst,  ///< The middle and the far end come after the start.
  kForward,    ///< The far end does.
  kAny,        ///< Also those that lead back to the start.
};

struct WedgeSource {
  GraphView graph;
  OrientedView oriented;
  const Arc* edge_of;
  WedgeKind kind;
  Vertex start_count = graph.vertex_count;  ///< Later starts are left out.

  /// No wedge from `start` ends before this.
  WEFT_DEVICE Vertex least_end(Vertex start) const { return kind == WedgeKind::kAny ? 0 : start; }

  WEFT_DEVICE WedgeFan fan(Offset arc) const {
    const Vertex middle = graph.targets[arc];
    const Vertex start = oriented.sources[edge_of[arc]] ^ oriented.targets[edge_of[arc]] ^ middle;
    if (kind == WedgeKind::kAny) return {start, middle, graph.begin(middle), graph.end(middle)};
    // A leaf's wedges share their ends with no other. They do start closed walks round a triangle,
    // though, and the count of 5-cycles takes off all of those.
    if (kind == WedgeKind::kFromFirst ? middle < start : graph.degree(start) < 2)
      return {start, middle, 0, 0};
    const Offset back =
        middle > start
            ? graph.begin(middle) + (edge_of[arc] - oriented.begin(middle))
            : first_at_least(graph.targets, graph.begin(middle), graph.end(middle), start);
    return {start, middle, back + 1, graph.end(middle)};
  }
};

struct alignas(8) WedgeSlot {
  Vertex key;  ///< The far end plus 1, or 0 while a hashed slot is free.
  Vertex wedges;
};

/// One start's slots: one for each possible end if that is no more than a hash table would need.
struct WedgeCounts {
  WedgeSlot* slots;
  Vertex size;
  Vertex least_end;
  bool direct;

  WEFT_DEVICE Vertex home(Vertex end) const { return (end * kGoldenGamma >> 32) * size >> 32; }
  WEFT_DEVICE Vertex next(Vertex slot) const { return slot + 1 == size ? 0 : slot + 1; }

  WEFT_DEVICE void add(Vertex end) const {
    Vertex slot = direct ? end - least_end : home(end);
    for (; !direct; slot = next(slot)) {
      Vertex owner = atomic_load(&slots[slot].key);
      if (owner == 0) owner = atomic_compare_swap(&slots[slot].key, 0, end + 1);
      if (owner == 0 || owner == end + 1) break;
    }
    atomic_add(&slots[slot].wedges, 1);
  }

  /// An empty one if no wedge ends there.
  WEFT_DEVICE Vertex slot_of(Vertex end) const {
    if (direct) return end - least_end;
    Vertex slot = home(end);
    while (slots[slot].key != end + 1 && slots[slot].key != 0) slot = next(slot);
    return slot;
  }
  WEFT_DEVICE Vertex operator[](Vertex end) const { return slots[slot_of(end)].wedges; }

  WEFT_DEVICE Vertex end_in(Vertex slot) const {
    return direct ? least_end + slot : slots[slot].key - 1;
  }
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
    const Vertex least = source.least_end(start);
    return {slots + bounds[0], size, least, size == source.graph.vertex_count - least};
  }

  WEFT_DEVICE Vertex start_of(Offset slot) const {
    return first_start + segment_holding(first_slot, start_count, slot);
  }

  /// The pairs of wedges from one start whose far ends are joined, the later end in this slot.
  WEFT_DEVICE Offset joined_pairs(Offset slot) const {
    if (slots[slot].wedges == 0) return 0;
    const WedgeCounts own = counts(start_of(slot));
    const Vertex end = own.end_in(slots + slot - own.slots);
    const OrientedView down = source.oriented;
    Offset others = 0;
    for (Arc arc = down.end(end); arc != down.begin(end) && down.targets[arc - 1] >= own.least_end;
         --arc) {
      others += own[down.targets[arc - 1]];
    }
    return others * slots[slot].wedges;
  }
};

/// Calls use(batch) with each batch's counts complete.
void for_each_wedge_batch(Context& context, WedgeSource source, Portion portion, Pace& pace,
                          const std::function<void(const WedgeBatch&)>& use);

}  // namespace weft::WEFT_BACKEND
