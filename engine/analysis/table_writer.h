#pragma once

#include "engine/analysis/result.h"

namespace weft {

/// For Result::write_table.
std::function<void(OutputFile&, char separator, Context&)> table_writer(SummaryTable table);

}  // namespace weft
