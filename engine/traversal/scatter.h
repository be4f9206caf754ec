#pragma once

// The pushing half of the gather-apply-scatter engine (Gonzalez et al. 2012, as in vertexAPI2).
// In each step the active vertices apply what has reached them and scatter along their arcs, which
// activates the next step's. A program is a struct with two members for the device:
//
//   void apply(Vertex vertex) const;
//   bool scatter(Vertex from, Vertex to, Offset arc) const;
//
// A step's apply() calls all come before its scatter() calls. scatter() returns true to activate
// `to`, which at most one call in a step may do.

#include <limits>

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"
#include "engine/traversal/observers.h"

namespace weft::WEFT_BACKEND {

/// The frontier of active vertices. Steps take turns with its two queues.
struct ActiveSet {
  struct Status {
    Vertex sizes[2];
    std::uint32_t step;
    bool wide;           ///< Whether the next step is too much for one team.
    std::uint64_t work;  ///< The vertices and arcs of the narrow steps so far.
  };

  ActiveSet(Context& context, Vertex vertex_count)
      : queues(context, 2 * std::size_t{vertex_count}), status(context, 1) {}

  Buffer<Vertex> queues;
  Buffer<Status> status;
};

namespace detail {

/// A step with no more vertices and arcs than this is quicker for one team than for the whole back
/// end, and a team takes many steps with no word from the host.
inline constexpr Offset kMostNarrowWork = Team::kSize == 1 ? 16384 : 256;
/// About a millisecond on a GPU.
inline constexpr unsigned kNarrowStepsPerLaunch = 256;
/// What the launches and waits of a wide step cost, in arcs.
inline constexpr Offset kWideStepOverhead = 4096;

template <class Program>
struct Stepper {
  GraphView graph;
  Program program;
  Vertex* queues;
  ActiveSet::Status* status;
  Vertex* narrow_sizes;  ///< Unless null, it gets the size of each narrow step of a launch.

  WEFT_HOST_DEVICE Vertex* queue(std::uint32_t step) const {
    return queues + step % 2 * std::size_t{graph.vertex_count};
  }

  WEFT_DEVICE void follow(Vertex from, Offset arc, std::uint32_t step) const {
    const Vertex to = graph.targets[arc];
    if (!program.scatter(from, to, arc)) return;
    queue(step + 1)[atomic_add(status->sizes + (step + 1) % 2, 1)] = to;
  }

