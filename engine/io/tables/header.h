#pragma once

#include <string>
#include <vector>

#include "engine/io/tables/layout.h"

namespace weft {

/// Sets the separator, the header and the lines to skip, and returns the sample of that separator.
/// Throws Question if the first row may as well be names as an edge.
const TableSample& find_header(const Reading& reading, const std::vector<TableSample>& samples,
                               TableLayout& layout);

/// The comment right above the rows, if it has a name for each of their columns. Else null.
const SampleRow* find_commented_header(const TableSample& sample, const LoadOptions& options);

/// Without a comment's mark, and with an empty name before them if R has left that out.
std::vector<std::string> names_in_header(const TableSample& sample, const SampleRow& header);

}  // namespace weft
