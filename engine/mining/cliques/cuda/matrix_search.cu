// A warp takes a row of a matrix and searches depth-first, with a stack of candidate masks in
// shared memory. The last two vertices are not chosen but counted: they are the edges within the
// mask, a popcount for each word of each tile.
//
// One row can take hours. So that the picture keeps moving and a cancel is heard, a launch lasts
// about a millisecond: each warp then saves its stack, and the next launch takes it up.

#include "engine/mining/cliques/cuda/bit_matrices.cuh"

namespace weft::cuda {
namespace {

constexpr long long kCyclesPerLaunch = 2'000'000;
constexpr unsigned kMostWarpsPerBlock = 8;
constexpr std::size_t kMostSharedBytes = std::size_t{48} << 10;

struct SearchTotals {
  std::uint64_t cliques;
  std::uint64_t arcs_taken;
  std::uint64_t paused_warps;  ///< Over all launches.
};

/// A warp's place between launches. All zero is a warp with no work.
struct Bookmark {
  Arc first_arc;
  std::uint32_t arcs_left;  ///< A bit for each arc from the first on.
  Vertex vertex;
  unsigned height;  ///< How many masks are on the stack.
};

struct Search {
  BitMatrices matrices;
  unsigned levels;  ///< The height at which the mask's edges are counted.
  unsigned stride;  ///< Words for a level: the number of mask words in use, then the mask.
  Arc arcs_per_turn;
  Bookmark* bookmarks;
  std::uint32_t* saved_stacks;
  SearchTotals* totals;
};

/// This lane's share of the edges among the vertices of `mask`.
__device__ std::uint32_t edges_within(const std::uint32_t* matrix, const std::uint32_t* mask,
                                      unsigned words) {
  std::uint32_t edges = 0;
  const std::uint32_t* band_start = matrix + lane_id();
  for (unsigned band = 0; band < words; band_start += ++band * kTileSize) {
    if ((mask[band] >> lane_id() & 1) == 0) continue;
#pragma unroll 4
    for (unsigned word = 0; word <= band; ++word) {
      edges += __popc(mask[word] & __ldg(band_start + word * kTileSize));
    }
  }
  return edges;
}

/// Writes the level for choosing `row`: its bits that are also in `mask`, if there is one.
/// Returns whether at least `needed` are left.
__device__ bool write_level(const std::uint32_t* matrix, unsigned row, const std::uint32_t* mask,
                            unsigned needed, std::uint32_t* level) {
  const unsigned words = row / kTileSize + 1;
  unsigned left = 0;
  for (unsigned word = lane_id(); word < words; word += kWarpSize) {
    const std::uint32_t bits =
        __ldg(matrix + word_position(row, word)) & (mask != nullptr ? mask[word] : ~0U);
    level[1 + word] = bits;
    left += __popc(bits);
  }
  if (lane_id() == 0) level[0] = words;
  __syncwarp();
  return warp_sum(left) >= needed;
}

/// Takes the highest vertex out of a level's mask, or returns kNoVertex. Rows hold only lower
/// vertices, so no later choice misses it, and the mask is its own cursor.
__device__ Vertex take_highest(std::uint32_t* level) {
  unsigned words = level[0];
  while (words > 0 && level[words] == 0) --words;
  if (words == 0) return kNoVertex;
  const std::uint32_t bits = level[words];
  const unsigned bit = 31 - __clz(static_cast<int>(bits));
  __syncwarp();
  if (lane_id() == 0) {
    level[0] = words;
    level[words] = bits ^ (1U << bit);
  }
  __syncwarp();
  return (words - 1) * kTileSize + bit;
}

__device__ bool take_arcs(const Search& search, Bookmark& place) {
  std::uint64_t first = 0;
  if (lane_id() == 0) first = atomic_add(&search.totals->arcs_taken, search.arcs_per_turn);
  first = __shfl_sync(kAllLanes, first, 0) + search.matrices.first_arc;
  if (first >= search.matrices.last_arc) return false;
  // Each lane looks at one arc. In a sparse graph, that disposes of nearly all.
  const OrientedView graph = search.matrices.graph;
  const std::uint64_t arc = first + lane_id();
  bool promising = false;
  if (lane_id() < search.arcs_per_turn && arc < search.matrices.last_arc) {
    const Vertex vertex = graph.sources[arc];
    const Vertex row = static_cast<Arc>(arc) - graph.begin(vertex);
    promising = row > search.levels &&
                (row >= kTileSize || __popc(search.matrices.of(vertex)[row]) > search.levels);
  }
  place.first_arc = static_cast<Arc>(first);
  place.arcs_left = __ballot_sync(kAllLanes, promising);
  return true;
}

__device__ void copy_words(std::uint32_t* to, const std::uint32_t* from, unsigned count) {
  __syncwarp();
  for (unsigned word = lane_id(); word < count; word += kWarpSize) to[word] = from[word];
  __syncwarp();
}

__global__ void __launch_bounds__(kMostWarpsPerBlock* kWarpSize) search_kernel(Search search) {
  extern __shared__ std::uint32_t stacks[];
  const long long deadline = clock64() + kCyclesPerLaunch;
  const OrientedView graph = search.matrices.graph;
  const std::size_t warp = global_thread() / kWarpSize;
  const unsigned stack_words = search.levels * search.stride;
  std::uint32_t* const stack = stacks + threadIdx.x / kWarpSize * stack_words;
  std::uint32_t* const saved = search.saved_stacks + warp * stack_words;

  Bookmark place = search.bookmarks[warp];
  copy_words(stack, saved, place.height * search.stride);
  const std::uint32_t* matrix = place.height > 0 ? search.matrices.of(place.vertex) : nullptr;
  std::uint64_t cliques = 0;
  bool finished = false;
  do {
    std::uint32_t* const level = stack + place.height * search.stride;
    const std::uint32_t* mask = nullptr;
    Vertex row = 0;
    if (place.height > 0) {
      mask = level - search.stride + 1;
      row = take_highest(level - search.stride);
      if (row == kNoVertex) {
        --place.height;
        continue;
      }
    } else {
      finished = place.arcs_left == 0 && !take_arcs(search, place);
      if (finished) break;
      if (place.arcs_left == 0) continue;
      const Arc arc = place.first_arc + __ffs(static_cast<int>(place.arcs_left)) - 1;
      place.arcs_left &= place.arcs_left - 1;
      place.vertex = graph.sources[arc];
      row = arc - graph.begin(place.vertex);
      matrix = search.matrices.of(place.vertex);
    }
    if (!write_level(matrix, row, mask, search.levels - place.height + 1, level)) continue;
    if (place.height + 1 < search.levels) {
      ++place.height;
    } else {
      cliques += edges_within(matrix, level + 1, row / kTileSize + 1);
    }
  } while (__syncwarp(), __all_sync(kAllLanes, clock64() < deadline) != 0);

  copy_words(saved, stack, place.height * search.stride);
  cliques = warp_sum(cliques);
  if (lane_id() != 0) return;
  search.bookmarks[warp] = place;
  if (cliques != 0) atomic_add(&search.totals->cliques, cliques);
  if (!finished) atomic_add(&search.totals->paused_warps, 1);
}

}  // namespace

std::uint64_t search_matrices(Context& context, const BitMatrices& matrices, unsigned size,
                              const std::function<void(double)>& report) {
  const unsigned levels = size - 2;
  const unsigned stride = divide_up(matrices.most_degree, kTileSize) + 1;
  const std::size_t stack_bytes = std::size_t{levels} * stride * sizeof(std::uint32_t);
  const auto warps_per_block = static_cast<unsigned>(
      std::min<std::size_t>(kMostWarpsPerBlock, kMostSharedBytes / stack_bytes));
  if (warps_per_block == 0) {
    throw ResourceError("this graph is too dense to search for cliques of this size on the GPU");
  }
  const unsigned threads = warps_per_block * kWarpSize;
  int resident = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &resident, search_kernel, static_cast<int>(threads), warps_per_block * stack_bytes),
        "sizing a kernel");
  const Arc arcs = matrices.last_arc - matrices.first_arc;
  if (arcs == 0) return 0;
  const std::size_t blocks =
      std::min(resident * multiprocessor_count(context), divide_up(arcs, warps_per_block));

  const std::size_t warps = blocks * warps_per_block;
  auto bookmarks = zeros<Bookmark>(context, warps);
  Buffer<std::uint32_t> saved_stacks(context, warps * levels * stride);
  auto totals = zeros<SearchTotals>(context, 1);
  // Deep searches of large matrices vary too much in length to be handed out in bundles.
  const bool uneven = levels > 2 && matrices.most_degree > kTileSize;
  const auto arcs_per_turn =
      static_cast<Arc>(uneven ? 1 : std::clamp<std::size_t>(arcs / (8 * warps), 1, kWarpSize));
  const Search search{matrices,      levels,           stride,
                      arcs_per_turn, bookmarks.data(), saved_stacks.data(),
                      totals.data()};

  for (SearchTotals before{0, 0, 0};;) {
    launch(context, search_kernel, {blocks, threads, warps_per_block * stack_bytes}, search);
    const SearchTotals after = read_last(context, totals);
    const std::uint64_t paused = after.paused_warps - before.paused_warps;
    if (paused == 0) return after.cliques;
    const auto taken = static_cast<double>(std::min<std::uint64_t>(after.arcs_taken, arcs));
    report((taken - static_cast<double>(paused)) / arcs);
    before = after;
  }
}

}  // namespace weft::cuda
