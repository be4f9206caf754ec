// A warp takes a row of a matrix and searches depth-first, with a stack of candidate masks in
// shared memory. The last two vertices are not chosen but counted: they are the edges within the
// mask, a popcount for each word of each tile.
//
// One row can take hours. So that the picture keeps moving and a cancel is heard, a launch lasts
// about a millisecond, and ends sooner once half of the warps have run out of work. The others save
// their stacks, which the next launch divides among all.

#include <utility>

#include "engine/mining/cliques/cuda/bit_matrices.cuh"

namespace weft::cuda {
namespace {

constexpr long long kCyclesPerSpell = 400'000;
constexpr unsigned kMostSpellsPerLaunch = 5;
constexpr unsigned kMostWarpsPerBlock = 8;
/// Left to choose, the compiler saves registers to fit more blocks, which is up to 25% slower.
constexpr unsigned kLeastResidentBlocks = 4;
constexpr std::size_t kMostSharedBytes = std::size_t{48} << 10;

/// A level of the stack: the range of its vertices that are yet to be chosen, then its mask.
enum LevelWord : unsigned { kFirst, kEnd, kMask };

/// Over all launches.
struct SearchTotals {
  std::uint64_t cliques;
  std::uint64_t arcs_taken;
  std::uint64_t paused_warps;
  std::uint64_t idle_warps;
};

/// A warp's place in the search. All zero is a warp with no work.
struct Bookmark {
  Arc first_arc;
  std::uint32_t arcs_left;  ///< A bit for each arc from the first on.
  Vertex vertex;
  unsigned height;  ///< How many levels are on the stack.
};

/// The searches that one launch leaves to the next.
struct Shelf {
  Bookmark* bookmarks;
  std::uint32_t* stacks;
};

struct Search {
  BitMatrices matrices;
  unsigned levels;  ///< The height at which the mask's edges are counted.
  unsigned stride;  ///< Words for a level.
  unsigned warps;
  Arc arcs_per_turn;
  SearchTotals* totals;
  Shelf resumed;
  Shelf paused;
  unsigned resumed_count = 0;
  SearchTotals before{};  ///< The totals as this launch starts.

