#include "app/gui/teaching/board.h"

#include <QPainter>
#include <QRegularExpression>
#include <map>

#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/teaching/plates.h"
#include "app/gui/theme.h"
#include "engine/explore/derived_graph.h"
#include "render/palette.h"

namespace weft {
namespace {

/// From the top of the board to below its caption, at the usual size of text.
constexpr double kCaptionRoom = 24;
constexpr double kPatternRoom = 130;

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto part = [share](float a, float b) {
    return std::lerp(a, b, static_cast<float>(share));
  };
  return QColor::fromRgbF(part(from.redF(), to.redF()), part(from.greenF(), to.greenF()),
                          part(from.blueF(), to.blueF()));
}

QColor background() { return to_qt(canvas_palette().background); }
QColor ink() { return to_qt(canvas_palette().highlight); }

QColor colour_of(Role role) {
  if (role == Role::kActive) return ink();
  if (role == Role::kFound)
    return theme_is_light() ? QColor(0x00, 0x8A, 0x62) : QColor(0x3D, 0xDC, 0xA6);
  return role == Role::kRejected ? mixed(background(), QColor(0xE0, 0x6A, 0x2A), 0.85)
                                 : theme::kFaintText;
}

/// Pushes overlapping discs apart, a little at a time so that they glide while the layout moves.
/// Those that start in the `room` stay there.
std::vector<QPointF> parted(const std::vector<QPointF>& starts, const std::vector<double>& radii,
                            const QRectF& room) {
  constexpr int kRounds = 30;
  std::vector<QPointF> places = starts;
  bool crowded = true;
  for (int round = 0; round < kRounds && std::exchange(crowded, false); ++round) {
    for (std::size_t one = 0; one < places.size(); ++one) {
      for (std::size_t other = 0; other < places.size(); ++other) {
        QPointF way = places[other] - places[one];
        const double least = radii[one] + radii[other];
        if (other == one || QPointF::dotProduct(way, way) >= 0.99 * least * least) continue;
        if (way.isNull()) way = QPointF(std::cos(other), std::sin(other));
        const double length = std::hypot(way.x(), way.y());
        places[one] -= way * (least - length) / (2 * length);
        places[other] += way * (least - length) / (2 * length);
        crowded = true;
      }
    }
    for (std::size_t disc = 0; disc < places.size() && room.isValid(); ++disc) {
      if (!room.adjusted(-1, -1, 1, 1).contains(starts[disc])) continue;
      places[disc] = {std::clamp(places[disc].x(), room.left(), room.right()),
                      std::clamp(places[disc].y(), room.top(), room.bottom())};
    }
  }
  return places;
}

/// From one rim to the other, or a null line if the discs touch.
QLineF between_rims(QPointF from, double from_radius, QPointF to, double to_radius) {
  const double length = QLineF(from, to).length();
  if (length <= from_radius + to_radius) return {};
  return {from + (to - from) * from_radius / length, to - (to - from) * to_radius / length};
}

void paint_line(QPainter& painter, QLineF line, const QPen& pen, double head) {
  if (line.isNull()) return;
  head = std::min(head, line.length());
  const QPointF way = (line.p2() - line.p1()) / line.length() * head;
  const QPointF across(-0.42 * way.y(), 0.42 * way.x());
  painter.setPen(pen);
  painter.drawLine(line.p1(), line.p2() - 0.8 * way);
  if (head == 0) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawPolygon(QPolygonF{line.p2(), line.p2() - way + across, line.p2() - way - across});
}

/// Smaller than `pixels` if it would be wider than `width`.
void paint_fitted(QPainter& painter, QPointF centre, double width, double pixels, bool bold,
                  const QString& text) {
  set_font(painter, pixels, bold);
  const double wanted = QFontMetricsF(painter.font()).horizontalAdvance(text);
  if (wanted > width) set_font(painter, std::floor(pixels * width / wanted), bold);
  painter.drawText(QRectF(centre, QSizeF()), Qt::AlignCenter | Qt::TextDontClip, text);
}

/// Returns the place that it takes.
QRectF paint_caption(QPainter& painter, QSizeF board, const Shading& shading, bool is_small) {
  QRectF taken;
  painter.setPen(theme::kFaintText);
  painter.drawText(QRectF({}, board).adjusted(10, 6, -10, -6), Qt::AlignTop | Qt::AlignRight,
                   (shading.of_groups ? "Colours: "
                    : is_small        ? "Small numbers: "
                                      : "Numbers: ") +
                       one_line(to_qt(shading.caption)),
                   &taken);
  return taken;
}

/// The same.
QRectF paint_inset(QPainter& painter, const NamedPattern& pattern) {
  const QRectF card(8, 8, kPatternRoom - 8, kPatternRoom + 8);
  painter.setPen(theme::kBorder);
  painter.setBrush(theme::kChrome);
  painter.drawRoundedRect(card, 8, 8);
  painter.setPen(theme::kFaintText);
  painter.drawText(card.adjusted(0, 4, 0, 0), Qt::AlignHCenter, "Pattern");
  QStringList names;
  for (const std::string& name : pattern.vertex_names) names << to_qt(name);
  paint_pattern(painter, pattern, arrange_pattern(pattern.shape, card.adjusted(22, 42, -22, -20)),
                {10, names, true});
  return card;
}

/// At most five characters.
QString value_text(double value) {
  if (value == 0 || value >= 1) return short_text(value);
  return value >= 0.001 ? QString::number(value, 'f', 3).mid(1).remove(QRegularExpression("0+$"))
                        : QString::number(value, 'e', 0);
}

}  // namespace

