#pragma once

// What the rules by which rows grow have in common. The same code filters on the device and
// explains on the host.
//
// A rule has:
//   kVerdicts             how many of the verdicts it gives
//   sources(size)         how many of a row's vertices may offer their neighbours
//   propose(row, source)  the part of that vertex's list that symmetry does not rule out at once
//   root(vertex)          the ruling on a row of level 1
//   judge(row, anchor)    a function from a candidate, and its arc from the anchor, to a ruling
//   for_each_edge(row, visit)

#include "engine/core/search.h"
#include "engine/mining/list/adjacency.h"
#include "engine/mining/list/query.h"

namespace weft {

inline constexpr unsigned kNoPlace = 0xFF;

/// A stretch of the list of the vertex in place `anchor`, which may be kNoPlace.
struct Proposal {
  Offset first;
  Vertex size;
  unsigned anchor;
};

struct Ruling {
  Verdict verdict;
  /// If kept, the row's tag. Otherwise the place that it fell on, or kNoPlace.
  std::uint32_t detail = kNoPlace;
};

struct LabelledGraph : Adjacency {
  const Label* labels = nullptr;  ///< Null if they do not count, here and below.
  const Label* arc_labels = nullptr;
  const Ways* ways = nullptr;
  const Label* label_sets = nullptr;  ///< The pattern's; see kFirstLabelSet.
  bool by_degree = false;

  WEFT_HOST_DEVICE Label label(Vertex vertex) const { return labels ? labels[vertex] : 0; }
  WEFT_HOST_DEVICE Label arc_label(Offset arc) const { return arc_labels ? arc_labels[arc] : 0; }
  WEFT_HOST_DEVICE Ways way(Offset arc) const { return ways ? ways[arc] : kEitherWay; }
  /// If so, a list may have several arcs to one neighbour.
  WEFT_HOST_DEVICE bool marks_arcs() const { return arc_labels != nullptr || ways != nullptr; }
  WEFT_HOST_DEVICE bool leads(Offset arc, Vertex from, Vertex to) const {
    return arc < end(from) && targets[arc] == to;
  }

  WEFT_HOST_DEVICE bool fits(Label label, Label wanted) const {
    if (wanted < kFirstLabelSet) return label == wanted;
    if (wanted == kAnyLabel) return true;
    const Label* const set = label_sets + (wanted - kFirstLabelSet);
    for (Label member = 1; member <= set[0]; ++member) {
      if (set[member] == label) return true;
    }
    return false;
  }

  /// The arcs that two vertices have. An edge with no direction counts as both.
  WEFT_HOST_DEVICE Ways ways_between(Vertex from, Vertex to) const {
    if (!joined(from, to)) return 0;
    if (ways == nullptr) return kBothWays;
    Ways found = 0;
    for (Offset arc = arc_between(from, to); leads(arc, from, to); ++arc) found |= ways[arc];
    return found;
  }

  /// The order that breaks symmetry: the file's, or by rising degree.
  WEFT_HOST_DEVICE bool precedes(Vertex a, Vertex b) const {
    return by_degree && degree(a) != degree(b) ? degree(a) < degree(b) : a < b;
  }

  /// Which of these places has the last vertex in that order.
  WEFT_HOST_DEVICE unsigned latest(Row row, PlaceSet places) const {
    unsigned found = kNoPlace;
    for (; places != 0; places &= places - 1) {
      const unsigned place = lowest_bit(places);
      if (found == kNoPlace || precedes(row.vertices[found], row.vertices[place])) found = place;
    }
    return found;
  }

  /// The anchor's neighbours that may follow the vertex in place `bound`.
  WEFT_HOST_DEVICE Proposal following(Row row, unsigned anchor, unsigned bound) const {
    const Vertex source = row.vertices[anchor];
    const Offset first =
        bound == kNoPlace || by_degree
            ? begin(source)
            : first_above(targets, begin(source), end(source), row.vertices[bound]);
    return {first, static_cast<Vertex>(end(source) - first), anchor};
  }
};

/// The first of `places` that holds the vertex, or kNoPlace.
WEFT_HOST_DEVICE inline unsigned place_holding(Row row, Vertex vertex, PlaceSet places) {
  for (; places != 0; places &= places - 1) {
    if (row.vertices[lowest_bit(places)] == vertex) return lowest_bit(places);
  }
  return kNoPlace;
}

WEFT_HOST_DEVICE inline PlaceSet places_below(unsigned place) {
  return static_cast<PlaceSet>((Word{1} << place) - 1);
}

}  // namespace weft
