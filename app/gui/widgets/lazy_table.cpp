#include "app/gui/widgets/lazy_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr int kPadding = 6;
constexpr int kSwatchWidth = 18;
constexpr int kWidestText = 170;
constexpr int kWidestLastText = 480;  // which pushes no other column out of sight

Offset moved_by(Offset row, std::int64_t rows) {
  return rows < 0 ? row - std::min<Offset>(row, -rows) : row + rows;
}

}  // namespace

LazyTable::LazyTable(const QString& name) {
  setAccessibleName(name);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::StrongFocus);
  setMinimumHeight(height_for_rows(2));
}

void LazyTable::set_rows(std::vector<TableColumn> columns, Offset count, Fetch fetch) {
  columns_ = std::move(columns);
  count_ = count;
  fetch_ = std::move(fetch);
  current_.reset();
  anchor_.reset();
  widths_.clear();
  if (title_in_focus_ >= columns_.size()) title_in_focus_.reset();
  for (const TableColumn& column : columns_) {
    widths_.push_back(fontMetrics().horizontalAdvance(column.title) + 2 * kPadding + 1);
  }
  scroll_to(0);
}

void LazyTable::set_rows(std::vector<TableColumn> columns, const std::vector<DisplayRow>& rows) {
  set_rows(std::move(columns), rows.size(), [rows](Offset first, Offset count) {
    return std::vector<DisplayRow>(rows.data() + first, rows.data() + first + count);
  });
}

void LazyTable::set_rows(const std::vector<std::vector<std::string>>& lines) {
  std::vector<TableColumn> columns;
  for (const std::string& title : lines[0])
    columns.push_back(
        {capitalised(title).replace('_', ' '), columns.empty() ? Qt::AlignLeft : Qt::AlignRight});
  std::vector<DisplayRow> rows;
  for (const std::vector<std::string>& cells : std::span(lines).subspan(1)) {
    DisplayRow& row = rows.emplace_back();
    for (const std::string& cell : cells) row.cells << to_qt(cell);
    row.cells.resize(std::ssize(columns));
  }
  set_rows(columns, rows);
}

void LazyTable::set_current(std::optional<Offset> row) {
  current_ = row;
  if (row && *row < top_) scroll_to(*row);
  if (row && *row >= top_ + page_rows()) scroll_to(*row + 1 - page_rows());
  viewport()->update();
}

int LazyTable::row_height() const { return fontMetrics().height() + 8; }

int LazyTable::height_for_rows(int rows) const { return (rows + 1) * row_height(); }

QRect LazyTable::row_rect(Offset index) const {
  return {0, height_for_rows(static_cast<int>(index - top_)), viewport()->width(), row_height()};
}

QRect LazyTable::title_rect(std::size_t column) const {
  const int total = std::accumulate(widths_.begin(), widths_.end(), 0);
  const int spare = std::max(0, viewport()->width() - total) / static_cast<int>(columns_.size());
  int left = -horizontalScrollBar()->value();
  for (std::size_t before = 0; before < column; ++before) left += widths_[before] + spare;
  return {left, 0, widths_[column] + spare, row_height()};
}

Offset LazyTable::page_rows() const { return std::max(1, viewport()->height() / row_height() - 1); }

Offset LazyTable::last_top() const { return count_ - std::min(count_, page_rows()); }

Offset LazyTable::rows_per_step() const { return 1 + (count_ >> 30); }

void LazyTable::scroll_to(Offset top) {
  top_ = std::min(top, last_top());
  load_page();

  // Each range is set last of all, since a bar that appears resizes the viewport and comes back
  // here.
  const int content_width = std::accumulate(widths_.begin(), widths_.end(), 0);
  horizontalScrollBar()->setPageStep(viewport()->width());
  horizontalScrollBar()->setSingleStep(row_height());
  horizontalScrollBar()->setMaximum(std::max(0, content_width - viewport()->width()));
  verticalScrollBar()->setPageStep(static_cast<int>(page_rows()));
  const auto position = static_cast<int>(divide_up(top_, rows_per_step()));
  verticalScrollBar()->setMaximum(static_cast<int>(divide_up(last_top(), rows_per_step())));
  verticalScrollBar()->setValue(position);
  viewport()->update();
}

void LazyTable::load_page() {
  const Offset rows = std::min(page_rows() + 1, count_ - top_);
  page_ = rows != 0 ? fetch_(top_, rows) : std::vector<DisplayRow>();
  for (const DisplayRow& shown : page_) {
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      const QString& cell = shown.cells.at(static_cast<qsizetype>(column));
      const int text = std::min(fontMetrics().horizontalAdvance(cell) + 1,
                                column + 1 < widths_.size() ? kWidestText : kWidestLastText);
      const int swatch = column == 0 && shown.swatch.isValid() ? kSwatchWidth : 0;
      widths_[column] = std::max(widths_[column], swatch + text + 2 * kPadding);
    }
  }
}

void LazyTable::scrollContentsBy(int /*dx*/, int /*dy*/) {
  const auto position = static_cast<Offset>(verticalScrollBar()->value());
  if (position != divide_up(top_, rows_per_step())) scroll_to(position * rows_per_step());
  viewport()->update();
}

void LazyTable::resizeEvent(QResizeEvent* /*event*/) { scroll_to(top_); }

