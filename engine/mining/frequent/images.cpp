// A cell is decided by a depth-first search for one embedding. Most searches end within a few
// moves, so each cell first gets a short one. Workers then draw the rest from a counter. They stop
// after a fixed number of moves and keep their places, so that no launch is long, and once the
// cells have run out, the long searches are split among the idle workers.

#include "engine/mining/frequent/images.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kPlaces = kMostFrequentEdges + 1;
constexpr unsigned kMovesPerLaunch = 128;
constexpr unsigned kMovesOfShortSearch = 32;
constexpr unsigned kMostGifts = 7;

/// Whether a vertex of the graph is an image of a vertex of a pattern.
enum Image : std::uint8_t { kRuledOut, kOpen, kShown };

struct Worker {
  unsigned placed;  // 0 between searches
  std::uint32_t orbit;
  std::uint32_t owner;  // the worker that began the search
  Offset cell;
  Vertex vertices[kPlaces];
  Proposal left[kPlaces];
};

struct Board {
  LabelledGraph graph;
  const Vertex* first_member;
  const Vertex* members;
  const Vertex* index_in_class;
  const PatternOrbit* orbits;
  std::uint32_t orbit_count;
  const PlanStep* steps;
  std::uint8_t* cells;
  Vertex* possible;  // null if it is counted afterwards
  std::uint8_t* given_up;
  Vertex support;
  const std::uint32_t* queue = nullptr;
  Offset queue_size = 0;
  Offset* drawn = nullptr;
  std::uint32_t* helpers = nullptr;  // for each owner, the workers that share its search, less one

  WEFT_DEVICE PatternRule rule(const PatternOrbit& orbit) const {
    return {graph, steps + orbit.first_step, true};
  }
  WEFT_DEVICE bool is_wanted(const Worker& worker) const {
    return atomic_load(cells + worker.cell) == kOpen &&
           atomic_load(given_up + orbits[worker.orbit].pattern) == 0;
  }
  WEFT_DEVICE void place(Worker& worker, Vertex vertex) const {
    const PatternOrbit& orbit = orbits[worker.orbit];
    worker.vertices[worker.placed++] = vertex;
    if (worker.placed < orbit.size) {
      worker.left[worker.placed] =
          rule(orbit).propose({worker.vertices, nullptr, worker.placed}, 0);
      return;
    }
    // One embedding shows an image for each of the pattern's vertices.
    while (worker.placed != 0) {
      --worker.placed;
      atomic_store(cell_of(orbit, worker.placed, worker.vertices[worker.placed]), kShown);
    }
  }
  WEFT_DEVICE std::uint8_t* cell_of(const PatternOrbit& orbit, unsigned step, Vertex vertex) const {
    return cells + orbit.cells_of_place[step] + index_in_class[vertex];
  }
  WEFT_DEVICE void rule_out(const Worker& worker) const {
    atomic_store(cells + worker.cell, kRuledOut);
    if (possible != nullptr && atomic_add(possible + worker.orbit, ~Vertex{0}) <= support) {
      atomic_store(given_up + orbits[worker.orbit].pattern, 1);
    }
  }

  WEFT_DEVICE bool is_last_to_fail(const Worker& worker) const {
    return helpers == nullptr || atomic_add(helpers + worker.owner, ~0U) == 0;
  }

  /// Gives an idle worker half of the candidates that are left on the first level that has any.
  template <class Recruit>
  WEFT_DEVICE bool split(Worker& worker, Recruit recruit) const {
    unsigned level = 1;
    while (level < worker.placed && worker.left[level].size == 0) ++level;
    Proposal& own = worker.left[level];
    Worker* const helper = own.size > (level == worker.placed ? 1U : 0U) ? recruit() : nullptr;
    if (helper == nullptr) return false;
    *helper = worker;
    helper->placed = level;
    own.size /= 2;
    helper->left[level].first += own.size;
    helper->left[level].size -= own.size;
    atomic_add(helpers + worker.owner, 1);
    return true;
  }

  WEFT_DEVICE std::uint32_t orbit_holding(Offset cell) const {
    return first_index_where(0U, orbit_count,
                             [&](std::uint32_t index) { return orbits[index].first_cell > cell; }) -
           1;
  }

