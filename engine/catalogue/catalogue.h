#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalogue/arguments.h"
#include "engine/catalogue/result.h"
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
  std::vector<Column> known_columns{};
  /// If set, a long analysis may call it now and then, on its own thread, with an estimate.
  std::function<void(Result)> preview{};
  bool wants_timeline = false;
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

  Request default_request() const { return {Arguments(parameters)}; }
};

/// The one list of analyses.
const std::vector<Analysis>& catalogue();

/// Throws UsageError if there is none of that name.
const Analysis& find_analysis(std::string_view name);

/// Runs and times an analysis, and waits for the back end to finish it.
Result run_analysis(Context& context, const Analysis& analysis, const ResidentGraph& graph,
                    const Request& request);

}  // namespace weft
