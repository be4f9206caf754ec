#include "engine/analysis/analysis.h"

#include <algorithm>
#include <optional>

#include "engine/core/stopwatch.h"
#include "engine/exec/recorder.h"
#include "engine/graph/masking.h"
#include "engine/graph/weights.h"

namespace weft {

std::shared_ptr<const Graph> weighed_for(Context& context, const Analysis& analysis,
                                         const Request& request,
                                         std::shared_ptr<const Graph> graph) {
  if (!graph->weighted || analysis.weights == WeightUse::kNone) return graph;
  if (analysis.weights == WeightUse::kStrengths) return with_strengths(graph);
  const WeightRule rule{meaning_for(analysis, request, *graph), graph->weight_rule.chosen_merge};
  if (rule.meaning == WeightMeaning::kUnknown) {
    throw UsageError(
        "say what the weights mean: --weight-as strength if a larger one is a closer tie, "
        "--weight-as length if it is a longer way, or --weight-as ignore");
  }
  if (rule == graph->weight_rule) return graph;
  // Paths follow arcs, whose weights stay as they are unless some have several rows.
  if (!graph->rows || rule.merge() == graph->weight_rule.merge()) {
    const auto relabelled = std::make_shared<Graph>(*graph);
    relabelled->weight_rule = rule;
    return relabelled;
  }
  const std::shared_ptr<Context> host = create_host_context(context.backend().host_threads());
  host->report_with(context);
  Residence residence;
  return std::make_shared<Graph>(mask_graph(*host, *host, residence, *graph, {}, rule).graph);
}

WeightMeaning meaning_for(const Analysis& analysis, const Request& request, const Graph& graph) {
  if (!graph.weighted || analysis.weights == WeightUse::kNone) return WeightMeaning::kIgnored;
  const bool may_be_told = analysis.weights != WeightUse::kStrengths;
  const WeightMeaning meaning = may_be_told && request.arguments.has("weight-as")
                                    ? meaning_named(request.arguments.text("weight-as"))
                                    : graph.weight_rule.meaning;
  if (meaning != WeightMeaning::kUnknown) return meaning;
  if (!may_be_told) return WeightMeaning::kStrength;
  const bool all_one =
      std::ranges::all_of(graph.arcs().weights, [](double weight) { return weight == 1; });
  return analysis.weights == WeightUse::kLengthsUnlessTold || all_one ? WeightMeaning::kLength
                                                                      : meaning;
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
  std::optional<ResidentGraph> reweighed;
  try {
    const std::shared_ptr<const Graph> weighed =
        weighed_for(context, analysis, request, graph.shared_host());
    if (weighed != graph.shared_host()) reweighed.emplace(context, weighed, analysis.placement);
    Result result = analysis.compute(context, reweighed ? *reweighed : graph, request);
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
