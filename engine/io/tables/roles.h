#pragma once

#include "engine/io/tables/layout.h"

namespace weft {

/// Gives each column of a table of edges its role and its name, and sees how the ids are spelled.
/// `layout` has its header and its width. Throws Question if the ends could be other columns.
void assign_roles(const Reading& reading, SampleRows rows, TableLayout& layout);

}  // namespace weft
