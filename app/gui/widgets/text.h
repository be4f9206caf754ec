#pragma once

// Ids, labels and file names come from users' files, so no widget may read them as markup.

#include <QString>

#include "app/gui/model/text.h"

class QLabel;
class QWidget;

namespace weft {

/// A label that shows its text as it is. `role` picks its look from the style sheet.
QLabel* plain_label(const QString& text = {}, const char* role = "");
/// The same, wrapped and selectable.
QLabel* paragraph(const QString& text = {}, const char* role = "");
void set_plain_tooltip(QWidget* widget, const QString& text);

}  // namespace weft
