#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/io/input/contents.h"
#include "engine/io/tables/layout.h"

namespace weft {

/// How load_graph() would read a file, and its first rows. Each guess has a field in LoadOptions
/// that overrides it; preview again with those to see the effect.
struct TablePreview {
  Container container;
  bool is_table = false;  ///< If not, each row is one line.
  TableLayout layout;
  bool is_directed = false;
  bool has_decimal_comma = false;

  std::vector<std::string> columns;            ///< The header's names, else "1", "2" and so on.
  std::vector<std::vector<std::string>> rows;  ///< Below the header, each as wide as `columns`.
  std::vector<std::string> notes;              ///< What was assumed, a sentence each.
  /// Why the first rows show that these options cannot work. Empty if they do not.
  std::string problem;
  bool asks = false;  ///< Whether the problem is a choice that only the user can make.
};

/// Reads only the file's head, so it is quick on any size.
TablePreview preview_table(Context& host, const std::string& path, const LoadOptions& options = {},
                           std::size_t most_rows = 20);

}  // namespace weft
