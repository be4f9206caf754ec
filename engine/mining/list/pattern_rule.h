#pragma once

#include "engine/mining/list/rule.h"

namespace weft {

/// Grows the matches of one pattern by a vertex.
struct PatternRule {
  static constexpr bool kHasNotes = false;

  LabelledGraph graph;
  const PlanStep* steps;
  bool prunes;

  WEFT_HOST_DEVICE static unsigned sources(unsigned /*size*/) { return 1; }

  WEFT_HOST_DEVICE Proposal propose(Row row, unsigned /*source*/) const {
    const PlanStep& step = steps[row.size];
    unsigned anchor = highest_bit(step.joined);
    for (PlaceSet left = prunes ? step.joined : 0; left != 0; left &= left - 1) {
      const unsigned place = lowest_bit(left);
      if (graph.degree(row.vertices[place]) < graph.degree(row.vertices[anchor])) anchor = place;
    }
    return graph.following(row, anchor, graph.latest(row, step.after));
  }

  WEFT_HOST_DEVICE Ruling root(Vertex vertex) const {
    if (graph.label(vertex) != steps[0].label) return {Verdict::kLabel};
    if (prunes && graph.degree(vertex) < steps[0].degree) return {Verdict::kDegree};
    return {Verdict::kKept, 0};
  }

  struct Judge {
    const PatternRule& rule;
    const PlanStep& step;
    Row row;
    unsigned anchor;
    unsigned bound;

    WEFT_HOST_DEVICE Ruling operator()(Vertex vertex, Offset arc) const {
      const LabelledGraph& in = rule.graph;
      if (bound != kNoPlace && !in.precedes(row.vertices[bound], vertex)) {
        return {Verdict::kSymmetry, bound};
      }
      const PlaceSet others = places_below(row.size) & ~(1U << anchor);
      const unsigned held = place_holding(row, vertex, others & ~step.after);
      if (held != kNoPlace) return {Verdict::kRepeat, held};
      if (in.label(vertex) != step.label) return {Verdict::kLabel};
      if (in.arc_label(arc) != step.edge_labels[anchor]) return {Verdict::kLabel, anchor};
      if (rule.prunes && in.degree(vertex) < step.degree) return {Verdict::kDegree};
      for (PlaceSet left = others & (step.joined | step.apart); left != 0; left &= left - 1) {
        const unsigned place = lowest_bit(left);
        const Vertex other = row.vertices[place];
        const bool joined = in.joined(other, vertex);
        if (joined != has_bit(step.joined, place)) return {Verdict::kAdjacency, place};
        if (joined && in.arc_labels != nullptr &&
            in.arc_labels[in.labelled_arc(other, vertex, step.edge_labels[place])] !=
                step.edge_labels[place]) {
          return {Verdict::kLabel, place};
        }
      }
      return {Verdict::kKept, 0};
    }
  };

  WEFT_HOST_DEVICE Judge judge(Row row, unsigned anchor) const {
    return {*this, steps[row.size], row, anchor, graph.latest(row, steps[row.size].after)};
  }

  template <class Visit>
  WEFT_HOST_DEVICE void for_each_edge(Row row, Visit visit) const {
    for (unsigned place = 1; place < row.size; ++place) {
      for (PlaceSet left = steps[place].joined; left != 0; left &= left - 1) {
        visit(row.vertices[lowest_bit(left)], row.vertices[place]);
      }
    }
  }
};

}  // namespace weft
