#include "engine/community/choose_moves.h"

#include <array>

#include "engine/community/cpu/move_chooser.h"

namespace weft::cpu {
namespace {

void choose_move(const MoveState state, const Round& round, Vertex vertex, MoveChooser& chooser) {
  const auto [best, weight_to_own] = chooser.weigh(state, vertex);
  const Vertex joined = state.decide(vertex, best, weight_to_own);
  if (joined == kNoVertex || state.keeps_awake) return;
  const Vertex* neighbour = state.graph.shape.targets + state.graph.shape.begin(vertex);
  for (const Vertex community : chooser.communities()) {
    // Looking first spares the other cores their copies of the line.
    if (atomic_load(state.woken_in + *neighbour) != round.number)
      state.wake(*neighbour, community, joined, round);
    ++neighbour;
  }
}

}  // namespace

struct MoveTables {
  std::vector<MoveChooser> choosers;
};

MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  return std::make_shared<MoveTables>(MoveTables{afford_choosers(context, graph)});
}

void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch) {
  // A chunk is one giant, or about as many arcs in smaller vertices.
  constexpr std::array<std::size_t, kDegreeTiers> kChunkSizes{1, 4, 32, 128};
  std::array<std::size_t, kDegreeTiers + 1> first_chunk{};
  for (unsigned tier = 0; tier < kDegreeTiers; ++tier) {
    first_chunk[tier + 1] =
        first_chunk[tier] +
        divide_up<std::size_t>(round.bounds[tier + 1] - round.bounds[tier], kChunkSizes[tier]);
  }
  std::vector<MoveChooser>& choosers = scratch->choosers;
  for_each_chunk_among(
      context, choosers.size(), first_chunk.back(), 1,
      [&](std::size_t chunk, std::size_t, unsigned thread) {
        const unsigned tier = segment_holding(first_chunk.data(), unsigned{kDegreeTiers}, chunk);
        const std::size_t begin =
            round.bounds[tier] + (chunk - first_chunk[tier]) * kChunkSizes[tier];
        const Vertex* const end = round.vertices + std::min<std::size_t>(begin + kChunkSizes[tier],
                                                                         round.bounds[tier + 1]);
        for (const Vertex* turn = round.vertices + begin; turn != end; ++turn) {
          prefetch_lists(state.graph, turn, end);
          choose_move(state, round, *turn, choosers[thread]);
        }
      });
}

}  // namespace weft::cpu
