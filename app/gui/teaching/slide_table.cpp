#include "app/gui/teaching/slide_table.h"

#include <QPainter>
#include <numeric>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr int kIndent = 8;
constexpr int kLeastPixels = 10;

QString cell_text(const SummaryTable& table, std::size_t row, std::size_t column) {
  return one_line(row == 0 ? capitalised(table[row][column]) : to_qt(table[row][column]));
}

/// Each with the gap that follows it.
std::vector<int> column_widths(const QPainter& painter, const SummaryTable& table,
                               const std::vector<std::size_t>& rows) {
  std::vector<int> widths(table[0].size());
  for (std::size_t column = 0; column < widths.size(); ++column) {
    const int gap = column + 1 < widths.size() ? painter.fontInfo().pixelSize() : 1;
    for (const std::size_t row : rows) {
      widths[column] =
          std::max(widths[column],
                   painter.fontMetrics().horizontalAdvance(cell_text(table, row, column)) + gap);
    }
  }
  return widths;
}

/// Leaves the painter with the font that the widths are for.
std::vector<int> fit_columns(QPainter& painter, int room, const SummaryTable& table,
                             const std::vector<std::size_t>& rows) {
  std::vector<int> widths = column_widths(painter, table, rows);
  for (int pixels = painter.fontInfo().pixelSize() - 1;
       pixels >= kLeastPixels && std::reduce(widths.begin(), widths.end()) > room; --pixels) {
    set_font(painter, pixels);
    widths = column_widths(painter, table, rows);
  }
  return widths;
}

}  // namespace

void paint_table(QPainter& painter, const QRect& area, const TraceStep& step) {
  const SummaryTable& table = step.table;
  const int height = painter.fontMetrics().lineSpacing() + 3;
  if (table.size() < 2 || area.height() < 3 * height) return;
  auto room = static_cast<std::size_t>(area.height() / height - 1);
  const bool is_cut = table.size() - 1 > room;
  if (is_cut) --room;
  const std::size_t first =
      !step.marked_rows.empty() && step.marked_rows[0] > room ? step.marked_rows[0] + 1 - room : 1;
  std::vector<std::size_t> shown{0};
  for (std::size_t row = first; row < std::min(table.size(), first + room); ++row)
    shown.push_back(row);

  painter.save();
  const std::vector<int> widths = fit_columns(painter, area.width() - kIndent, table, shown);
  QRect line(area.topLeft(), QSize(area.width(), height));
  for (const std::size_t row : shown) {
    if (std::ranges::count(step.marked_rows, row) != 0) painter.fillRect(line, theme::kSelection);
    painter.setPen(row == 0 ? theme::kFaintText : theme::kText);
    QRect cell = line.adjusted(kIndent, 0, 0, 0);
    for (std::size_t column = 0; column < widths.size(); ++column) {
      painter.drawText(cell, Qt::AlignVCenter,
                       painter.fontMetrics().elidedText(cell_text(table, row, column),
                                                        Qt::ElideRight, cell.width()));
      cell.setLeft(cell.left() + widths[column]);
    }
    line.translate(0, height);
  }
  painter.setPen(theme::kFaintText);
  if (is_cut) {
    painter.drawText(line.adjusted(kIndent, 0, 0, 0), Qt::AlignVCenter,
                     "… rows " + count_text(first) + " to " + count_text(shown.back()) + " of " +
                         count_text(table.size() - 1));
  }
  painter.restore();
}

}  // namespace weft
