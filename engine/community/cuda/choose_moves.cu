// One launch serves a whole round. Its first blocks take a high-degree vertex each and sum in a
// hash table in shared memory, the next give each warp a vertex and a slice of that table, and the
// last give each thread a vertex whose few neighbours it compares in registers.

#include "engine/community/choose_moves.h"

namespace weft::cuda {
namespace {

constexpr unsigned kThreads = 512;
constexpr unsigned kWarps = kThreads / kWarpSize;
constexpr unsigned kWarpSlots = 2 * kMostWarpDegree;
constexpr unsigned kBlockSlots = kWarps * kWarpSlots;
/// A vertex with more neighbours than this may overflow into a table in global memory.
constexpr Vertex kMostSharedDegree = kBlockSlots / 2;
constexpr unsigned kProbesBeforeOverflow = 4;
/// How many loads a thread starts before it waits for the first.
constexpr unsigned kInFlight = 4;

/// Open addressing. A key is a community plus 1, so that an empty table is all zero.
struct Table {
  std::uint32_t* keys;
  Weight* sums;
  std::uint32_t size;

  __device__ void clear(unsigned first, unsigned stride) const {
    for (unsigned slot = first; slot < size; slot += stride) keys[slot] = sums[slot] = 0;
  }

  /// Fails if `probes` slots all belong to others. They always will, so a sum is never split.
  __device__ bool add(Vertex community, Weight weight, unsigned probes) const {
    const std::uint32_t key = community + 1;
    std::uint32_t slot = __umulhi(key * 0x9E3779B1U, size);
    for (; probes > 0; --probes) {
      const std::uint32_t found = atomicCAS(keys + slot, 0U, key);
      if (found == 0 || found == key) {
        atomicAdd(sums + slot, weight);
        return true;
      }
      slot = slot + 1 == size ? 0 : slot + 1;
    }
    return false;
  }
};

/// What one thread has seen of a vertex's neighbours.
struct Tally {
  Candidate best;
  Weight weight_to_own = 0;

  __device__ void consider(const MoveState& state, Vertex vertex, Vertex community, Weight weight) {
    if (weight >= best.score) best.keep_better(state.score(vertex, community, weight));
  }

  __device__ void consider_all(const MoveState& state, Vertex vertex, Table table, unsigned first,
                               unsigned stride) {
    for (unsigned slot = first; slot < table.size; slot += kInFlight * stride) {
      std::uint32_t keys[kInFlight];
      Weight sums[kInFlight];
#pragma unroll
      for (unsigned index = 0; index < kInFlight; ++index) {
        const unsigned at = slot + index * stride;
        keys[index] = at < table.size ? table.keys[at] : 0;
        sums[index] = at < table.size ? table.sums[at] : 0;
      }
#pragma unroll
      for (unsigned index = 0; index < kInFlight; ++index) {
        if (keys[index] != 0) consider(state, vertex, keys[index] - 1, sums[index]);
      }
    }
  }

  __device__ void merge_across_warp() {
    weight_to_own = warp_sum(weight_to_own);
    for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
      best.keep_better({__shfl_xor_sync(kAllLanes, best.score, distance),
                        __shfl_xor_sync(kAllLanes, best.community, distance)});
    }
  }
};

/// Calls add(community, weight) for this thread's share of the arcs to other communities, and
/// returns the weight of its share of the rest.
template <class Add>
__device__ Weight sum_arcs(const MoveState& state, Vertex vertex, unsigned first, unsigned stride,
                           Add add) {
  const GraphView graph = state.graph.shape;
  const Vertex own = state.community_of[vertex];
  const Offset end = graph.end(vertex);
  Weight weight_to_own = 0;
  for (Offset arc = graph.begin(vertex) + first; arc < end; arc += kInFlight * stride) {
    Vertex communities[kInFlight];
    Weight weights[kInFlight];
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      const Offset at = arc + index * stride;
      communities[index] = at < end ? state.community_of[graph.targets[at]] : own;
      weights[index] = at < end ? state.graph.weight(at) : 0;
    }
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      if (communities[index] == own) {
        weight_to_own += weights[index];
      } else if (weights[index] != 0) {
        add(communities[index], weights[index]);
      }
    }
  }
  return weight_to_own;
}

