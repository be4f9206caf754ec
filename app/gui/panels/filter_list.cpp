#include "app/gui/panels/filter_list.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QString size_text(const GraphSize& size) {
  return counted_text(size.vertices, "vertex", "vertices") + ", " +
         counted_text(size.edges, "edge", "edges") +
         (size.rows > size.edges ? ", " + counted_text(size.rows, "row", "rows") : "");
}

}  // namespace

FilterList::FilterList(Document& document) : document_(document), rows_(new QFormLayout(this)) {
  rows_->setContentsMargins({});
  rows_->setVerticalSpacing(10);
}

void FilterList::refresh() {
  remove_rows(rows_);
  auto* const whole = new QVBoxLayout;
  whole->setSpacing(1);
  whole->addWidget(paragraph("The whole graph", "strong"));
  whole->addWidget(
      plain_label(size_text(size_of(*document_.stage().whole.version->graph)), "faint"));
  rows_->addRow(whole);
  for (std::size_t index = 0; const Filter& filter : document_.stage().filters())
    add_row(filter, index++);
}

void FilterList::add_row(const Filter& filter, std::size_t index) {
  const QString number = count_text(index + 1);
  const auto toggling = [this, filter](bool Filter::* flag) {
    return [this, filter, flag] {
      Filter changed = filter;
      changed.*flag = !(changed.*flag);
      document_.change_filter(filter, changed);
    };
  };
  auto* const on = new QCheckBox;
  on->setAccessibleName("Use filter " + number);
  on->setChecked(!filter.is_off);
  connect(on, &QCheckBox::clicked, this, toggling(&Filter::is_off));
  QToolButton* const remove = icon_button("close", "Remove filter " + number);
  connect(remove, &QToolButton::clicked, this,
          [this, filter] { document_.remove_filters({filter}); });

  auto* const buttons = new QHBoxLayout;
  buttons->setSpacing(4);
  const auto add_button = [&](const QString& text, const QString& name, const QString& tip,
                              const std::function<void()>& effect) {
    auto* const button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(name + ' ' + number);
    button->setToolTip(tip);
    button->setProperty("role", "outlined");
    connect(button, &QToolButton::clicked, this, effect);
    buttons->addWidget(button);
    return button;
  };
  if (filter.kind != Filter::Kind::kGiant && filter.kind != Filter::Kind::kPeriod)
    add_button("Edit", "Edit filter", "Change it below",
               [this, filter] { emit edit_wanted(filter); });
  add_button(filter.is_negated ? "As it was" : "Opposite", "Negate filter",
             "Keep what it now leaves out", toggling(&Filter::is_negated));
  if (index != 0 || filter.is_alternative)
    add_button(filter.is_alternative ? "And" : "Or", "Join filter",
               filter.is_alternative ? "Keep only what this and the one above both keep"
                                     : "Keep what either this or the one above keeps",
               toggling(&Filter::is_alternative));
  buttons->addStretch();

  auto* const row = new QGridLayout;
  row->setVerticalSpacing(2);
  row->setColumnStretch(1, 1);
  row->addWidget(on, 0, 0, Qt::AlignTop);
  row->addWidget(paragraph(capitalised(describe(filter)), filter.is_off ? "faint" : "strong"), 0,
                 1);
  row->addWidget(remove, 0, 2, 2, 1, Qt::AlignTop);
  row->addWidget(plain_label(filter.is_off ? "Switched off"
                                           : size_text(document_.stage().left_by_filters[index]),
                             "faint"),
                 1, 1);
  row->addLayout(buttons, 2, 1, 1, 2);
  rows_->addRow(row);
}

}  // namespace weft
