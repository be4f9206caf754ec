#pragma once

// A reader for each shape of table.

#include "engine/io/tables/layout.h"

namespace weft {

EdgeList read_edge_table(const Reading& reading, const TableLayout& layout);
EdgeList read_adjacency_matrix(const Reading& reading, const TableLayout& layout);
EdgeList read_neighbour_table(const Reading& reading, const TableLayout& layout);

}  // namespace weft
