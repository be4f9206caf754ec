// Teams draw the roots of a batch from a counter. Each stops after a fixed number of steps and
// keeps its place, so that no launch is long. Once the roots have run out, the busy teams give
// their highest branches to the idle ones between launches.

#include "engine/mining/cliques/maximal.h"

#include <algorithm>

#include "engine/mining/cliques/maximal_search.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kStepsPerLaunch = 512;
constexpr unsigned kMostGifts = 8;
/// Cliques below this size are counted by each team for itself.
constexpr Vertex kSmallSizes = 128;

struct Searcher {
  Vertex root;
  Vertex first_level;  // those above it have no branches left
  Vertex end_level;
  Vertex untold;  // the size of a clique that found no room in the last launch, or 0

  WEFT_DEVICE bool is_idle() const { return first_level == end_level && untold == 0; }
};

struct Counters {
  Offset next_root;
  Offset told;
  Offset idle;
  Offset recruited;
};

/// Lower is better: a larger clique, or one of the same size from an earlier root.
WEFT_HOST_DEVICE Word rank_of(Vertex size, Vertex root) { return Word{~size} << 32 | root; }

/// By rising degree, so that no vertex has more than sqrt(2 * edges) neighbours after it.
WEFT_DEVICE bool comes_before(const GraphView& graph, Vertex a, Vertex b) {
  return graph.degree(a) != graph.degree(b) ? graph.degree(a) < graph.degree(b) : a < b;
}

struct Batch {
  Adjacency graph;
  const Vertex* later;
  const Vertex* names;  // the lists, each with the later neighbours first
  Vertex least;
  bool wants_only_best;
  std::uint64_t* of_size = nullptr;
  std::uint64_t* of_small_size = nullptr;
  Vertex* largest_at = nullptr;  // inverted, since only the minimum is an atomic
  Word* best = nullptr;
  Vertex* told = nullptr;  // each clique's size and then its vertices; null if nobody listens
  Offset told_room = 0;
  const Offset* first_word = nullptr;
  Word* matrices = nullptr;
  StackShape shape{};
  Word* stacks = nullptr;
  Searcher* searchers = nullptr;
  Vertex* idle = nullptr;
  Counters* counters = nullptr;
  Vertex first = 0;
  Vertex end = 0;

  /// A largest clique is maximal, so the search for one needs no earlier neighbours.
  WEFT_DEVICE Vertex rows_at(Vertex root) const {
    return later[root] + 1 < least ? 0 : wants_only_best ? later[root] : graph.degree(root);
  }
  WEFT_DEVICE RootMatrix matrix_of(Vertex root) const {
    return {names + graph.begin(root), matrices + (first_word[root] - first_word[first]),
            rows_at(root), later[root], divide_up(later[root], kWordBits)};
  }
  WEFT_DEVICE RootSearch search_of(Team team, Offset worker, Vertex root) const {
    return {team, matrix_of(root), stacks + worker * shape.words(), shape};
  }
  WEFT_DEVICE bool could_count(Vertex size, Vertex root) const {
    return size >= least && (!wants_only_best || rank_of(size, root) < atomic_load(best));
  }
};

/// One team's share of a launch.
class Shift {
 public:
  WEFT_DEVICE Shift(const Batch& batch, Team team, Offset worker)
      : batch_(batch),
        team_(team),
        worker_(worker),
        own_(batch.searchers[worker]),
        search_(batch.search_of(team, worker, own_.is_idle() ? batch.first : own_.root)) {}

  WEFT_DEVICE void work() {
    for (; steps_ < kStepsPerLaunch && (own_.untold == 0 || tell()); ++steps_) {
      if (own_.is_idle()) {
        if (!draw_root()) break;
      } else if (const Vertex chosen = search_.next_branch(own_.end_level - 1);
                 chosen != kNoVertex) {
        search_.descend(own_.end_level - 1, chosen);
        enter();
      } else {
        --own_.end_level;
      }
    }
    team_.sync();
    if (team_.lane() != 0) return;
    batch_.searchers[worker_] = own_;
    if (own_.is_idle()) batch_.idle[atomic_add(&batch_.counters->idle, 1)] = worker_;
  }

 private:
  WEFT_DEVICE bool is_worthwhile(Vertex size) const {
    if (!batch_.wants_only_best) return size >= batch_.least;
    return once(team_, [&] { return batch_.could_count(size, own_.root) ? 1U : 0U; }) != 0;
  }

