#include "app/gui/widgets/role_table.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QStyle>
#include <algorithm>
#include <utility>

#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr std::size_t kMostColumns = 100;

QString shortened(const std::string& text, qsizetype most) {
  const QString line = one_line(to_qt(text));
  return line.size() > most ? line.left(most - 1) + "…" : line;
}

}  // namespace

RoleTable::RoleTable(std::function<void(std::size_t, ColumnRole)> chosen)
    : chosen_(std::move(chosen)) {
  setAccessibleName("First rows");
  setWidgetResizable(true);
}

void RoleTable::fill(const std::vector<std::string>& columns, const Rows& rows) {
  columns_ = columns;
  rows_ = rows;
  lists_.clear();
  cells_.clear();
  auto* const sheet = new QWidget;
  auto* const grid = new QGridLayout(sheet);
  grid->setContentsMargins(0, 8, 0, 0);
  grid->setHorizontalSpacing(14);
  const int longest = columns.size() == 1 ? 110 : 28;
  for (std::size_t column = 0; column < std::min(columns.size(), kMostColumns); ++column) {
    QComboBox* const list = lists_.emplace_back(choice_list(
        "Role of " + one_line(to_qt(columns[column])),
        {"Source", "Target", "Weight", "Time", "Row key", "Direction", "Attribute", "Leave out"}));
    list->setMinimumContentsLength(7);
    connect(list, &QComboBox::activated, this,
            [this, column](int index) { chosen_(column, static_cast<ColumnRole>(index)); });
    QStringList lines;
    for (const std::vector<std::string>& row : rows) lines << shortened(row[column], longest);
    const int place = static_cast<int>(column);
    grid->addWidget(list, 0, place);
    grid->addWidget(plain_label(shortened(columns[column], longest), "strong"), 1, place);
    grid->addWidget(cells_.emplace_back(plain_label(lines.join('\n'))), 2, place, Qt::AlignTop);
  }
  grid->setRowStretch(2, 1);
  grid->setColumnStretch(grid->columnCount(), 1);
  setWidget(sheet);
}

void RoleTable::show_rows(const std::vector<std::string>& columns, const Rows& rows,
                          const std::vector<ColumnRole>& roles) {
  if (columns != columns_ || rows != rows_) fill(columns, rows);
  for (std::size_t column = 0; column < lists_.size(); ++column) {
    const ColumnRole role = column < roles.size() ? roles[column] : ColumnRole::kAttribute;
    lists_[column]->setVisible(column < roles.size());
    lists_[column]->setCurrentIndex(static_cast<int>(role));
    // What makes the graph stands out.
    QWidget& cells = *cells_[column];
    cells.setProperty("role", roles.empty() || role <= ColumnRole::kWeight ? "" : "faint");
    cells.setEnabled(role != ColumnRole::kSkipped);
    cells.style()->polish(&cells);
  }
}

}  // namespace weft
