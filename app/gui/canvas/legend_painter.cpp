#include "app/gui/canvas/legend_painter.h"

#include <QPainter>
#include <algorithm>
#include <array>

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/model/time_range.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/colour_bar.h"
#include "render/edge_lines.h"
#include "render/palette.h"
#include "render/shapes.h"

namespace weft {
namespace {

using Kind = LegendLine::Kind;

constexpr double kMargin = 12;
constexpr double kPadding = 10;
constexpr double kSwatchWidth = 18;
constexpr std::size_t kMostFacts = 3;
constexpr std::size_t kMostGroups = 12;

LegendLine heading(const Presentation& presentation, const Mapping& mapping,
                   const HeatScale& scale) {
  const ListedColumn& column = mapping.column;
  QStringList how;
  if (mapping.reading && !mapping.reading->is_category()) {
    if (scale.kind == Scale::kLogarithmic) how << "log scale";
    if (scale.kind == Scale::kRank) how << "by rank";
  }
  if (column.is_of_rows() && presentation.graph().has_repeats()) how << "by their first rows";
  if (column.estimate) how << "estimated";
  const std::map<std::string, std::string>& own = presentation.appearance().legend_headings;
  const QString usual =
      plain_name(column) + (column.element == Element::kEdge ? " of the edges" : "");
  return {.kind = Kind::kHeading,
          .text = own.contains(column.name) ? to_qt(own.at(column.name)) : usual,
          .value = how.join(", "),
          .column = column.name};
}

/// Without a `colouring`, they differ only in shape.
void list_groups(Legend& legend, const Mapping& mapping, const Colouring* colouring,
                 bool has_shapes) {
  if (!mapping.reading) return;
  const std::vector<Vertex>& sizes = mapping.reading->summary().category_sizes;
  const bool selects = mapping.column.element == Element::kVertex && colouring != nullptr;
  const std::size_t most = colouring != nullptr ? kMostGroups : kShapeCount;
  std::size_t groups = 0;
  for (Vertex group = 0; group < sizes.size(); ++group) {
    if (sizes[group] == 0 || ++groups > most) continue;
    legend.push_back(
        {Kind::kSwatch, to_qt(mapping.column.group_title(group)), count_text(sizes[group]),
         colouring != nullptr ? group_colour(*colouring, group) : from_hex(theme::kFaintText.rgb()),
         selects ? group : kNoVertex, mapping.column.name, has_shapes ? group % kShapeCount : 0});
  }
  if (groups > most) legend.push_back({Kind::kFact, "and " + count_text(groups - most) + " more"});
}

/// Returns whether it has.
bool describe_colours(Legend& legend, const Presentation& presentation, const Mapping& mapping,
                      const Colouring& colouring) {
  // A file's own colours, if they are many, stand for nothing that a list could tell.
  if (colouring.rule == ColourRule::kPlain ||
      (colouring.is_literal && colouring.colours.size() > kMostGroups))
    return false;
  legend.push_back(heading(presentation, mapping, colouring.scale));
  if (colouring.rule == ColourRule::kCategory) {
    list_groups(legend, mapping, &colouring,
                mapping.column.element == Element::kVertex &&
                    mapping.column.name == presentation.mappings().shape.column.name);
  } else {
    legend.push_back({.kind = Kind::kColourBar,
                      .ramp = {.scale = colouring.scale, .colours = colouring.colours}});
  }
  if (colouring.muted != 0) {
    legend.push_back({Kind::kSwatch,
                      colouring.rule == ColourRule::kCoverage ? "Not covered" : "No value",
                      count_text(colouring.muted), canvas_palette().muted});
  }
  return true;
}

/// Those of the result on show, if the picture draws it and it is of this very graph.
void add_facts(Legend& legend, const Presentation& presentation) {
  const Finding* const finding = presentation.finding();
  if (finding == nullptr || finding->stale || !finding->every().empty() ||
      !presentation.appearance().legend_facts)
    return;
  const auto& [colour, size, shape, edge_colour, edge_width] = presentation.mappings();
  const bool is_drawn =
      finding->result.mined || !finding->result.lit.vertices.empty() ||
      std::ranges::any_of(
          std::array{&colour, &size, &shape, &edge_colour, &edge_width},
          [&](const Mapping* mapping) { return presentation.is_of_finding(*mapping); });
  if (!is_drawn) return;
  // They need no heading right below the result's own colours.
  const bool follows_it = presentation.is_of_finding(colour) &&
                          std::ranges::count(legend, Kind::kHeading, &LegendLine::kind) == 1 &&
                          presentation.colouring().is_heat();
  if (!follows_it)
    legend.push_back({Kind::kHeading, to_qt(finding->analysis->title),
                      finding->result.is_estimate ? "estimated" : ""});
  const std::vector<Fact> facts = presentation.facts();
  for (const Fact& fact : std::span(facts).first(std::min(facts.size(), kMostFacts)))
    legend.push_back({Kind::kFact, to_qt(fact.label), to_qt(fact.value)});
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
  font.setBold(line.kind == Kind::kHeading);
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
  const std::vector<double> values = sample_values(line.ramp.scale);
  const double text = text_height(painter.font());
  QRectF cell(row.topLeft(),
              QSizeF(row.width() / static_cast<double>(values.size()), row.height()));
  for (const double value : values) {
    const double size = size_on(line.ramp.scale, value) * line.unit;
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
    const QPointF centre(row.left() + 5, row.center().y());
    if (line.shape == 0) {
      paint_swatch(painter, centre, to_qt(line.swatch));
    } else {
      painter.setPen(Qt::NoPen);
      painter.setBrush(to_qt(line.swatch));
      painter.drawPolygon(polygon_of(line.shape).outline(centre, 5));
    }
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
  if (!presentation.appearance().legend) return legend;
  for (const Filter& filter : active_filters(presentation.stage().filters())) {
    if (filter.kind == Filter::Kind::kPeriod && scope == LegendScope::kWithFacts)
      legend.push_back({Kind::kFact, period_words(filter)});
  }
  const auto wanted = [&](const Mapping& mapping) {
    return mapping.reading &&
           (scope != LegendScope::kBesideResults || !presentation.is_of_finding(mapping));
  };
  const Presentation::Mappings& mappings = presentation.mappings();
  const Sizing& sizing = presentation.sizing();
  const EdgeStyle& edges = presentation.edge_style();
  const bool has_colours =
      wanted(mappings.colour) &&
      describe_colours(legend, presentation, mappings.colour, presentation.colouring());
  if (mappings.shape.reading &&
      !(has_colours && mappings.shape.column.name == mappings.colour.column.name &&
        presentation.colouring().rule == ColourRule::kCategory)) {
    legend.push_back(heading(presentation, mappings.shape, {}));
    list_groups(legend, mappings.shape, nullptr, true);
  }
  if (sizing.values) {
    legend.push_back(heading(presentation, mappings.size, sizing.scale));
    legend.push_back({.kind = Kind::kDiscs,
                      .ramp = {.scale = sizing.scale},
                      .unit = projection.vertex_radius / projection.pixel_ratio});
  }
  const bool has_edge_colours =
      wanted(mappings.edge_colour) &&
      describe_colours(legend, presentation, mappings.edge_colour, edges.colouring);
  const bool shares_column = mappings.edge_width == mappings.edge_colour;
  if (edges.widths.values && (wanted(mappings.edge_width) || !shares_column)) {
    if (!has_edge_colours || !shares_column)
      legend.push_back(heading(presentation, mappings.edge_width, edges.widths.scale));
    legend.push_back(
        {.kind = Kind::kStrokes, .ramp = {.scale = edges.widths.scale}, .unit = line_width(scene)});
  }
  if (scope == LegendScope::kWithFacts) add_facts(legend, presentation);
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
      paint_colour_bar(painter, row.adjusted(0, 3, 0, 0), line.ramp);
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
