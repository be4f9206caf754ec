// As in nido, the vertices are cut into ranges with equal numbers of arcs, one for each device, and
// those into batches. All devices take a batch at once, and then tell each other who moved.

#include <deque>

#include "engine/community/rounds.h"
#include "engine/core/hash.h"
#include "engine/exec/crew.h"
#include "engine/graph/list_stream.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Devices do not see each other's moves within a batch, so a batch must be a small part of all.
constexpr std::size_t kLeastBatchesWhenShared = 16;

/// What one device holds.
struct Share {
  Share(Context& own, const MoveTask& task, VertexRange own_range, BatchBudget budget,
        const Vertex* communities)
      : context(own),
        range(own_range),
        strengths(upload(own, task.graph.strengths, task.graph.shape.vertex_count)),
        arrays(prepare_moves(own,
                             {{task.graph.shape, nullptr, strengths.data()},
                              task.penalty,
                              task.total_strength,
                              task.seed},
                             upload(own, communities, strengths.size()))),
        offsets(own, strengths.size() + 1),
        stream(own, task.graph.shape, task.graph.weights, range, budget) {}

  Context& context;
  VertexRange range;
  Buffer<Weight> strengths;
  MoveArrays arrays;
  Buffer<Offset> offsets;
  ListStream stream;
};

BatchBudget batch_budget(GraphView graph, std::size_t bytes, std::size_t devices) {
  const std::size_t count = graph.vertex_count;
  // Beside the arrays: strengths, offsets, and the scratch that choose_moves() has for any vertex.
  const std::size_t held = count * (MoveArrays::kBytesPerVertex + 20);
  // Each batch costs a pass over the vertices, so with less room than this, failing is kinder.
  const std::size_t least = 4 * count + (64 << 10);
  // A vertex is sorted into its round, and the GPU has four words of table for a hub's arc.
  BatchBudget budget{std::max(bytes, held + least) - held, 16, 16};
  if (devices > 1) {
    const std::size_t all_at_once = 64 * (count + graph.arc_count) / devices;
    budget.bytes = std::min(budget.bytes, all_at_once / kLeastBatchesWhenShared);
  }
  return budget;
}

/// The kernels see a graph in which the vertices outside the batch have no arcs.
void move_batch(Share& share, std::size_t index, unsigned rounds, std::uint64_t seed) {
  const ListBatch batch = share.stream.load(index);
  Offset* const offsets = share.offsets.data();
  for_each(share.context, share.offsets.size(),
           [=] WEFT_DEVICE(Vertex vertex) { offsets[vertex] = batch.start_of(vertex); });
  MoveState state = share.arrays.state;
  state.graph.shape = {state.graph.shape.vertex_count, batch.arc_count, offsets, batch.targets};
  state.graph.weights = batch.weights;
  MoveScratch scratch = allocate_move_scratch(share.context, state.graph.shape);
  move_in_rounds(share.context, state, scratch,
                 {batch.range.first, batch.range.last, rounds, seed});
}

void copy_moves(const Share& from, VertexRange range, const Share& to) {
  const Buffer<Vertex> news =
      upload(to.context,
             download(from.context, from.arrays.communities.data() + range.first, range.size()));
  const std::span<const Vertex> joined = news;
  const MoveState state = to.arrays.state;
  for_each(to.context, range.size(), [=] WEFT_DEVICE(Vertex index) {
    const Vertex vertex = range.first + index;
    if (state.community_of[vertex] != joined[index]) state.move(vertex, joined[index]);
  });
}

/// Passes on which of the owner's vertices the other's moves have woken.
void copy_wakings(Share& other, Share& owner) {
  if (owner.range.size() == 0) return;
  std::uint8_t* const theirs = other.arrays.alarms.data() + owner.range.first;
  const Buffer<std::uint8_t> news =
      upload(owner.context, download(other.context, theirs, owner.range.size()));
  other.context.fill_bytes(theirs, 0, news.size());
  const std::span<const std::uint8_t> woken = news;
  std::uint8_t* const own = owner.arrays.alarms.data() + owner.range.first;
  for_each(owner.context, news.size(), [=] WEFT_DEVICE(Vertex index) {
    if (woken[index] > 1) own[index] = 1;
  });
}

template <class Function>
void for_each_pair(std::deque<Share>& shares, Function function) {
  for (Share& from : shares) {
    for (Share& to : shares) {
      if (&from != &to) function(from, to);
    }
  }
}

}  // namespace

void move_in_batches(Context& context, const MoveTask& task, std::size_t bytes,
                     Vertex* communities) {
  const GraphView graph = task.graph.shape;
  const Crew crew(context);
  std::deque<Share> shares;
  std::size_t steps = crew.size() > 1 ? kLeastBatchesWhenShared : 0;
  for (Vertex first = 0; shares.size() < crew.size(); first = shares.back().range.last) {
    const Offset arcs = graph.arc_count * (shares.size() + 1) / crew.size();
    const Vertex last = first_at_least(graph.offsets, first, graph.vertex_count, arcs);
    shares.emplace_back(crew[shares.size()], task, VertexRange{first, last},
                        batch_budget(graph, bytes, crew.size()), communities);
    steps = std::max(steps, shares.back().stream.batches().size());
  }

  sweep_until_settled(context.progress(), task, [&](std::uint64_t seed, bool keeps_awake) {
    for (Share& share : shares) share.arrays.state.keeps_awake = keeps_awake;
    for (std::size_t step = 0; step < steps; ++step) {
      // Each sweep pairs the batches anew, or two neighbours could trade places for ever.
      const auto batch_of = [&](const Share& share) {
        return (step + random_bits(seed, share.range.first) % steps) % steps;
      };
      for (Share& share : shares) {
        if (batch_of(share) >= share.stream.batches().size()) continue;
        move_batch(share, batch_of(share), rounds_per_sweep(graph), seed);
      }
      for_each_pair(shares, [&](const Share& from, const Share& to) {
        if (batch_of(from) >= from.stream.batches().size()) return;
        copy_moves(from, from.stream.batches()[batch_of(from)], to);
      });
    }
    for_each_pair(shares, copy_wakings);
    std::uint64_t gained = 0;
    for (Share& share : shares) gained += take_gains(share.context, share.arrays);
    return gained;
  });
  const Buffer<Vertex>& found = shares[0].arrays.communities;
  context.copy_to_host(communities, found.data(), found.bytes());
}

}  // namespace weft::WEFT_BACKEND
