#pragma once

#include "engine/mining/list/rule.h"
#include "engine/mining/motifs/directed_shapes.h"
#include "engine/mining/motifs/shapes.h"

namespace weft {

/// Grows every connected set of vertices, and tags it with its motif. A set is built in one order
/// only: from its first vertex, always adding the first that touches it (Teixeira et al. 2015).
struct VertexSetRule {
  static constexpr bool kHasNotes = true;
  static constexpr unsigned kVerdicts = kPlainVerdicts;

  LabelledGraph graph;
  const std::uint8_t* shapes_by_code;  ///< The directed ones, if the graph has ways.

  /// What two joined vertices add to the code of a row.
  WEFT_HOST_DEVICE unsigned pair_code(Row row, unsigned earlier, unsigned later,
                                      Vertex vertex) const {
    if (graph.ways == nullptr) return edge_bit(earlier, later);
    return arc_bits(earlier, later, graph.ways[graph.arc_between(row.vertices[earlier], vertex)]);
  }

  WEFT_HOST_DEVICE static unsigned sources(unsigned size) { return size; }

  /// A candidate must follow the first vertex, and all that were added after its anchor.
  WEFT_HOST_DEVICE unsigned bound_for(Row row, unsigned anchor) const {
    return graph.latest(row, 1 | (places_below(row.size) & ~places_below(anchor + 1)));
  }

  WEFT_HOST_DEVICE Proposal propose(Row row, unsigned source) const {
    return graph.following(row, source, bound_for(row, source));
  }

  WEFT_HOST_DEVICE static Ruling root(Vertex /*vertex*/) { return {Verdict::kKept, 0}; }

  struct Judge {
    const VertexSetRule& rule;
    Row row;
    unsigned anchor;
    unsigned bound;
    unsigned code;

    WEFT_HOST_DEVICE Ruling operator()(Vertex vertex, Offset /*arc*/) const {
      if (!rule.graph.precedes(row.vertices[bound], vertex)) {
        return {Verdict::kSymmetry, bound};
      }
      const unsigned held = place_holding(row, vertex, places_below(anchor));
      if (held != kNoPlace) return {Verdict::kRepeat, held};
      unsigned grown = code;
      for (unsigned place = 0; place < row.size; ++place) {
        if (place != anchor && !rule.graph.joined(row.vertices[place], vertex)) continue;
        if (place < anchor) return {Verdict::kSymmetry, place};
        grown |= rule.pair_code(row, place, row.size, vertex);
      }
      return {Verdict::kKept, rule.shapes_by_code[grown]};
    }
  };

  WEFT_HOST_DEVICE unsigned code_of(Row row) const {
    unsigned code = 0;
    for (unsigned later = 1; later < row.size; ++later) {
      for (unsigned earlier = 0; earlier < later; ++earlier) {
        if (graph.joined(row.vertices[earlier], row.vertices[later])) {
          code |= pair_code(row, earlier, later, row.vertices[later]);
        }
      }
    }
    return code;
  }

  WEFT_HOST_DEVICE Judge judge(Row row, unsigned anchor) const {
    return {*this, row, anchor, bound_for(row, anchor), code_of(row)};
  }

  template <class Visit>
  WEFT_HOST_DEVICE void for_each_edge(Row row, Visit visit) const {
    for (unsigned later = 1; later < row.size; ++later) {
      for (unsigned earlier = 0; earlier < later; ++earlier) {
        const Vertex from = row.vertices[earlier];
        if (graph.joined(from, row.vertices[later])) visit(from, row.vertices[later]);
      }
    }
  }
};

}  // namespace weft
