#pragma once

// What a table means. All of it is decided here, from the first rows; the readers only follow.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/tables/row.h"
#include "engine/io/tables/sample.h"

namespace weft {

/// What each row is.
enum class TableShape { kEdges, kMatrix, kNeighbours };

/// How the cells in the columns of the ends become ids.
struct IdSpelling {
  bool are_numbers = false;    ///< Then NA is no id, and 12.0 is 12.
  bool are_respelled = false;  ///< Whether some are spelled in yet other ways, such as 1.2e+01.
  bool are_quoted = false;
  bool are_short_codes = false;  ///< Of two capitals, as NA is for Namibia.
};

/// A first line that may give the size of the graph, and then is no edge.
struct CountsLine {
  std::uint64_t line;
  std::vector<std::string> fields;
};

/// Columns count from 0.
struct TableLayout {
  TableShape shape = TableShape::kEdges;
  char separator = kWhitespace;
  std::optional<char> decimal_mark{};  ///< Of the weights, if it is known.
  std::optional<char> usual_mark{};    ///< See usual_decimal_mark().
  std::uint64_t title_lines = 0;       ///< Above the header, or else above the first row.
  std::uint64_t lines_to_skip = 0;     ///< With the header.
  std::vector<std::string> header{};   ///< Empty if there is none.
  std::size_t width = 0;               ///< Fields in the header, or else in a full row.
  bool has_marked_ids = false;         ///< Whether a full row such as `#a,#b` is data.
  bool declares_direction = false;
  bool is_two_mode = false;

  // Of edges:
  std::vector<ColumnRole> roles{};
  std::vector<std::string> names{};  ///< For each role, with one made up if there is no header.
  IdSpelling ids{};
  std::optional<CountsLine> counts{};
  /// If the rows turn out to list all pairs, those with 0 in this column are no edges.
  std::optional<std::size_t> presence{};

  // Of a matrix:
  bool has_row_names = false;

  std::optional<std::size_t> column_of(ColumnRole role) const {
    const auto found = std::ranges::find(roles, role);
    return found != roles.end() ? std::optional<std::size_t>(found - roles.begin()) : std::nullopt;
  }
};

/// Notes what it assumed. Throws Question where two readings remain, and InputError for a table
/// that holds no edges; `layout` then has all that was settled.
void guess_table_layout(const Reading& reading, const std::vector<TableSample>& samples,
                        TableLayout& layout);

}  // namespace weft