Board::Board(std::shared_ptr<const Trace> trace, const Presentation& presentation,
             const Scene& scene, const Projection& projection,
             const std::optional<QTransform>& stretch, double foot)
    : trace_(std::move(trace)),
      graph_(presentation.shared_graph()),
      size_(QSizeF(projection.width, projection.height) / projection.pixel_ratio - QSizeF(0, foot)),
      selected_(presentation.selected_vertices()) {
  const Vertex count = graph_->vertex_count();
  const double side = std::max(scene.bounds().width(), scene.bounds().height()) * projection.scale /
                      projection.pixel_ratio;
  const double room_each =
      std::max(size_.width() * size_.height(), foot > 0 ? 0 : side * side) / count;
  radius_ = std::clamp((foot > 0 ? 0.18 : 0.16) * std::sqrt(room_each), 7.0,
                       22.0 * presentation.appearance().text_scale);

  const Colouring& colouring = presentation.colouring();
  const std::vector<double> groups = colouring.rule == ColourRule::kCategory && trace_->uses_ids
                                         ? download(scene.context(), *colouring.values)
                                         : std::vector<double>(count, NAN);
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    own_colours_.push_back(
        std::isnan(groups[vertex])
            ? QColor()
            : to_qt(group_colour(colouring, static_cast<Vertex>(groups[vertex]))));
    names_.push_back(trace_->uses_numbers
                         ? QString::number(vertex)
                         : one_line(to_qt(trace_->uses_ids ? graph_->ids[vertex]
                                                           : graph_->display_name(vertex))));
    names_fit_ = names_fit_ && names_.back().size() <= 3;
  }
  std::vector<QPointF> seen;
  for (const Mark& mark : scene.locate(all_vertices(*graph_), projection)) {
    seen.push_back(QPointF(mark.at.x, mark.at.y) / projection.pixel_ratio);
  }
  place(std::move(seen), stretch,
        kCaptionRoom * std::max(presentation.appearance().text_scale, 1.0F));
}

void Board::place(std::vector<QPointF> seen, const std::optional<QTransform>& stretch,
                  double caption_room) {
  const double most_distortion =
      trace_->provenance.empty() ? 1.7 : 3;  // over a diagram, it is flat
  const double inset = trace_->pattern ? kPatternRoom : 0;
  const QRectF room = room_ =
      QRectF(QPointF(inset, caption_room), size_ - QSizeF(inset, caption_room)) -
      (names_fit_ ? QMarginsF(1.6, 1.3, 1.6, 1.6) : QMarginsF(3, 1.3, 3, 2.6)) * radius_;
  const QRectF box = QPolygonF(QList(seen.begin(), seen.end())).boundingRect();
  const double across = std::max(room.width(), 1.0) / std::max(box.width(), 1.0);
  const double down = std::max(room.height(), 1.0) / std::max(box.height(), 1.0);
  stretch_ = stretch.value_or(
      QTransform::fromTranslate(room.center().x(), room.center().y())
          .scale(std::min(across, most_distortion * down), std::min(down, most_distortion * across))
          .translate(-box.center().x(), -box.center().y()));
  for (QPointF& point : seen) point = stretch_.map(point);
  places_ = parted(seen, std::vector(seen.size(), (names_fit_ ? 1.36 : 1.7) * radius_), room);
}

