#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/io/tables/layout.h"

namespace weft {

/// Changes `layout` only if the table looks like a matrix, or `is_known` to be one. Its header then
/// has no corner, and its width counts the cells of a row.
void find_matrix_layout(const Reading& reading, const std::vector<TableSample>& samples,
                        bool is_known, TableLayout& layout);

/// 1 for TRUE or a cross, and 0 for FALSE, NA or nothing. Nothing for any other text.
std::optional<double> matrix_mark(std::string_view cell);

/// The same for a row's name and its column's, which R may have spelled `Ida.Lund`, `X1` or `V1`.
std::string matrix_key(std::string_view name);

}  // namespace weft