  /// Returns the step's work, or 0, having done nothing, if it is empty or wide.
  WEFT_DEVICE Offset try_narrow_step(Team team, std::uint32_t step) const {
    const Vertex size = atomic_load(status->sizes + step % 2);
    if (size == 0 || size > kMostNarrowWork) return 0;
    const Vertex* const active = queue(step);
    Offset work = 0;
    for (Vertex at = team.lane(); at < size; at += Team::kSize) work += graph.degree(active[at]);
    work = size + team.sum(work);
    if (work > kMostNarrowWork) return 0;

    for (Vertex at = team.lane(); at < size; at += Team::kSize) program.apply(active[at]);
    team.sync();
    if (team.lane() == 0) atomic_store(status->sizes + step % 2, 0);
    const Vertex sharers = size < Team::kSize ? Team::kSize / size : 1;
    for (Vertex share = team.lane(); share < size * sharers; share += Team::kSize) {
      const Vertex from = active[share / sharers];
      for (Offset arc = graph.begin(from) + share % sharers; arc < graph.end(from);
           arc += sharers) {
        follow(from, arc, step);
      }
    }
    team.sync();
    return work;
  }
};

template <class Program>
void take_narrow_steps(Context& context, Stepper<Program> stepper, std::uint32_t first_step) {
  for_each_team(context, 1, [=] WEFT_DEVICE(Team team, std::size_t) {
    unsigned taken = 0;
    Offset work = 0;
    for (; taken < kNarrowStepsPerLaunch; ++taken) {
      if (stepper.narrow_sizes != nullptr && team.lane() == 0) {
        stepper.narrow_sizes[taken] = atomic_load(stepper.status->sizes + (first_step + taken) % 2);
      }
      const Offset done = stepper.try_narrow_step(team, first_step + taken);
      if (done == 0) break;
      work += done;
    }
    if (team.lane() != 0) return;
    stepper.status->step = first_step + taken;
    stepper.status->wide = taken < kNarrowStepsPerLaunch;
    stepper.status->work += work;
  });
}

/// Shares the active vertices' arcs out evenly, and returns their number.
template <class Program>
Offset take_wide_step(Context& context, Stepper<Program> stepper, std::uint32_t step, Vertex size) {
  const Vertex* const active = stepper.queue(step);
  const auto offsets = offsets_from_sizes<Offset>(context, size, [=] WEFT_DEVICE(Vertex at) {
    if (at == 0) stepper.status->sizes[step % 2] = 0;
    stepper.program.apply(active[at]);
    return stepper.graph.degree(active[at]);
  });
  const Offset* const first = offsets.data();
  const Offset arcs = read_last(context, offsets);
  for_each_in_segments(context, first, size, arcs, [=] WEFT_DEVICE(Vertex at, Offset item) {
    stepper.follow(active[at], stepper.graph.begin(active[at]) + (item - first[at]), step);
  });
  return arcs;
}

template <class Program>
Stepper<Program> start_steps(Context& context, ActiveSet& frontier, GraphView graph,
                             const Buffer<Vertex>& active, Program program) {
  const ActiveSet::Status status{{static_cast<Vertex>(active.size()), 0}, 0, false, 0};
  context.copy(frontier.queues.data(), active.data(), active.bytes());
  context.copy_from_host(frontier.status.data(), &status, sizeof status);
  return {graph, program, frontier.queues.data(), frontier.status.data(), nullptr};
}

}  // namespace detail

/// Runs a program from the distinct `active` vertices until none is active. Gives up, and returns
/// false, once it has visited more than about `most_work` vertices and arcs.
template <class Program>
bool scatter_from(Context& context, ActiveSet& frontier, GraphView graph,
                  const Buffer<Vertex>& active, Program program,
                  std::uint64_t most_work = std::numeric_limits<std::uint64_t>::max()) {
  if (active.empty()) return true;
  auto stepper = detail::start_steps(context, frontier, graph, active, program);
  auto* const recorder = context.progress().observer<Recorder>();
  Buffer<Vertex> sizes(context, recorder != nullptr ? detail::kNarrowStepsPerLaunch : 0);
  stepper.narrow_sizes = sizes.data();
  std::uint64_t wide_work = 0;
  for (std::uint32_t step = 0;;) {
    detail::take_narrow_steps(context, stepper, step);
    const ActiveSet::Status status = read_last(context, frontier.status);
    if (recorder != nullptr) {
      recorder->note(context, "Frontier", download(context, sizes.data(), status.step - step));
    }
    step = status.step;
    const Vertex size = status.sizes[step % 2];
    if (size == 0) return true;
    if (status.work + wide_work > most_work) return false;
    if (!status.wide) continue;
    wide_work +=
        detail::kWideStepOverhead + size + detail::take_wide_step(context, stepper, step++, size);
    note_size(context, "Frontier", size);
  }
}

/// The same, but if the job has a FrontierObserver, it stops after each step to show it the
/// program's `state`, as value_of() reads it, and never gives up.
template <class Program, class State, class Value>
bool scatter_observably(Context& context, ActiveSet& frontier, GraphView graph,
                        const Buffer<Vertex>& active, Program program, const Buffer<State>& state,
                        Value value_of,
                        std::uint64_t most_work = std::numeric_limits<std::uint64_t>::max()) {
  auto* const observer = context.progress().observer<FrontierObserver>();
  if (observer == nullptr)
    return scatter_from(context, frontier, graph, active, program, most_work);
  const auto values = [&] {
    std::vector<double> read;
    read.reserve(state.size());
    for (const State one : download(context, state)) read.push_back(value_of(one));
    return read;
  };
  const auto stepper = detail::start_steps(context, frontier, graph, active, program);
  std::vector<Vertex> next = download(context, active);
  for (std::uint32_t step = 0; !next.empty(); ++step) {
    std::vector<Vertex> current = std::move(next);
    detail::take_wide_step(context, stepper, step, static_cast<Vertex>(current.size()));
    next = download(context, stepper.queue(step + 1),
                    read_last(context, frontier.status).sizes[(step + 1) % 2]);
    observer->stepped({std::move(current), next}, values);
  }
  return true;
}

template <class Keep>
Buffer<Vertex> vertices_where(Context& context, Vertex vertex_count, Keep keep) {
  return tabulate_where<Vertex>(context, vertex_count, keep,
                                [] WEFT_DEVICE(Vertex vertex) { return vertex; });
}

}  // namespace weft::WEFT_BACKEND
