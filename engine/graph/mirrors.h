#pragma once

// Many files list each undirected edge in both directions.

#include "engine/graph/builder.h"

namespace weft {

/// Whether the rows, self-loops and two-way rows aside, pair up into arcs and mirrors that have the
/// same weight and the same values in `columns`. False if there are none. `host` is a CPU context.
bool has_mirrors(Context& host, const EdgeList& edges, const Table& columns);

/// `rows` ascend.
void keep_rows(EdgeList& edges, std::vector<RowNumber> rows);

/// Drops the one-way rows that lead from a later vertex to an earlier one.
void drop_mirrors(EdgeList& edges);

}  // namespace weft
