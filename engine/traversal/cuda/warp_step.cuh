#pragma once

// One warp's part of a Frontier's step. All its lanes call each function here together.

#include "engine/traversal/step.h"

namespace weft::cuda {

/// Each lane brings some items, and the warp shares them all out evenly.
class LaneItems {
 public:
  __device__ explicit LaneItems(unsigned count) {
    unsigned through = count;
    for (unsigned distance = 1; distance < kWarpSize; distance *= 2) {
      const unsigned earlier = __shfl_up_sync(kAllLanes, through, distance);
      if (lane_id() >= distance) through += earlier;
    }
    before_ = through - count;
    total_ = __shfl_sync(kAllLanes, through, kWarpSize - 1);
  }

  __device__ unsigned total() const { return total_; }

  /// Calls visit(item, lane that brought it, index among that lane's) in all lanes at once, so
  /// some of the last items are not below total().
  template <class Visit>
  __device__ void share(Visit visit) const {
    for (unsigned first = 0; first < total_; first += kWarpSize) {
      const unsigned item = first + lane_id();
      unsigned owner = 0;
      for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
        if (__shfl_sync(kAllLanes, before_, owner + distance) <= item) owner += distance;
      }
      visit(item, owner, item - __shfl_sync(kAllLanes, before_, owner));
    }
  }

 private:
  unsigned before_;
  unsigned total_;
};

/// Gathers a warp's additions to the lists, so that it seldom touches the shared counts.
class Outbox {
 public:
  /// In shared memory.
  struct Room {
    Vertex active[2 * kWarpSize];
    Vertex waiting[2 * kWarpSize];
  };

  __device__ Outbox(const Lists& lists, const Step& step, Additions* added, Room& room)
      : lists_(lists), step_(step), added_(added), room_(room) {}

  __device__ void put(Vertex vertex, Fate fate) {
    if (gather(room_.active, active_count_, vertex, fate == Fate::kActive)) send_active();
    if (lists_.waiting == nullptr) return;
    if (gather(room_.waiting, waiting_count_, vertex, fate == Fate::kWaiting)) send_waiting();
  }

  __device__ void send_all() {
    if (active_count_ != 0) send_active();
    if (waiting_count_ != 0) send_waiting();
  }

 private:
  /// Returns whether there is now one for each lane.
  __device__ static bool gather(Vertex* slots, unsigned& count, Vertex vertex, bool wanted) {
    const unsigned slot = Team{}.rank(wanted, count);
    if (wanted) slots[slot] = vertex;
    return count >= kWarpSize;
  }

  /// Gives one to each of the first lanes, and returns how many.
  __device__ static unsigned deal(const Vertex* slots, unsigned& count, Vertex& vertex) {
    const unsigned dealt = min(count, kWarpSize);
    count -= dealt;
    __syncwarp();
    vertex = lane_id() < dealt ? slots[count + lane_id()] : kNoVertex;
    __syncwarp();
    return dealt;
  }

  __device__ void send_active() {
    Vertex vertex = 0;
    const unsigned count = deal(room_.active, active_count_, vertex);
    const Vertex degree = lane_id() < count ? lists_.graph.degree(vertex) : 0;
    const LaneItems pieces(lane_id() < count ? Piece::count_for(degree) : 0);
    const Vertex first = lane_id() == 0 ? atomic_add(&added_->pieces, pieces.total()) : 0;
    const Offset arcs = warp_sum(Offset{degree});
    if (lane_id() == 0) {
      atomic_add(&added_->arcs, arcs);
      atomic_add(&added_->vertices, count);
    }
    Piece* const next = lists_.pieces_of(step_.number + 1) + __shfl_sync(kAllLanes, first, 0);
    pieces.share([&](unsigned item, unsigned owner, unsigned index) {
      const Piece piece{__shfl_sync(kAllLanes, vertex, owner), index};
      if (item < pieces.total()) next[item] = piece;
    });
  }

  __device__ void send_waiting() {
    Vertex vertex = 0;
    const unsigned count = deal(room_.waiting, waiting_count_, vertex);
    const Vertex first = lane_id() == 0 ? atomic_add(&added_->waiting, count) : 0;
    Vertex* const next = lists_.newly_waiting(step_) + __shfl_sync(kAllLanes, first, 0);
    if (lane_id() < count) next[lane_id()] = vertex;
  }

  const Lists& lists_;
  const Step& step_;
  Additions* added_;
  Room& room_;
  unsigned active_count_ = 0;
  unsigned waiting_count_ = 0;
};

/// A warp takes `length` items from `first`, and again every `stride` items.
struct Portions {
  Offset first;
  unsigned length;
  Offset stride;
};

template <class Program>
__device__ void admit_by_warp(const Stepper<Program>& stepper, const Step& step, Portions portions,
                              Outbox& outbox, Additions* added) {
  Key least = kNoKey;
  for (Offset first = portions.first; first < step.waiting; first += portions.stride) {
    Vertex vertex = kNoVertex;
    Fate fate = Fate::kNone;
    if (lane_id() < portions.length && first + lane_id() < step.waiting) {
      vertex = stepper.candidate(step, first + lane_id());
      const Key key = stepper.program.key(vertex);
      fate = step.fate_of(key);
      if (fate == Fate::kWaiting) least = std::min(least, key);
    }
    outbox.put(vertex, fate);
  }
  for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
    least = std::min(least, __shfl_xor_sync(kAllLanes, least, distance));
  }
  if (lane_id() == 0 && least != kNoKey) atomic_min(&added->least_waiting, least);
}

template <class Program>
__device__ void scatter_by_warp(const Stepper<Program>& stepper, const Step& step,
                                Portions portions, Outbox& outbox) {
  const GraphView& graph = stepper.lists.graph;
  for (Offset first = portions.first; first < step.active.pieces; first += portions.stride) {
    Piece piece{};
    Offset begin = 0;
    Offset end = 0;
    if (lane_id() < portions.length && first + lane_id() < step.active.pieces) {
      piece = stepper.lists.pieces_of(step.number)[first + lane_id()];
      begin = piece.begin(graph);
      end = piece.end(graph);
    }
    const LaneItems arcs(end - begin);
    arcs.share([&](unsigned item, unsigned owner, unsigned index) {
      const Vertex from = __shfl_sync(kAllLanes, piece.vertex, owner);
      const Offset arc = __shfl_sync(kAllLanes, begin, owner) + index;
      Vertex to = kNoVertex;
      Fate fate = Fate::kNone;
      if (item < arcs.total()) {
        to = graph.targets[arc];
        fate = stepper.program.scatter(from, to, arc, step);
      }
      outbox.put(to, fate);
    });
  }
}

template <class Program>
__device__ void step_by_warp(const Stepper<Program>& stepper, const Step& step, Portions portions,
                             Additions* added, Outbox::Room& room) {
  if (portions.first >= step.items()) return;
  Outbox outbox(stepper.lists, step, added, room);
  if (step.admits()) {
    admit_by_warp(stepper, step, portions, outbox, added);
  } else {
    scatter_by_warp(stepper, step, portions, outbox);
  }
  outbox.send_all();
}

}  // namespace weft::cuda
