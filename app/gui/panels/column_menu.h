#pragma once

// What can be done to the table's columns.

#include <QPoint>

#include "engine/explore/listed_column.h"

class QWidget;

namespace weft {

class Document;

/// `column` is null for the ids.
void offer_column_menu(Document& document, Element element, const ListedColumn* column,
                       QWidget& parent, QPoint on_screen);

/// Asks for a new column's name and formula, and stays open until they work.
void ask_for_formula(Document& document, Element element, QWidget& parent);

}  // namespace weft
