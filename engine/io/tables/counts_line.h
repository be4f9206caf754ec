#pragma once

// A list of numbered edges may start with `vertices edges`, which looks like one more edge.

#include <optional>

#include "engine/io/id_index.h"
#include "engine/io/tables/layout.h"

namespace weft {

/// The first row, if nothing in the sample rules that out.
std::optional<CountsLine> find_counts_line(const TableSample& sample);

/// Whether rows of one field may give the number of vertices, or of the edges below them.
bool may_be_counts(SampleRows lone, SampleRows edges, bool are_all);

/// Whether the rest of the file bears it out: `edges` rows with these ids. If so, `ids` gains the
/// vertices that no edge names. Throws Question if it could be an edge all the same.
bool holds_counts(const Reading& reading, const CountsLine& first, IdIndex& ids, std::size_t edges,
                  bool have_weights);

/// For a first line that was an edge after all, and so was added last. Its ends come first too.
void move_last_row_to_front(EdgeList& edges);

}  // namespace weft
