#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/table/column.h"

namespace weft {

/// Columns of one length, in order, no two of one name.
using Table = std::vector<Column>;

/// Null if there is none of that name.
const Column* find_column(const Table& table, std::string_view name);

std::vector<std::string> names_of(const Table& table);

/// Column::picked() for all its columns.
Table picked(const Table& table, const SharedArray<RowNumber>& rows);

/// `wanted` if it is not taken, else the first of `wanted_2`, `wanted_3` and so on that is not.
std::string free_name(const std::string& wanted,
                      const std::function<bool(const std::string&)>& is_taken);

/// Whether both have the same names, and the same values as text.
bool same_values(const Table& one, const Table& other);

}  // namespace weft
