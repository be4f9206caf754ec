#include "app/gui/teaching/diagram_painter.h"

#include <QPainter>
#include <algorithm>
#include <map>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "render/palette.h"

namespace weft {
namespace {

/// The margins and the two lines of the provenance, in lines.
constexpr double kExtraLines = 1.9;

QColor fill_of(Tone tone) {
  QColor colour = tone == Tone::kBusy   ? theme::kAccent
                  : tone == Tone::kKept ? QColor(0x1F, 0xB8, 0x84)
                                        : QColor(0xE0, 0x6A, 0x2A);
  colour.setAlphaF(0.5F);
  return tone == Tone::kStored ? theme::kRaised : colour;
}

void paint_cell(QPainter& painter, const QRectF& box, const DiagramCell& cell, double pixels,
                const QColor& owner) {
  if (cell.tone == Tone::kBlank) return;
  if (cell.tone != Tone::kHeading) {
    painter.setPen(QPen(theme::kBorder, 1));
    painter.setBrush(cell.tone == Tone::kIdle ? QBrush() : QBrush(fill_of(cell.tone)));
    painter.drawRect(box);
  }
  if (owner.isValid()) painter.fillRect(box.adjusted(0, box.height() - 3, 0, 0), owner);
  const QString text =
      cell.text.empty() && cell.tone == Tone::kIdle ? "·" : one_line(to_qt(cell.text));
  const bool runs_on = cell.tone == Tone::kHeading && text.contains(' ');
  set_font(painter, pixels);
  const double wanted = QFontMetricsF(painter.font()).horizontalAdvance(text) + 2;
  if (!runs_on && wanted > box.width())
    set_font(painter, std::max(6.0, std::floor(pixels * box.width() / wanted)));
  painter.setPen(cell.tone == Tone::kHeading || cell.tone == Tone::kIdle ? theme::kFaintText
                                                                         : theme::kText);
  painter.drawText(
      box.adjusted(runs_on ? 6 : 0, 0, 0, -1),
      (runs_on ? Qt::AlignLeft : Qt::AlignHCenter) | Qt::AlignVCenter | Qt::TextDontClip, text);
}

}  // namespace

double diagram_height(const Trace& trace, double line_height) {
  std::size_t lines = 0;
  for (const TraceStep& step : trace.steps) lines = std::max(lines, step.diagram.size());
  return lines == 0 ? 0 : (static_cast<double>(lines) + kExtraLines) * line_height;
}

void paint_diagram(QPainter& painter, const QRectF& area, const Trace& trace,
                   const Diagram& diagram) {
  if (diagram.empty()) return;
  const double line = area.height() / diagram_height(trace, 1);
  const double pixels = std::floor(0.6 * line);
  const double names = 9 * pixels;
  std::size_t widest = 1;
  for (const TraceStep& step : trace.steps) {
    for (const Strip& strip : step.diagram) widest = std::max(widest, strip.cells.size());
  }
  const double width =
      std::min((area.width() - names - 12) / static_cast<double>(widest), 2 * line);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.fillRect(area, theme::kChrome);
  std::map<Vertex, Vertex> colours;  // in the order of appearance, so that neighbours differ
  double top = area.top() + 0.3 * line;
  for (const Strip& strip : diagram) {
    set_font(painter, pixels);
    painter.setPen(theme::kFaintText);
    painter.drawText(QRectF(area.left(), top, names - 6, line),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     one_line(to_qt(strip.name)));
    QRectF box(area.left() + names, top + 1, width, line - 2);
    for (const DiagramCell& cell : strip.cells) {
      const QColor owner =
          cell.owner == kNoVertex
              ? QColor()
              : to_qt(canvas_palette().category(
                    colours.try_emplace(cell.owner, colours.size()).first->second));
      paint_cell(painter, box, cell, pixels, owner);
      box.translate(width, 0);
    }
    top += line;
  }
  set_font(painter, std::max(8.0, pixels - 1));
  painter.setPen(theme::kFaintText);
  painter.drawText(area.adjusted(12, 0, -12, -3), Qt::AlignBottom | Qt::TextWordWrap,
                   to_qt(trace.provenance));
  painter.restore();
}

}  // namespace weft
