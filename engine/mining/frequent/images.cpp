// Each worker draws cells from a counter and searches depth-first for one embedding. It stops after
// a fixed number of moves and keeps its place, so that no launch is long. Once the cells have run
// out, the long searches are split among the idle workers.

#include "engine/mining/frequent/images.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kPlaces = kMostFrequentEdges + 1;
constexpr unsigned kMovesPerLaunch = 128;
constexpr unsigned kMostGifts = 7;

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
  const Orbit* orbits;
  std::uint32_t orbit_count;
  const Step* steps;
  std::uint8_t* cells;
  Offset cell_count;
  Vertex* possible;
  std::uint8_t* given_up;
  Vertex support;
  Offset* next_cell;
  std::uint32_t* helpers;  // for each owner, the workers that share its search, less one

  WEFT_DEVICE PatternRule rule(const Orbit& orbit) const {
    return {graph, steps + orbit.first_step, true};
  }
  WEFT_DEVICE bool is_wanted(const Worker& worker) const {
    return atomic_load(cells + worker.cell) == kOpen &&
           atomic_load(given_up + orbits[worker.orbit].pattern) == 0;
  }
  WEFT_DEVICE void place(Worker& worker, Vertex vertex) const {
    const Orbit& orbit = orbits[worker.orbit];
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
  WEFT_DEVICE std::uint8_t* cell_of(const Orbit& orbit, unsigned step, Vertex vertex) const {
    return cells + orbit.cells_of_place[step] + index_in_class[vertex];
  }
  WEFT_DEVICE void rule_out(const Worker& worker) const {
    atomic_store(cells + worker.cell, kRuledOut);
    if (atomic_add(possible + worker.orbit, ~Vertex{0}) <= support) {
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

  /// False if there are no more cells.
  WEFT_DEVICE bool start(Worker& worker) const {
    if (atomic_load(next_cell) >= cell_count) return false;
    worker.cell = atomic_add(next_cell, 1);
    if (worker.cell >= cell_count) return false;
    if (atomic_load(cells + worker.cell) != kOpen) return true;
    worker.orbit = first_index_where(0U, orbit_count,
                                     [&](std::uint32_t index) {
                                       return orbits[index].first_cell > worker.cell;
                                     }) -
                   1;
    if (!is_wanted(worker)) return true;
    const Orbit& orbit = orbits[worker.orbit];
    const Vertex root =
        members[first_member[steps[orbit.first_step].label] + (worker.cell - orbit.first_cell)];
    if (rule(orbit).root(root).verdict == Verdict::kKept) {
      place(worker, root);
    } else {
      rule_out(worker);
    }
    return true;
  }

  WEFT_DEVICE void move(Worker& worker) const {
    Proposal& left = worker.left[worker.placed];
    if (left.size == 0) {
      if (--worker.placed == 0 && is_last_to_fail(worker)) rule_out(worker);
      return;
    }
    --left.size;
    const Offset arc = left.first++;
    const Vertex vertex = graph.targets[arc];
    const Orbit& orbit = orbits[worker.orbit];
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
      } else if (!start(worker)) {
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

}  // namespace

void decide_images(Context& context, const LabelledGraph& graph, const LabelClasses& classes,
                   Vertex support, ImageBatch& batch, const std::function<void(double)>& report) {
  const Buffer<Orbit> orbits = upload(context, batch.orbits);
  const Buffer<Step> steps = upload(context, batch.steps);
  Buffer<std::uint8_t> cells = upload(context, batch.cells);
  Buffer<Vertex> possible = upload(context, batch.possible);
  auto given_up = zeros<std::uint8_t>(context, batch.patterns);
  auto next_cell = zeros<Offset>(context, 1);
  Board board{graph,
              classes.first_member.data(),
              classes.members.data(),
              classes.index_in_class.data(),
              orbits.data(),
              static_cast<std::uint32_t>(orbits.size()),
              steps.data(),
              cells.data(),
              cells.size(),
              possible.data(),
              given_up.data(),
              support,
              next_cell.data(),
              nullptr};

  const bool on_gpu = context.kind() == BackendKind::kCuda;
  const std::size_t most = on_gpu ? 1 << 17 : 1 << 14;
  const std::size_t affordable = context.backend().available_bytes() / 4 / sizeof(Worker);
  auto crew = zeros<Worker>(
      context, std::clamp<std::size_t>(std::min(affordable, 8 * cells.size()), 1, most));
  Worker* const workers = crew.data();
  Buffer<std::uint32_t> helpers;
  for (Offset drawn = 0;;) {
    auto busy = zeros<std::uint32_t>(context, 1);
    std::uint32_t* const busy_count = busy.data();
    for_each(context, crew.size(), [=] WEFT_DEVICE(Offset index) {
      if (board.work(workers[index])) atomic_add(busy_count, 1);
    });
    const Offset searching = read_last(context, busy);
    if (searching == 0) break;
    if (drawn < cells.size()) drawn = std::min<Offset>(read_last(context, next_cell), cells.size());
    report(static_cast<double>(drawn - std::min<Offset>(drawn, searching)) / cells.size());
    // A processor needs few searches to be busy, and a split one may do work in vain.
    if (drawn < cells.size() || searching > crew.size() / (on_gpu ? 4 : 64)) continue;
    if (helpers.empty()) {
      helpers = zeros<std::uint32_t>(context, crew.size());
      board.helpers = helpers.data();
      for_each(context, crew.size(),
               [=] WEFT_DEVICE(std::uint32_t index) { workers[index].owner = index; });
    }
    share_searches(context, board, crew);
  }
  batch.cells = download(context, cells);
  batch.possible = download(context, possible);
}

}  // namespace weft::WEFT_BACKEND