void LazyTable::choose(Offset index) {
  if (count_ == 0) return;
  const Offset chosen = std::min(index, count_ - 1);
  if (anchor_ && corner_.first != chosen) anchor_ = corner_ = {chosen, corner_.second};
  set_current(chosen);
  setAccessibleDescription(row(chosen).cells.join(", "));
  emit row_chosen(chosen);
}

void LazyTable::focus_title(int step) {
  if (columns_.empty()) return;
  const Offset column =
      title_in_focus_ ? std::min<Offset>(moved_by(*title_in_focus_, step), columns_.size() - 1) : 0;
  title_in_focus_ = column;
  show_column(column);
  setAccessibleDescription("Column " + columns_[column].title);
  viewport()->update();
}

void LazyTable::show_column(std::size_t column) {
  const QRect title = title_rect(column);
  const int hidden = std::min(title.left(), std::max(0, title.right() - viewport()->width()));
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() + hidden);
}

std::optional<std::size_t> LazyTable::column_at(int x) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (x <= title_rect(column).right() || column + 1 == columns_.size()) return column;
  }
  return std::nullopt;
}

void LazyTable::mousePressEvent(QMouseEvent* event) {
  const int line = event->position().toPoint().y() / row_height() - 1;
  const std::optional<std::size_t> column = column_at(event->position().toPoint().x());
  if (event->button() != Qt::LeftButton || !column) return;
  if (line < 0) return emit title_clicked(*column);
  if (top_ + line >= count_) return;
  corner_ = {top_ + line, *column};
  if (marks_cells_ && !(anchor_ && event->modifiers().testFlag(Qt::ShiftModifier)))
    anchor_ = corner_;
  choose(top_ + line);
}

void LazyTable::wheelEvent(QWheelEvent* event) {
  if (std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y())) {
    QAbstractScrollArea::wheelEvent(event);
    return;
  }
  constexpr int kAnglePerRow = QWheelEvent::DefaultDeltasPerStep / 3;
  wheel_remainder_ -= event->angleDelta().y();
  scroll_to(moved_by(top_, wheel_remainder_ / kAnglePerRow));
  wheel_remainder_ %= kAnglePerRow;
}

void LazyTable::keyPressEvent(QKeyEvent* event) {
  if (press_in_cells(*event)) return;
  const auto step = [this](std::int64_t rows) {
    choose(current_ ? moved_by(*current_, rows) : top_);
  };
  const auto page = static_cast<std::int64_t>(page_rows());
  switch (event->key()) {
    case Qt::Key_Up:
      return step(-1);
    case Qt::Key_Down:
      return step(1);
    case Qt::Key_PageUp:
      return step(-page);
    case Qt::Key_PageDown:
      return step(page);
    case Qt::Key_Left:
      return focus_title(-1);
    case Qt::Key_Right:
      return focus_title(1);
    case Qt::Key_Return:
      if (title_in_focus_) return emit title_clicked(*title_in_focus_);
      break;
    case Qt::Key_Home:
      return choose(0);
    case Qt::Key_End:
      return choose(count_);
    default:
      break;
  }
  if (event->matches(QKeySequence::Copy) && current_) {
    QGuiApplication::clipboard()->setText(row(*current_).cells.join('\t'));
  } else {
    QAbstractScrollArea::keyPressEvent(event);
  }
}

void LazyTable::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme::kChrome);
  if (columns_.empty()) return;
  painter.setRenderHint(QPainter::Antialiasing);

  DisplayRow titles;
  for (const TableColumn& column : columns_) titles.cells << column.title;
  const QRect header(0, 0, viewport()->width(), row_height());
  painter.setPen(theme::kFaintText);
  paint_cells(painter, header, titles);
  painter.fillRect(header.adjusted(0, header.height() - 1, 0, 0), theme::kBorder);
  if (title_in_focus_ && hasFocus()) {
    painter.fillRect(title_rect(*title_in_focus_).adjusted(0, header.height() - 2, 0, 0),
                     theme::kAccent);
  }

  painter.setPen(theme::kText);
  for (std::size_t line = 0; line < page_.size(); ++line) {
    const QRect area = row_rect(top_ + line);
    if (current_ == top_ + line) {
      painter.fillRect(area, hasFocus() ? theme::kSelection : theme::kBorder);
    } else if (page_[line].marked) {
      painter.fillRect(area, theme::kBorder);
    }
    const std::optional<CellRange> cells = marked_cells();
    if (cells && top_ + line >= cells->top && top_ + line <= cells->bottom) {
      QColor tint = theme::kAccent;
      tint.setAlpha(70);
      painter.fillRect(
          (title_rect(cells->left) | title_rect(cells->right)).translated(0, area.top()), tint);
    }
    paint_cells(painter, area, page_[line]);
  }
}

void LazyTable::paint_cells(QPainter& painter, const QRect& area, const DisplayRow& cells) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    QRect box = title_rect(column).adjusted(kPadding, area.top(), -kPadding, area.top());
    if (column == 0 && cells.swatch.isValid()) {
      paint_swatch(painter, QPointF(box.left() + 5, QRectF(box).center().y()), cells.swatch);
      box.setLeft(box.left() + kSwatchWidth);
    }
    const QString& text = cells.cells.at(static_cast<qsizetype>(column));
    painter.drawText(box, columns_[column].alignment | Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
  }
}

}  // namespace weft
