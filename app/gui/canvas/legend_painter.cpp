#include "app/gui/canvas/legend_painter.h"

#include <QPainter>
#include <algorithm>

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/colour_bar.h"
#include "render/palette.h"

namespace weft {
namespace {

using Kind = LegendLine::Kind;
using Mapping = Presentation::Mapping;

constexpr double kMargin = 12;
constexpr double kPadding = 10;
constexpr double kSwatchWidth = 18;
constexpr std::size_t kMostFacts = 3;
constexpr std::size_t kMostGroups = 12;

LegendLine heading(const QString& property, const Mapping& mapping, const HeatScale& scale) {
  QString how;
  if (mapping.reading && !mapping.reading->is_category()) {
    if (scale.kind == Scale::kLogarithmic) how = "log";
    if (scale.kind == Scale::kRank) how = "by rank";
  }
  return {Kind::kHeading, property + ": " + column_title(mapping.column), how};
}

void list_groups(Legend& legend, const Mapping& mapping, const Colouring& colouring) {
  if (!mapping.reading) return;
  const std::vector<Vertex>& sizes = mapping.reading->summary().category_sizes;
  const bool of_vertices = mapping.column.element == Element::kVertex;
  std::size_t groups = 0;
  for (Vertex group = 0; group < sizes.size(); ++group) {
    if (sizes[group] == 0 || ++groups > kMostGroups) continue;
    legend.push_back({Kind::kSwatch, to_qt(mapping.column.group_title(group)),
                      count_text(sizes[group]), group_colour(colouring, group),
                      of_vertices ? group : kNoVertex});
  }
  if (groups > kMostGroups) {
    legend.push_back({Kind::kFact, "and " + count_text(groups - kMostGroups) + " more"});
  }
}

void describe_colours(Legend& legend, const QString& property, const Mapping& mapping,
                      const Colouring& colouring) {
  // A file's own colours, if they are many, stand for nothing that a list could tell.
  if (colouring.rule == ColourRule::kPlain || colouring.group_colours.size() > kMostGroups) return;
  legend.push_back(heading(property, mapping, colouring.scale));
  if (colouring.rule == ColourRule::kCategory) {
    list_groups(legend, mapping, colouring);
  } else {
    legend.push_back({.kind = Kind::kColourBar, .scale = colouring.scale});
  }
  if (colouring.muted != 0) {
    legend.push_back({Kind::kSwatch,
                      colouring.rule == ColourRule::kCoverage ? "Not covered" : "No value",
                      count_text(colouring.muted), canvas_palette().muted});
  }
}

double text_height(const QFont& font) { return QFontMetricsF(font).height() + 4; }

double line_height(const LegendLine& line, const QFont& font) {
  const double text = text_height(font);
  switch (line.kind) {
    case Kind::kHeading:
      return text + 4;
    case Kind::kColourBar:
      return text + 16;
    case Kind::kDiscs:
      return text + 2 * kLargestSize * line.unit + 4;
    case Kind::kStrokes:
      return text + kLargestSize * line.unit + 8;
    default:
      return text;
  }
}

QFont font_for(const LegendLine& line, QFont font) {
  font.setBold(line.kind == Kind::kTitle || line.kind == Kind::kHeading);
  return font;
}

/// The least and the greatest value, and a round one about half way up the scale.
std::vector<double> sample_values(const HeatScale& scale) {
  std::vector<double> values = tick_values(scale);
  const auto middle = std::ranges::min_element(
      values, {}, [&](double value) { return std::abs(scale.position(value) - 0.55F); });
  values = {scale.minimum, *middle, scale.maximum};
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

/// Discs or strokes as large as those in the picture, with their values below.
void paint_samples(QPainter& painter, const QRectF& row, const LegendLine& line) {
  const std::vector<double> values = sample_values(line.scale);
  const double text = text_height(painter.font());
  QRectF cell(row.topLeft(),
              QSizeF(row.width() / static_cast<double>(values.size()), row.height()));
  for (const double value : values) {
    const double size = size_on(line.scale, value) * line.unit;
    const QPointF centre = cell.adjusted(0, 0, 0, -text).center();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::kFaintText);
    if (line.kind == Kind::kDiscs) {
      const double radius = std::max(size, 0.7);  // the least that the picture draws
      painter.drawEllipse(centre, radius, radius);
    } else {
      painter.drawRect(QRectF(centre - QPointF(18, size / 2), QSizeF(36, size)));
    }
    painter.setPen(theme::kFaintText);
    painter.drawText(cell, Qt::AlignHCenter | Qt::AlignBottom, short_text(value));
    cell.translate(cell.width(), 0);
  }
}

void paint_texts(QPainter& painter, QRectF row, const LegendLine& line, const QFont& font) {
  row.setTop(row.bottom() - text_height(font));
  if (line.kind == Kind::kSwatch) {
    paint_swatch(painter, {row.left() + 5, row.center().y()}, to_qt(line.swatch));
    row.setLeft(row.left() + kSwatchWidth);
  }
  painter.setPen(line.kind == Kind::kFact ? theme::kText : theme::kFaintText);
  painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.value);
  row.setRight(row.right() - QFontMetricsF(font).horizontalAdvance(line.value + ' '));
  painter.setFont(font_for(line, font));
  painter.setPen(line.kind == Kind::kFact ? theme::kFaintText : theme::kText);
  painter.drawText(
      row, Qt::AlignVCenter | Qt::TextDontClip,
      QFontMetricsF(painter.font()).elidedText(one_line(line.text), Qt::ElideRight, row.width()));
  painter.setFont(font);
}

}  // namespace

