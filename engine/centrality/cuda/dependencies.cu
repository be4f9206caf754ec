// Drives the sweeps, a batch of source groups at a time and a launch or two for each level. Blocks
// never outlive a level, so the picture keeps moving and a cancel is soon heard.

#include "engine/centrality/cuda/arrivals.cuh"
#include "engine/centrality/cuda/edge_flows.cuh"
#include "engine/centrality/cuda/hop_paths.cuh"
#include "engine/centrality/cuda/length_paths.cuh"
#include "engine/centrality/cuda/sweep_kernels.cuh"
#include "engine/centrality/sources.h"
#include "engine/exec/portable.h"

namespace weft::cuda {
namespace {

/// Rounding adds up level by level. Floats keep the promised precision only this deep.
constexpr unsigned kMostFloatLevels = 64;
constexpr unsigned kMostLevelsUnchecked = 32;
constexpr std::size_t kMostBatchBytes = std::size_t{3} << 30;
/// Bounds the length of a launch.
constexpr std::size_t kMostArcsPerBatch = std::size_t{1} << 26;
/// Keeps queue positions within 32 bits.
constexpr std::size_t kMostSlots = (std::size_t{1} << 27) - 1;

struct Task {
  Arcs arcs;
  Metric metric;
  Buffer<Vertex> sources;
  PathSums* sums;
  const double* stands_for;
  std::size_t sources_done = 0;

  std::size_t sources_left() const { return sources.size() - sources_done; }
};

template <class Number>
void copy_first_lane(Context& context, const Number* rows, Buffer<double>& paths) {
  const std::span<double> to = paths;
  for_each(context, paths.size(), [=] __device__(std::size_t vertex) {
    to[vertex] = product(rows[vertex * kGroupSize], Number(1));
  });
}

template <class Number, class Paths>
class Sweeper {
 public:
  Sweeper(Context& context, Task& task)
      : context_(&context),
        sums_(task.sums),
        groups_(groups_that_fit(context, task.arcs.outgoing, task.sources_left())),
        slots_(groups_ * task.arcs.outgoing.vertex_count),
        paths_(context, task.arcs, task.metric, slots_),
        arriving_(zeros<std::uint32_t>(context, slots_)),
        rows_(context, slots_ * kGroupSize),
        // At worst, each source reaches a slot on a level of its own.
        visits_(context, slots_ * kGroupSize),
        level_starts_(context, task.arcs.outgoing.vertex_count + kMostLevelsUnchecked + 2),
        status_(context, 1),
        sweep_{task.arcs,
               {visits_.data(), static_cast<std::uint32_t>(visits_.size()), &status_.data()->tail,
                arriving_.data()},
               rows_.data(),
               level_starts_.data(),
               status_.data(),
               task.sums->dependencies.data(),
               task.stands_for,
               nullptr} {}

  std::size_t batch_size() const { return groups_ * kGroupSize; }

  /// Fails, having added nothing, if Number is too narrow for these sources.
  bool add_dependencies_on(const Vertex* sources, unsigned count) {
    sweep_.sources = sources;
    const SweepStatus status = go_forward(sources, count);
    if (too_narrow(status)) return false;
    copy_first_lane(*context_, rows_.data(), sums_->paths);
    if (!sums_->arrivals.empty()) add_arrivals(status);
    if (!sums_->dependencies.empty()) go_back(status.depth);
    return true;
  }

 private:
  using View = decltype(std::declval<Paths>().view());

  static std::size_t groups_that_fit(Context& context, GraphView graph, std::size_t sources) {
    if (graph.vertex_count > kMostSlots) {
      throw ResourceError("betweenness on the GPU is limited to 134,217,727 vertices");
    }
    const std::size_t group_bytes =
        graph.vertex_count * (Paths::kBytesPerSlot + sizeof(std::uint32_t) +
                              kGroupSize * (sizeof(Number) + sizeof(Visit))) +
        graph.arc_count * Paths::kBytesPerArc;
    const std::size_t budget = std::min(kMostBatchBytes, context.backend().available_bytes() / 2);
    return std::max<std::size_t>(
        1, std::min({divide_up<std::size_t>(sources, kGroupSize), budget / group_bytes,
                     kMostArcsPerBatch / graph.arc_count}));
  }

  /// Distances alone do not depend on the counts.
  bool too_narrow(const SweepStatus& status) const {
    if (sums_->dependencies.empty()) return false;
    return status.outgrown != 0 ||
           (std::is_same_v<Number, float> && status.depth > kMostFloatLevels);
  }

  void add_arrivals(const SweepStatus& status) {
    if constexpr (std::is_same_v<Paths, HopPaths>) {
      add_arrivals_by_hops(*context_, sweep_.arcs, sweep_.queue, level_starts_.data(), status,
                           sums_->arrivals.data());
    } else {
      paths_.add_arrivals(*context_, sums_->arrivals.data());
    }
  }

