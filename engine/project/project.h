#pragma once

// What a `.weft` file holds. docs/projects.md describes it.

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/result.h"
#include "engine/explore/appearance.h"
#include "engine/explore/overview.h"
#include "engine/layout/layout_plan.h"
#include "engine/project/steps.h"

namespace weft {

/// A version of a graph, and the step that made it.
struct TracedGraph {
  std::shared_ptr<const GraphVersion> version{};
  Origin origin{};
};

struct GraphSize {
  Vertex vertices = 0;
  Offset edges = 0;
};

/// A result as it was computed, on `scope`, whatever became of the graph since.
struct SavedResult {
  Origin origin;    ///< An AnalysisStep.
  Result result{};  ///< A file holds all of it but `mined`.
  std::shared_ptr<const GraphVersion> scope{};
  std::string scope_note{};
  bool has_embeddings = false;   ///< Whether running it again gives something to inspect.
  std::vector<Column> labels{};  ///< The computed columns that it took as labels.
};

struct SavedCamera {
  bool following = true;  ///< Whether it keeps the whole graph in view, wherever that takes it.
  Point centre{0, 0};
  float scale = 1;
  float yaw = 0;
  float pitch = 0;
};

/// One graph, with all the work done on it.
struct Sheet {
  std::string name;
  TracedGraph whole;
  TracedGraph visible;  ///< The same, or what a FilterStep leaves of it.
  std::vector<GraphSize> left_by_filters;

  /// By key, with NaN for a vertex that has no place. Empty only if none has, nor was deleted.
  Arrangement places;
  Origin layout;  ///< The AnalysisStep that gave the positions, if no hand has touched them since.

  std::vector<SavedResult> results;
  std::optional<std::size_t> shown;
  std::optional<Appearance> appearance;  ///< Unset if it was never in a window.
  SavedCamera camera;

  /// Set if this is an overview, with the group of each vertex by key.
  std::shared_ptr<const Grouping> grouping;
  std::vector<Vertex> group_of;

  /// The parts and overviews of it that were left with work on them.
  std::vector<Sheet> parts;

  const Graph& graph() const { return *visible.version->graph; }
  std::vector<Filter> filters() const {
    const auto* const step = visible.origin->as<FilterStep>();
    return step != nullptr ? step->filters : std::vector<Filter>();
  }
};

inline bool has_places(const Arrangement& arrangement) {
  return std::ranges::any_of(arrangement.positions,
                             [](Point place) { return !std::isnan(place.x); });
}

struct Project {
  /// The graph that was opened, then each part or overview opened from the one before. The last is
  /// on show.
  std::vector<Sheet> sheets;
  /// Set in an autosaved copy: the project's own file, or nothing if it has none yet.
  std::optional<std::string> copy_of{};
  /// The stamp that this file had when the copied work was last read from it or saved to it.
  std::optional<std::string> copy_of_stamp{};
};

/// Its sheets, then the parts that each of them keeps.
inline std::vector<Sheet*> all_sheets(Project& project) {
  std::vector<Sheet*> sheets;
  sheets.reserve(project.sheets.size());
  for (Sheet& sheet : project.sheets) sheets.push_back(&sheet);
  for (std::size_t next = 0; next < sheets.size(); ++next) {
    for (Sheet& part : sheets[next]->parts) sheets.push_back(&part);
  }
  return sheets;
}

}  // namespace weft