  WEFT_DEVICE bool draw_root() {
    Offset* const next = &batch_.counters->next_root;
    const Offset root = once(team_, [&]() -> Offset {
      return atomic_load(next) < batch_.end ? atomic_add(next, 1) : batch_.end;
    });
    if (root >= batch_.end) return false;
    own_ = {static_cast<Vertex>(root), 0, 0, 0};
    if (!is_worthwhile(batch_.later[root] + 1)) return true;
    search_ = batch_.search_of(team_, worker_, own_.root);
    search_.start();
    enter();
    return true;
  }

  /// Goes down to a level whose open vertices are known, if it has branches that may do.
  WEFT_DEVICE void enter() {
    constexpr Vertex kWordsPerStep = 128;
    const Vertex depth = own_.end_level;
    const Vertex width = search_.matrix().width;
    const Vertex open = search_.open_count(depth);
    if (!is_worthwhile(depth + 1 + open)) return;
    if (batch_.wants_only_best) {
      steps_ += open / 2;
      if (!is_worthwhile(depth + 1 + search_.colour_count(depth))) return;
    }
    const RootSearch::Pivot pivot = search_.find_pivot(depth);
    team_.sync();
    steps_ += search_.level(depth).joined * width / kWordsPerStep;
    if (pivot.one == kNoVertex) return record(depth + 1);
    if (pivot.covered == open) return;
    if (open == 1) {
      search_.choose(depth, search_.first_open(depth));
      team_.sync();
      return record(depth + 2);
    }
    search_.set_branches(depth, pivot.one);
    ++own_.end_level;
  }

  WEFT_DEVICE void raise_largest(Vertex vertex, Vertex size) const {
    if (~size < batch_.largest_at[vertex]) atomic_min(batch_.largest_at + vertex, ~size);
  }

  WEFT_DEVICE void record(Vertex size) {
    if (batch_.told != nullptr) own_.untold = size;
    if (team_.lane() != 0) return;
    if (size < kSmallSizes) {
      ++batch_.of_small_size[worker_ * kSmallSizes + size];
    } else {
      atomic_add(batch_.of_size + size, 1);
    }
    Vertex depth = size - 1;
    for (; depth != 0 && search_.level(depth - 1).largest < size; --depth) {
      search_.level(depth - 1).largest = size;
      raise_largest(search_.member(depth - 1), size);
    }
    if (depth != 0) return;
    raise_largest(own_.root, size);
    const Word rank = rank_of(size, own_.root);
    if (rank < atomic_load(batch_.best)) atomic_min(batch_.best, rank);
  }

  /// False if there is no room.
  WEFT_DEVICE bool tell() {
    const Vertex size = own_.untold;
    const Offset at = once(team_, [&] { return atomic_add(&batch_.counters->told, size + 1); });
    const bool fits = at + size + 1 <= batch_.told_room;
    Vertex* const cells = batch_.told + at;
    if (team_.lane() == 0 && at < batch_.told_room) cells[0] = fits ? size : 0;
    if (!fits) return false;
    for (Vertex place = team_.lane(); place < size; place += Team::kSize)
      cells[place + 1] = place == 0 ? own_.root : search_.member(place - 1);
    own_.untold = 0;
    team_.sync();
    return true;
  }

  const Batch& batch_;
  Team team_;
  Offset worker_;
  Searcher own_;
  RootSearch search_;
  unsigned steps_ = 0;
};

WEFT_DEVICE void fill_row(const Adjacency& graph, const RootMatrix& matrix, Vertex one) {
  Word* const row = matrix.row(one);
  const Vertex vertex = matrix.names[one];
  const auto set = [&](Vertex other) { row[other / kWordBits] |= Word{1} << other % kWordBits; };
  for (Vertex word = 0; word < matrix.width; ++word) row[word] = 0;
  if (4 * graph.degree(vertex) < matrix.later) {
    for (const Vertex neighbour : graph.neighbours(vertex)) {
      const Vertex other = first_at_least(matrix.names, Vertex{0}, matrix.later, neighbour);
      if (other < matrix.later && matrix.names[other] == neighbour) set(other);
    }
    return;
  }
  for (Vertex other = 0; other < matrix.later; ++other) {
    if (graph.joined(matrix.names[other], vertex)) set(other);
  }
}

