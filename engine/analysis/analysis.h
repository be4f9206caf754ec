#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/analysis/arguments.h"
#include "engine/analysis/result.h"
#include "engine/graph/resident_graph.h"

namespace weft {

struct Request {
  Arguments arguments;
  std::uint64_t seed = 1;
  /// Whether the caller will show or save per-vertex columns and embeddings. If not, an analysis
  /// may leave them out, and counting stores nothing.
  bool wants_details = true;
  /// Whether someone will look into how the result came about, as in the window.
  bool inspected = false;
  /// Earlier results for the same graph, which a kLabels parameter may name.
  Table known_columns{};
  /// If set, a long analysis may call it now and then, on its own thread, with an estimate.
  std::function<void(Result)> preview{};
  bool wants_timeline = false;
};

/// What an analysis takes weights to be.
enum class WeightUse : std::uint8_t {
  kNone,
  kStrengths,          ///< It is given 1 / length for a length.
  kLengthsUnlessTold,  ///< It can take either meaning.
  kAsTold,             ///< The same, but it is wrong too often to guess.
};

/// Everything that the programs know about an analysis.
struct Analysis {
  std::string name;   ///< The command: "communities".
  std::string title;  ///< For menus: "Communities".
  std::string help;
  std::string credit;
  std::vector<Parameter> parameters;
  Result (*compute)(Context& context, const ResidentGraph& graph, const Request& request);
  bool uses_seed = false;
  Placement placement = Placement::kCopied;  ///< What it can work from.
  WeightUse weights = WeightUse::kNone;

  Request default_request() const { return {Arguments(parameters)}; }
};

/// What the analysis would take the graph's weights to be. kUnknown if it must be told.
WeightMeaning meaning_for(const Analysis& analysis, const Request& request, const Graph& graph);

/// The graph with its weights as the analysis takes them. It is the same one if they are so
/// already. Throws UsageError if it must be told what they mean.
std::shared_ptr<const Graph> weighed_for(Context& context, const Analysis& analysis,
                                         const Request& request,
                                         std::shared_ptr<const Graph> graph);

/// Runs and times an analysis, and waits for the back end to finish it.
Result run_analysis(Context& context, const Analysis& analysis, const ResidentGraph& graph,
                    const Request& request);

}  // namespace weft
