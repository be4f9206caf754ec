#include "engine/analysis/table_writer.h"

#include "engine/core/text.h"
#include "engine/io/output_file.h"
#include "engine/io/tables/row.h"

namespace weft {

std::function<void(OutputFile&, char separator, Context&)> table_writer(SummaryTable table) {
  return [lines = std::move(table)](OutputFile& output, char separator, Context&) {
    for (const std::vector<std::string>& cells : lines) {
      for (const std::string& cell : cells) {
        output << (cell.empty() || parse_real(cell) ? cell : as_field(cell, separator))
               << (&cell == &cells.back() ? '\n' : separator);
      }
    }
  };
}

}  // namespace weft
