#include "engine/community/rounds.h"

#include <cmath>

#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr float kGainScale = 1024;

WEFT_DEVICE unsigned round_of(std::uint64_t seed, Vertex vertex, unsigned rounds) {
  return static_cast<unsigned>((random_bits(seed, vertex) >> 32) * rounds >> 32);
}

struct Schedule {
  Buffer<Vertex> vertices;     ///< By round, then by degree tier. The sleeping ones come last.
  std::vector<Vertex> bounds;  ///< Where each (round, tier) starts, then where the sleepers do.
};

Schedule deal_into_rounds(Context& context, const MoveState& state, MoveSweep sweep) {
  const GraphView graph = state.graph.shape;
  std::uint8_t* const alarm_of = state.alarm_of;
  const std::uint32_t asleep = sweep.rounds * kDegreeTiers;
  Schedule schedule{paged_in<Vertex>(context, sweep.last - sweep.first), {}};
  const std::span<Vertex> vertices = schedule.vertices;
  auto keys =
      tabulate<std::uint32_t>(context, schedule.vertices.size(), [=] WEFT_DEVICE(Vertex index) {
        const Vertex vertex = vertices[index] = sweep.first + index;
        if (alarm_of[vertex] == 0 || graph.degree(vertex) == 0) return asleep;
        const unsigned round = round_of(sweep.seed, vertex, sweep.rounds);
        alarm_of[vertex] = round + 2;
        return round * kDegreeTiers + degree_tier(graph.degree(vertex));
      });
  sort_pairs(context, keys, schedule.vertices, bits_for(asleep));
  schedule.bounds = download(context, offsets_from_keys<Vertex>(context, asleep, keys));
  return schedule;
}

/// A vertex that has nowhere better to go sleeps until a neighbour moves (Ozaki, Tezuka and Inaba
/// 2016).
void apply_moves(Context& context, const MoveState& state, const Round& round) {
  const Vertex* const vertices = round.vertices + round.bounds[0];
  for_each(context, round.size(), [=] WEFT_DEVICE(Vertex index) {
    const Vertex vertex = vertices[index];
    const Vertex joined = state.choice_of[vertex];
    if (joined == kNoVertex) {
      if (!state.keeps_awake && state.alarm_of[vertex] != MoveState::kWoken)
        state.alarm_of[vertex] = 0;
      return;
    }
    // A mover stays awake: the neighbour that drew it may have left in this same round.
    state.move(vertex, joined);
  });
}

std::vector<Move> moves_chosen(Context& context, const MoveArrays& arrays, const Round& round) {
  const std::vector<Vertex> choices = download(context, arrays.choices);
  const std::vector<float> gains = download(context, arrays.gains);
  std::vector<Move> moves;
  for (const Vertex vertex : download(context, round.vertices + round.bounds[0], round.size())) {
    if (choices[vertex] != kNoVertex) moves.push_back({vertex, choices[vertex], gains[vertex]});
  }
  return moves;
}

}  // namespace

MoveArrays prepare_moves(Context& context, const MoveTask& task, Buffer<Vertex> start) {
  const Vertex count = task.graph.shape.vertex_count;
  MoveArrays arrays;
  const Weight* const strengths = task.graph.strengths;
  arrays.community_strengths =
      start.empty() ? tabulate<Weight>(context, count,
                                       [=] WEFT_DEVICE(Vertex vertex) { return strengths[vertex]; })
                    : part_strengths(context, task.graph, start.data(), count);
  arrays.communities = start.empty() ? sequence<Vertex>(context, count) : std::move(start);
  arrays.choices = paged_in<Vertex>(context, count);
  arrays.gains = zeros<float>(context, count);
  arrays.alarms = filled<std::uint8_t>(context, count, 1);
  arrays.state = {task.graph,
                  task.penalty,
                  arrays.communities.data(),
                  arrays.community_strengths.data(),
                  arrays.choices.data(),
                  arrays.gains.data(),
                  arrays.alarms.data()};
  return arrays;
}

/// More rounds come nearer to moving one vertex at a time, but each costs two launches. That is
/// worth it on a small graph, where each move matters, and on a dense one, where launches do not.
unsigned rounds_per_sweep(GraphView graph) {
  if (graph.vertex_count <= 1024 || is_small(graph)) return 16;
  return is_dense(graph) ? 8 : 4;
}

void choose_in_rounds(Context& context, const MoveState& state, MoveScratch& scratch,
                      MoveSweep sweep, const std::function<void(const Round&)>& act) {
  const Schedule schedule = deal_into_rounds(context, state, sweep);
  for (unsigned index = 0; index < sweep.rounds; ++index) {
    Round round{schedule.vertices.data(), {}, static_cast<std::uint8_t>(index + 2)};
    std::copy_n(&schedule.bounds[index * kDegreeTiers], kDegreeTiers + 1, round.bounds);
    choose_moves(context, state, round, scratch);
    act(round);
  }
  note_size(context, "Vertices awake", schedule.bounds.back());
}

void move_in_rounds(Context& context, const MoveState& state, MoveScratch& scratch,
                    MoveSweep sweep) {
  choose_in_rounds(context, state, scratch, sweep,
                   [&](const Round& round) { apply_moves(context, state, round); });
}

std::uint64_t take_gains(Context& context, MoveArrays& arrays) {
  const std::span<const float> gain_of = arrays.gains;
  // Whole numbers add up alike in any order, so every back end stops after the same sweep.
  const auto gained =
      sum<std::uint64_t>(context, arrays.gains.size(), [=] WEFT_DEVICE(Vertex vertex) {
        return static_cast<std::uint64_t>(gain_of[vertex] * kGainScale);
      });
  clear(context, arrays.gains);
  return gained;
}

void sweep_until_settled(Progress& progress, const MoveTask& task,
                         const std::function<std::uint64_t(std::uint64_t, bool)>& sweep) {
  const double unit = 2.0 / kGainScale / task.total_strength;
  double level_gain = 0;
  for (unsigned done = 0; done < task.most_sweeps; ++done) {
    const bool keeps_awake = level_gain < task.awake_until_gain || done + 1 == task.most_sweeps;
    const double gained =
        unit * static_cast<double>(sweep(random_bits(task.seed, done), keeps_awake));
    // Each sweep does about a third of the work that is left.
    progress.advance(1 - std::pow(0.67, done + 1));
    level_gain += gained;
    if (gained <= std::max(task.least_share_of_gain * level_gain, task.least_gain)) break;
  }
}

Buffer<Vertex> move_locally(Context& context, const MoveTask& task, Buffer<Vertex> start) {
  const GraphView graph = task.graph.shape;
  MoveArrays arrays = prepare_moves(context, task, std::move(start));
  MoveScratch scratch = allocate_move_scratch(context, graph);
  sweep_until_settled(context.progress(), task, [&](std::uint64_t seed, bool keeps_awake) {
    arrays.state.keeps_awake = keeps_awake;
    choose_in_rounds(context, arrays.state, scratch,
                     {0, graph.vertex_count, rounds_per_sweep(graph), seed},
                     [&](const Round& round) {
                       if (task.observer != nullptr)
                         task.observer->moved(moves_chosen(context, arrays, round));
                       apply_moves(context, arrays.state, round);
                     });
    return take_gains(context, arrays);
  });
  return std::move(arrays.communities);
}

}  // namespace weft::WEFT_BACKEND
