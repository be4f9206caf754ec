// Workers draw the roots of a batch from a counter. Each stops after a fixed number of steps and
// keeps its place, so that no launch is long.

#include "engine/mining/cliques/maximal.h"

#include <algorithm>

#include "engine/mining/cliques/maximal_search.h"
#include "engine/mining/workers.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kStepsPerLaunch = 512;
/// Cliques below this size are counted by each worker for itself.
constexpr Vertex kSmallSizes = 80;

struct Searcher {
  Vertex root;
  Vertex levels;   // 0 between searches
  bool must_tell;  // a clique of that many vertices, which found no room in the last launch
  std::uint64_t of_size[kSmallSizes];
};

/// Lower is better: a larger clique, or one of the same size from an earlier root.
WEFT_HOST_DEVICE Word rank_of(Vertex size, Vertex root) { return Word{~size} << 32 | root; }

struct Batch {
  Adjacency graph;
  const Vertex* later;
  const Offset* first_word;
  Vertex least;
  bool wants_only_best;
  std::uint64_t* of_size;
  Vertex* largest_at;  // inverted, since only the minimum is an atomic
  Word* best;
  Vertex* told;  // each clique's size and then its vertices; null if nobody listens
  Offset told_room;
  Offset* counters;  // the next root, the cells told, the busy workers
  Word* memory = nullptr;
  Vertex first = 0;
  Vertex end = 0;

  WEFT_DEVICE RootSearch search_of(Vertex root) const {
    return {memory + (first_word[root] - first_word[first]), graph.degree(root), later[root]};
  }

  WEFT_DEVICE bool is_worthwhile(Vertex size, Vertex root) const {
    return size >= least && (!wants_only_best || rank_of(size, root) < atomic_load(best));
  }

  WEFT_DEVICE static void write(const RootSearch& search, Vertex root, Vertex size,
                                Vertex* members) {
    members[0] = root;
    for (Vertex depth = 0; depth + 1 < size; ++depth) members[depth + 1] = search.member(depth);
  }

  /// False if there is no room.
  WEFT_DEVICE bool tell(Searcher& searcher, const RootSearch& search) const {
    const Vertex size = searcher.levels + 1;
    const Offset at = atomic_add(counters + 1, size + 1);
    searcher.must_tell = at + size + 1 > told_room;
    if (at < told_room) told[at] = searcher.must_tell ? 0 : size;
    if (!searcher.must_tell) write(search, searcher.root, size, told + at + 1);
    return !searcher.must_tell;
  }

  WEFT_DEVICE void record(Searcher& searcher, const RootSearch& search) const {
    const Vertex size = searcher.levels + 1;
    if (size < kSmallSizes) {
      ++searcher.of_size[size];
    } else {
      atomic_add(of_size + size, 1);
    }
    for (Vertex depth = 0; depth < size; ++depth) {
      Vertex* const largest = largest_at + (depth == 0 ? searcher.root : search.member(depth - 1));
      if (~size < atomic_load(largest)) atomic_min(largest, ~size);
    }
    const Word rank = rank_of(size, searcher.root);
    if (rank < atomic_load(best) && rank < atomic_min(best, rank))
      write(search, searcher.root, size, search.kept());
    searcher.must_tell = told != nullptr;
  }

  /// Goes down to a level whose open vertices are known, if it has any and they may do.
  WEFT_DEVICE void enter(Searcher& searcher, const RootSearch& search) const {
    const Vertex depth = searcher.levels;
    const Vertex open = search.open_count(depth);
    if (!is_worthwhile(depth + 1 + open, searcher.root)) return;
    if (open == 0) {
      if (search.is_maximal(depth)) record(searcher, search);
    } else if (!wants_only_best ||
               is_worthwhile(depth + 1 + search.colour_count(depth), searcher.root)) {
      search.choose_branches(depth);
      ++searcher.levels;
    }
  }

  /// Whether it has more to do.
  WEFT_DEVICE bool work(Searcher& searcher) const {
    for (unsigned steps = 0; steps < kStepsPerLaunch; ++steps) {
      if (searcher.levels == 0) {
        const Offset root = atomic_load(counters) < end ? atomic_add(counters, 1) : end;
        if (root >= end) return false;
        if (!is_worthwhile(later[root] + 1, root)) continue;
        searcher.root = root;
        search_of(root).start(graph, root);
        enter(searcher, search_of(root));
        steps += later[root];
        continue;
      }
      const RootSearch search = search_of(searcher.root);
      if (searcher.must_tell && !tell(searcher, search)) break;
      if (search.descend(searcher.levels - 1)) {
        enter(searcher, search);
      } else {
        --searcher.levels;
      }
    }
    return true;
  }
};

