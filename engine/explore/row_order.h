#pragma once

#include <vector>

#include "engine/table/column.h"

namespace weft {

/// A stable sort of some rows of a column. Those with no value come last either way. Texts of
/// digits alone go by their number, and before other texts.
void sort_rows(std::vector<RowNumber>& rows, const Column& column, bool falling,
               const Progress& progress);

}  // namespace weft
