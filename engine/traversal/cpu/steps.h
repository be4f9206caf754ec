#pragma once

// How the processor takes a Frontier's steps: narrow ones on the calling thread, others on all.

#include <array>
#include <span>

#include "engine/traversal/step.h"

namespace weft::cpu {

/// Gathers one thread's additions to the lists, so that it seldom touches the shared counts.
class Outbox {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing would outlast a narrow step.
  Outbox(const Lists& lists, const Step& step, Additions& added)
      : lists_(lists), step_(step), added_(added) {}

  void put(Vertex vertex, Fate fate) {
    if (fate == Fate::kActive) {
      active_[active_count_++] = vertex;
      __builtin_prefetch(lists_.graph.offsets + vertex);
      if (active_count_ == kRoom) send_active();
    } else if (fate == Fate::kWaiting && lists_.waiting != nullptr) {
      waiting_[waiting_count_++] = vertex;
      if (waiting_count_ == kRoom) send_waiting();
    }
  }

  void send_all() {
    if (active_count_ != 0) send_active();
    if (waiting_count_ != 0) send_waiting();
  }

 private:
  static constexpr std::size_t kRoom = 1024;

  void send_active() {
    const std::span vertices(active_.data(), std::exchange(active_count_, 0));
    Offset arcs = 0;
    Vertex pieces = 0;
    for (const Vertex vertex : vertices) {
      arcs += lists_.graph.degree(vertex);
      pieces += Piece::count_for(lists_.graph.degree(vertex));
    }
    atomic_add(&added_.arcs, arcs);
    atomic_add(&added_.vertices, vertices.size());
    Piece* next = lists_.pieces_of(step_.number + 1) + atomic_add(&added_.pieces, pieces);
    for (const Vertex vertex : vertices) {
      const Vertex count = Piece::count_for(lists_.graph.degree(vertex));
      for (Vertex index = 0; index < count; ++index) *next++ = {vertex, index};
    }
  }

  void send_waiting() {
    const std::size_t count = std::exchange(waiting_count_, 0);
    std::copy_n(waiting_.data(), count,
                lists_.newly_waiting(step_) + atomic_add(&added_.waiting, count));
  }

  const Lists& lists_;
  const Step& step_;
  Additions& added_;
  std::size_t active_count_ = 0;
  std::size_t waiting_count_ = 0;
  std::array<Vertex, kRoom> active_;
  std::array<Vertex, kRoom> waiting_;
};

class StepTaker {
 public:
  explicit StepTaker(Context& context) : context_(context) {}

  bool is_narrow(const Step& step) const { return step.size() <= kMostNarrowSize; }

  template <class Program>
  Run take_narrow_steps(const Stepper<Program>& stepper, Run run) {
    context_.progress().throw_if_cancelled();
    const Timed timed(context_, Activity::kKernel, run.next.size(), "take narrow steps");
    while (run.can_take(kMostNarrowSize)) {
      Additions added;
      take_part(stepper, run.next, 0, run.next.items(), added);
      run.advance(added, stepper.program);
    }
    return run;
  }

  template <class Program>
  Additions take_wide_step(const Stepper<Program>& stepper, const Step& step) {
    const auto chunks = divide_up<Offset>(step.size(), light_chunk(step.size()));
    Additions added;
    for_each_chunk(context_, step.items(), divide_up<Offset>(step.items(), chunks),
                   [&](std::size_t begin, std::size_t end, unsigned) {
                     take_part(stepper, step, begin, end, added);
                   });
    return added;
  }

 private:
  /// Below this, handing the work and its cache lines to other threads costs more than it saves.
  static constexpr Offset kMostNarrowSize = 4096;
  /// How many pieces ahead the lists are fetched.
  static constexpr std::size_t kLookAhead = 8;

  /// The first two arguments are copies so that they can stay in registers.
  template <class Program>
  static void take_part(const Stepper<Program> stepper, const Step step, std::size_t begin,
                        std::size_t end, Additions& added) {
    const Lists lists = stepper.lists;
    Outbox outbox(lists, step, added);
    if (step.admits()) {
      Key least = kNoKey;
      for (std::size_t index = begin; index < end; ++index) {
        const Vertex vertex = stepper.candidate(step, index);
        const Key key = stepper.program.key(vertex);
        if (key >= step.bound) least = std::min(least, key);
        outbox.put(vertex, step.fate_of(key));
      }
      atomic_min(&added.least_waiting, least);
    } else {
      const GraphView graph = stepper.lists.graph;
      const Piece* const pieces = lists.pieces_of(step.number);
      for (std::size_t index = begin; index < end; ++index) {
        const Offset ahead = pieces[std::min(index + kLookAhead, end - 1)].begin(graph);
        __builtin_prefetch(graph.targets + ahead);
        if (graph.weights != nullptr) __builtin_prefetch(graph.weights + ahead);
        const Piece piece = pieces[index];
        for (Offset arc = piece.begin(graph), last = piece.end(graph); arc < last; ++arc) {
          const Vertex to = graph.targets[arc];
          outbox.put(to, stepper.program.scatter(piece.vertex, to, arc, step));
        }
      }
    }
    outbox.send_all();
  }

  Context& context_;
};

}  // namespace weft::cpu
