// On many cores, most of a round's time would go into cache lines that one core writes and the
// others read. So the vertices are cut into ranges, each with its own schedule and list of moves,
// and unless the graph is very sparse, a thread notes whom it wakes in an array of its own. On a
// dense graph that fits a core's cache it also keeps its own copy of the communities, which it
// updates from the ranges' lists.

#include "engine/community/cpu/range_moving.h"

#include <array>
#include <cstring>
#include <numeric>

#include "engine/community/cpu/move_chooser.h"
#include "engine/community/rounds.h"
#include "engine/core/search.h"

namespace weft::cpu {
namespace {

bool keeps_copies(GraphView graph) {
  return graph.vertex_count <= kMostVerticesInCache && is_dense(graph);
}

/// With few arcs, threads seldom wake the same vertex, and reading many arrays would cost more.
std::size_t waking_arrays(Context& context, GraphView graph) {
  return graph.arc_count > Offset{8} * graph.vertex_count ? thread_count(context) : 1;
}

/// Rounded up so that no two threads' arrays share a cache line.
std::size_t padded_count(GraphView graph) {
  return divide_up<std::size_t>(graph.vertex_count, 64) * 64;
}

struct Step {
  Vertex vertex;
  Vertex joined;
};

struct alignas(64) Range {
  Vertex first = 0;
  Vertex last = 0;
  std::array<Vertex, kMostRounds + 1> first_turn{};  ///< By round, in the order of turns.
  std::array<Vertex, kMostRounds + 1> first_step{};
  std::uint64_t gain = 0;
};

struct Worker {
  MoveChooser chooser;
  MoveState state{};  ///< Its woken_in is the last round, from 1, in which this one woke a vertex.
  unsigned rounds_applied = 0;
};

std::vector<Range> cut_into_ranges(GraphView graph, unsigned threads) {
  constexpr Offset kArcsPerVertex = 8;  // what a turn costs beside its arcs
  constexpr Offset kRangesPerThread = 4;
  constexpr Offset kLeastCost = 1 << 12;
  constexpr Offset kMostCost = 1 << 17;
  const auto cost_before = [&](Vertex vertex) {
    return graph.offsets[vertex] + kArcsPerVertex * vertex;
  };
  const Offset total = cost_before(graph.vertex_count);
  const Offset each = std::clamp(total / (kRangesPerThread * threads) + 1, kLeastCost, kMostCost);
  std::vector<Range> ranges;
  for (Vertex first = 0; first < graph.vertex_count; first = ranges.back().last) {
    const Offset goal = (cost_before(first) / each + 1) * each;
    const Vertex last = first_index_where(
        first + 1, graph.vertex_count, [&](Vertex vertex) { return cost_before(vertex) >= goal; });
    ranges.push_back({first, last});
  }
  return ranges;
}

class RangeMover {
 public:
  RangeMover(Context& context, const MoveTask& task, Buffer<Vertex> start)
      : context_(context),
        graph_(task.graph.shape),
        rounds_(rounds_per_sweep(graph_)),
        ranges_(cut_into_ranges(graph_, thread_count(context))),
        communities_(std::move(start)),
        strengths_(start_communities(context, task.graph, communities_)),
        turns_(context, graph_.vertex_count),
        steps_(context, graph_.vertex_count),
        awake_from_(zeros<std::uint8_t>(context, graph_.vertex_count)),
        woken_in_(context, padded_count(graph_) * waking_arrays(context, graph_)),
        copies_(context, keeps_copies(graph_) ? 2 * woken_in_.size() : 0) {
    const SumsPlan plan(context, graph_.vertex_count);
    while (workers_.size() < thread_count(context)) workers_.push_back({{context, plan}});
    const std::size_t stride = padded_count(graph_);
    const std::size_t arrays = waking_arrays(context, graph_);
    for_each_worker([&](Worker& worker, std::size_t index) {
      MoveState& state = worker.state = {task.graph,
                                         task.penalty,
                                         communities_.data(),
                                         strengths_.data(),
                                         nullptr,
                                         nullptr,
                                         woken_in_.data() + index % arrays * stride};
      if (index < arrays) std::memset(state.woken_in, 0, stride);
      if (copies_.empty()) return;
      state.community_of = copies_.data() + 2 * index * stride;
      state.community_strengths = state.community_of + stride;
      std::memcpy(state.community_of, communities_.data(), communities_.bytes());
      std::memcpy(state.community_strengths, strengths_.data(), strengths_.bytes());
    });
  }

