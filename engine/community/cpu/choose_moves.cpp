#include "engine/community/choose_moves.h"

#include <array>

#include "engine/community/cpu/community_sums.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

struct Contender {
  Vertex community;
  Weight weight;
};

void choose_move(const MoveState state, const Round& round, Vertex vertex, CommunitySums& sums,
                 std::vector<Contender>& contenders) {
  const std::span<const Vertex> communities =
      sums.add_arcs_of(vertex, state.graph, state.community_of);
  const Weight weight_to_own = sums.take(state.community_of[vertex]);
  // A score is never above the weight, so most communities fall without their strength being
  // fetched. The rest are listed first and scored after, which lets those fetches overlap.
  const double bar = std::max(state.score_for_staying(vertex, weight_to_own), 0.0);
  const auto least_weight = static_cast<Weight>(bar);
  if (contenders.size() <= communities.size()) contenders.resize(2 * communities.size() + 1);
  Contender* last = contenders.data();
  sums.drain([&](Vertex community, Weight weight) {
    *last = {community, weight};
    last += weight > least_weight ? 1 : 0;
  });
  const std::span<const Contender> listed(contenders.data(), last);
  for (const Contender& other : listed)
    __builtin_prefetch(state.community_strengths + other.community);
  Candidate best;
  for (const Contender& other : listed) {
    if (other.weight >= best.score)
      best.keep_better(state.score(vertex, other.community, other.weight));
  }
  const Vertex joined = state.decide(vertex, best, weight_to_own);
  if (joined == kNoVertex) return;
  const Vertex* neighbour = state.graph.shape.targets + state.graph.shape.begin(vertex);
  for (const Vertex community : communities) {
    // Looking first spares the other cores their copies of the line.
    if (atomic_load(state.woken_in + *neighbour) != round.number)
      state.wake(*neighbour, community, joined, round);
    ++neighbour;
  }
}

}  // namespace

MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  const std::size_t count = graph.vertex_count;
  return {zeros<Weight>(context, count * affordable_workers(context, count * sizeof(Weight))), {}};
}

void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch) {
  const GraphView graph = state.graph.shape;
  const auto workers = static_cast<unsigned>(scratch.tables.size() / graph.vertex_count);
  // A chunk is one giant, or about as many arcs in smaller vertices.
  constexpr std::array<std::size_t, kDegreeTiers> kChunkSizes{1, 4, 32, 128};
  std::array<std::size_t, kDegreeTiers + 1> first_chunk{};
  for (unsigned tier = 0; tier < kDegreeTiers; ++tier) {
    first_chunk[tier + 1] =
        first_chunk[tier] +
        divide_up<std::size_t>(round.bounds[tier + 1] - round.bounds[tier], kChunkSizes[tier]);
  }
  std::size_t next = 0;
  for_each_chunk(
      context, std::min<std::size_t>(workers, first_chunk.back()), 1,
      [&](std::size_t worker, std::size_t, unsigned) {
        CommunitySums sums(scratch.tables.data() + worker * graph.vertex_count);
        std::vector<Contender> contenders;
        for (std::size_t chunk = 0; (chunk = atomic_add(&next, 1)) < first_chunk.back();) {
          context.progress().throw_if_cancelled();
          const unsigned tier = segment_holding(first_chunk.data(), unsigned{kDegreeTiers}, chunk);
          const std::size_t begin =
              round.bounds[tier] + (chunk - first_chunk[tier]) * kChunkSizes[tier];
          const std::size_t end =
              std::min<std::size_t>(begin + kChunkSizes[tier], round.bounds[tier + 1]);
          for (std::size_t index = begin; index < end; ++index) {
            if (index + 4 < end)
              __builtin_prefetch(graph.targets + graph.begin(round.vertices[index + 4]));
            choose_move(state, round, round.vertices[index], sums, contenders);
          }
        }
      });
}

}  // namespace weft::cpu
