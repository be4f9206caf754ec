#pragma once

// Ways to read a column's values.

#include <optional>

#include "engine/table/column.h"

namespace weft {

/// How many rows have a value.
std::size_t count_values(const Column& column);

ColumnSummary summarise(const Column& column);

/// Calls visit(row, its number()) in order, at a fraction of the cost of asking row by row.
template <class Visit>
void for_each_number(const Column& column, Visit visit) {
  const CellsView view = column.on_host();
  const bool is_plain = is_numeric(column.type()) || column.is_category();
  for (RowNumber row = 0, rows = column.size(); row < rows; ++row) {
    const RowNumber at = view.place(row);
    visit(row, !is_plain || at == kNoRow ? column.number(row)
               : view.reals != nullptr   ? view.reals[at]
                                         : static_cast<double>(view.whole(at)));
  }
}

/// Whether each text is a number.
bool spells_numbers(const Cells& cells);

/// Its equal values as categories, the commonest first. Nothing if they are too many, or are
/// fractions, or are names that all differ.
std::optional<Column> group_values(const Column& column);

/// Whether its dictionary alone shows that it has group_values(), which take memory for each row.
bool has_few_texts(const Column& column);

/// Its values as named categories, in the order of their names: by value if they are whole numbers.
/// Having no value is a category too, with an empty name, so `codes` has one for every row.
Column as_labels(const Column& column);

}  // namespace weft
