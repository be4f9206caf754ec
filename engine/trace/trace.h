#pragma once

// A run of an analysis as steps that a person can follow.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/mining/pattern/pattern.h"
#include "engine/trace/diagram.h"

namespace weft {

/// The part that a vertex or an edge plays in a step.
enum class Role { kActive, kFound, kRejected, kGone };

struct Accent {
  Vertex vertex;
  Role role;
};

struct Link {
  Vertex from;
  Vertex to;
  Role role;
  bool arrow = true;
  std::string text{};
};

/// A value for each vertex, or NaN for none. Steps share those that do not change.
struct Shading {
  std::string caption;
  bool of_groups = false;  ///< Then a group keeps its number from step to step.
  std::vector<double> values{};
  double top = 0;  ///< The highest amount of that caption in the whole trace.
};

struct TraceStep {
  std::string sentence;
  unsigned line = 0;  ///< Of the pseudocode.
  std::shared_ptr<Shading> shading{};
  std::vector<Accent> accents{};  ///< Of several for one vertex, the last counts.
  std::vector<Link> links{};
  /// If set, each vertex is drawn as a part of this one.
  std::shared_ptr<const std::vector<Vertex>> merged_into{};
  /// If set, each edge points at the end with the lower of these.
  std::shared_ptr<const std::vector<Vertex>> ranks{};
  SummaryTable table{};
  std::vector<std::size_t> marked_rows{};  ///< The table's first row of values is 1.
  Diagram diagram{};
};

struct Trace {
  std::string title;
  std::vector<std::string> pseudocode;
  std::vector<TraceStep> steps{};  ///< The last shows the result.
  bool detailed = true;            ///< If not, steps are whole levels or phases.
  bool skips = false;              ///< Whether some steps of a long run are left out.
  bool uses_ids = false;           ///< Whether its sentences call vertices by id, not by label.
  bool uses_direction = false;
  std::vector<Link> edge_notes{};         ///< What to write on the edges throughout.
  std::optional<NamedPattern> pattern{};  ///< What is being matched.

  // Of a parallel view:
  bool uses_numbers = false;  ///< Whether it calls vertices by number, as their ids are too long.
  std::string provenance{};   ///< What in its diagrams is recorded, and what is a model.
};

inline constexpr Vertex kMostDetailedVertices = 150;
inline constexpr Offset kMostDetailedEdges = 600;

/// What a menu offers to step through.
struct Algorithm {
  std::string title;
  const Analysis* analysis;
  std::vector<std::pair<std::string, std::string>> options{};
  bool is_parallel = false;
};

const std::vector<Algorithm>& traceable_algorithms();

/// Throws UsageError if that cannot be stepped through.
void require_traceable(const Analysis& analysis, const Request& request, bool is_parallel = false);

/// Runs the analysis with an observer. `focus`, unless it is kNoVertex, serves as the example
/// wherever the steps need one. The parallel view shows how threads share the work.
Trace trace_analysis(Context& context, const Analysis& analysis, const ResidentGraph& graph,
                     Request request, Vertex focus = kNoVertex, bool is_parallel = false);

}  // namespace weft