  WEFT_DEVICE void start(Worker& worker, Offset cell) const {
    if (atomic_load(cells + cell) != kOpen) return;
    worker.cell = cell;
    worker.orbit = orbit_holding(cell);
    if (!is_wanted(worker)) return;
    const PatternOrbit& orbit = orbits[worker.orbit];
    const Vertex root =
        members[first_member[steps[orbit.first_step].label] + (cell - orbit.first_cell)];
    if (rule(orbit).root(root).verdict == Verdict::kKept) {
      place(worker, root);
    } else {
      rule_out(worker);
    }
  }

  /// False if there are no more cells.
  WEFT_DEVICE bool draw(Worker& worker) const {
    if (atomic_load(drawn) >= queue_size) return false;
    const Offset index = atomic_add(drawn, 1);
    if (index < queue_size) start(worker, queue[index]);
    return index < queue_size;
  }

  WEFT_DEVICE void move(Worker& worker) const {
    Proposal& left = worker.left[worker.placed];
    const PatternOrbit& orbit = orbits[worker.orbit];
    // Most neighbours fall by their label, which is far quicker to tell.
    const Label label = steps[orbit.first_step + worker.placed].label;
    const Vertex* const candidates = graph.targets + left.first;
    Vertex passed = 0;
    for (const Vertex most = std::min(left.size, 32U);
         passed < most && graph.label(candidates[passed]) != label;)
      ++passed;
    left.first += passed;
    left.size -= passed;
    if (left.size == 0) {
      if (--worker.placed == 0 && is_last_to_fail(worker)) rule_out(worker);
      return;
    }
    --left.size;
    const Offset arc = left.first++;
    const Vertex vertex = graph.targets[arc];
    const PatternRule matching = rule(orbit);
    const Row row{worker.vertices, nullptr, worker.placed};
    if (matching.judge(row, left.anchor)(vertex, arc).verdict == Verdict::kKept &&
        atomic_load(cell_of(orbit, worker.placed, vertex)) != kRuledOut) {
      place(worker, vertex);
    }
  }

  /// Whether the worker has more to do.
  WEFT_DEVICE bool work(Worker& worker) const {
    if (worker.placed != 0 && !is_wanted(worker)) worker.placed = 0;
    for (unsigned moves = 0; moves < kMovesPerLaunch; ++moves) {
      if (worker.placed != 0) {
        move(worker);
      } else if (!draw(worker)) {
        return false;
      }
    }
    return true;
  }
};

void share_searches(Context& context, Board board, Buffer<Worker>& crew) {
  Worker* const workers = crew.data();
  const auto size = static_cast<std::uint32_t>(crew.size());
  const auto idle_before = offsets_from_sizes<std::uint32_t>(
      context, size, [=] WEFT_DEVICE(Offset index) { return workers[index].placed == 0; });
  const std::uint32_t* const before = idle_before.data();
  auto recruited = zeros<std::uint32_t>(context, 1);
  std::uint32_t* const next = recruited.data();
  for_each(context, size, [=] WEFT_DEVICE(Offset index) {
    if (before[index] != before[index + 1]) return;
    const auto recruit = [&]() -> Worker* {
      const std::uint32_t rank = atomic_add(next, 1);
      return rank < before[size] ? workers + segment_holding(before, size, rank) : nullptr;
    };
    for (unsigned gifts = 0; gifts < kMostGifts && board.split(workers[index], recruit);) ++gifts;
  });
}

void search_briefly(Context& context, Board board, std::size_t cell_count) {
  // A GPU's threads would queue for the count, and be too many to gain from giving up early.
  if (context.kind() == BackendKind::kCuda) board.possible = nullptr;
  for_each(context, cell_count, [=] WEFT_DEVICE(Offset cell) {
    Worker worker;
    worker.placed = 0;
    board.start(worker, cell);
    for (unsigned moves = 0; worker.placed != 0 && moves < kMovesOfShortSearch; ++moves)
      board.move(worker);
  });
}

