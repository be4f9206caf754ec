#pragma once

#include <QAbstractScrollArea>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/types.h"

namespace weft {

struct TableColumn {
  QString title;
  Qt::Alignment alignment = Qt::AlignRight;
};

struct DisplayRow {
  QStringList cells;
  QColor swatch{};      ///< If valid, a dot before the first cell.
  bool marked = false;  ///< Drawn as selected, whether or not it is the current row.
};

/// The cells between two corners, both included.
struct CellRange {
  Offset top;
  Offset bottom;
  std::size_t left;
  std::size_t right;
};

/// A table that asks only for the rows on screen. Qt's item views keep state for every
/// row and count pixels in an int, which rules them out for lists of millions.
class LazyTable : public QAbstractScrollArea {
  Q_OBJECT

 public:
  using Fetch = std::function<std::vector<DisplayRow>(Offset first, Offset count)>;

  explicit LazyTable(const QString& name);

  /// `fetch` must own what it reads: any change of size can call it.
  void set_rows(std::vector<TableColumn> columns, Offset count, Fetch fetch);
  void set_rows(std::vector<TableColumn> columns, const std::vector<DisplayRow>& rows);
  /// From cells whose first line names the columns.
  void set_rows(const std::vector<std::vector<std::string>>& lines);
  void clear() { set_rows({}, 0, {}); }
  /// Fetches the rows on screen again.
  void reload() { scroll_to(top_); }
  /// Marks a row and scrolls to it, without emitting row_chosen().
  void set_current(std::optional<Offset> row);

  /// Lets a drag, or Shift with the arrows, mark cells. The owner then does the copying.
  void mark_cells() { marks_cells_ = true; }
  std::optional<CellRange> marked_cells() const;
  void mark_cell(Offset row, std::size_t column);

  Offset top() const { return top_; }
  void scroll_to(Offset top);
  Offset row_count() const { return count_; }
  std::optional<Offset> current() const { return current_; }
  DisplayRow row(Offset index) const { return fetch_(index, 1).at(0); }
  /// In the viewport. The row must be on or near the screen.
  QRect row_rect(Offset index) const;
  /// The same for the title of a column.
  QRect title_rect(std::size_t column) const;
  int height_for_rows(int rows) const;

 signals:
  /// By a click or a key.
  void row_chosen(weft::Offset row);
  /// By a click, or by Return on the title that Left and Right have chosen.
  void title_clicked(std::size_t column);
  // Only if it marks cells:
  void title_menu_wanted(std::size_t column, QPoint on_screen);
  void edit_wanted(weft::Offset row, std::size_t column);
  void copy_wanted();

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* /*event*/) override {}
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;

 private:
  int row_height() const;
  Offset page_rows() const;
  Offset last_top() const;
  /// A scroll bar counts in ints, so in a very long table each of its steps is several rows.
  Offset rows_per_step() const;
  std::optional<std::size_t> column_at(int x) const;
  void show_column(std::size_t column);
  /// Returns whether it was for the cells.
  bool press_in_cells(const QKeyEvent& event);
  void load_page();
  void choose(Offset index);
  void focus_title(int step);
  void paint_cells(QPainter& painter, const QRect& area, const DisplayRow& cells) const;

  std::vector<TableColumn> columns_;
  std::vector<int> widths_;  // they only grow, so that columns do not jump while scrolling
  Offset count_ = 0;
  Fetch fetch_;
  Offset top_ = 0;
  std::vector<DisplayRow> page_;
  std::optional<Offset> current_;
  std::optional<std::size_t> title_in_focus_;  // chosen by the keys
  int wheel_remainder_ = 0;
  bool marks_cells_ = false;
  using Cell = std::pair<Offset, std::size_t>;
  std::optional<Cell> anchor_;
  Cell corner_;
};

}  // namespace weft
