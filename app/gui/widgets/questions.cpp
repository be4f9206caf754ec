#include "app/gui/widgets/questions.h"

#include <QColorDialog>
#include <QInputDialog>
#include <QLabel>

namespace weft {

void ask_for_text(QWidget& parent, const QString& title, const QString& question,
                  const QString& initial, const std::function<void(const std::string&)>& use) {
  auto* const dialog = new QInputDialog(&parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setLabelText(question);
  dialog->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
  dialog->setTextValue(initial);
  QObject::connect(dialog, &QInputDialog::textValueSelected, &parent,
                   [use](const QString& text) { use(text.trimmed().toStdString()); });
  dialog->open();
}

void ask_for_colour(QWidget& parent, const QColor& initial,
                    const std::function<void(const std::string&)>& use) {
  auto* const dialog = new QColorDialog(initial, &parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Pick a Colour");
  QObject::connect(dialog, &QColorDialog::colorSelected, &parent,
                   [use](const QColor& colour) { use(colour.name().toStdString()); });
  dialog->open();
}

}  // namespace weft