Legend describe_picture(const Presentation& presentation, const Scene& scene,
                        const Projection& projection, LegendScope scope) {
  Legend legend;
  if (const Finding* const finding = presentation.finding();
      finding != nullptr && scope == LegendScope::kWithFacts) {
    legend.push_back({Kind::kTitle, to_qt(finding->marked_title())});
    for (const Fact& fact : presentation.facts()) {
      if (legend.size() <= kMostFacts)
        legend.push_back({Kind::kFact, to_qt(fact.label), to_qt(fact.value)});
    }
  }
  const auto wanted = [&](const Mapping& mapping) {
    return mapping.reading &&
           (scope != LegendScope::kBesideResults || !presentation.is_of_finding(mapping));
  };
  const Presentation::Mappings& mappings = presentation.mappings();
  const Sizing& sizing = presentation.sizing();
  const EdgeStyle& edges = presentation.edge_style();
  if (wanted(mappings.colour)) {
    const bool sizes_too = presentation.colouring().is_heat() && !sizing.values && !sizing.equal;
    describe_colours(legend, sizes_too ? "Colour, size" : "Colour", mappings.colour,
                     presentation.colouring());
  }
  if (sizing.values) {
    legend.push_back(heading("Size", mappings.size, sizing.scale));
    legend.push_back({.kind = Kind::kDiscs,
                      .scale = sizing.scale,
                      .unit = projection.vertex_radius / projection.pixel_ratio});
  }
  if (wanted(mappings.edge_colour)) {
    describe_colours(legend, "Edge colour", mappings.edge_colour, edges.colouring);
  }
  if (edges.widths.values &&
      (wanted(mappings.edge_width) || mappings.edge_width != mappings.edge_colour)) {
    legend.push_back(heading("Edge width", mappings.edge_width, edges.widths.scale));
    legend.push_back({.kind = Kind::kStrokes,
                      .scale = edges.widths.scale,
                      .unit = scene.line_style(projection).width});
  }
  return legend;
}

QSizeF legend_size(const Legend& legend, const QFont& font) {
  const double em = QFontMetricsF(font).height();
  QSizeF size(10 * em, 0);
  for (const LegendLine& line : legend) {
    const double text =
        QFontMetricsF(font_for(line, font)).horizontalAdvance(line.text + "   " + line.value);
    double width = std::min(text + (line.kind == Kind::kSwatch ? kSwatchWidth : 0), 24 * em);
    if (line.kind == Kind::kColourBar) width = 13 * em;
    if (line.kind == Kind::kDiscs) width = 6 * kLargestSize * line.unit;
    size = {std::max(size.width(), width), size.height() + line_height(line, font)};
  }
  return size + 2 * QSizeF(kMargin + kPadding, kMargin + kPadding);
}

double legend_shrinkage(QSizeF size, QSizeF room) {
  return std::min({1.0, room.height() / size.height(), room.width() / 3 / size.width()});
}

void paint_legend(QPainter& painter, const Legend& legend) {
  const QFont font = painter.font();
  const QRectF card =
      QRectF({}, legend_size(legend, font)).adjusted(kMargin, kMargin, -kMargin, -kMargin);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme::kBorder);
  painter.setBrush(theme::kChrome);
  painter.drawRoundedRect(card, 8, 8);

  QRectF row(card.left() + kPadding, card.top() + kPadding - 2, card.width() - 2 * kPadding, 0);
  for (const LegendLine& line : legend) {
    row = {row.bottomLeft(), QSizeF(row.width(), line_height(line, font))};
    if (line.kind == Kind::kColourBar) {
      paint_colour_bar(painter, row.adjusted(0, 3, 0, 0), line.scale);
    } else if (line.kind == Kind::kDiscs || line.kind == Kind::kStrokes) {
      paint_samples(painter, row, line);
    } else {
      paint_texts(painter, row, line, font);
    }
  }
}

const LegendLine* legend_line_at(const Legend& legend, const QFont& font, double y) {
  y -= kMargin + kPadding - 2;
  for (const LegendLine& line : legend) {
    if (y >= 0 && y < line_height(line, font)) return &line;
    y -= line_height(line, font);
  }
  return nullptr;
}

}  // namespace weft