/// Writes the cells back as bits, counts each orbit's, and gives up the patterns with too few.
void take_stock(Context& context, Board board, Buffer<Word>& words, Buffer<Vertex>& possible) {
  const std::span<Word> bits = words;
  for_each(context, words.size(), [=] WEFT_DEVICE(Offset word) {
    Word left = 0;
    for (unsigned bit = 0; bit < kWordBits; ++bit)
      left |= Word{board.cells[word * kWordBits + bit] != kRuledOut} << bit;
    bits[word] = left;
  });
  const std::size_t word_count = words.size();
  for_each_team(context, possible.size(), [=] WEFT_DEVICE(Team team, std::uint32_t index) {
    const Offset end =
        index + 1 < board.orbit_count ? board.orbits[index + 1].first_cell / kWordBits : word_count;
    Vertex count = 0;
    for (Offset word = board.orbits[index].first_cell / kWordBits + team.lane(); word < end;
         word += Team::kSize) {
      count += count_bits(bits[word]);
    }
    count = team.sum(count);
    if (team.lane() != 0) return;
    board.possible[index] = count;
    if (count < board.support) atomic_store(board.given_up + board.orbits[index].pattern, 1);
  });
}

void search_to_the_end(Context& context, Board board, const Buffer<std::uint32_t>& queue,
                       const std::function<void(double)>& report) {
  auto drawn = zeros<Offset>(context, 1);
  board.queue = queue.data();
  board.queue_size = queue.size();
  board.drawn = drawn.data();
  const bool on_gpu = context.kind() == BackendKind::kCuda;
  const std::size_t most = on_gpu ? 1 << 17 : 1 << 14;
  const std::size_t affordable = context.backend().available_bytes() / 4 / sizeof(Worker);
  auto crew = zeros<Worker>(
      context, std::clamp<std::size_t>(std::min(affordable, 64 * queue.size()), 1, most));
  const std::span<Worker> workers = crew;
  Buffer<std::uint32_t> helpers;
  for (Offset begun = 0;;) {
    auto busy = zeros<std::uint32_t>(context, 1);
    std::uint32_t* const busy_count = busy.data();
    for_each(context, crew.size(), [=] WEFT_DEVICE(Offset index) {
      if (board.work(workers[index])) atomic_add(busy_count, 1);
    });
    const Offset searching = read_last(context, busy);
    if (searching == 0) return;
    if (begun < queue.size()) begun = std::min<Offset>(read_last(context, drawn), queue.size());
    report(static_cast<double>(begun - std::min(begun, searching)) / queue.size());
    // A processor needs few searches to be busy, and a split one may do work in vain.
    if (begun < queue.size() || searching > crew.size() / (on_gpu ? 4 : 64)) continue;
    if (helpers.empty()) {
      helpers = zeros<std::uint32_t>(context, crew.size());
      board.helpers = helpers.data();
      for_each(context, crew.size(),
               [=] WEFT_DEVICE(std::uint32_t index) { workers[index].owner = index; });
    }
    share_searches(context, board, crew);
  }
}

}  // namespace

void decide_images(Context& context, const LabelledGraph& graph, const LabelClasses& classes,
                   Vertex support, ImageBatch& batch, const std::function<void(double)>& report) {
  const Buffer<PatternOrbit> orbits = upload(context, batch.orbits);
  const Buffer<PlanStep> steps = upload(context, batch.steps);
  Buffer<Word> words = upload(context, batch.cells);
  const std::span<const Word> bits = words;
  auto cells =
      tabulate<std::uint8_t>(context, words.size() * kWordBits, [=] WEFT_DEVICE(Offset cell) {
        return has_bit(bits[cell / kWordBits], cell % kWordBits) ? kOpen : kRuledOut;
      });
  Buffer<Vertex> possible = upload(context, batch.possible);
  auto given_up = zeros<std::uint8_t>(context, batch.patterns);
  const Board board{graph,
                    classes.first_member.data(),
                    classes.members.data(),
                    classes.index_in_class.data(),
                    orbits.data(),
                    static_cast<std::uint32_t>(orbits.size()),
                    steps.data(),
                    cells.data(),
                    possible.data(),
                    given_up.data(),
                    support};
  search_briefly(context, board, cells.size());
  take_stock(context, board, words, possible);
  const auto queue = tabulate_where<std::uint32_t>(
      context, cells.size(),
      [=] WEFT_DEVICE(Offset cell) {
        return board.cells[cell] == kOpen &&
               board.given_up[board.orbits[board.orbit_holding(cell)].pattern] == 0;
      },
      [] WEFT_DEVICE(std::uint32_t cell) { return cell; });
  if (!queue.empty()) {
    search_to_the_end(context, board, queue, report);
    take_stock(context, board, words, possible);
  }
  if (batch.wants_cells) context.copy_to_host(batch.cells.data(), words.data(), words.bytes());
  batch.possible = download(context, possible);
}

}  // namespace weft::WEFT_BACKEND