void fill_matrices(Context& context, Batch batch) {
  const Vertex roots = batch.end - batch.first;
  const auto first_row = offsets_from_sizes<Offset>(context, roots, [=] WEFT_DEVICE(Vertex index) {
    const Vertex root = batch.first + index;
    return batch.could_count(batch.later[root] + 1, root) ? batch.rows_at(root) : 0;
  });
  const Offset* const first = first_row.data();
  for_each_in_segments(context, first, roots, read_last(context, first_row),
                       [=] WEFT_DEVICE(Vertex index, Offset row) {
                         fill_row(batch.graph, batch.matrix_of(batch.first + index),
                                  row - first[index]);
                       });
}

/// `takers` marks the teams that were idle, which must not give before the next launch.
void share_branches(Context& context, Batch batch, std::size_t teams, Offset idle) {
  const auto was_idle = tabulate<std::uint8_t>(
      context, teams, [=] WEFT_DEVICE(Offset worker) { return batch.searchers[worker].is_idle(); });
  const std::uint8_t* const takers = was_idle.data();
  const auto gifts = std::min<Offset>(kMostGifts, divide_up(idle, teams - idle));
  for_each_team(context, teams, [=] WEFT_DEVICE(Team team, Offset worker) {
    if (takers[worker] != 0) return;
    const Searcher own = batch.searchers[worker];
    const RootSearch search = batch.search_of(team, worker, own.root);
    Vertex depth = own.first_level;
    for (Offset given = 0; given < gifts; ++given) {
      // The last branch of the last level stays.
      while (depth < own.end_level &&
             search.branch_count(depth) < (depth + 1 == own.end_level ? 2U : 1U))
        ++depth;
      if (depth == own.end_level) return;
      const Offset place = once(team, [&] { return atomic_add(&batch.counters->recruited, 1); });
      if (place >= idle) return;
      search.give_branch(depth, batch.search_of(team, batch.idle[place], own.root));
      if (team.lane() == 0) batch.searchers[batch.idle[place]] = {own.root, depth, depth + 1, 0};
    }
  });
}

using Visit = decltype(MaximalSearch::visit);

void run_batch(Context& context, Batch batch, std::size_t teams, const Visit& visit,
               const std::function<void(Vertex)>& report) {
  for (Counters counts{batch.first, 0, 0, 0};
       counts.idle != teams || counts.next_root < batch.end;) {
    Buffer<Counters> counters = upload(context, std::vector<Counters>{{counts.next_root, 0, 0, 0}});
    batch.counters = counters.data();
    for_each_team(context, teams,
                  [=] WEFT_DEVICE(Team team, Offset worker) { Shift(batch, team, worker).work(); });
    counts = read_last(context, counters);
    const std::vector<Vertex> told =
        download(context, batch.told, std::min(counts.told, batch.told_room));
    for (std::size_t at = 0; at < told.size() && told[at] != 0; at += told[at] + 1)
      visit({&told[at + 1], told[at]});
    const Offset begun = std::min<Offset>(counts.next_root, batch.end);
    if (begun == batch.end && counts.idle != 0 && counts.idle != teams)
      share_branches(context, batch, teams, counts.idle);
    report(begun - std::min((begun - batch.first) / 2, teams - counts.idle));
  }
}

