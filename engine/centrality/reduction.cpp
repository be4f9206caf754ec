#include "engine/centrality/reduction.h"

#include "engine/centrality/chains.h"
#include "engine/centrality/path_count.h"
#include "engine/centrality/stages.h"
#include "engine/exec/cpu/cpu_backend.h"

namespace weft {
namespace {

/// What flows over a vertex's edges passes through it, but for the paths that end there.
void add_dependencies_from_flows(const Blocks& blocks, const Chains& chains, Vertex first,
                                 Vertex end, const std::vector<double>& flows,
                                 std::vector<double>& dependencies) {
  const GraphView lists = blocks.lists.view();
  std::vector<double> touching(end - first);
  for (Vertex source = first; source < end; ++source) {
    for (const Offset arc : lists.arcs(source)) {
      touching[source - first] += flows[arc];
      touching[lists.targets[arc] - first] += flows[arc];
    }
  }
  for (Vertex vertex = first; vertex < end; ++vertex) {
    const double own =
        blocks.stands_for[vertex] * (chains.total_weight - blocks.stands_for[vertex]);
    dependencies[blocks.original[vertex]] +=
        without_rounding(touching[vertex - first] / 2 - own, own);
  }
}

}  // namespace

Reduction::Reduction(Context& context, const Graph& graph, bool wants_flows)
    : context_(context),
      graph_(graph),
      host_(create_host_context(context.backend().host_threads())),
      blocks_(split_into_blocks(context.progress(), graph.undirected.view(), wants_flows)) {
  host_->report_with(context);
  for (std::size_t block = 0; block + 1 < blocks_.first_of.size(); ++block)
    work_ += work_by_chains(block).value_or(work_by_searches(block));
}

double Reduction::work_by_searches(std::size_t block) const {
  const GraphView lists = blocks_.lists.view();
  const Vertex first = blocks_.first_of[block];
  const Vertex end = blocks_.first_of[block + 1];
  return static_cast<double>(end - first) *
         static_cast<double>(lists.begin(end) - lists.begin(first));
}

std::optional<double> Reduction::work_by_chains(std::size_t block) const {
  // A smaller block is done before the threads have started.
  constexpr Vertex kLeastVertices = 32;
  // For each arc between junctions, in arcs of a plain search. On graphs as deep as those with long
  // chains are, a large GPU searches about as fast as this many threads.
  constexpr double kCost = 5;
  constexpr double kThreadsOfAGpu = 32;
  const GraphView lists = blocks_.lists.view();
  const Vertex first = blocks_.first_of[block];
  const Vertex end = blocks_.first_of[block + 1];
  if (end - first < kLeastVertices) return std::nullopt;
  Offset arcs = 2;
  for (Vertex vertex = first; vertex < end; ++vertex)
    arcs += lists.degree(vertex) != 2 ? lists.degree(vertex) : 0;
  double work = kCost * static_cast<double>(count_chain_searches(lists, first, end) * arcs);
  if (context_.kind() == BackendKind::kCuda)
    work *= std::max(1.0, kThreadsOfAGpu / cpu::pool_of(*host_).size());
  return work < work_by_searches(block) / 2 ? std::optional(work) : std::nullopt;
}

PathSums Reduction::search_from(const std::vector<Vertex>& sources, Metric metric) const {
  // The larger blocks that went by chains would only take room.
  const Vertex count = sources.back() + 1;
  const Csr& all = blocks_.lists;
  const Offset arcs = all.offsets[count];
  const auto first = []<class T>(const SharedArray<T>& array, std::size_t size) {
    return size >= array.size() ? array
                                : SharedArray(std::vector<T>(array.begin(), array.begin() + size));
  };
  Graph blocks;
  blocks.ids = graph_.ids.picked(first(SharedArray(blocks_.original), count));
  blocks.weighted = graph_.weighted;
  blocks.undirected = {first(all.offsets, count + 1), first(all.targets, arcs),
                       first(all.weights, arcs)};
  const ResidentGraph resident(context_, std::make_shared<Graph>(std::move(blocks)));
  PathSums sums{zeros<double>(context_, count),
                zeros<double>(context_, blocks_.original_arc.empty() ? 0 : arcs),
                {},
                {},
                blocks_.stands_for};
  add_path_sums_on_all_devices(context_, resident, sources, metric, sums);
  context_.synchronize();
  return sums;
}

void Reduction::set_path_sums(Metric metric, PathSums& sums, Span span) const {
  Progress& progress = context_.progress();
  const std::string phase = progress.phase();
  std::vector<double> dependencies = blocks_.dependencies;
  std::vector<double> block_flows;
  std::vector<Vertex> sources;
  double done = 0;
  for (std::size_t block = 0; block + 1 < blocks_.first_of.size(); ++block) {
    const Vertex first = blocks_.first_of[block];
    const Vertex end = blocks_.first_of[block + 1];
    if (const std::optional<double> work = work_by_chains(block)) {
      const Span part = span.part(done / work_, (done + *work) / work_);
      progress.begin_phase(phase, part.from, part.to);
      done += *work;
      const Chains chains(blocks_, first, end, metric);
      block_flows.resize(blocks_.lists.targets.size());
      if (add_chain_flows(*host_, chains, block_flows)) {
        add_dependencies_from_flows(blocks_, chains, first, end, block_flows, dependencies);
        continue;
      }
    }
    for (Vertex vertex = first; vertex < end; ++vertex) sources.push_back(vertex);
  }

  std::vector<double> flows = blocks_.flows;
  const auto add_flows = [&](const std::vector<double>& of_blocks) {
    for (Offset arc = 0; arc < std::min(of_blocks.size(), blocks_.original_arc.size()); ++arc)
      flows[blocks_.original_arc[arc]] += of_blocks[arc];
  };
  add_flows(block_flows);
  if (!sources.empty()) {
    progress.begin_phase(phase, span.part(done / work_, 1).from, span.to);
    const PathSums searched = search_from(sources, metric);
    const std::vector<double> of_copies = download(context_, searched.dependencies);
    for (const Vertex copy : sources) dependencies[blocks_.original[copy]] += of_copies[copy];
    add_flows(download(context_, searched.flows));
  }
  sums.dependencies = upload(context_, dependencies);
  sums.flows = upload(context_, flows);
}

}  // namespace weft
