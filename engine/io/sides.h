#pragma once

// In a two-mode graph the sources and the targets are separate sets of vertices, such as people and
// clubs. The vertex column `side` is 1 or 2.

#include "engine/io/format.h"

namespace weft {

/// For a list whose sources are places in `first` and whose targets are places in `second`. If the
/// sets have ids in common, those of the second get `_2` after them.
void join_sides(const Reading& reading, EdgeList& edges, const Texts& first, const Texts& second);

/// The same for a list with one set of ids. A vertex with no edge is of the first side.
void split_sides(const Reading& reading, EdgeList& edges);

}  // namespace weft
