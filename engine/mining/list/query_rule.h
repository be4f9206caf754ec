#pragma once

#include "engine/mining/list/pattern_rule.h"
#include "engine/table/expression/machine.h"

namespace weft {

/// A condition where a rule can read it.
struct PlacedCondition {
  expression::Machine machine;
  const unsigned* place_of;  ///< For each of the machine's columns.
  unsigned last_place;       ///< It is tested when this one is filled.
};

/// Grows the matches of a pattern that also has gaps, conditions or rivals. It is apart from
/// PatternRule so that plain patterns do not pay for its stack.
struct QueryRule {
  static constexpr bool kHasNotes = false;
  static constexpr unsigned kVerdicts = kVerdictCount;

  PatternRule plain;
  LabelledGraph graph;  ///< The same as that rule's.
  const PlacedCondition* conditions;
  unsigned condition_count;
  const std::uint32_t* ties;  ///< As in Plan. Null if there are none.
  unsigned size;

  WEFT_HOST_DEVICE static unsigned sources(unsigned /*size*/) { return 1; }
  WEFT_HOST_DEVICE Proposal propose(Row row, unsigned source) const {
    return plain.propose(row, source);
  }
  template <class Visit>
  WEFT_HOST_DEVICE void for_each_edge(Row row, Visit visit) const {
    plain.for_each_edge(row, visit);
  }

  WEFT_HOST_DEVICE Ruling judge_demands(Row row, Vertex vertex) const {
    const PlanStep& step = plain.steps[row.size];
    for (PlaceSet left = step.gaps[0] | step.gaps[1]; left != 0; left &= left - 1) {
      const unsigned place = lowest_bit(left);
      if ((graph.ways_between(row.vertices[place], vertex) &
           PlanStep::ways_from(step.gaps, place)) != 0) {
        return {Verdict::kForbidden, place};
      }
    }
    for (unsigned index = 0; index < condition_count; ++index) {
      const PlacedCondition& condition = conditions[index];
      if (condition.last_place != row.size) continue;
      const expression::Value value = condition.machine.run([&](std::uint32_t column) {
        const unsigned place = condition.place_of[column];
        return place < row.size ? row.vertices[place] : vertex;
      });
      if (!value.is_known || value.whole == 0)
        return {static_cast<Verdict>(kFirstCondition + index)};
    }
    return {Verdict::kKept, 0};
  }

  /// Every test but those of symmetry, on a vertex that the row does not hold.
  WEFT_HOST_DEVICE Ruling judge_freely(Row row, Vertex vertex) const {
    if (!graph.fits(graph.label(vertex), plain.steps[row.size].label)) return {Verdict::kLabel};
    const Ruling ruling = plain.judge_edges(row, vertex, places_below(row.size));
    return ruling.verdict == Verdict::kKept ? judge_demands(row, vertex) : ruling;
  }

  /// Whether the same subgraph is also a match with its vertices in an order that comes first.
  WEFT_HOST_DEVICE bool has_earlier_rival(Row row, Vertex last) const {
    const auto match = [&](unsigned place) {
      return place < row.size ? row.vertices[place] : last;
    };
    Vertex rival[kMaxPatternSize];
    std::uint8_t taken_from[kMaxPatternSize];
    PlaceSet taken = 0;
    for (unsigned place = 0, next = 0;; ++next) {
      if (next == size) {
        if (place == 0) return false;
        next = taken_from[--place];
        taken ^= 1U << next;
        continue;
      }
      bool is_earlier = false;
      bool fits = !has_bit(taken, next) && ties[place * size + place] == ties[next * size + next];
      for (unsigned before = 0; fits && before < place; ++before) {
        is_earlier |= taken_from[before] != before;
        fits = ties[before * size + place] == ties[taken_from[before] * size + next];
      }
      is_earlier |= graph.precedes(match(next), match(place));
      if (!fits || (!is_earlier && (next != place || place + 1 == size)) ||
          judge_freely({rival, nullptr, place}, match(next)).verdict != Verdict::kKept) {
        continue;
      }
      if (place + 1 == size) return true;
      rival[place] = match(next);
      taken_from[place++] = next;
      taken |= 1U << next;
      next = ~0U;
    }
  }

  WEFT_HOST_DEVICE Ruling root(Vertex vertex) const {
    const Ruling ruling = plain.root(vertex);
    return ruling.verdict == Verdict::kKept ? judge_demands({&vertex, nullptr, 0}, vertex) : ruling;
  }

  struct Judge {
    const QueryRule& rule;
    PatternRule::Judge plain;

    WEFT_HOST_DEVICE Ruling operator()(Vertex vertex, Offset arc) const {
      Ruling ruling = plain(vertex, arc);
      if (ruling.verdict == Verdict::kKept) ruling = rule.judge_demands(plain.row, vertex);
      const bool is_match = ruling.verdict == Verdict::kKept && plain.row.size + 1 == rule.size;
      return is_match && rule.ties != nullptr && rule.has_earlier_rival(plain.row, vertex)
                 ? Ruling{Verdict::kSymmetry}
                 : ruling;
    }
  };

  WEFT_HOST_DEVICE Judge judge(Row row, unsigned anchor) const {
    return {*this, plain.judge(row, anchor)};
  }
};

}  // namespace weft