QColor Board::fill_of(const TraceStep& step, Vertex vertex) const {
  const double value = step.shading ? step.shading->values[vertex] : NAN;
  if (!step.shading && own_colours_[vertex].isValid()) return own_colours_[vertex];
  const bool is_nothing =
      value == 0 && std::ranges::count(step.shading->values, 0.0) > 1 && !step.shading->of_groups;
  if (std::isnan(value) || is_nothing) return mixed(background(), theme::kFaintText, 0.3);
  if (step.shading->of_groups) return to_qt(canvas_palette().category(static_cast<Vertex>(value)));
  return to_qt(
      canvas_palette().heat_at(value > 0 ? static_cast<float>(value / step.shading->top) : 0));
}

void Board::gather(Discs& discs, const std::vector<Vertex>& merged_into) const {
  std::map<Vertex, std::pair<QPointF, Vertex>> sums;
  for (Vertex vertex = 0; vertex < discs.size(); ++vertex) {
    sums[merged_into[vertex]].first += places_[vertex];
    ++sums[merged_into[vertex]].second;
  }
  const auto radius_for = [this](Vertex members) {
    return radius_ * std::min(std::pow(members, 0.3), 2.4);
  };
  std::vector<QPointF> centres;
  std::vector<double> radii;
  for (const auto& [leader, sum] : sums) {
    centres.push_back(sum.first / sum.second);
    radii.push_back(radius_for(sum.second) + 0.9 * radius_);
  }
  centres = parted(centres, radii, QRectF({}, size_) - QMarginsF(2, 2, 2, 2) * radius_);
  for (std::size_t index = 0; auto& [leader, sum] : sums) sum.first = centres[index++];
  for (Vertex vertex = 0; vertex < discs.size(); ++vertex) {
    const auto [centre, members] = sums[merged_into[vertex]];
    discs[vertex] = {centre, radius_for(members), discs[vertex].fill, merged_into[vertex], members};
  }
  const GraphView lists = graph_->undirected.view();
  for (Vertex vertex = 0; vertex < discs.size(); ++vertex) {
    for (const Offset arc : lists.arcs(vertex)) {
      if (merged_into[lists.targets[arc]] == merged_into[vertex])
        discs[merged_into[vertex]].loop += lists.weight(arc) / 2;
    }
  }
}

/// A row's vertices step apart, so that their discs do not hide the edges between them.
void Board::spread_lit_part(Discs& discs, const TraceStep& step) const {
  constexpr std::size_t kLargestPart = 8;
  std::vector<double> radii(discs.size(), 1.2 * radius_);
  std::size_t lit = 0;
  for (const Accent& accent : step.accents) {
    if (accent.role != Role::kActive) continue;
    radii[accent.vertex] = 2.4 * radius_;
    ++lit;
  }
  if (lit < 2 || lit > kLargestPart || !trace_->uses_ids || !trace_->provenance.empty()) return;
  for (Vertex vertex = 0; const QPointF place : parted(places_, radii, room_))
    discs[vertex++].centre = place;
}

Board::Discs Board::discs_at(const TraceStep& step) const {
  Discs discs;
  for (Vertex vertex = 0; vertex < places_.size(); ++vertex) {
    discs.push_back({places_[vertex], radius_, fill_of(step, vertex), vertex});
  }
  step.merged_into ? gather(discs, *step.merged_into) : spread_lit_part(discs, step);
  for (const Accent& accent : step.accents)
    discs[accent.vertex].opacity = accent.role == Role::kGone ? 0.3 : 1;
  return discs;
}

Vertex Board::vertex_at(std::size_t step, QPointF point) const {
  for (const Disc& disc : discs_at(trace_->steps[step])) {
    if (QLineF(disc.centre, point).length() <= disc.radius + 2) return disc.leader;
  }
  return kNoVertex;
}

std::vector<Link> Board::paint_edges(QPainter& painter, const TraceStep& step,
                                     const Discs& discs) const {
  const bool directed = graph_->directed && trace_->uses_direction;
  const GraphView lists = (directed ? graph_->outgoing : graph_->undirected).view();
  std::map<std::pair<Vertex, Vertex>, double> weights;
  for (Vertex from = 0; from < lists.vertex_count; ++from) {
    for (const Offset arc : lists.arcs(from)) {
      const Vertex to = lists.targets[arc];
      const bool onward = step.ranks ? (*step.ranks)[from] > (*step.ranks)[to]
                                     : discs[from].leader < discs[to].leader;
      if (directed || onward) weights[{discs[from].leader, discs[to].leader}] += lists.weight(arc);
    }
  }
  const bool summed = std::ranges::any_of(discs, [](const Disc& disc) { return disc.members > 1; });
  std::vector<Link> sums;
  for (const auto& [ends, weight] : weights) {
    const Disc& from = discs[ends.first];
    const Disc& to = discs[ends.second];
    const double strength = std::min(from.opacity, to.opacity) * (step.links.empty() ? 0.75 : 0.45);
    const double width =
        radius_ / 13 * (summed && !graph_->weighted ? std::min(std::sqrt(weight), 4.0) : 1);
    const QLineF line = between_rims(from.centre, from.radius, to.centre, to.radius);
    paint_line(painter, line, QPen(mixed(background(), theme::kFaintText, strength), width),
               directed || step.ranks ? 0.5 * radius_ : 0);
    if (summed && weights.size() <= 40) {
      sums.push_back(
          {ends.first, ends.second, Role::kGone, false, short_text(weight).toStdString()});
    }
  }
  return sums;
}

