#pragma once

#include <optional>
#include <vector>

#include "engine/io/tables/profile.h"

namespace weft {

/// The two columns that hold the ends of the edges, by their names or else by their values.
struct EndColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  bool is_in_doubt = false;
  bool is_named = false;
  bool is_directed = false;  ///< By the names of a graph database.
  bool is_two_mode = false;

  bool has(std::size_t column) const { return column == source || column == target; }
};

/// Whether it starts as Gephi's table of nodes does.
bool lists_vertices(const std::vector<std::string>& header);

/// `header` may be empty. There are two columns or more.
EndColumns guess_ends(const std::vector<std::string>& header,
                      const std::vector<ColumnProfile>& columns, SampleRows rows);

}  // namespace weft
