#include "engine/community/choose_moves.h"

#include <array>
#include <limits>

#include "engine/community/cpu/community_sums.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

/// One thread's search for the community that a vertex would rather be in.
class MoveChooser {
 public:
  MoveChooser(Context& context, SumsPlan plan) : context_(context), sums_(context, plan) {}

  void choose(const MoveState& state, const Round& round, Vertex vertex) {
    const std::span<const Vertex> neighbours = state.graph.shape.neighbours(vertex);
    const std::span<const Vertex> communities =
        look_up(neighbours, state.community_of, grow(context_, looked_up_, neighbours.size()));
    const Weight* const weights = weights_from(state.graph, state.graph.shape.begin(vertex));
    Weight* const table = neighbours.size() <= kFewArcs ? sums_.dense_table() : nullptr;
    const Vertex joined = table != nullptr ? among_few(state, vertex, communities, weights, table)
                                           : among_many(state, vertex, communities, weights);
    if (joined == kNoVertex || state.keeps_awake) return;
    // The mover stays awake anyway, and writing to it saves a branch.
    for (std::size_t index = 0; index < neighbours.size(); ++index)
      atomic_store(state.woken_in + (communities[index] != joined ? neighbours[index] : vertex),
                   round.number);
  }

 private:
  static constexpr std::size_t kFewArcs = 32;

  /// For a short list, scoring every arc costs less than mispredicting a branch now and then.
  Vertex among_few(const MoveState& state, Vertex vertex, std::span<const Vertex> communities,
                   const Weight* weights, Weight* weight_to) {
    if (weights != nullptr) {
      for (const Vertex community : communities) weight_to[community] += *weights++;
    } else {
      for (const Vertex community : communities) ++weight_to[community];
    }
    const Weight weight_to_own = std::exchange(weight_to[state.community_of[vertex]], 0);
    const double cost = state.penalty * state.graph.strengths[vertex];
    double* const scores = scores_.data();
    double highest = -HUGE_VAL;
    for (std::size_t arc = 0; arc < communities.size(); ++arc) {
      const std::int64_t weight = std::exchange(weight_to[communities[arc]], 0);
      const std::int64_t lowest_if_none = (weight - 1) & std::numeric_limits<std::int64_t>::min();
      scores[arc] = static_cast<double>(weight | lowest_if_none) -
                    cost * state.community_strengths[communities[arc]];
      highest = std::max(highest, scores[arc]);
    }
    Vertex first = kNoVertex;
    if (highest > state.score_for_staying(vertex, weight_to_own)) {
      for (std::size_t arc = 0; arc < communities.size(); ++arc)
        first =
            std::min(first, communities[arc] | (static_cast<Vertex>(scores[arc] >= highest) - 1));
    }
    return state.decide(vertex, {highest, first}, weight_to_own);
  }

  Vertex among_many(const MoveState& state, Vertex vertex, std::span<const Vertex> communities,
                    const Weight* weights) {
    sums_.begin(communities.size());
    sums_.add(communities, weights);
    const Vertex own = state.community_of[vertex];
    const Weight weight_to_own = sums_.take(own);

    // A score is never above the weight, so most communities fall behind staying, or behind the
    // heaviest, without their strength being fetched.
    double to_match = state.score_for_staying(vertex, weight_to_own);
    if (const auto [community, weight] = sums_.heaviest(); community != own && weight != 0)
      to_match = std::max(to_match, state.score(vertex, community, weight).score);
    // Less a little, as one that ties may still win by its number.
    const auto too_light = static_cast<Weight>(std::max(to_match - 0x1p-16, 0.0));
    Candidate best;
    for (const auto [community, weight] : sums_.drain(too_light))
      best.keep_better(state.score(vertex, community, weight));
    return state.decide(vertex, best, weight_to_own);
  }

  Context& context_;
  CommunitySums sums_;
  Buffer<Vertex> looked_up_;
  std::array<double, kFewArcs> scores_{};
};

}  // namespace

struct MoveTables {
  std::vector<MoveChooser> choosers;
};

/// A chooser for each thread, or as many as the memory limit has room for.
MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  const SumsPlan plan(context, graph.vertex_count);
  const std::size_t longest = maximum(context, graph.vertex_count, Vertex{0},
                                      [=](Vertex vertex) { return graph.degree(vertex); });
  const unsigned workers =
      affordable_workers(context, plan.bytes_for(longest) + longest * sizeof(Vertex));
  auto scratch = std::make_shared<MoveTables>();
  while (scratch->choosers.size() < workers) scratch->choosers.emplace_back(context, plan);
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
  std::vector<MoveChooser>& choosers = scratch->choosers;
  for_each_chunk_among(
      context, choosers.size(), first_chunk.back(), 1,
      [&](std::size_t chunk, std::size_t, unsigned thread) {
        const MoveState own = state;  // so that it can stay in registers
        const unsigned tier = segment_holding(first_chunk.data(), unsigned{kDegreeTiers}, chunk);
        const std::size_t begin =
            round.bounds[tier] + (chunk - first_chunk[tier]) * kChunkSizes[tier];
        const Vertex* const end = round.vertices + std::min<std::size_t>(begin + kChunkSizes[tier],
                                                                         round.bounds[tier + 1]);
        for (const Vertex* turn = round.vertices + begin; turn != end; ++turn) {
          prefetch_lists(own.graph, turn, end);
          choosers[thread].choose(own, round, *turn);
        }
      });
}

}  // namespace weft::cpu
