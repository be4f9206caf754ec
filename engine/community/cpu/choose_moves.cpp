#include "engine/community/choose_moves.h"

#include <array>
#include <limits>

#include "engine/community/cpu/prefetch.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

/// One thread's search for the community that a vertex would rather be in. Scoring every arc, with
/// no branch, costs less than listing the distinct communities first.
class alignas(64) MoveChooser {
 public:
  MoveChooser(Context& context, Vertex communities, Vertex longest)
      : weight_to_(context, communities),
        communities_(context, longest),
        scores_(context, longest) {}

  static std::size_t bytes_for(Vertex communities, Vertex longest) {
    return sizeof(Weight) * communities + (sizeof(Vertex) + sizeof(double)) * longest;
  }

  void choose(const MoveState& state, const Round& round, Vertex vertex) {
    const std::span<const Vertex> neighbours = state.graph.shape.neighbours(vertex);
    const std::span communities(communities_.data(), neighbours.size());
    Weight* const weight_to = weight_to_.data();
    double* const scores = scores_.data();
    // So each thread takes its own page faults, and an idle one none.
    if (!std::exchange(is_cleared_, true)) std::fill_n(weight_to, weight_to_.size(), 0);

    for (std::size_t arc = 0; arc < communities.size(); ++arc)
      communities[arc] = state.community_of[neighbours[arc]];
    Offset next = state.graph.shape.begin(vertex);
    for (const Vertex community : communities) weight_to[community] += state.graph.weight(next++);
    const Weight weight_to_own = std::exchange(weight_to[state.community_of[vertex]], 0);

    const double cost = state.penalty * state.graph.strengths[vertex];
    Candidate best;
    for (std::size_t arc = 0; arc < communities.size(); ++arc) {
      const std::int64_t weight = std::exchange(weight_to[communities[arc]], 0);
      const std::int64_t lowest_if_none = (weight - 1) & std::numeric_limits<std::int64_t>::min();
      scores[arc] = static_cast<double>(weight | lowest_if_none) -
                    cost * state.community_strengths[communities[arc]];
      best.score = std::max(best.score, scores[arc]);
    }
    if (best.score > state.score_for_staying(vertex, weight_to_own)) {
      for (std::size_t arc = 0; arc < communities.size(); ++arc) {
        const Vertex none_if_lower = static_cast<Vertex>(scores[arc] >= best.score) - 1;
        best.community = std::min(best.community, communities[arc] | none_if_lower);
      }
    }
    const Vertex joined = state.decide(vertex, best, weight_to_own);
    if (joined == kNoVertex || state.keeps_awake) return;
    for (std::size_t arc = 0; arc < communities.size(); ++arc)
      state.wake(neighbours[arc], communities[arc], joined, round);
  }

 private:
  Buffer<Weight> weight_to_;
  Buffer<Vertex> communities_;
  Buffer<double> scores_;
  bool is_cleared_ = false;
};

}  // namespace

struct MoveTables {
  std::vector<MoveChooser> choosers;
};

/// A chooser for each thread, or as many as the memory limit has room for.
MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  const Vertex count = graph.vertex_count;
  const Vertex longest =
      maximum(context, count, Vertex{0}, [=](Vertex vertex) { return graph.degree(vertex); });
  const unsigned workers = affordable_workers(context, MoveChooser::bytes_for(count, longest));
  auto scratch = std::make_shared<MoveTables>();
  while (scratch->choosers.size() < workers)
    scratch->choosers.emplace_back(context, count, longest);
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
      context, scratch->choosers.size(), first_chunk.back(), 1,
      [&](std::size_t chunk, std::size_t, unsigned thread) {
        const MoveState own = state;  // so that it can stay in registers
        const unsigned tier = segment_holding(first_chunk.data(), unsigned{kDegreeTiers}, chunk);
        const std::size_t begin =
            round.bounds[tier] + (chunk - first_chunk[tier]) * kChunkSizes[tier];
        const Vertex* const end = round.vertices + std::min<std::size_t>(begin + kChunkSizes[tier],
                                                                         round.bounds[tier + 1]);
        for (const Vertex* turn = round.vertices + begin; turn != end; ++turn) {
          prefetch_lists(own.graph, turn, end);
          scratch->choosers[thread].choose(own, round, *turn);
        }
      });
}

}  // namespace weft::cpu
