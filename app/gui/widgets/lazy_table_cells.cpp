// How a lazy table's cells are marked.

#include <QKeyEvent>
#include <algorithm>

#include "app/gui/widgets/lazy_table.h"

namespace weft {

std::optional<CellRange> LazyTable::marked_cells() const {
  if (!anchor_) return std::nullopt;
  return CellRange{std::min(anchor_->first, corner_.first), std::max(anchor_->first, corner_.first),
                   std::min(anchor_->second, corner_.second),
                   std::max(anchor_->second, corner_.second)};
}

void LazyTable::mark_cell(Offset row, std::size_t column) {
  if (row >= count_ || column >= columns_.size()) return;
  anchor_ = corner_ = {row, column};
  viewport()->update();
}

void LazyTable::mouseMoveEvent(QMouseEvent* event) {
  if (!anchor_ || !event->buttons().testFlag(Qt::LeftButton)) return;
  const QPoint at = event->position().toPoint();
  if (at.y() >= viewport()->height()) scroll_to(top_ + 1);
  if (at.y() < 0 && top_ != 0) scroll_to(top_ - 1);
  const int line = std::clamp(at.y(), row_height(), viewport()->height()) / row_height() - 1;
  corner_ = {std::min(top_ + line, count_ - 1), column_at(at.x()).value_or(0)};
  viewport()->update();
}

void LazyTable::mouseDoubleClickEvent(QMouseEvent* event) {
  const bool is_on_cell = anchor_ && row_rect(corner_.first).contains(event->position().toPoint());
  if (!is_on_cell) return mousePressEvent(event);
  emit edit_wanted(corner_.first, corner_.second);
}

void LazyTable::contextMenuEvent(QContextMenuEvent* event) {
  const std::optional<std::size_t> column = event->reason() == QContextMenuEvent::Mouse
                                                ? column_at(event->x())
                                            : anchor_ ? corner_.second
                                                      : title_in_focus_;
  if (marks_cells_ && column) emit title_menu_wanted(*column, event->globalPos());
}

bool LazyTable::event(QEvent* event) {
  // The window has its own use for these keys.
  if (event->type() == QEvent::ShortcutOverride && marks_cells_) {
    const auto* const key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::SelectAll) || (key->key() == Qt::Key_F2 && anchor_))
      event->accept();
    return event->isAccepted();
  }
  return QAbstractScrollArea::event(event);
}

bool LazyTable::press_in_cells(const QKeyEvent& event) {
  if (!marks_cells_ || count_ == 0) return false;
  const int key = event.key();
  const bool extends = event.modifiers().testFlag(Qt::ShiftModifier);
  auto& [row, column] = corner_;
  if (event.matches(QKeySequence::SelectAll)) {
    anchor_ = {0, 0};
    corner_ = {count_ - 1, columns_.size() - 1};
  } else if (anchor_ && event.matches(QKeySequence::Copy)) {
    emit copy_wanted();
  } else if (anchor_ && (key == Qt::Key_F2 || key == Qt::Key_Return)) {
    emit edit_wanted(row, column);
  } else if (anchor_ && (key == Qt::Key_Left || key == Qt::Key_Right)) {
    column = key == Qt::Key_Left ? column - std::min<std::size_t>(column, 1)
                                 : std::min(column + 1, columns_.size() - 1);
    if (!extends) anchor_ = corner_;
    show_column(column);
  } else if (anchor_ && extends && (key == Qt::Key_Up || key == Qt::Key_Down)) {
    row = key == Qt::Key_Up ? row - std::min<Offset>(row, 1) : std::min(row + 1, count_ - 1);
    set_current(row);
  } else {
    return false;
  }
  viewport()->update();
  return true;
}

}  // namespace weft
