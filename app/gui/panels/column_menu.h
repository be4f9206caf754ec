#pragma once

// What can be done to the table's columns.

#include "engine/explore/listed_column.h"

class QMenu;
class QWidget;

namespace weft {

class Document;

/// `column` is null for the ids.
void add_column_actions(QMenu* menu, Document& document, Element element,
                        const ListedColumn* column, QWidget& parent);

/// Asks for a new column's name and formula, and stays open until they work.
void ask_for_formula(Document& document, Element element, QWidget& parent);

}  // namespace weft
