#include "engine/centrality/stages.h"

#include <algorithm>

#include "engine/core/stopwatch.h"
#include "engine/exec/crew.h"
#include "engine/exec/recorder.h"

namespace weft {
namespace {

constexpr double kLeastStageSeconds = 0.2;
/// An estimate sharpens ever more slowly, so stages grow with the time spent.
constexpr double kStageShareOfTime = 0.2;

}  // namespace

void add_path_sums_on_all_devices(Context& context, const ResidentGraph& graph,
                                  const std::vector<Vertex>& sources, Metric metric,
                                  PathSums& sums) {
  const Crew crew(context);
  // Long runs keep neighbours together, and many runs even out the work.
  const std::size_t run = divide_up(sources.size() + 1, 8 * crew.size());
  std::vector<std::vector<Vertex>> hands(crew.size());
  for (std::size_t index = 0; index < sources.size(); ++index) {
    hands[index / run % crew.size()].push_back(sources[index]);
  }
  std::vector<PathSums> shares(crew.size());
  crew.work_at_once([&](Context& own, std::size_t member) {
    if (member == 0) {
      add_path_sums(own, graph, hands[0], metric, sums);
      return;
    }
    shares[member] = zeros_like(own, sums);
    const ResidentGraph copy(own, graph.shared_host());
    add_path_sums(own, copy, hands[member], metric, shares[member]);
  });
  for (std::size_t member = 1; member < crew.size(); ++member) {
    add_across(context, sums.dependencies, crew[member], shares[member].dependencies);
    add_across(context, sums.flows, crew[member], shares[member].flows);
    add_across(context, sums.arrivals, crew[member], shares[member].arrivals);
  }
}

void add_path_sums_observed(Context& context, const ResidentGraph& graph,
                            std::vector<Vertex> sources, Metric metric, PathSums& sums,
                            SourceObserver& observer) {
  const std::string phase = context.progress().phase();
  for (const auto total = static_cast<double>(sources.size()); !sources.empty();) {
    const double done = 1 - sources.size() / total;
    const std::vector<Vertex> group = observer.take_sources(sources);
    context.progress().begin_phase(phase, done, 1 - sources.size() / total);
    const std::size_t details = group.size() == 1 ? graph.vertex_count() : 0;
    PathSums own = zeros_like(context, sums);
    own.arrivals = zeros<Arrivals>(context, details);
    own.paths = zeros<double>(context, details);
    add_path_sums(context, graph, group, metric, own);
    observer.searched(group, metric, own);
    add_across(context, sums.dependencies, context, own.dependencies);
    add_across(context, sums.flows, context, own.flows);
  }
}

void add_path_sums_in_stages(Context& context, const ResidentGraph& graph,
                             const std::vector<Vertex>& sources, Metric metric, PathSums& sums,
                             Span span, const std::function<void(std::size_t)>& pause) {
  const bool on_gpu = context.kind() == BackendKind::kCuda;
  const std::size_t least = on_gpu ? 32 : 16;
  const auto total = static_cast<double>(sources.size());
  const std::string phase = context.progress().phase();
  const Stopwatch running;
  for (std::size_t done = 0, size = least;;) {
    const Stopwatch stage;
    const std::size_t end = std::min(done + size, sources.size());
    const Span part = span.part(done / std::max(total, 1.0), end / std::max(total, 1.0));
    context.progress().begin_phase(phase, part.from, part.to);
    add_path_sums_on_all_devices(context, graph, {sources.begin() + done, sources.begin() + end},
                                 metric, sums);
    note_size(context, "Sources in the stage", end - done);
    done = end;
    if (done == sources.size()) return;
    pause(done);

    const double seconds = std::max(kLeastStageSeconds, kStageShareOfTime * running.seconds());
    const double affordable = std::min(total, size * seconds / stage.seconds());
    size = divide_up(static_cast<std::size_t>(affordable) + 1, least) * least;
    // A GPU is quickest with neighbouring sources, which a thin random sample does not have.
    if (on_gpu && done >= graph.vertex_count() / 4) size = sources.size();
  }
}

}  // namespace weft