  std::uint64_t sweep(std::uint64_t seed, bool keeps_awake) {
    for (Worker& worker : workers_) worker.state.keeps_awake = keeps_awake;
    deal_into_rounds(seed);
    for (unsigned round = 0; round < rounds_; ++round) {
      choose_moves(round);
      if (copies_.empty()) apply_moves(round);
    }
    if (!copies_.empty()) apply_moves();
    std::uint64_t gain = 0;
    std::size_t awake = 0;
    for (const Range& range : ranges_) {
      gain += range.gain;
      awake += range.first_turn[rounds_] - range.first;
    }
    note_size(context_, "Vertices awake", awake);
    return gain;
  }

  Buffer<Vertex> take_communities() {
    if (!copies_.empty()) context_.copy(communities_.data(), copies_.data(), communities_.bytes());
    return std::move(communities_);
  }

 private:
  template <class Body>
  void for_each_range(Body body) {
    for_each_chunk(context_, ranges_.size(), 1,
                   [&](std::size_t index, std::size_t, unsigned thread) {
                     body(ranges_[index], workers_[thread]);
                   });
  }

  template <class Body>
  void for_each_worker(Body body) {
    for_each_chunk(context_, workers_.size(), 1,
                   [&](std::size_t index, std::size_t, unsigned) { body(workers_[index], index); });
  }

  void deal_into_rounds(std::uint64_t seed) {
    for_each_range(
        [&](Range& range, const Worker& worker) { deal(range, seed, worker.state.keeps_awake); });
  }

  void deal(Range& range, std::uint64_t seed, bool keeps_awake) {
    const std::size_t count = range.last - range.first;
    std::vector<std::uint8_t> last_woken(count);
    std::uint8_t* const latest = last_woken.data();
    for (std::size_t start = 0; start < woken_in_.size(); start += padded_count(graph_)) {
      std::uint8_t* const woken_in = woken_in_.data() + start + range.first;
      std::uint8_t any = 0;
      for (std::size_t index = 0; index < count; ++index) {
        any |= woken_in[index];
        latest[index] = std::max(latest[index], woken_in[index]);
      }
      if (any != 0) std::memset(woken_in, 0, count);
    }
    // A counting sort by round, with the sleepers last.
    std::array<Vertex, kMostRounds + 1> places{};
    std::uint8_t* const awake_from = awake_from_.data() + range.first;
    std::uint8_t* const bin_at = latest;
    const GraphView graph = graph_;
    const unsigned rounds = rounds_;
    const Vertex first = range.first;
    for (Vertex index = 0; index < count; ++index) {
      const unsigned round = round_of(seed, first + index, rounds);
      const bool awake = (latest[index] >= awake_from[index]) & (graph.degree(first + index) != 0);
      awake_from[index] = awake ? round + 1 : 1;
      ++places[bin_at[index] = awake ? round : rounds];
    }
    if (keeps_awake) std::memset(awake_from, 0, count);
    std::exclusive_scan(places.begin(), places.end(), places.begin(), first);
    range.first_turn = places;
    Vertex* const turns = turns_.data();
    for (Vertex index = 0; index < count; ++index) turns[places[bin_at[index]]++] = first + index;
    range.first_step[0] = first;
    range.gain = 0;
  }

  void choose_moves(unsigned round) {
    for_each_range([&](Range& range, Worker& worker) {
      update_copy(worker, round);
      choose(range, round, worker);
    });
  }