  __device__ std::uint32_t* stack_on(Shelf shelf, unsigned index) const {
    return shelf.stacks + std::size_t{index} * (levels - 1) * stride;
  }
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
    level[kMask + word] = bits;
    left += __popc(bits);
  }
  if (lane_id() < kMask) level[lane_id()] = lane_id() == kEnd ? row : 0;
  __syncwarp();
  return warp_sum(left) >= needed;
}

/// Takes the highest vertex out of a level's range, or returns kNoVertex. Rows hold only lower
/// vertices, so what lies below one choice does not depend on the others.
__device__ Vertex take_highest(std::uint32_t* level) {
  const Vertex first = level[kFirst];
  Vertex end = level[kEnd];
  std::uint32_t bits = 0;
  while (end > first) {
    bits = level[kMask + (end - 1) / kTileSize] << (0 - end) % kTileSize;
    if (bits != 0) break;
    end = (end - 1) / kTileSize * kTileSize;
  }
  end -= __clz(static_cast<int>(bits));
  if (bits == 0 || end <= first) return kNoVertex;
  __syncwarp();
  if (lane_id() == 0) level[kEnd] = end - 1;
  __syncwarp();
  return end - 1;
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

/// Takes up this warp's share of a paused search: a part of its arcs, and of each level's range.
__device__ Bookmark resume(const Search& search, std::uint32_t* stack) {
  if (search.resumed_count == 0) return {};
  const auto warp = static_cast<unsigned>(global_thread() / kWarpSize);
  const unsigned index = warp % search.resumed_count;
  const unsigned share = warp / search.resumed_count;
  const unsigned shares = divide_up(search.warps - index, search.resumed_count);
  Bookmark place = search.resumed.bookmarks[index];
  place.arcs_left &= __ballot_sync(kAllLanes, lane_id() % shares == share);
  copy_words(stack, search.stack_on(search.resumed, index), place.height * search.stride);
  for (unsigned height = lane_id(); height < place.height; height += kWarpSize) {
    std::uint32_t* const level = stack + height * search.stride;
    const std::uint64_t length = level[kEnd] - level[kFirst];
    level[kEnd] = level[kFirst] + length * (share + 1) / shares;
    level[kFirst] += length * share / shares;
  }
  __syncwarp();
  return place;
}

__device__ void pause(const Search& search, const Bookmark& place, const std::uint32_t* stack) {
  unsigned index = 0;
  if (lane_id() == 0) {
    index = atomic_add(&search.totals->paused_warps, 1) - search.before.paused_warps;
    search.paused.bookmarks[index] = place;
  }
  copy_words(search.stack_on(search.paused, __shfl_sync(kAllLanes, index, 0)), stack,
             place.height * search.stride);
}

/// A warp works in spells, and looks at how the others are doing only between them.
struct Spell {
  long long end;
  unsigned number;
};

__device__ bool should_go_on(const Search& search, Spell& spell) {
  __syncwarp();
  if (__all_sync(kAllLanes, clock64() < spell.end) != 0) return true;
  spell = {clock64() + kCyclesPerSpell, spell.number + 1};
  const std::uint64_t idle = atomic_load(&search.totals->idle_warps) - search.before.idle_warps;
  return __all_sync(kAllLanes, spell.number < kMostSpellsPerLaunch && 2 * idle < search.warps) != 0;
}

__global__ void __launch_bounds__(kMostWarpsPerBlock* kWarpSize, kLeastResidentBlocks)
    search_kernel(Search search) {
  extern __shared__ std::uint32_t stacks[];
  const OrientedView graph = search.matrices.graph;
  std::uint32_t* const stack = stacks + threadIdx.x / kWarpSize * search.levels * search.stride;

  Spell spell{clock64() + kCyclesPerSpell, 0};
  Bookmark place = resume(search, stack);
  const std::uint32_t* matrix = place.height > 0 ? search.matrices.of(place.vertex) : nullptr;
  std::uint64_t cliques = 0;
  bool finished = false;
  do {
    std::uint32_t* const level = stack + place.height * search.stride;
    const std::uint32_t* mask = nullptr;
    Vertex row = 0;
    if (place.height > 0) {
      mask = level - search.stride + kMask;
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
      cliques += edges_within(matrix, level + kMask, row / kTileSize + 1);
    }
  } while (should_go_on(search, spell));

  if (!finished) pause(search, place, stack);
  cliques = warp_sum(cliques);
  if (lane_id() != 0) return;
  if (cliques != 0) atomic_add(&search.totals->cliques, cliques);
  if (finished) atomic_add(&search.totals->idle_warps, 1);
}

}  // namespace

std::uint64_t search_matrices(Context& context, const BitMatrices& matrices, unsigned size,
                              const std::function<void(double)>& report) {
  const unsigned levels = size - 2;
  const unsigned stride = kMask + divide_up(matrices.most_degree, kTileSize);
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
  const std::size_t saved_words = std::size_t{levels - 1} * stride;
  const std::size_t shelf_bytes_per_block =
      warps_per_block * (sizeof(Bookmark) + saved_words * sizeof(std::uint32_t));
  const std::size_t blocks = std::clamp<std::size_t>(
      context.backend().available_bytes() / 4 / shelf_bytes_per_block, 1,
      std::min(resident * multiprocessor_count(context), divide_up(arcs, warps_per_block)));

  const auto warps = static_cast<unsigned>(blocks * warps_per_block);
  const std::size_t shelf_words = warps * saved_words;
  Buffer<Bookmark> bookmarks(context, 2 * warps);
  Buffer<std::uint32_t> saved_stacks(context, 2 * shelf_words);
  auto totals = zeros<SearchTotals>(context, 1);
  // Deep searches of large matrices vary too much in length to be handed out in bundles.
  const bool uneven = levels > 2 && matrices.most_degree > kTileSize;
  const auto arcs_per_turn =
      static_cast<Arc>(uneven ? 1 : std::clamp<std::size_t>(arcs / (8 * warps), 1, kWarpSize));
  Search search{.matrices = matrices,
                .levels = levels,
                .stride = stride,
                .warps = warps,
                .arcs_per_turn = arcs_per_turn,
                .totals = totals.data(),
                .resumed = {bookmarks.data(), saved_stacks.data()},
                .paused = {bookmarks.data() + warps, saved_stacks.data() + shelf_words}};

  for (;;) {
    launch(context, search_kernel, {blocks, threads, warps_per_block * stack_bytes}, search);
    const SearchTotals after = read_last(context, totals);
    const std::uint64_t paused = after.paused_warps - search.before.paused_warps;
    if (paused == 0) return after.cliques;
    const std::uint64_t taken = std::min<std::uint64_t>(after.arcs_taken, arcs);
    report(static_cast<double>(taken - std::min(taken, paused)) / arcs);
    std::swap(search.resumed, search.paused);
    search.resumed_count = static_cast<unsigned>(paused);
    search.before = after;
  }
}

}  // namespace weft::cuda