  SweepStatus go_forward(const Vertex* sources, unsigned count) {
    paths_.start(*context_, sources, count);
    if (std::is_same_v<Paths, LengthPaths> && sums_->dependencies.empty()) return {};
    clear(*context_, status_);
    launch(*context_, start_kernel<Number>, {divide_up(count, kSweepThreads), kSweepThreads},
           sweep_, sources, count);
    const LaunchShape shape = sweep_shape(*context_, slots_);
    const GraphView graph = sweep_.arcs.outgoing;
    const auto lanes_per_visit = static_cast<unsigned>(std::min<Offset>(
        std::bit_ceil(divide_up<Offset>(graph.arc_count, graph.vertex_count)), kWarpSize));
    for (unsigned level = 0;;) {
      // Asking for the status stalls the stream, and a launch on an empty level does no harm.
      const unsigned stop = level + std::clamp(level / 2, 4U, kMostLevelsUnchecked);
      for (; level < stop; ++level) {
        if (level > 0) {
          launch(*context_, discover_kernel<Number, View>, shape, sweep_, paths_.view(), level - 1,
                 lanes_per_visit);
          if (std::is_same_v<Paths, LengthPaths>)
            queue_marked(*context_, sweep_.arcs, sweep_.queue, slots_);
        }
        launch(*context_, count_paths_kernel<Number, View>, shape, sweep_, paths_.view(), level);
      }
      const SweepStatus status = read_last(*context_, status_);
      if (status.depth + 1 < level || too_narrow(status)) return status;
    }
  }

  void go_back(unsigned depth) {
    const std::vector<QueuePosition> starts = download(*context_, level_starts_.data(), depth + 2);
    paths_.turn_back(*context_);
    for (unsigned level = depth;; --level) {
      const QueuePosition begin = starts[level];
      const QueuePosition end = starts[level + 1];
      const std::size_t warps = std::max<std::size_t>(
          std::size_t{end.heavy - begin.heavy} * kSweepWarps, end.light - begin.light);
      if (!sums_->flows.empty()) {
        launch(*context_, add_flows_kernel<Number, View>, sweep_shape(*context_, warps), sweep_,
               paths_.view(), level, begin, end, sums_->flows.data());
      }
      if (level == 0) return;
      launch(*context_, carry_back_kernel<Number, View>, sweep_shape(*context_, warps), sweep_,
             paths_.view(), level, begin, end);
      note_size(*context_, "Frontier", end.heavy - begin.heavy + end.light - begin.light);
      if (level % (4 * kMostLevelsUnchecked) == 0) context_->synchronize();
    }
  }

  Context* context_;
  PathSums* sums_;
  std::size_t groups_;
  std::size_t slots_;
  Paths paths_;
  Buffer<std::uint32_t> arriving_;
  Buffer<Number> rows_;
  Buffer<Visit> visits_;
  Buffer<QueuePosition> level_starts_;
  Buffer<SweepStatus> status_;
  Sweep<Number> sweep_;
};

/// Works through the sources that are left, until Number proves too narrow.
template <class Number, class Paths>
void sweep_while_fitting(Context& context, Task& task) {
  if (task.sources_left() == 0) return;
  Sweeper<Number, Paths> sweeper(context, task);
  while (task.sources_left() != 0) {
    const auto count = static_cast<unsigned>(std::min(sweeper.batch_size(), task.sources_left()));
    if (!sweeper.add_dependencies_on(task.sources.data() + task.sources_done, count)) return;
    task.sources_done += count;
    note_size(context, "Sources in the batch", count);
    context.progress().advance(static_cast<double>(task.sources_done) /
                               static_cast<double>(task.sources.size()));
  }
}

}  // namespace

void add_path_sums(Context& context, const ResidentGraph& graph, const std::vector<Vertex>& sources,
                   Metric metric, PathSums& sums) {
  const GraphView host_arcs = graph.host_arcs().view();
  Residence residence;
  Task task{
      {graph.outgoing(), graph.incoming()},
      metric,
      upload(context, group_nearby_sources(context.progress(), host_arcs, sources, kGroupSize)),
      &sums,
      residence.place(context, sums.stands_for)};
  if (metric == Metric::kHops) {
    sweep_while_fitting<float, HopPaths>(context, task);
    sweep_while_fitting<double, HopPaths>(context, task);
    sweep_while_fitting<WideNumber, HopPaths>(context, task);
  } else {
    sweep_while_fitting<float, LengthPaths>(context, task);
    sweep_while_fitting<double, LengthPaths>(context, task);
    sweep_while_fitting<WideNumber, LengthPaths>(context, task);
  }
}

}  // namespace weft::cuda