void Board::paint_disc(QPainter& painter, const TraceStep& step, const Discs& discs,
                       Vertex vertex) const {
  const Disc& disc = discs[vertex];
  painter.setOpacity(disc.opacity);
  painter.setPen(QPen(background(), 1.5));
  painter.setBrush(disc.fill);
  painter.drawEllipse(disc.centre, disc.radius, disc.radius);

  const bool has_amount =
      step.shading && !step.shading->of_groups && !std::isnan(step.shading->values[vertex]);
  const QString value = has_amount ? value_text(step.shading->values[vertex]) : QString();
  const QString size = disc.members > 1 ? "×" + QString::number(disc.members) : QString();
  painter.setPen(qGray(disc.fill.rgb()) > 135 ? QColor(0x12, 0x15, 0x1C) : QColor(Qt::white));
  const auto write = [&](const QString& text, double lowered, double height, bool bold) {
    paint_fitted(painter, disc.centre + QPointF(0, lowered * disc.radius), 1.7 * disc.radius,
                 height * disc.radius, bold, text);
  };
  if (disc.members > 1) {
    if (names_fit_) write(names_[vertex], -0.45, 0.5, false);
    write(size, names_fit_ ? 0.05 : -0.2, 0.38, false);
    write("loop " + short_text(disc.loop), names_fit_ ? 0.48 : 0.3, 0.36, true);
  } else if (!names_fit_) {
    write(value, 0, 0.8, true);
  } else if (has_amount && !trace_->provenance.empty()) {
    // The diagram goes by the names.
    write(names_[vertex], -0.18, 0.8, true);
    write(value, 0.56, 0.48, false);
  } else if (has_amount) {
    write(names_[vertex], -0.52, 0.52, false);
    write(value, 0.2, 0.8, true);
  } else {
    write(names_[vertex], 0, 0.8, false);
  }
  painter.setOpacity(1);
}

void Board::paint_names(QPainter& painter, const Discs& discs, const std::vector<QLineF>& arrows,
                        std::vector<QRectF>& taken) const {
  set_font(painter, std::max(0.62 * radius_, 9.0), false);
  const QFontMetricsF metrics(painter.font());
  for (Vertex vertex = 0; vertex < discs.size(); ++vertex) {
    const Disc& disc = discs[vertex];
    if (disc.leader != vertex) continue;
    const QString text = metrics.elidedText(names_[vertex], Qt::ElideRight, 9 * metrics.height());
    const QPointF down(0, 1.2 * disc.radius + 0.55 * metrics.height());
    const QPointF right(1.2 * disc.radius + 4 + metrics.horizontalAdvance(text) / 2, 0);
    const std::vector sides{disc.centre + down, disc.centre - down, disc.centre + right,
                            disc.centre - right};
    paint_plate(painter, clear_ones_first(sides, plate_size(painter, text), arrows), text,
                mixed(background(), theme::kText, disc.opacity), taken);
  }
}

QLineF Board::line_of(const Link& link, const Discs& discs) const {
  const Disc& from = discs[link.from];
  const Disc& to = discs[link.to];
  const double gap = link.arrow && link.role != Role::kGone ? 0.2 * radius_ : 0;
  return between_rims(from.centre, from.radius, to.centre, to.radius + gap);
}

