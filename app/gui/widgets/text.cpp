#include "app/gui/widgets/text.h"

#include <QLabel>

namespace weft {

QLabel* plain_label(const QString& text, const char* role) {
  auto* const label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("role", role);
  return label;
}

QLabel* paragraph(const QString& text, const char* role) {
  QLabel* const label = plain_label(text, role);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

void set_plain_tooltip(QWidget* widget, const QString& text) {
  widget->setToolTip(
      text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>");
}

}  // namespace weft
