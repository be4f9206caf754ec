#pragma once

#include "engine/mining/list/rule.h"

namespace weft {

/// Grows the matches of one pattern by a vertex.
struct PatternRule {
  static constexpr bool kHasNotes = false;
  static constexpr unsigned kVerdicts = kPlainVerdicts;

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
    if (!graph.fits(graph.label(vertex), steps[0].label)) return {Verdict::kLabel};
    if (prunes && graph.degree(vertex) < steps[0].degree) return {Verdict::kDegree};
    return {Verdict::kKept, 0};
  }

  /// On the arcs from the vertex in `place` to a candidate, which start at `arc`.
  WEFT_HOST_DEVICE Verdict judge_arcs(Row row, unsigned place, Offset arc) const {
    const PlanStep& step = steps[row.size];
    const Ways arrows = PlanStep::ways_from(step.arcs, place);
    Ways missing = arrows != kEitherWay ? arrows : kForward;
    Ways unfitted = missing;
    for (const Vertex to = graph.targets[arc]; graph.leads(arc, row.vertices[place], to); ++arc) {
      const Ways own = arrows != kEitherWay ? graph.ways[arc] : kForward;
      missing &= ~own;
      for (unsigned side = 0; side < 2; ++side) {
        if (graph.fits(graph.arc_label(arc), step.edge_labels[side][place])) {
          unfitted &= ~(own & 1U << side);
        }
      }
    }
    return missing != 0 ? Verdict::kDirection : unfitted != 0 ? Verdict::kLabel : Verdict::kKept;
  }

  /// On a candidate's edges to some of the row's places.
  WEFT_HOST_DEVICE Ruling judge_edges(Row row, Vertex vertex, PlaceSet places) const {
    const PlanStep& step = steps[row.size];
    for (PlaceSet left = places & (step.joined | step.apart); left != 0; left &= left - 1) {
      const unsigned place = lowest_bit(left);
      const Vertex other = row.vertices[place];
      const bool joined = graph.joined(other, vertex);
      if (joined != has_bit(step.joined, place)) return {Verdict::kAdjacency, place};
      if (!joined || !graph.marks_arcs()) continue;
      const Verdict verdict = judge_arcs(row, place, graph.arc_between(other, vertex));
      if (verdict != Verdict::kKept) return {verdict, place};
    }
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
      if (!in.fits(in.label(vertex), step.label)) return {Verdict::kLabel};
      if (in.marks_arcs()) {
        // The first arc to a neighbour answers for all of them.
        if (arc != in.begin(row.vertices[anchor]) && in.targets[arc - 1] == vertex) {
          return {Verdict::kRepeat};
        }
        const Verdict verdict = rule.judge_arcs(row, anchor, arc);
        if (verdict != Verdict::kKept) return {verdict, anchor};
      }
      if (rule.prunes && in.degree(vertex) < step.degree) return {Verdict::kDegree};
      return rule.judge_edges(row, vertex, others);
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
