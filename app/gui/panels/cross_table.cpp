#include "app/gui/panels/cross_table.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>
#include <algorithm>
#include <cmath>

#include "app/gui/model/presentation.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"
#include "engine/table/categories.h"

namespace weft {
namespace {

/// Empty unless the result on show is a comparison.
std::vector<ListedColumn> compared_columns(const Presentation& presentation) {
  const Finding* const finding = presentation.finding();
  if (finding == nullptr || finding->analysis->name != "compare" || !finding->every().empty())
    return {};
  std::vector<ListedColumn> columns;
  for (const std::string& name : std::span(finding->result.tables.at(0).at(0)).first(2)) {
    const ListedColumn* const column = find_column(presentation.columns(), Element::kVertex, name);
    if (column == nullptr) return {};
    columns.push_back(column->as_groups());
  }
  return columns;
}

class CrossTable : public QWidget {
 public:
  explicit CrossTable(Presentation& presentation)
      : presentation_(presentation), caption_(paragraph({}, "faint")), table_(new QTableWidget) {
    table_->setAccessibleName("Cross-table");
    table_->setEditTriggers(QTableWidget::NoEditTriggers);
    table_->setSelectionMode(QTableWidget::SingleSelection);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setCornerButtonEnabled(false);
    table_->setTabKeyNavigation(false);
    for (QHeaderView* const header : {table_->horizontalHeader(), table_->verticalHeader()}) {
      header->setSectionResizeMode(QHeaderView::ResizeToContents);
      header->setMinimumSectionSize(22);
      header->setMaximumSectionSize(110);
      header->setTextElideMode(Qt::ElideRight);
      header->setSectionsClickable(false);
    }
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(caption_);
    layout->addWidget(table_, 1);
    hide();
    connect(&presentation, &Presentation::finding_changed, this, &CrossTable::refresh);
    connect(&presentation, &Presentation::columns_changed, this, &CrossTable::refresh);
    connect(table_, &QTableWidget::currentCellChanged, this, &CrossTable::select_cell);
    connect(table_, &QTableWidget::cellClicked, this, &CrossTable::select_cell);
  }

 private:
  static constexpr std::uint32_t kMostGroups = 60;

  void refresh() {
    const QSignalBlocker blocker(table_);
    table_->clear();
    columns_ = compared_columns(presentation_);
    setVisible(!columns_.empty());
    if (columns_.empty()) return;
    // The grouping with more groups goes down the side.
    if (columns_[0].groups().category_count() < columns_[1].groups().category_count())
      std::swap(columns_[0], columns_[1]);
    const std::vector<std::uint32_t> down = codes_of(columns_[0].groups());
    const std::vector<std::uint32_t> across = codes_of(columns_[1].groups());
    std::vector<std::vector<Vertex>> counts(kMostGroups, std::vector<Vertex>(kMostGroups));
    for (std::size_t vertex = 0; vertex < down.size(); ++vertex) {
      if (down[vertex] < kMostGroups && across[vertex] < kMostGroups)
        ++counts[down[vertex]][across[vertex]];
    }
    for (const std::size_t side : {0, 1}) {
      const std::vector<RowNumber> sizes = columns_[side].groups().summary().category_sizes;
      groups_[side].clear();
      for (std::uint32_t group = 0; group < std::min<std::size_t>(sizes.size(), kMostGroups);
           ++group) {
        if (sizes[group] != 0) groups_[side].push_back(group);
      }
    }
    // By their largest cells, which then run down a diagonal.
    std::ranges::stable_sort(groups_[0], {}, [&](std::uint32_t row) {
      return std::ranges::max_element(counts[row]) - counts[row].begin();
    });
    fill(counts);
  }

  void fill(const std::vector<std::vector<Vertex>>& counts) {
    const auto titles = [this](std::size_t side) {
      QStringList list;
      for (const std::uint32_t group : groups_[side])
        list << one_line(to_qt(columns_[side].group_title(group)));
      return list;
    };
    table_->setRowCount(static_cast<int>(groups_[0].size()));
    table_->setColumnCount(static_cast<int>(groups_[1].size()));
    table_->setVerticalHeaderLabels(titles(0));
    table_->setHorizontalHeaderLabels(titles(1));
    Vertex largest = 1;
    for (const std::vector<Vertex>& row : counts)
      largest = std::max(largest, std::ranges::max(row));
    for (int row = 0; row < table_->rowCount(); ++row) {
      for (int column = 0; column < table_->columnCount(); ++column) {
        const Vertex count = counts[groups_[0][row]][groups_[1][column]];
        auto* const item = new QTableWidgetItem(count != 0 ? count_text(count) : "");
        QColor shade = theme::kAccent;
        shade.setAlphaF(0.6F * std::sqrt(static_cast<float>(count) / static_cast<float>(largest)));
        item->setBackground(shade);
        item->setTextAlignment(Qt::AlignCenter);
        table_->setItem(row, column, item);
      }
    }
    caption_->setText("Down: " + to_qt(columns_[0].name) + ". Across: " + to_qt(columns_[1].name) +
                      ". Click a cell to select its vertices." +
                      (columns_[0].groups().category_count() > kMostGroups
                           ? " Only the " + count_text(kMostGroups) +
                                 " largest groups are listed; the export has all."
                           : ""));
  }

  void select_cell(int row, int column) {
    if (row < 0 || column < 0 || columns_.empty()) return;
    select_groups(presentation_,
                  {{columns_[0].name, columns_[0].groups().category_name(groups_[0][row])},
                   {columns_[1].name, columns_[1].groups().category_name(groups_[1][column])}});
  }

  Presentation& presentation_;
  QLabel* caption_;
  QTableWidget* table_;
  std::vector<ListedColumn> columns_;
  std::array<std::vector<std::uint32_t>, 2> groups_;  // of the rows, and of the columns
};

}  // namespace

bool has_cross_table(const Presentation& presentation) {
  return !compared_columns(presentation).empty();
}

QWidget* create_cross_table(Presentation& presentation) { return new CrossTable(presentation); }

void select_groups(Presentation& presentation,
                   const std::vector<std::pair<std::string, std::string>>& groups) {
  std::vector<Vertex> members = all_vertices(presentation.graph());
  for (const auto& [name, group] : groups) {
    const ListedColumn* const column = find_column(presentation.columns(), Element::kVertex, name);
    if (column == nullptr) return;
    const Column categories = column->as_groups().groups();
    const std::vector<std::string> names = categories.category_names();
    const std::ptrdiff_t wanted = std::ranges::find(names, group) - names.begin();
    std::erase_if(members, [&](Vertex vertex) {
      return !categories.has(vertex) || categories.integer(vertex) != wanted;
    });
  }
  presentation.select_vertices(std::move(members));
}

}  // namespace weft
