// One launch serves a whole round. Its first blocks share the giants, and the next take a
// high-degree vertex each; both sum in a hash table in shared memory. Later blocks give each warp a
// vertex and a slice of that table, and the last give each thread a vertex whose few neighbours it
// compares in registers.

#include "engine/community/choose_moves.h"

#include "engine/community/cuda/tally.cuh"

namespace weft::cuda {
namespace {

constexpr unsigned kThreads = 512;
/// The kernel mostly waits for memory, so more resident blocks are worth fewer registers. Turing
/// has room for only two.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr unsigned kResidentBlocks = 2;
#else
constexpr unsigned kResidentBlocks = 3;
#endif
constexpr unsigned kWarps = kThreads / kWarpSize;
constexpr unsigned kWarpSlots = 2 * kMostWarpDegree;
constexpr unsigned kBlockSlots = kWarps * kWarpSlots;

/// A block with more arcs than this may overflow into the vertex's table in global memory.
constexpr Vertex kMostSharedArcs = kBlockSlots / 2;
constexpr unsigned kProbesBeforeOverflow = 4;
/// A giant is given this many blocks, and uses one for each kArcsPerShare of its arcs.
constexpr unsigned kMostShares = 16;
constexpr Vertex kArcsPerShare = 1024;
static_assert(kLeastGiantDegree > kMostSharedArcs && kMostShares <= kWarpSize);

/// Where the shares of a giant meet.
struct Ledger {
  Tally tallies[kMostShares];
  std::uint32_t shares_done;
};

/// The global memory of a vertex of high degree: a Ledger, then a table of nearly two slots an arc.
/// It is all zero between launches.
struct HubMemory {
  using Cell = uint4;  ///< There is one for each arc.
  Cell* cells;
  Vertex degree;

  __device__ Ledger& ledger() const { return *reinterpret_cast<Ledger*>(cells); }

  __device__ SumTable table() const {
    constexpr Vertex kLedgerCells = divide_up(sizeof(Ledger), sizeof(Cell));
    auto* const keys = reinterpret_cast<std::uint32_t*>(cells + kLedgerCells);
    const std::uint32_t size = 2 * (degree - kLedgerCells);
    return {keys, keys + size, size};
  }

