#pragma once

// One sheet of a workbook, as the lines of a table.

#include <memory>
#include <string>
#include <vector>

#include "engine/io/input/contents.h"
#include "engine/table/texts.h"

namespace weft {

/// Only its format tells a date from a number.
enum class NumberLook { kPlain, kDate, kClock };

/// What a sheet's cells refer to by number.
struct CellTables {
  Texts strings{};
  std::vector<NumberLook> looks{};  ///< For each style.
  bool counts_from_1904 = false;
};

/// `place` names the sheet in messages.
std::unique_ptr<ByteStream> sheet_as_csv(Contents xml, CellTables tables, std::string place);

}  // namespace weft
