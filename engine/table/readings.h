#pragma once

// Ways to read a column's values.

#include <optional>

#include "engine/table/column.h"

namespace weft {

/// How many rows have a value.
std::size_t count_values(const Column& column);

ColumnSummary summarise(const Column& column);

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
