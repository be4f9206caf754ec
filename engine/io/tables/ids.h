#pragma once

#include <string>
#include <string_view>

#include "engine/io/tables/layout.h"

namespace weft {

/// Turns the cells that hold the ends of edges into ids.
class IdCells {
 public:
  IdCells(const Reading& reading, const TableLayout& layout)
      : reading_(reading), spelling_(layout.ids), is_spaced_(layout.separator == kWhitespace) {}

  /// Empty if the cell names no vertex, or may not. It may lie in `respelled`.
  std::string_view id_in(const TableRow& row, std::size_t column, std::string& respelled) const {
    const std::string_view cell = row[column];
    const bool is_ordinary = cell.size() > 4 || (!cell.empty() && cell[0] >= '0' && cell[0] <= '9');
    if (is_ordinary && cell[0] != '\'' && !spelling_.are_respelled && !cell.ends_with(".0"))
      return cell;
    return careful_id_in(row, column, respelled);
  }

  /// Throws Question for an NA that may be a name.
  void ask_if_in_doubt(const TableRow& row, std::size_t column, std::uint64_t line) const;

 private:
  enum class Meaning { kId, kGap, kEither };

  Meaning meaning_of(const TableRow& row, std::size_t column) const;
  std::string_view careful_id_in(const TableRow& row, std::size_t column,
                                 std::string& respelled) const;

  const Reading& reading_;
  IdSpelling spelling_;
  bool is_spaced_;
};

}  // namespace weft
