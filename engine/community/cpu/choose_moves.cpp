#include "engine/community/choose_moves.h"

#include <array>

#include "engine/community/cpu/community_sums.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

void choose(const MoveState& state, const Round& round, Vertex vertex, CommunitySums& sums) {
  sums.add_arcs(state.graph, vertex, state.community_of);
  const Weight weight_to_own = sums.take(state.community_of[vertex]);
  // A score is never above the weight, so many communities lose without their strength being
  // fetched.
  const double staying = state.score_for_staying(vertex, weight_to_own);
  const auto rivals = sums.drain(static_cast<Weight>(std::max(staying, 0.0)));
  // Two loops without a branch cost less than one that is mispredicted.
  Candidate best;
  for (const auto [community, weight] : rivals)
    best.score = std::max(best.score, state.score(vertex, community, weight).score);
  for (const auto [community, weight] : best.score > staying ? rivals : rivals.first(0)) {
    const bool ties = state.score(vertex, community, weight).score >= best.score;
    best.community = std::min(best.community, community | (static_cast<Vertex>(ties) - 1));
  }
  const Vertex joined = state.decide(vertex, best, weight_to_own);
  if (joined == kNoVertex || state.keeps_awake) return;
  // The mover stays awake anyway, and writing to it saves a branch.
  for (const Vertex other : state.graph.shape.neighbours(vertex))
    atomic_store(state.woken_in + (state.community_of[other] != joined ? other : vertex),
                 round.number);
}

}  // namespace

struct MoveTables {
  std::vector<CommunitySums> sums;
};

/// Sums for each thread, or as many as the memory limit has room for.
MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  const Vertex count = graph.vertex_count;
  const Vertex longest =
      maximum(context, count, Vertex{0}, [=](Vertex vertex) { return graph.degree(vertex); });
  const unsigned workers = affordable_workers(context, CommunitySums::bytes_for(count, longest));
  auto scratch = std::make_shared<MoveTables>();
  while (scratch->sums.size() < workers) scratch->sums.emplace_back(context, count, longest);
  return scratch;
}

void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch) {
  // A chunk is one giant, or about as many arcs in smaller vertices.
  constexpr std::array<std::size_t, kDegreeTiers> kChunkSizes{1, 4, 32, 256};
  std::array<std::size_t, kDegreeTiers + 1> first_chunk{};
  for (unsigned tier = 0; tier < kDegreeTiers; ++tier) {
    first_chunk[tier + 1] =
        first_chunk[tier] +
        divide_up<std::size_t>(round.bounds[tier + 1] - round.bounds[tier], kChunkSizes[tier]);
  }
  for_each_chunk_among(
      context, scratch->sums.size(), first_chunk.back(), 1,
      [&](std::size_t chunk, std::size_t, unsigned thread) {
        const MoveState own = state;  // so that it can stay in registers
        const unsigned tier = segment_holding(first_chunk.data(), unsigned{kDegreeTiers}, chunk);
        const std::size_t begin =
            round.bounds[tier] + (chunk - first_chunk[tier]) * kChunkSizes[tier];
        const Vertex* const end = round.vertices + std::min<std::size_t>(begin + kChunkSizes[tier],
                                                                         round.bounds[tier + 1]);
        for (const Vertex* turn = round.vertices + begin; turn != end; ++turn) {
          prefetch_lists(own.graph, turn, end);
          choose(own, round, *turn, scratch->sums[thread]);
        }
      });
}

}  // namespace weft::cpu
