#include "app/gui/widgets/forms.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"

namespace weft {
namespace {

void discard(QLayoutItem* item) {
  if (item == nullptr) return;
  if (QLayout* const layout = item->layout()) {
    while (layout->count() != 0) discard(layout->takeAt(0));
  } else if (QWidget* const widget = item->widget()) {
    widget->hide();
    widget->deleteLater();
  }
  delete item;
}

}  // namespace

QComboBox* choice_list(const QString& name, const QStringList& entries) {
  auto* const list = new QComboBox;
  list->setAccessibleName(name);
  list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  list->setMinimumContentsLength(6);
  list->setMaxVisibleItems(16);
  list->addItems(entries);
  return list;
}

void list_columns(QComboBox* list, const std::vector<ListedColumn>& columns,
                  const std::function<bool(const ListedColumn&)>& passes) {
  for (int place = 0; const ListedColumn& column : columns) {
    if (passes(column)) {
      list->addItem((column.element == Element::kEdge ? "edge " : "") + column_title(column),
                    place);
      list->setItemData(list->count() - 1, to_qt(column.name), kColumnNameRole);
    }
    ++place;
  }
}

QPushButton* push_button(const QString& text, QWidget* owner, const std::function<void()>& effect) {
  auto* const button = new QPushButton(text);
  QObject::connect(button, &QPushButton::clicked, owner, effect);
  return button;
}

QFormLayout* scrolling_form(QWidget* panel) {
  auto* const content = new QWidget;
  auto* const form = new QFormLayout(content);
  form->setContentsMargins(14, 2, 14, 10);
  form->setSpacing(7);
  auto* const area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidgetResizable(true);
  area->setWidget(content);
  auto* const layout = new QVBoxLayout(panel);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(area);
  return form;
}

void add_fields(QFormLayout* form, QLabel* label, const std::vector<QWidget*>& fields) {
  fields[0]->ensurePolished();
  label->setMinimumHeight(fields[0]->sizeHint().height());
  if (fields.size() == 1) return form->addRow(label, fields[0]);
  auto* const row = new QHBoxLayout;
  row->setSpacing(6);
  for (QWidget* const field : fields) row->addWidget(field, field == fields[0] ? 3 : 2);
  form->addRow(label, row);
}

void remove_rows(QFormLayout* form) {
  while (form->rowCount() > 0) {
    const QFormLayout::TakeRowResult row = form->takeRow(0);
    discard(row.labelItem);
    discard(row.fieldItem);
  }
}

}  // namespace weft