void pass_on(const std::vector<Vertex>& told, const MaximalSearch& search) {
  for (std::size_t at = 0; at < told.size() && told[at] != 0; at += told[at] + 1) {
    search.visit({&told[at + 1], told[at]});
  }
}

void run_batch(Context& context, Batch batch, Buffer<Searcher>& crew, const MaximalSearch& search,
               const std::function<void(Vertex)>& report) {
  Searcher* const searchers = crew.data();
  for (std::vector<Offset> counts{batch.first, 0, 1}; counts[2] != 0;) {
    Buffer<Offset> counters = upload(context, std::vector<Offset>{counts[0], 0, 0});
    batch.counters = counters.data();
    for_each_worker(context, crew.size(), [=] WEFT_DEVICE(Offset worker) {
      if (batch.work(searchers[worker])) atomic_add(batch.counters + 2, 1);
    });
    counts = download(context, counters);
    if (counts[1] != 0)
      pass_on(download(context, batch.told, std::min(counts[1], batch.told_room)), search);
    const Offset begun = std::min<Offset>(counts[0], batch.end);
    report(begun - std::min(begun - batch.first, counts[2]));
  }
}

std::vector<Vertex> kept_clique(Context& context, Batch batch, Word rank) {
  const auto root = static_cast<Vertex>(rank);
  std::vector<Vertex> clique = download(
      context,
      tabulate<Vertex>(context, static_cast<Vertex>(~(rank >> 32)), [=] WEFT_DEVICE(Offset place) {
        return batch.search_of(root).kept()[place];
      }));
  std::ranges::sort(clique);
  return clique;
}

}  // namespace

MaximalCliques find_maximal_cliques(Context& context, const Adjacency& graph,
                                    const MaximalSearch& search, Pace& pace) {
  constexpr std::size_t kMostBatchBytes = std::size_t{256} << 20;
  constexpr std::size_t kMostTold = 1 << 22;
  const Vertex count = graph.vertex_count;
  const auto later_counts = tabulate<Vertex>(context, count, [=] WEFT_DEVICE(Vertex root) {
    Vertex after = 0;
    for (const Vertex neighbour : graph.neighbours(root))
      after += comes_before(graph, root, neighbour) ? 1 : 0;
    return after;
  });
  const Vertex* const later = later_counts.data();
  const Vertex least = search.least;
  const auto first_words = offsets_from_sizes<Offset>(context, count, [=] WEFT_DEVICE(Vertex root) {
    return later[root] + 1 < least ? 0 : RootSearch::words_for(graph.degree(root), later[root]);
  });
  const std::vector<Offset> bounds = download(context, first_words);
  const Vertex most =
      1 + maximum<Vertex>(context, count, 0, [=] WEFT_DEVICE(Vertex root) { return later[root]; });

  auto of_size = zeros<std::uint64_t>(context, std::max(most + 1, kSmallSizes));
  MaximalCliques found{{}, {}, filled<Vertex>(context, count, ~Vertex{0})};
  Word best_rank = ~Word{0};
  auto best = filled<Word>(context, 1, best_rank);
  auto crew = zeros<Searcher>(context, crew_size(context, count, sizeof(Searcher)));
  const std::size_t told_room = std::min(kMostTold, context.backend().available_bytes() / 32);
  Buffer<Vertex> told(context, search.visit ? std::max<std::size_t>(told_room, most + 1) : 0);
  Batch batch{graph,
              later,
              first_words.data(),
              least,
              search.wants_only_best,
              of_size.data(),
              found.largest_at.data(),
              best.data(),
              search.visit ? told.data() : nullptr,
              told.size(),
              nullptr};
  const Offset room =
      std::min(kMostBatchBytes, context.backend().available_bytes() / 2) / sizeof(Word);
  for (; batch.first < count; batch.first = batch.end) {
    const Vertex fitting =
        std::ranges::upper_bound(bounds, bounds[batch.first] + room) - bounds.begin() - 1;
    batch.end = std::max(fitting, batch.first + 1);
    Buffer<Word> memory(context, bounds[batch.end] - bounds[batch.first]);
    batch.memory = memory.data();
    run_batch(context, batch, crew, search, [&](Vertex done) { pace.advance(1.0 * done / count); });
    if (const Word rank = read_last(context, best); rank != std::exchange(best_rank, rank)) {
      found.best = kept_clique(context, batch, rank);
    }
  }

  const std::span<const Searcher> searchers = crew;
  for_each(context, kSmallSizes, [=] WEFT_DEVICE(Vertex size) {
    for (const Searcher& searcher : searchers) batch.of_size[size] += searcher.of_size[size];
  });
  for_each(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    batch.largest_at[vertex] = ~batch.largest_at[vertex];
  });
  found.of_size = download(context, of_size);
  found.of_size.resize(found.best.size() + 1);
  return found;
}

}  // namespace weft::WEFT_BACKEND
