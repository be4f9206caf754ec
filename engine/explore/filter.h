#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/explore/graph_version.h"

namespace weft {

/// A rule for what stays visible. Each filter of a stack sees what those before it left.
struct Filter {
  enum class Kind {
    kCondition,      ///< The vertices, or the edges' rows, for which `condition` holds.
    kCore,           ///< The largest part in which everyone has `steps` neighbours.
    kGiant,          ///< The largest connected component.
    kNeighbourhood,  ///< Within `steps` edges of the vertices whose ids `names` lists.
    /// What the time column `names[0]` puts from `from` up to `to`. `condition` says so in words.
    kPeriod,
  };

  Kind kind = Kind::kGiant;
  Element element = Element::kVertex;  ///< A filter on the edges keeps every vertex.
  std::string condition{};
  std::vector<std::string> names{};
  unsigned steps = 1;
  double from = -HUGE_VAL;
  double to = HUGE_VAL;

  bool is_off = false;
  bool is_negated = false;
  /// It sees what the filter before it sees, and what either keeps stays.
  bool is_alternative = false;

  bool operator==(const Filter&) const = default;
};

inline Filter where(Element element, std::string condition) {
  return {Filter::Kind::kCondition, element, std::move(condition)};
}

/// `age between 2 and 5`, from the bounds as expressions. Either may be empty.
std::string range_condition(const std::string& column, const std::string& low,
                            const std::string& high);
/// `community in (0, 3)`, by the groups' names.
std::string group_condition(const std::string& column, const std::vector<std::string>& names);

/// "edges where airline = 'UA'", "within 2 steps of Valjean".
std::string describe(const Filter& filter);

/// Those that are not off, to the same effect.
std::vector<Filter> active_filters(const std::vector<Filter>& filters);

/// Whether it names that column.
bool reads(const Filter& filter, Element element, const std::string& column);

/// A result's column, and the version of the graph whose vertices or edges it lists.
struct ScopedColumn {
  ListedColumn column;
  std::shared_ptr<const GraphVersion> scope;
};

/// Keeps what any of the `alternatives` keeps. It makes the mask and merges the rows on `context`,
/// whose copies of them `residence` gets. `host` is a CPU context. A condition may name the columns
/// of `version`, and `results`. Throws UsageError for one that is wrong, and InputError if no
/// vertex is left.
GraphVersion apply_filter(Context& host, Context& context, Residence& residence,
                          const GraphVersion& version, std::span<const Filter> alternatives,
                          std::span<const ScopedColumn> results);

/// The vertices within `steps` edges of `centres` in either direction, the nearest first.
std::vector<Vertex> neighbourhood(const Graph& graph, const std::vector<Vertex>& centres,
                                  unsigned steps, const Progress& progress);

}  // namespace weft