/// Searches from the roots of `batch`, a part at a time. Returns the rank of the best clique that
/// beats `to_beat`, or else that. `found` has its `largest_at`, and gets `of_size`.
Word search_roots(Context& context, Batch batch, std::size_t most_teams, Word to_beat,
                  const Visit& visit, MaximalCliques& found, Pace& pace) {
  constexpr std::size_t kMostMatrixBytes = std::size_t{64} << 20;
  constexpr std::size_t kMostTold = 1 << 22;
  const Vertex first = batch.first;
  const Vertex end = batch.end;
  const auto first_words = offsets_from_sizes<Offset>(context, end, [=] WEFT_DEVICE(Vertex root) {
    return root < first ? 0 : Offset{batch.rows_at(root)} * divide_up(batch.later[root], kWordBits);
  });
  const std::vector<Offset> bounds = download(context, first_words);
  batch.shape = {maximum<Vertex>(context, end - first, 0,
                                 [=] WEFT_DEVICE(Vertex at) { return batch.rows_at(first + at); }),
                 maximum<Vertex>(context, end - first, 0,
                                 [=] WEFT_DEVICE(Vertex at) { return batch.later[first + at]; })};
  const Vertex most = batch.shape.most_later + 1;
  const std::size_t teams =
      team_count(context, most_teams, (batch.shape.words() + kSmallSizes) * sizeof(Word));
  Buffer<Word> stacks(context, teams * batch.shape.words());
  auto searchers = zeros<Searcher>(context, teams);
  Buffer<Vertex> idle(context, teams);
  auto of_size = zeros<std::uint64_t>(context, std::max(most + 1, kSmallSizes));
  auto of_small_size = zeros<std::uint64_t>(context, teams * kSmallSizes);
  auto best = filled<Word>(context, 1, to_beat);
  const std::size_t told_room =
      std::min({kMostTold, teams * kStepsPerLaunch * 8, context.backend().available_bytes() / 32});
  Buffer<Vertex> told(context, visit ? std::max<std::size_t>(told_room, most + 1) : 0);
  batch.of_size = of_size.data();
  batch.of_small_size = of_small_size.data();
  batch.largest_at = found.largest_at.data();
  batch.best = best.data();
  batch.told = told.data();
  batch.told_room = told.size();
  batch.first_word = first_words.data();
  batch.stacks = stacks.data();
  batch.searchers = searchers.data();
  batch.idle = idle.data();

  const Offset room =
      std::min(kMostMatrixBytes, context.backend().available_bytes() / 2) / sizeof(Word);
  for (; batch.first < end; batch.first = batch.end) {
    const Vertex fitting =
        std::ranges::upper_bound(bounds, bounds[batch.first] + room) - bounds.begin() - 1;
    batch.end = std::max(fitting, batch.first + 1);
    Buffer<Word> matrices(context, bounds[batch.end] - bounds[batch.first]);
    batch.matrices = matrices.data();
    fill_matrices(context, batch);
    run_batch(context, batch, teams, visit, [&](Vertex done) { pace.advance(1.0 * done / end); });
  }
  for_each_team(context, kSmallSizes, [=] WEFT_DEVICE(Team team, Vertex size) {
    std::uint64_t cliques = 0;
    for (Offset worker = team.lane(); worker < teams; worker += Team::kSize)
      cliques += batch.of_small_size[worker * kSmallSizes + size];
    cliques = team.sum(cliques);
    if (team.lane() == 0) batch.of_size[size] = cliques;
  });
  found.of_size = download(context, of_size);
  return read_last(context, best);
}

}  // namespace

MaximalCliques find_maximal_cliques(Context& context, const Adjacency& graph,
                                    const MaximalSearch& search, Pace& pace) {
  const Vertex count = graph.vertex_count;
  Buffer<Vertex> later_counts(context, count);
  Buffer<Vertex> lists(context, graph.arc_count);
  const std::span<Vertex> later = later_counts;
  const std::span<Vertex> names = lists;
  for_each_team(context, count, [=] WEFT_DEVICE(Team team, Vertex root) {
    Vertex after = 0;
    for (Vertex first = 0; first < graph.degree(root); first += Team::kSize) {
      const Vertex index = first + team.lane();
      const bool has_one = index < graph.degree(root);
      const Vertex neighbour = has_one ? graph.targets[graph.begin(root) + index] : root;
      const bool follows = comes_before(graph, root, neighbour);
      const Vertex rank = team.rank(follows, after);
      if (has_one)
        names[follows ? graph.begin(root) + rank : graph.end(root) - 1 - (index - rank)] =
            neighbour;
    }
    if (team.lane() == 0) later[root] = after;
  });

  Batch batch{graph, later.data(), names.data(), search.least, search.wants_only_best};
  batch.end = count;
  MaximalCliques found{{}, {}, filled<Vertex>(context, count, ~Vertex{0})};
  const Word rank =
      search_roots(context, batch, graph.arc_count, ~Word{0}, search.visit, found, pace);
  std::vector<std::uint64_t> of_size = std::move(found.of_size);
  if (rank != ~Word{0}) {
    // Which of the largest came first was a race, so one team looks for it again.
    batch.wants_only_best = true;
    batch.first = static_cast<Vertex>(rank);
    batch.end = batch.first + 1;
    const Visit keep = [&](auto clique) { found.best.assign(clique.begin(), clique.end()); };
    search_roots(context, batch, 1, rank + 1, keep, found, pace);
    std::ranges::sort(found.best);
  }
  const std::span<Vertex> largest_at = found.largest_at;
  for_each(context, count, [=] WEFT_DEVICE(Vertex at) { largest_at[at] = ~largest_at[at]; });
  found.of_size = std::move(of_size);
  found.of_size.resize(found.best.size() + 1);
  return found;
}

}  // namespace weft::WEFT_BACKEND
