#pragma once

// If all vertices moved at once, neighbours would trade places for ever; if each moved as its
// thread got to it, no two runs would agree. So a sweep deals the vertices into rounds by a seeded
// hash. Those of a round choose from the same state and then move together.

#include <functional>

#include "engine/community/choose_moves.h"
#include "engine/community/local_moving.h"

namespace weft::WEFT_BACKEND {

/// The memory behind a MoveState, in which all vertices start awake.
struct MoveArrays {
  static constexpr std::size_t kBytesPerVertex = 17;

  Buffer<Vertex> communities;
  Buffer<Weight> community_strengths;
  Buffer<Vertex> choices;
  Buffer<float> gains;
  Buffer<std::uint8_t> alarms;
  MoveState state;
};

/// `start` is as for move_locally().
MoveArrays prepare_moves(Context& context, const MoveTask& task, Buffer<Vertex> start);

unsigned rounds_per_sweep(GraphView graph);

struct MoveSweep {
  Vertex first;  ///< It covers the vertices from this one up to `last` that are awake.
  Vertex last;
  unsigned rounds;
  std::uint64_t seed;
};

/// Has the vertices of each round choose, and then calls act(round).
void choose_in_rounds(Context& context, const MoveState& state, MoveScratch& scratch,
                      MoveSweep sweep, const std::function<void(const Round&)>& act);

/// The same, and those that chose another community move to it.
void move_in_rounds(Context& context, const MoveState& state, MoveScratch& scratch,
                    MoveSweep sweep);

/// What the moves since the last call have gained, in some small unit.
std::uint64_t take_gains(Context& context, MoveArrays& arrays);

/// Calls sweep(seed, keeps_awake), which returns its gain, until that is too little.
void sweep_until_settled(Progress& progress, const MoveTask& task,
                         const std::function<std::uint64_t(std::uint64_t, bool)>& sweep);

}  // namespace weft::WEFT_BACKEND
