#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/types.h"

namespace weft {

inline constexpr unsigned kMaxPatternSize = 32;

/// A label's number among a graph's vertex labels, or among its edge labels.
using Label = std::uint32_t;
/// Some of a pattern's vertices, or of an embedding's places: a bit each.
using PlaceSet = std::uint32_t;

/// Which of the two arcs between two vertices are meant, as seen from the first: a bit each.
using Ways = std::uint8_t;
inline constexpr Ways kEitherWay = 0;
inline constexpr Ways kForward = 1;
inline constexpr Ways kBackward = 2;
inline constexpr Ways kBothWays = 3;

/// As seen from the other end.
WEFT_HOST_DEVICE inline Ways turned(Ways ways) { return (ways & kForward) << 1 | ways >> 1; }

/// A pattern's label from here on stands for several: it is this plus a place in a table, which
/// holds their number and then each of them.
inline constexpr Label kFirstLabelSet = 1U << 31;
inline constexpr Label kAnyLabel = ~Label{0};

struct PatternEdge {
  unsigned from;  ///< The lower end.
  unsigned to;
  Label label = 0;
  Ways way = kEitherWay;

  auto operator<=>(const PatternEdge&) const = default;
};

/// A small graph. Two vertices have an edge with no direction, or an arc one way or each way. Where
/// labels do not count, they are all 0.
struct Pattern {
  std::vector<Label> labels;       ///< One a vertex.
  std::vector<PatternEdge> edges;  ///< Ascending.
  /// The arcs that a match must not have, one entry for each pair: kBothWays forbids an edge.
  std::vector<PatternEdge> gaps{};

  unsigned size() const { return static_cast<unsigned>(labels.size()); }
  /// The edge that runs that way from `a`, or any for kEitherWay. Null if there is none.
  const PatternEdge* edge(unsigned a, unsigned b, Ways way = kEitherWay) const;
  /// Does nothing if they have that edge already.
  void join(unsigned a, unsigned b, Label label = 0, Ways way = kEitherWay);
  void forbid(unsigned a, unsigned b, Ways ways = kBothWays);
  /// Removes their edges and their gap.
  void part(unsigned a, unsigned b);
  /// The arcs that they have, and those that they must not have, as seen from `a`.
  Ways arcs(unsigned a, unsigned b) const;
  Ways gap(unsigned a, unsigned b) const;
  bool has_arrows() const;
  /// For each vertex.
  std::vector<PlaceSet> neighbours() const;
  /// Those that a path of edges leads to from vertex 0.
  PlaceSet first_piece() const;
  bool is_connected() const;
  /// The pattern whose vertex i is this one's vertex order[i]. Those not in `order` are left out.
  Pattern reordered(const std::vector<unsigned>& order) const;

  auto operator<=>(const Pattern&) const = default;
};

Pattern complete_pattern(unsigned size);

/// The labels of which a vertex or an edge must have one, ascending. Empty if any will do.
using LabelChoice = std::vector<std::string>;

/// "red|blue"
std::string choice_text(const LabelChoice& choice);

/// A pattern as a user gives it, with words for its vertices and labels.
struct NamedPattern {
  Pattern shape;
  std::vector<std::string> vertex_names;
  /// What the shape's label numbers stand for. Empty if it has no such labels.
  std::vector<LabelChoice> label_names{};
  std::vector<LabelChoice> edge_label_names{};

  LabelChoice labels_of(unsigned vertex) const {
    return label_names.empty() ? LabelChoice() : label_names[shape.labels[vertex]];
  }
  LabelChoice labels_of(const PatternEdge& edge) const {
    return edge_label_names.empty() ? LabelChoice() : edge_label_names[edge.label];
  }
};

/// The name's place in the list, where it is added if it is new.
template <class Name>
unsigned number_of(std::vector<Name>& names, const std::type_identity_t<Name>& name) {
  const std::size_t place = std::ranges::find(names, name) - names.begin();
  if (place == names.size()) names.push_back(name);
  return place;
}

/// Calls the vertices a, b, c and so on.
NamedPattern with_letters(Pattern shape);

}  // namespace weft
