#pragma once

// One step of a Frontier (scatter.h), as both back ends see it.

#include <algorithm>

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"

namespace weft::WEFT_BACKEND {

/// Vertices take their turn in the order of their keys, which can only fall.
using Key = std::uint64_t;
inline constexpr Key kNoKey = ~Key{0};

/// Which list a vertex joins.
enum class Fate { kNone, kActive, kWaiting };

/// A stretch of an active vertex's list. Lists are cut up so that no hub holds a step up.
struct alignas(8) Piece {
  static constexpr Vertex kMostArcs = Team::kSize == 1 ? 1024 : 2 * Team::kSize;

  Vertex vertex;
  Vertex index;

  WEFT_DEVICE static Vertex count_for(Vertex degree) {
    return degree == 0 ? 1 : (degree - 1) / kMostArcs + 1;
  }
  WEFT_DEVICE Offset begin(GraphView graph) const {
    return graph.begin(vertex) + Offset{index} * kMostArcs;
  }
  WEFT_DEVICE Offset end(GraphView graph) const {
    return std::min(graph.end(vertex), begin(graph) + kMostArcs);
  }
};

/// What a step has added to the lists.
struct Additions {
  Offset arcs = 0;  ///< Of the vertices that it activated, as are the next two.
  Vertex pieces = 0;
  Vertex vertices = 0;
  Vertex waiting = 0;
  Key least_waiting = kNoKey;  ///< Known only after an admission.
};

/// A step scatters from the active vertices. If there are none it is an admission, which activates
/// the waiting vertices whose keys are below the next bound.
struct Step {
  std::uint32_t number = 0;
  Additions active{};
  Vertex waiting = 0;
  std::uint32_t admissions = 0;
  Key last_bound = 0;  ///< A waiting vertex whose key fell below this has had its turn.
  Key bound = 0;
  double stretch = 1;
  Offset work = 0;  ///< The sizes of all the steps before this one.
  Offset work_since_admission = 0;

  WEFT_HOST_DEVICE bool admits() const { return active.pieces == 0; }
  WEFT_HOST_DEVICE Vertex items() const { return admits() ? waiting : active.pieces; }
  /// The vertices and arcs that it visits.
  WEFT_HOST_DEVICE Offset size() const { return items() + active.arcs; }

  WEFT_DEVICE Fate fate_of(Key key) const {
    if (key < last_bound) return Fate::kNone;
    return key < bound ? Fate::kActive : Fate::kWaiting;
  }

  /// Becomes the step after this one.
  template <class Program>
  WEFT_HOST_DEVICE void advance(const Additions& added, const Program& program) {
    const bool admitted = admits();
    work += size();
    work_since_admission = admitted ? 0 : work_since_admission + size();
    waiting = (admitted ? 0 : waiting) + added.waiting;
    admissions += admitted ? 1 : 0;
    active = added;
    ++number;
    if (!admits() || waiting == 0) return;
    if (!admitted) adjust_stretch();
    last_bound = bound;
    bound = program.bound_above(admitted ? added.least_waiting : bound, stretch);
  }

 private:
  /// An admission reads all that wait, so it should bring at least as much other work.
  WEFT_HOST_DEVICE void adjust_stretch() {
    if (work_since_admission < waiting) stretch *= 2;
    if (work_since_admission > Offset{8} * waiting && stretch > 1) stretch /= 2;
  }
};

/// The lists of a Frontier. Each has two halves: one is read while the other is written.
struct Lists {
  GraphView graph;
  Piece* pieces;
  std::size_t most_pieces;
  Vertex* waiting;  ///< Null if no vertex is to wait.

  WEFT_HOST_DEVICE Piece* pieces_of(std::uint32_t step) const {
    return pieces + step % 2 * most_pieces;
  }
  WEFT_HOST_DEVICE Vertex* waiting_after(std::uint32_t admissions) const {
    return waiting + admissions % 2 * std::size_t{graph.vertex_count};
  }
  /// Where the vertices go that a step leaves waiting.
  WEFT_DEVICE Vertex* newly_waiting(const Step& step) const {
    return step.admits() ? waiting_after(step.admissions + 1)
                         : waiting_after(step.admissions) + step.waiting;
  }
};

/// What the threads of a step share.
template <class Program>
struct Stepper {
  Lists lists;
  Program program;
  Vertex first_candidate = 0;  ///< Step 0 admits from a range of vertices, which starts here.

  WEFT_DEVICE Vertex candidate(const Step& step, Vertex index) const {
    return step.number == 0 ? first_candidate + index : lists.waiting_after(step.admissions)[index];
  }
};

/// Steps that follow each other with no word from the host.
struct Run {
  /// About a millisecond on a GPU.
  static constexpr unsigned kMostSteps = 256;

  Step next;
  Offset most_arcs;      ///< It ends before a step with more.
  Vertex* active_sizes;  ///< Unless null, it gets the number of active vertices at each step.
  Offset largest = 0;    ///< The size of its largest step.
  unsigned taken = 0;

  WEFT_HOST_DEVICE bool can_take(Offset most_size) const {
    return taken < kMostSteps && next.size() != 0 && next.size() <= most_size &&
           next.active.arcs <= most_arcs;
  }
  template <class Program>
  WEFT_DEVICE void advance(const Additions& added, const Program& program) {
    if (active_sizes != nullptr) active_sizes[taken] = next.active.vertices;
    largest = std::max(largest, next.size());
    ++taken;
    next.advance(added, program);
  }
};

}  // namespace weft::WEFT_BACKEND
