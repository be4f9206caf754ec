#include "engine/catalogue/catalogue.h"

#include <algorithm>

#include <optional>
#include "engine/core/stopwatch.h"
#include "engine/exec/recorder.h"

namespace weft {

// Each is defined in its folder's analysis.cpp.
std::vector<Analysis> traversal_analyses();
std::vector<Analysis> layout_analyses();
std::vector<Analysis> community_analyses();
std::vector<Analysis> centrality_analyses();
std::vector<Analysis> triangle_analyses();
std::vector<Analysis> mining_analyses();

const std::vector<Analysis>& catalogue() {
  static const std::vector<Analysis> analyses = [] {
    std::vector<Analysis> all;
    for (const auto& family : {traversal_analyses(), layout_analyses(), community_analyses(),
                               centrality_analyses(), triangle_analyses(), mining_analyses()}) {
      all.insert(all.end(), family.begin(), family.end());
    }
    return all;
  }();
  return analyses;
}

const Analysis& find_analysis(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &Analysis::name);
  if (found == catalogue().end()) {
    throw UsageError("there is no analysis named '" + std::string(name) + "'");
  }
  return *found;
}

Result run_analysis(Context& context, const Analysis& analysis, const ResidentGraph& graph,
                    const Request& request) {
  for (const Parameter& parameter : analysis.parameters) {
    if (parameter.required && !request.arguments.has(parameter.name)) {
      throw UsageError("--" + parameter.name + " is needed");
    }
  }
  std::optional<Recorder> recorder;
  std::optional<Observation> observation;
  if (request.wants_timeline) observation.emplace(context.progress(), recorder.emplace(context));
  const Stopwatch running;
  try {
    Result result = analysis.compute(context, graph, request);
    context.synchronize();
    result.compute_seconds = running.seconds();
    observation.reset();
    if (recorder) result.timeline = std::make_shared<Timeline>(recorder->finish());
    context.progress().begin_phase("Done", 1, 1);
    return result;
  } catch (...) {
    // Queued kernels still read the graph, which the caller may now let go of.
    context.synchronize();
    throw;
  }
}

}  // namespace weft
