#pragma once

#include "engine/mining/list/rule.h"

namespace weft {

/// Grows by an edge every connected set of edges whose pattern is frequent, in the same manner. An
/// edge that closes a cycle repeats a vertex of the row.
struct EdgeSetRule {
  static constexpr bool kHasNotes = true;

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

  /// The transition that adds the edge from `anchor` to `vertex` to a row, or null. `numbers` has
  /// four bits for each place: its vertex in the row's pattern.
  WEFT_HOST_DEVICE const Transition* grow(Row row, Word numbers, unsigned anchor, Vertex vertex,
                                          Label edge_label) const {
    const unsigned held = place_holding(row, vertex, places_below(row.size));
    return find({tag_of(row.notes[row.size - 1]), nibble(numbers, anchor),
                 held == kNoPlace ? Transition::kNewVertex : nibble(numbers, held),
                 graph.label(vertex), edge_label});
  }

  /// Follows the transitions that made the row.
  WEFT_HOST_DEVICE Word number_places(Row row) const {
    Word numbers = 0;
    for (unsigned size = 1; size < row.size; ++size) {
      const unsigned anchor = anchor_of(row.notes[size]);
      const Vertex vertex = row.vertices[size];
      // Of an edge's labels, only one leads to the pattern that the row went on with.
      Offset arc = graph.arc_labels ? graph.arc_between(row.vertices[anchor], vertex) : 0;
      const Transition* taken = nullptr;
      do {
        taken =
            grow({row.vertices, row.notes, size}, numbers, anchor, vertex, graph.arc_label(arc++));
      } while (graph.arc_labels && (taken == nullptr || taken->child != tag_of(row.notes[size])));
      const Transition& step = *taken;
      const Word before = numbers | Word{step.key.to} << 4 * size;
      numbers = 0;
      for (unsigned place = 0; place <= size; ++place) {
        numbers |= Word{nibble(step.renumbering, nibble(before, place))} << 4 * place;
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
    Word numbers;

    WEFT_HOST_DEVICE Ruling operator()(Vertex vertex, Offset arc) const {
      // Of an edge within the row, the end that came first is the anchor.
      const unsigned held = place_holding(row, vertex, places_below(anchor));
      if (held != kNoPlace) return {Verdict::kSymmetry, held};
      if (vertex <= row.vertices[0]) return {Verdict::kSymmetry, 0};
      const Word added = edge_key(row.vertices[anchor], vertex);
      for (unsigned place = 1; place < row.size; ++place) {
        const Word edge = edge_key(row.vertices[anchor_of(row.notes[place])], row.vertices[place]);
        if (edge == added) return {Verdict::kRepeat, place};
        if (edge > added && place > anchor) return {Verdict::kSymmetry, place};
      }
      const Transition* const step =
          rule.grow(row, numbers, anchor, vertex, rule.graph.arc_label(arc));
      return step != nullptr ? Ruling{Verdict::kKept, step->child} : Ruling{Verdict::kSupport};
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
