#pragma once

#include "engine/graph/edge_rows.h"

namespace weft {

/// `lists` are the undirected ones that the rows merge into. `host` is a CPU context.
RowIndex index_rows(Context& host, const EdgeRows& rows, GraphView lists);

}  // namespace weft
