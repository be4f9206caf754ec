#include "app/gui/panels/table_dialog.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {

TableDialog::TableDialog(const QString& title, const QString& action, const std::string& path,
                         QWidget* parent)
    : QDialog(parent),
      settings_(new QGridLayout),
      rows_(new LazyTable("First rows")),
      notes_(paragraph({}, "faint")),
      problem_(paragraph({}, "warning")),
      accept_(new QPushButton(action)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  resize(760, 600);
  settings_->setVerticalSpacing(3);
  settings_->setHorizontalSpacing(10);

  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(20, 18, 20, 16);
  layout->setSpacing(10);
  layout->addWidget(paragraph(QFileInfo(to_qt(path)).fileName(), "heading"));
  layout->addLayout(settings_);
  layout->addWidget(rows_, 1);
  layout->addWidget(notes_);
  layout->addWidget(problem_);
  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(accept_, QDialogButtonBox::AcceptRole);
  layout->addWidget(buttons);
  accept_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void TableDialog::add_fields(const std::vector<QWidget*>& fields) {
  const int line = settings_->isEmpty() ? 0 : settings_->rowCount();
  if (line != 0) settings_->setRowMinimumHeight(line, 2 * fontMetrics().height());
  for (int column = 0; QWidget* const field : fields) {
    settings_->addWidget(plain_label(field->accessibleName(), "faint"), line, column,
                         Qt::AlignBottom);
    settings_->addWidget(field, line + 1, column);
    settings_->setColumnStretch(column++, 1);
  }
}

QStringList TableDialog::show_table(const std::vector<std::string>& columns,
                                    const std::vector<std::vector<std::string>>& rows,
                                    const std::vector<std::string>& notes,
                                    const std::string& problem) {
  problem_->setText(capitalised(problem));
  problem_->setVisible(!problem.empty());
  accept_->setEnabled(problem.empty());
  QStringList sentences;
  for (const std::string& note : notes) sentences << capitalised(note);
  notes_->setText(sentences.join('\n'));
  notes_->setVisible(!notes.empty());

  QStringList names;
  std::vector<TableColumn> heads;
  for (const std::string& name : columns) {
    names << one_line(to_qt(name));
    heads.push_back({names.last(), Qt::AlignLeft});
  }
  std::vector<DisplayRow> shown;
  for (const std::vector<std::string>& cells : rows) {
    DisplayRow& row = shown.emplace_back();
    for (const std::string& cell : cells) row.cells << to_qt(cell);
  }
  if (columns.empty()) {
    rows_->clear();
  } else {
    rows_->set_rows(heads, shown);
  }
  return names;
}

}  // namespace weft
