#pragma once

#include "engine/community/local_moving.h"

namespace weft::cpu {

/// Whether the memory limit leaves room for move_by_ranges().
bool can_move_by_ranges(Context& context, GraphView graph);

/// Makes the same moves as the rounds of move_locally() do, sooner, and tells no observer of them.
Buffer<Vertex> move_by_ranges(Context& context, const MoveTask& task, Buffer<Vertex> start);

}  // namespace weft::cpu
