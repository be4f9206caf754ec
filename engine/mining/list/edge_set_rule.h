#pragma once

#include "engine/mining/list/rule.h"

namespace weft {

/// Grows by an edge every connected set of edges whose pattern is frequent, in the same manner. An
/// edge that closes a cycle repeats a vertex of the row.
struct EdgeSetRule {
  static constexpr bool kHasNotes = true;
  static constexpr unsigned kVerdicts = kPlainVerdicts;

  LabelledGraph graph;
  const Transition* transitions;
  std::uint32_t transition_count;

  WEFT_HOST_DEVICE static unsigned sources(unsigned size) { return size; }

  WEFT_HOST_DEVICE const Transition* find(const Transition::Key& key) const {
    const std::uint32_t index = first_index_where(
        0U, transition_count, [&](std::uint32_t at) { return !(transitions[at].key < key); });
    return index < transition_count && !(key < transitions[index].key) ? transitions + index
                                                                       : nullptr;
  }

  /// The transition that adds an arc from `anchor` to a row, or null. `numbers` has each place's
  /// vertex in the row's pattern.
  WEFT_HOST_DEVICE const Transition* grow(Row row, Numbering numbers, unsigned anchor,
                                          Vertex vertex, Offset arc) const {
    const unsigned held = place_holding(row, vertex, places_below(row.size));
    return find({tag_of(row.notes[row.size - 1]), numbers[anchor],
                 held == kNoPlace ? Transition::kNewVertex : numbers[held], graph.label(vertex),
                 graph.arc_label(arc), graph.way(arc)});
  }

  WEFT_HOST_DEVICE static std::uint32_t detail_of(const Transition& step) {
    return step.child | (step.key.way == kBackward ? kPointsBack : 0);
  }

  /// Follows the transitions that made the row.
  WEFT_HOST_DEVICE Numbering number_places(Row row) const {
    Numbering numbers;
    for (unsigned size = 1; size < row.size; ++size) {
      const unsigned anchor = anchor_of(row.notes[size]);
      const Vertex vertex = row.vertices[size];
      // Of the arcs between two vertices, only one leads to the pattern that the row went on with.
      Offset arc = graph.marks_arcs() ? graph.arc_between(row.vertices[anchor], vertex) : 0;
      const Transition* taken = nullptr;
      do {
        taken = grow({row.vertices, row.notes, size}, numbers, anchor, vertex, arc++);
      } while (graph.marks_arcs() &&
               (taken == nullptr || make_note(anchor, detail_of(*taken)) != row.notes[size]));
      const Transition& step = *taken;
      Numbering before = numbers;
      before.set(size, step.key.to);
      numbers = {};
      for (unsigned place = 0; place <= size; ++place) {
        numbers.set(place, step.renumbering[before[place]]);
      }
    }
    return numbers;
  }

  WEFT_HOST_DEVICE Proposal propose(Row row, unsigned source) const {
    const bool repeated =
        place_holding(row, row.vertices[source], places_below(source)) != kNoPlace;
    return repeated ? Proposal{0, 0, kNoPlace} : graph.following(row, source, 0);
  }

  WEFT_HOST_DEVICE Ruling root(Vertex vertex) const {
    const Transition* const start =
        find({Transition::kNoPattern, 0, Transition::kNewVertex, graph.label(vertex), 0});
    return start != nullptr ? Ruling{Verdict::kKept, start->child} : Ruling{Verdict::kSupport};
  }

  WEFT_HOST_DEVICE static Word edge_key(Vertex a, Vertex b) {
    return a < b ? Word{a} << 32 | b : Word{b} << 32 | a;
  }

  struct Judge {
    const EdgeSetRule& rule;
    Row row;
    unsigned anchor;
    Numbering numbers;

    WEFT_HOST_DEVICE Ruling operator()(Vertex vertex, Offset arc) const {
      // Of an edge within the row, the end that came first is the anchor.
      const unsigned held = place_holding(row, vertex, places_below(anchor));
      if (held != kNoPlace) return {Verdict::kSymmetry, held};
      if (vertex <= row.vertices[0]) return {Verdict::kSymmetry, 0};
      const Word added = edge_key(row.vertices[anchor], vertex);
      // Both arcs of a mutual pair have the same anchor. The one from it comes first.
      const bool points_back = rule.graph.way(arc) == kBackward;
      for (unsigned place = 1; place < row.size; ++place) {
        const Word edge = edge_key(row.vertices[anchor_of(row.notes[place])], row.vertices[place]);
        if (edge == added && points_back == ((row.notes[place] & kPointsBack) != 0)) {
          return {Verdict::kRepeat, place};
        }
        const bool is_later = edge > added || (edge == added && !points_back);
        if (is_later && place > anchor) return {Verdict::kSymmetry, place};
      }
      const Transition* const step = rule.grow(row, numbers, anchor, vertex, arc);
      return step != nullptr ? Ruling{Verdict::kKept, detail_of(*step)} : Ruling{Verdict::kSupport};
    }
  };

  WEFT_HOST_DEVICE Judge judge(Row row, unsigned anchor) const {
    return {*this, row, anchor, number_places(row)};
  }

  template <class Visit>
  WEFT_HOST_DEVICE static void for_each_edge(Row row, Visit visit) {
    for (unsigned place = 1; place < row.size; ++place) {
      visit(row.vertices[anchor_of(row.notes[place])], row.vertices[place]);
    }
  }
};

}  // namespace weft