  __device__ void clear() const {
    for (Vertex at = threadIdx.x; at < degree; at += kThreads) cells[at] = {};
  }
};

/// The part of a vertex's arcs that one block sums.
struct Share {
  Vertex vertex;
  unsigned index = 0;
  unsigned count = 1;
};

__device__ void wake_neighbours(const MoveState& state, const Round& round, Vertex vertex,
                                Vertex joined, Turns turns) {
  if (joined == kNoVertex || state.keeps_awake) return;
  const GraphView graph = state.graph.shape;
  const Offset end = graph.end(vertex);
  for (Offset arc = graph.begin(vertex) + turns.first; arc < end; arc += kInFlight * turns.stride) {
    Vertex neighbours[kInFlight];
    Vertex communities[kInFlight];
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      const Offset at = arc + index * turns.stride;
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
  wake_neighbours(state, round, vertex, state.decide(vertex, tally.best, tally.weight_to_own),
                  {0, 1});
}

__device__ void choose_by_warp(const MoveState& state, const Round& round, Vertex vertex,
                               std::uint32_t* keys, Weight* sums) {
  const Turns turns{lane_id(), kWarpSize};
  const SumTable table{keys, sums, 2 * state.graph.shape.degree(vertex)};
  table.clear(turns);
  __syncwarp();
  Tally tally;
  tally.weight_to_own = sum_arcs(
      state, vertex, turns, [&](Vertex community, Weight weight) { table.add(community, weight); });
  __syncwarp();
  tally.consider_all(state, vertex, table, turns);
  tally.merge_across_warp();
  Vertex joined = kNoVertex;
  if (lane_id() == 0) joined = state.decide(vertex, tally.best, tally.weight_to_own);
  wake_neighbours(state, round, vertex, __shfl_sync(kAllLanes, joined, 0), turns);
}

/// Where a block's warps meet once its table is read. It takes the table's place, because with more
/// than the table's 32 KiB a multiprocessor of a GeForce holds one block fewer.
struct Meeting {
  Tally tallies[kWarps];
  Vertex joined;
  bool decides;
};

/// The whole block calls it. Only the first warp gets the result.
__device__ void merge_across_block(Tally& tally, Meeting& meeting) {
  const unsigned warp = threadIdx.x / kWarpSize;
  const unsigned lane = lane_id();
  tally.merge_across_warp();
  __syncthreads();
  if (lane == 0) meeting.tallies[warp] = tally;
  __syncthreads();
  if (warp != 0) return;
  tally = lane < kWarps ? meeting.tallies[lane] : Tally{};
  tally.merge_across_warp();
}

/// One warp of each share calls it. The last to do so gets the vertex's whole tally, and true.
__device__ bool merge_across_shares(Tally& tally, Share share, HubMemory hub) {
  if (share.count == 1) return true;
  Ledger& ledger = hub.ledger();
  unsigned done_before = 0;
  if (lane_id() == 0) {
    ledger.tallies[share.index] = tally;
    __threadfence();
    done_before = atomicAdd(&ledger.shares_done, 1U);
    __threadfence();
  }
  __syncwarp();
  if (__shfl_sync(kAllLanes, done_before, 0) != share.count - 1) return false;
  tally = lane_id() < share.count ? ledger.tallies[lane_id()] : Tally{};
  tally.merge_across_warp();
  return true;
}

/// A sum that ends in the vertex's global table is considered each time that it grows there, so
/// that table is never searched.
__device__ void choose_by_block(const MoveState& state, const Round& round, Share share,
                                std::uint32_t* keys, Weight* sums, HubMemory::Cell* cells) {
  const Vertex vertex = share.vertex;
  const Vertex degree = state.graph.shape.degree(vertex);
  const Turns in_block{threadIdx.x, kThreads};
  const Turns in_vertex{share.index * kThreads + threadIdx.x, share.count * kThreads};
  const Vertex most_arcs = min(degree, divide_up(degree, in_vertex.stride) * kThreads);
  const SumTable table{keys, sums, 2 * min(most_arcs, kMostSharedArcs)};
  const unsigned probes = most_arcs > kMostSharedArcs ? kProbesBeforeOverflow : table.size;
  const HubMemory hub{cells, degree};
  table.clear(in_block);
  __syncthreads();

  Tally tally;
  bool uses_hub = share.count > 1;
  const auto spill = [&](Vertex community, Weight weight) {
    tally.consider(state, vertex, community, hub.table().add(community, weight));
    uses_hub = true;
  };
  tally.weight_to_own = sum_arcs(state, vertex, in_vertex, [&](Vertex community, Weight weight) {
    if (!table.try_add(community, weight, probes)) spill(community, weight);
  });
  uses_hub = __syncthreads_or(static_cast<int>(uses_hub)) != 0;
  if (share.count == 1) {
    tally.consider_all(state, vertex, table, in_block);
  } else {
    for (unsigned slot = threadIdx.x; slot < table.size; slot += kThreads) {
      if (keys[slot] != 0) spill(keys[slot] - 1, sums[slot]);
    }
  }

  Meeting& meeting = *reinterpret_cast<Meeting*>(keys);
  merge_across_block(tally, meeting);
  if (threadIdx.x < kWarpSize) {
    const bool is_whole = merge_across_shares(tally, share, hub);
    if (threadIdx.x == 0) {
      meeting.decides = is_whole;
      if (is_whole) meeting.joined = state.decide(vertex, tally.best, tally.weight_to_own);
    }
  }
  __syncthreads();
  if (!meeting.decides) return;
  if (uses_hub) hub.clear();
  wake_neighbours(state, round, vertex, meeting.joined, in_block);
}

__host__ __device__ constexpr unsigned threads_per_vertex(unsigned tier) {
  if (tier == kGiantTier) return kMostShares * kThreads;
  if (tier == kBlockTier) return kThreads;
  return tier == kWarpTier ? kWarpSize : 1;
}

/// Where each tier's blocks start in a round's launch.
struct TierBlocks {
  unsigned first[kDegreeTiers + 1];
};

TierBlocks blocks_of(const Round& round) {
  TierBlocks blocks{};
  for (unsigned tier = 0; tier < kDegreeTiers; ++tier) {
    const std::size_t threads =
        std::size_t{round.bounds[tier + 1] - round.bounds[tier]} * threads_per_vertex(tier);
    blocks.first[tier + 1] =
        blocks.first[tier] + static_cast<unsigned>(divide_up<std::size_t>(threads, kThreads));
  }
  return blocks;
}

__global__ void __launch_bounds__(kThreads, kResidentBlocks)
    choose_moves_kernel(MoveState state, Round round, TierBlocks blocks, HubMemory::Cell* cells,
                        const Offset* first_cell) {
  __shared__ __align__(alignof(Meeting)) std::uint32_t keys[kBlockSlots];
  __shared__ Weight sums[kBlockSlots];

  const auto in = [&](DegreeTier tier) { return blockIdx.x < blocks.first[tier + 1]; };
  const auto place = [&](DegreeTier tier) {
    const unsigned threads = threads_per_vertex(tier);
    return round.bounds[tier] + (blockIdx.x - blocks.first[tier]) * (kThreads / threads) +
           threadIdx.x / threads;
  };
  if (in(kBlockTier)) {
    Share share{};
    if (in(kGiantTier)) {
      share.index = blockIdx.x % kMostShares;
      share.vertex = round.vertices[round.bounds[kGiantTier] + blockIdx.x / kMostShares];
      share.count =
          min(kMostShares, divide_up(state.graph.shape.degree(share.vertex), kArcsPerShare));
    } else {
      share.vertex = round.vertices[place(kBlockTier)];
    }
    if (share.index < share.count)
      choose_by_block(state, round, share, keys, sums, cells + first_cell[share.vertex]);
  } else if (in(kWarpTier)) {
    const unsigned slice = threadIdx.x / kWarpSize * kWarpSlots;
    if (const Vertex at = place(kWarpTier); at < round.bounds[kThreadTier])
      choose_by_warp(state, round, round.vertices[at], keys + slice, sums + slice);
  } else if (const Vertex at = place(kThreadTier); at < round.bounds[kDegreeTiers]) {
    choose_by_thread(state, round, round.vertices[at]);
  }
}

}  // namespace

struct MoveTables {
  Buffer<Offset> first_cell;
  Buffer<HubMemory::Cell> cells;
};

MoveScratch allocate_move_scratch(Context& context, GraphView graph) {
  auto scratch = std::make_shared<MoveTables>();
  scratch->first_cell =
      offsets_from_sizes<Offset>(context, graph.vertex_count, [=] __device__(Vertex vertex) {
        return graph.degree(vertex) > kMostSharedArcs ? Offset{graph.degree(vertex)} : 0;
      });
  scratch->cells = zeros<HubMemory::Cell>(context, read_last(context, scratch->first_cell));
  return scratch;
}

void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch) {
  const TierBlocks blocks = blocks_of(round);
  launch(context, choose_moves_kernel, {blocks.first[kDegreeTiers], kThreads}, state, round, blocks,
         scratch->cells.data(), scratch->first_cell.data());
}

}  // namespace weft::cuda