__device__ void wake_neighbours(const MoveState& state, const Round& round, Vertex vertex,
                                Vertex joined, unsigned first, unsigned stride) {
  if (joined == kNoVertex || state.restless) return;
  const GraphView graph = state.graph.shape;
  const Offset end = graph.end(vertex);
  for (Offset arc = graph.begin(vertex) + first; arc < end; arc += kInFlight * stride) {
    Vertex neighbours[kInFlight];
    Vertex communities[kInFlight];
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      const Offset at = arc + index * stride;
      neighbours[index] = at < end ? graph.targets[at] : vertex;
      communities[index] = at < end ? state.community_of[neighbours[index]] : joined;
    }
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      state.wake(neighbours[index], communities[index], joined, round);
    }
  }
}

__device__ void choose_by_thread(const MoveState& state, const Round& round, Vertex vertex) {
  const GraphView graph = state.graph.shape;
  const Offset begin = graph.begin(vertex);
  const Vertex degree = graph.degree(vertex);
  const Vertex own = state.community_of[vertex];
  Vertex communities[kMostThreadDegree];
  Weight weights[kMostThreadDegree];
#pragma unroll
  for (unsigned index = 0; index < kMostThreadDegree; ++index) {
    communities[index] = index < degree ? state.community_of[graph.targets[begin + index]] : own;
    weights[index] = index < degree ? state.graph.weight(begin + index) : 0;
  }
  Tally tally;
#pragma unroll
  for (const Vertex community : communities) {
    Weight weight = 0;
#pragma unroll
    for (unsigned other = 0; other < kMostThreadDegree; ++other) {
      if (communities[other] == community) weight += weights[other];
    }
    if (community == own) {
      tally.weight_to_own = weight;
    } else if (weight != 0) {
      tally.best.keep_better(state.score(vertex, community, weight));
    }
  }
  wake_neighbours(state, round, vertex, state.decide(vertex, tally.best, tally.weight_to_own), 0,
                  1);
}

__device__ void choose_by_warp(const MoveState& state, const Round& round, Vertex vertex,
                               std::uint32_t* keys, Weight* sums) {
  const Table table{keys, sums, 2 * state.graph.shape.degree(vertex)};
  table.clear(lane_id(), kWarpSize);
  __syncwarp();
  Tally tally;
  tally.weight_to_own =
      sum_arcs(state, vertex, lane_id(), kWarpSize,
               [&](Vertex community, Weight weight) { table.add(community, weight, table.size); });
  __syncwarp();
  tally.consider_all(state, vertex, table, lane_id(), kWarpSize);
  tally.merge_across_warp();
  Vertex joined = kNoVertex;
  if (lane_id() == 0) joined = state.decide(vertex, tally.best, tally.weight_to_own);
  wake_neighbours(state, round, vertex, __shfl_sync(kAllLanes, joined, 0), lane_id(), kWarpSize);
}