  void choose(Range& range, unsigned round, Worker& worker) {
    const MoveState state = worker.state;
    const auto number = static_cast<std::uint8_t>(round + 1);
    Step* step = steps_.data() + range.first_step[round];
    std::uint64_t gain = 0;
    const Vertex* const end = turns_.data() + range.first_turn[round + 1];
    for (const Vertex* turn = turns_.data() + range.first_turn[round]; turn != end; ++turn) {
      prefetch_lists(state.graph, turn, end);
      const Vertex vertex = *turn;
      const auto [nearby, weight_to_own] = worker.chooser.weigh(state, vertex);
      const double staying = state.score_for_staying(vertex, weight_to_own);
      const Candidate best = state.or_alone(vertex, nearby, staying);
      if (best.score <= staying) continue;
      gain += whole_gain(static_cast<float>(best.score - staying));
      *step++ = {vertex, best.community};
      if (state.keeps_awake) continue;
      awake_from_.data()[vertex] = 0;
      const Vertex* neighbour = state.graph.shape.targets + state.graph.shape.begin(vertex);
      for (const Vertex community : worker.chooser.communities()) {
        // The mover stays awake anyway, and writing to it saves a branch.
        atomic_store(state.woken_in + (community != best.community ? *neighbour : vertex), number);
        ++neighbour;
      }
    }
    range.first_step[round + 1] = static_cast<Vertex>(step - steps_.data());
    range.gain += gain;
  }

  std::span<const Step> steps_of(const Range& range, unsigned from, unsigned to) const {
    return {steps_.data() + range.first_step[from], steps_.data() + range.first_step[to]};
  }

  void apply_moves(unsigned round) {
    for_each_worker([&](const Worker& worker, std::size_t first) {
      const MoveState state = worker.state;
      PendingSums<Weight> changes(state.community_strengths);
      for (std::size_t index = first; index < ranges_.size(); index += workers_.size()) {
        const std::span<const Step> steps = steps_of(ranges_[index], round, round + 1);
        for (const Step step : steps) {
          __builtin_prefetch(state.community_strengths + step.joined, 1);
          __builtin_prefetch(state.community_strengths + state.community_of[step.vertex], 1);
        }
        for (const Step step : steps) {
          const Weight strength = state.graph.strengths[step.vertex];
          changes.add(std::exchange(state.community_of[step.vertex], step.joined), 0 - strength);
          changes.add(step.joined, strength);
        }
      }
    });
  }

  /// Ends a sweep with every copy up to date.
  void apply_moves() {
    for_each_worker([&](Worker& worker, std::size_t) {
      update_copy(worker, rounds_);
      worker.rounds_applied = 0;
    });
  }

  void update_copy(Worker& worker, unsigned rounds_done) const {
    if (copies_.empty() || worker.rounds_applied == rounds_done) return;
    const MoveState state = worker.state;
    for (const Range& range : ranges_) {
      __builtin_prefetch(steps_.data() + range.first_step[worker.rounds_applied]);
    }
    for (const Range& range : ranges_) {
      for (const Step step : steps_of(range, worker.rounds_applied, rounds_done)) {
        const Weight strength = state.graph.strengths[step.vertex];
        const Vertex left = std::exchange(state.community_of[step.vertex], step.joined);
        state.community_strengths[left] -= strength;
        state.community_strengths[step.joined] += strength;
      }
    }
    worker.rounds_applied = rounds_done;
  }

  Context& context_;
  GraphView graph_;
  unsigned rounds_;
  std::vector<Range> ranges_;
  std::vector<Worker> workers_;
  Buffer<Vertex> communities_;
  Buffer<Weight> strengths_;
  Buffer<Vertex> turns_;
  Buffer<Step> steps_;
  Buffer<std::uint8_t> awake_from_;  // the first round in which being woken earns another turn
  Buffer<std::uint8_t> woken_in_;
  Buffer<std::uint32_t> copies_;
};

}  // namespace

bool can_move_by_ranges(Context& context, GraphView graph) {
  constexpr std::size_t kSharedBytesPerVertex = 21;
  // A chooser takes up to 16, if one vertex is joined to all others.
  const std::size_t own_bytes = 16 + (keeps_copies(graph) ? 9 : 1);
  return padded_count(graph) * (kSharedBytesPerVertex + own_bytes * thread_count(context)) <
         context.backend().meter().headroom() / 2;
}

Buffer<Vertex> move_by_ranges(Context& context, const MoveTask& task, Buffer<Vertex> start) {
  RangeMover mover(context, task, std::move(start));
  sweep_until_settled(context.progress(), task, [&](std::uint64_t seed, bool keeps_awake) {
    return mover.sweep(seed, keeps_awake);
  });
  return mover.take_communities();
}

}  // namespace weft::cpu
