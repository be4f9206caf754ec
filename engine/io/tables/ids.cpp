#include "engine/io/tables/ids.h"

#include "engine/io/cell_text.h"

namespace weft {

IdCells::Meaning IdCells::meaning_of(const TableRow& row, std::size_t column) const {
  const std::string_view cell = row[column];
  if (!(spelling_.are_numbers ? marks_a_gap(cell) : is_null_word(cell))) return Meaning::kId;
  if (const std::optional<bool> is_id = reading_.options.na_is_id)
    return *is_id ? Meaning::kId : Meaning::kGap;
  // R quotes text and leaves NA bare. Some programs quote everything.
  if (row.is_quoted(column))
    return spelling_.are_numbers && spelling_.are_quoted ? Meaning::kGap : Meaning::kId;
  if (spelling_.are_numbers || spelling_.are_quoted) return Meaning::kGap;
  return spelling_.are_short_codes && cell == "NA" ? Meaning::kId : Meaning::kEither;
}

std::string_view IdCells::careful_id_in(const TableRow& row, std::size_t column,
                                        std::string& respelled) const {
  if (meaning_of(row, column) != Meaning::kId) return {};
  const std::string_view cell = row[column];
  if (const std::optional<std::string> whole =
          spelling_.are_numbers ? respelled_whole_number(cell) : std::nullopt) {
    return respelled = *whole;
  }
  return is_spaced_ ? cell : without_formula_guard(cell);
}

void IdCells::ask_if_in_doubt(const TableRow& row, std::size_t column, std::uint64_t line) const {
  if (meaning_of(row, column) != Meaning::kEither) return;
  reading_.input.ask_at(line, excerpt(row[column]) +
                                  " may be a vertex's id, or mean that there is none" +
                                  reading_.input.advice("say which with --na id or --na missing",
                                                        "choose what NA is as you import it"));
}

}  // namespace weft