__device__ void choose_by_block(const MoveState& state, const Round& round, Vertex vertex,
                                std::uint32_t* keys, Weight* sums, std::uint32_t* overflow_memory) {
  __shared__ double warp_scores[kWarps];
  __shared__ Vertex warp_communities[kWarps];
  __shared__ Weight warp_weights_to_own[kWarps];
  __shared__ Vertex joined;

  const Vertex degree = state.graph.shape.degree(vertex);
  const bool may_overflow = degree > kMostSharedDegree;
  const Table table{keys, sums, may_overflow ? kBlockSlots : 2 * degree};
  const Table overflow{overflow_memory, overflow_memory + 2 * Offset{degree}, 2 * degree};
  table.clear(threadIdx.x, kThreads);
  __syncthreads();

  Tally tally;
  bool overflowed = false;
  tally.weight_to_own =
      sum_arcs(state, vertex, threadIdx.x, kThreads, [&](Vertex community, Weight weight) {
        if (table.add(community, weight, may_overflow ? kProbesBeforeOverflow : table.size)) return;
        overflow.add(community, weight, overflow.size);
        overflowed = true;
      });
  overflowed = __syncthreads_or(static_cast<int>(overflowed)) != 0;
  tally.consider_all(state, vertex, table, threadIdx.x, kThreads);
  if (overflowed) {
    tally.consider_all(state, vertex, overflow, threadIdx.x, kThreads);
    overflow.clear(threadIdx.x, kThreads);
  }

  tally.merge_across_warp();
  if (lane_id() == 0) {
    warp_scores[threadIdx.x / kWarpSize] = tally.best.score;
    warp_communities[threadIdx.x / kWarpSize] = tally.best.community;
    warp_weights_to_own[threadIdx.x / kWarpSize] = tally.weight_to_own;
  }
  __syncthreads();
  if (threadIdx.x < kWarpSize) {
    const unsigned warp = threadIdx.x;
    tally = warp < kWarps
                ? Tally{{warp_scores[warp], warp_communities[warp]}, warp_weights_to_own[warp]}
                : Tally{};
    tally.merge_across_warp();
    if (warp == 0) joined = state.decide(vertex, tally.best, tally.weight_to_own);
  }
  __syncthreads();
  wake_neighbours(state, round, vertex, joined, threadIdx.x, kThreads);
}

/// How many blocks of a round's launch serve each way of choosing.
struct BlockCounts {
  unsigned by_block;
  unsigned by_warp;
  unsigned by_thread;

  __host__ __device__ explicit BlockCounts(const Round& round)
      : by_block(round.bounds[kWarpTier] - round.bounds[kGiantTier]),
        by_warp(divide_up(round.bounds[kThreadTier] - round.bounds[kWarpTier], kWarps)),
        by_thread(divide_up(round.bounds[kDegreeTiers] - round.bounds[kThreadTier], kThreads)) {}
};

__global__ void __launch_bounds__(kThreads, 2)
    choose_moves_kernel(MoveState state, Round round, std::uint32_t* overflow_tables,
                        const Offset* overflow_offsets) {
  __shared__ std::uint32_t keys[kBlockSlots];
  __shared__ Weight sums[kBlockSlots];

  const BlockCounts blocks(round);
  unsigned block = blockIdx.x;
  if (block < blocks.by_block) {
    const Vertex vertex = round.vertices[round.bounds[kGiantTier] + block];
    choose_by_block(state, round, vertex, keys, sums, overflow_tables + overflow_offsets[vertex]);
    return;
  }
  block -= blocks.by_block;
  if (block < blocks.by_warp) {
    const unsigned warp = threadIdx.x / kWarpSize;
    const Vertex index = round.bounds[kWarpTier] + block * kWarps + warp;
    if (index >= round.bounds[kThreadTier]) return;
    choose_by_warp(state, round, round.vertices[index], keys + warp * kWarpSlots,
                   sums + warp * kWarpSlots);
    return;
  }
  block -= blocks.by_warp;
  const Vertex index = round.bounds[kThreadTier] + block * kThreads + threadIdx.x;
  if (index < round.bounds[kDegreeTiers]) choose_by_thread(state, round, round.vertices[index]);
}

}  // namespace

/// For the hubs. All zero between launches.
struct MoveTables {
  Buffer<Offset> offsets;
  Buffer<std::uint32_t> words;
};

MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  auto scratch = std::make_shared<MoveTables>();
  scratch->offsets =
      offsets_from_sizes<Offset>(context, graph.vertex_count, [=] __device__(Vertex vertex) {
        // Two slots a neighbour, each a key and a sum.
        return graph.degree(vertex) > kMostSharedDegree ? 4 * Offset{graph.degree(vertex)} : 0;
      });
  scratch->words = zeros<std::uint32_t>(context, read_last(context, scratch->offsets));
  return scratch;
}

void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch) {
  const BlockCounts blocks(round);
  launch(context, choose_moves_kernel,
         {blocks.by_block + blocks.by_warp + blocks.by_thread, kThreads}, state, round,
         scratch->words.data(), scratch->offsets.data());
}

}  // namespace weft::cuda
