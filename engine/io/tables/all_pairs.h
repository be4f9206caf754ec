#pragma once

// A melted matrix is a table of edges with a row for every pair, joined or not.

#include <string_view>
#include <vector>

#include "engine/io/format.h"

namespace weft {

/// 0, FALSE or NA.
bool says_no_edge(std::string_view cell);

/// Drops the rows in `absent`, which ascend, if the list has each pair once, in one direction or in
/// both, with or without the diagonal.
void drop_absent_pairs(const Reading& reading, EdgeList& edges,
                       const std::vector<RowNumber>& absent);

}  // namespace weft
