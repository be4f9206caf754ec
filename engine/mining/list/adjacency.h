#pragma once

#include "engine/core/bits.h"
#include "engine/core/search.h"
#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

/// Adjacency lists that also answer "are these two joined?" quickly: the vertices of the highest
/// degrees may have a row of bits, and the other lists are short enough to search.
struct Adjacency : GraphView {
  const Vertex* row_of = nullptr;  ///< kNoVertex for a vertex without one. Null if none has.
  const Word* rows = nullptr;
  Vertex row_words = 0;

  /// Quickest if `from` stays the same from call to call.
  WEFT_HOST_DEVICE bool joined(Vertex from, Vertex to) const {
    if (row_of == nullptr || row_of[from] == kNoVertex) {
      return sorted_contains(targets, begin(from), end(from), to);
    }
    return has_bit(rows[Offset{row_of[from]} * row_words + to / kWordBits], to % kWordBits);
  }

  /// The two must be joined.
  WEFT_HOST_DEVICE Offset arc_between(Vertex from, Vertex to) const {
    return first_at_least(targets, begin(from), end(from), to);
  }
};

struct HubRows {
  Buffer<Vertex> row_of;
  Buffer<Word> rows;

  Adjacency over(GraphView graph) const {
    return {graph, row_of.data(), rows.data(), divide_up(graph.vertex_count, kWordBits)};
  }
};

/// As many rows as a small share of the free memory allows, which may be none.
WEFT_ON_EACH_BACKEND(make_hub_rows, HubRows(Context& context, GraphView graph));

}  // namespace weft
