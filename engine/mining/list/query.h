#pragma once

#include <memory>
#include <vector>

#include "engine/mining/list/row.h"
#include "engine/mining/pattern/plan.h"

namespace weft {

struct Labels;
struct PlannedConditions;
struct Condition;

enum class Growth {
  kPattern,     ///< Cliques and matching.
  kVertexSets,  ///< Motifs.
  kEdgeSets,    ///< Frequent patterns.
};

inline constexpr unsigned kMostFrequentEdges = 24;

/// A number below 32 for each vertex of a frequent pattern, or each place of its row.
struct Numbering {
  static constexpr unsigned kBits = 5;
  static_assert(kBits * (kMostFrequentEdges + 1) <= 8 * sizeof(Count));

  Count bits = 0;

  WEFT_HOST_DEVICE unsigned operator[](unsigned index) const {
    return static_cast<unsigned>(bits >> kBits * index) & ((1U << kBits) - 1);
  }
  /// It must still be 0.
  WEFT_HOST_DEVICE void set(unsigned index, unsigned number) {
    bits |= Count{number} << kBits * index;
  }
};

/// One way to make a frequent pattern from another by adding an edge.
struct Transition {
  static constexpr std::uint32_t kNoPattern = 0xFFFFFFFFU;
  static constexpr unsigned kNewVertex = kMostFrequentEdges;

  struct Key {
    std::uint32_t parent;
    unsigned from;  ///< Vertices of the parent.
    unsigned to;
    Label label;  ///< Of `to`.
    Label edge_label;
    Ways way = kEitherWay;

    WEFT_HOST_DEVICE bool operator<(const Key& other) const {
      if (parent != other.parent) return parent < other.parent;
      if (from != other.from) return from < other.from;
      if (to != other.to) return to < other.to;
      if (label != other.label) return label < other.label;
      return edge_label != other.edge_label ? edge_label < other.edge_label : way < other.way;
    }
  };

  Key key;
  std::uint32_t child;
  /// For each of the parent's vertices, and for kNewVertex: its number in the child.
  Numbering renumbering{};
};

/// The frequent patterns, single vertices included. A row's tag is its pattern's index.
struct Lattice {
  std::vector<Pattern> patterns;
  std::vector<Transition> transitions;  ///< By key.
  /// For each pattern, its place in the result, or kNoPattern if that leaves it out.
  std::vector<std::uint32_t> places;
};

/// What to build an embedding list of. It is all on the host, and cheap to copy.
struct Query {
  Growth growth = Growth::kPattern;
  unsigned depth = 0;                      ///< The number of levels.
  std::shared_ptr<const Labels> labels{};  ///< Null if none count.

  // For kPattern:
  NamedPattern pattern{};
  bool induced = false;
  Plan plan{};
  std::vector<Label> label_sets{};
  std::shared_ptr<const PlannedConditions> conditions{};  ///< Null if there are none.
  /// Rejects vertices of too low a degree, and takes candidates from the shortest list.
  bool prunes = false;

  std::shared_ptr<const Lattice> lattice{};  ///< For kEdgeSets.

  bool by_degree = false;  ///< Breaks symmetry by rising degree instead of the file's order.
  Path prefix{};           ///< Only the rows that start like this.

  bool has_notes() const { return growth != Growth::kPattern; }
  bool is_directed() const;
  /// Whether it has gaps, conditions or rivals.
  bool has_demands() const;
  /// Whether it asks for all the copies of a shape, whatever their labels.
  bool is_plain() const { return growth == Growth::kPattern && !labels && !has_demands(); }
  /// Whether it asks for all the cliques of its size, whatever their labels.
  bool is_plain_clique() const;
  /// The first level of the plan's twins; the last level if it has none.
  unsigned first_twin_level() const { return depth - plan.twins + 1; }
};

/// `labels` may be null. Throws InputError for a label that the graph lacks.
Query pattern_query(NamedPattern pattern, bool induced, std::shared_ptr<const Labels> labels = {});
Query pattern_query(NamedPattern pattern, bool induced, std::shared_ptr<const Labels> labels,
                    std::vector<Condition> conditions);

}  // namespace weft