void Board::paint_texts(QPainter& painter, const TraceStep& step, const Discs& discs,
                        const std::vector<Link>& weights, std::vector<QRectF>& taken) const {
  const auto ends_of = [&](const Link& link) -> std::pair<Vertex, Vertex> {
    return std::minmax(discs[link.from].leader, discs[link.to].leader);
  };
  std::vector<QLineF> arrows;
  std::map<std::pair<Vertex, Vertex>, QLineF> arrow_between;
  for (const Link& link : step.links) {
    if (link.arrow) arrow_between[ends_of(link)] = arrows.emplace_back(line_of(link, discs));
  }
  if (!names_fit_) paint_names(painter, discs, arrows, taken);
  // Weights go first, so that they mostly keep their places from step to step.
  for (const std::vector<Link>* const links : {&weights, &step.links}) {
    set_font(painter, std::max(0.66 * radius_, 9.0), links == &step.links);
    for (const Link& link : *links) {
      const auto arrow = arrow_between.find(ends_of(link));
      const bool has_arrow = arrow != arrow_between.end();
      const QLineF line = has_arrow ? arrow->second : line_of(link, discs);
      if (link.text.empty() || line.isNull()) continue;
      const QString text = to_qt(link.text);
      const QSizeF plate = plate_size(painter, text);
      const auto centres = has_arrow ? along_or_beside(line, plate, 0.7 * radius_) : along(line);
      paint_plate(painter, clear_ones_first(centres, plate, arrows, line), text,
                  colour_of(link.role), taken);
    }
  }
}

void Board::paint_links(QPainter& painter, const TraceStep& step, const Discs& discs,
                        double share) const {
  for (const Role role : {Role::kRejected, Role::kActive, Role::kFound}) {
    const bool faint = role == Role::kRejected;
    const QPen pen(colour_of(role), radius_ / (faint ? 12 : 7),
                   faint ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap);
    for (const Link& link : step.links) {
      if (link.role != role) continue;
      const QLineF line = line_of(link, discs);
      paint_line(painter, {line.p1(), line.pointAt(link.arrow ? share : 1)}, pen,
                 link.arrow ? 0.62 * radius_ : 0);
    }
  }
}

void Board::paint(QPainter& painter, std::size_t from, std::size_t to, double share) const {
  const TraceStep& step = trace_->steps[to];
  Discs discs = discs_at(step);
  const bool reshaping = share < 1 && trace_->steps[from].merged_into != step.merged_into;
  for (Vertex vertex = 0;
       const Disc& before : share < 1 ? discs_at(trace_->steps[from]) : Discs()) {
    Disc& disc = discs[vertex];
    disc.centre = before.centre + (disc.centre - before.centre) * share;
    disc.radius = std::lerp(before.radius, disc.radius, share);
    disc.fill = mixed(before.fill, disc.fill, share);
    disc.opacity = std::lerp(before.opacity, disc.opacity, share);
    // On the way, the finer of the two shapes is drawn.
    if (before.members < disc.members)
      std::tie(disc.leader, disc.members) = std::pair(before.leader, before.members);
    ++vertex;
  }

  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const QFont caption_font = painter.font();
  const std::vector<Link> sums = paint_edges(painter, step, discs);
  paint_links(painter, step, discs, share);
  std::vector<QRectF> taken;
  for (const QPointF side : {QPointF(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
    taken.emplace_back(QPointF(side.x() * size_.width(), side.y() * size_.height()), size_);
  }
  for (Vertex vertex = 0; vertex < discs.size(); ++vertex) {
    const Disc& disc = discs[vertex];
    if (disc.leader != vertex) continue;
    paint_disc(painter, step, discs, vertex);
    taken.emplace_back(disc.centre - QPointF(1, 1) * disc.radius, QSizeF(2, 2) * disc.radius);
  }
  std::map<Vertex, QPen> rings;
  for (const Accent& accent : step.accents) {
    const bool faint = accent.role == Role::kRejected;
    rings[accent.vertex] = accent.role == Role::kGone
                               ? QPen(Qt::NoPen)
                               : QPen(colour_of(accent.role), radius_ / (faint ? 10 : 6),
                                      faint ? Qt::DotLine : Qt::SolidLine);
  }
  for (const Vertex vertex : selected_)
    rings[discs[vertex].leader] = QPen(theme::kAccent, radius_ / 6);
  painter.setBrush(Qt::NoBrush);
  for (const auto& [vertex, pen] : rings) {
    painter.setPen(pen);
    const double radius = discs[vertex].radius + 0.14 * radius_;
    painter.drawEllipse(discs[vertex].centre, radius, radius);
  }
  painter.setFont(caption_font);
  if (const std::optional<NamedPattern>& pattern = trace_->pattern)
    taken.push_back(paint_inset(painter, *pattern));
  if (step.shading)
    taken.push_back(paint_caption(painter, size_, *step.shading, !trace_->provenance.empty()));
  if (!reshaping)
    paint_texts(painter, step, discs, step.merged_into ? sums : trace_->edge_notes, taken);
  painter.restore();
}

}  // namespace weft
