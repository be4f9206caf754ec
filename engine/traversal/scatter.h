#pragma once

// The pushing half of the gather-apply-scatter engine (Gonzalez et al. 2012, as in vertexAPI2).
// In each step the active vertices scatter along their arcs, which activates the next step's.
// Vertices whose keys are not yet below a bound wait, and when none is active the bound is raised
// (near and far piles: Davidson, Baxter, Garland and Owens 2014). A program is a struct with:
//
//   WEFT_DEVICE Key key(Vertex vertex) const;
//   WEFT_HOST_DEVICE Key bound_above(Key key, double stretch) const;
//   WEFT_DEVICE Fate scatter(Vertex from, Vertex to, Offset arc, const Step& step) const;
//
// A vertex may be activated once in a step, and told to wait once in all. `stretch` is at least 1,
// and asks for bounds that many times further apart, which a program is free to ignore.

#include <functional>
#include <limits>

#include "engine/traversal/observers.h"

#ifdef __CUDACC__
#include "engine/traversal/cuda/steps.cuh"
#else
#include "engine/traversal/cpu/steps.h"
#endif

namespace weft::WEFT_BACKEND {

/// What becomes of the vertices whose keys are not below the bound.
enum class LaterKeys { kDropped, kKept };

template <class Program>
class Frontier {
 public:
  Frontier(Context& context, GraphView graph, Program program, LaterKeys later)
      : context_(context),
        recorder_(context.progress().observer<Recorder>()),
        taker_(context),
        pieces_(context, 2 * (graph.vertex_count + graph.arc_count / Piece::kMostArcs)),
        waiting_(context, later == LaterKeys::kKept ? 2 * std::size_t{graph.vertex_count} : 0),
        sizes_(context, recorder_ != nullptr ? Run::kMostSteps : 0),
        stepper_{{graph, pieces_.data(), pieces_.size() / 2, waiting_.data()}, program} {}

  /// Starts afresh, with those of `count` vertices from `first` whose keys are `least` or more.
  void start(Vertex first, Vertex count, Key least) {
    stepper_.first_candidate = first;
    next_ = {};
    next_.waiting = count;
    next_.last_bound = least;
    next_.bound = stepper_.program.bound_above(least, 1);
  }

  const Step& next() const { return next_; }
  bool done() const { return next_.size() == 0; }

  /// Takes at least one step, but no later one that has more than `most_arcs`.
  void advance(Offset most_arcs = std::numeric_limits<Offset>::max()) {
    if (!taker_.is_narrow(next_) || next_.active.arcs > most_arcs) return take_one_step();
    const Run run = taker_.take_narrow_steps(stepper_, {next_, most_arcs, sizes_.data()});
    next_ = run.next;
    if (recorder_ == nullptr) return;
    std::vector<Vertex> sizes = download(context_, sizes_.data(), run.taken);
    std::erase(sizes, 0);
    recorder_->note(context_, "Frontier", sizes);
  }

  /// Takes exactly one step, and shows it unless it is an admission.
  void advance(FrontierObserver& observer, const std::function<std::vector<double>()>& values) {
    std::vector<Vertex> before = active_vertices();
    take_one_step();
    if (!before.empty()) observer.stepped({std::move(before), active_vertices()}, values);
  }

 private:
  void take_one_step() {
    const Additions added = taker_.take_wide_step(stepper_, next_);
    if (!next_.admits()) note_size(context_, "Frontier", next_.active.vertices);
    next_.advance(added, stepper_.program);
  }

  std::vector<Vertex> active_vertices() const {
    std::vector<Vertex> vertices;
    for (const Piece piece :
         download(context_, stepper_.lists.pieces_of(next_.number), next_.active.pieces)) {
      if (piece.index == 0) vertices.push_back(piece.vertex);
    }
    std::ranges::sort(vertices);
    return vertices;
  }

  Context& context_;
  Recorder* recorder_;
  StepTaker taker_;
  Buffer<Piece> pieces_;
  Buffer<Vertex> waiting_;
  Buffer<Vertex> sizes_;
  Stepper<Program> stepper_;
  Step next_{};
};

/// Reads a program's state for an observer, as value_of() says.
template <class State, class Value>
std::function<std::vector<double>()> values_of(Context& context, const Buffer<State>& state,
                                               Value value_of) {
  return [&context, &state, value_of] {
    std::vector<double> values;
    values.reserve(state.size());
    for (const State one : download(context, state)) values.push_back(value_of(one));
    return values;
  };
}

}  // namespace weft::WEFT_BACKEND
