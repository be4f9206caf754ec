#include "app/gui/widgets/colour_bar.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <vector>

#include "app/gui/model/styling.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr int kTickLength = 4;

}  // namespace

std::vector<double> tick_values(const HeatScale& scale) {
  std::vector<double> values{scale.minimum};
  if (scale.maximum <= scale.minimum) return values;
  values.push_back(scale.maximum);
  // Such a scale is most likely of counts, which have no halves.
  const bool whole = scale.maximum == std::round(scale.maximum) && scale.maximum >= 2;
  const auto add = [&](double value) {
    if (whole && scale.minimum == 0 && value != std::round(value)) return;
    if (value > scale.minimum && value < scale.maximum) values.push_back(value);
  };
  const auto exponent_of = [](double value) {
    return static_cast<int>(std::floor(std::log10(value)));
  };
  const int highest = exponent_of(scale.maximum - scale.minimum);
  if (scale.kind != Scale::kLinear) {
    for (const double digit : {1, 5, 2}) {
      for (int exponent = highest; exponent >= exponent_of(scale.knee); --exponent) {
        add(digit * std::pow(10.0, exponent));
      }
    }
  }
  for (const double digit : {5.0, 1.0, 0.5}) {
    const double step = digit * std::pow(10.0, highest);
    for (int steps = 1; steps <= 20; ++steps)
      add((std::floor(scale.minimum / step) + steps) * step);
  }
  return values;
}

void paint_colour_bar(QPainter& painter, const QRectF& area, const Colouring& colouring) {
  const HeatScale& scale = colouring.scale;
  const QFontMetricsF metrics(painter.font());
  const QRectF bar = area.adjusted(0, 0, 0, -metrics.height() - kTickLength - 1);
  // In slices, since not every viewer of SVG knows gradients. Each overlaps the next, or seams
  // show.
  constexpr int kSlices = 96;
  const double slice = bar.width() / kSlices;
  for (int index = 0; index < kSlices; ++index) {
    const QRectF area_of_slice(bar.left() + index * slice, bar.top(), slice + 1, bar.height());
    painter.fillRect(area_of_slice & bar,
                     to_qt(ramp_colour(colouring, static_cast<float>(index) / (kSlices - 1))));
  }

  painter.setPen(theme::kFaintText);
  std::vector<QRectF> taken;
  for (const double value : tick_values(scale)) {
    const QString text = short_text(value);
    const double x = std::floor(bar.left() + scale.position(value) * (bar.width() - 1));
    const double width = metrics.horizontalAdvance(text);
    const QRectF label(std::max(bar.left(), std::min(x - width / 2, bar.right() - width)),
                       area.bottom() - metrics.height(), width, metrics.height());
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(label); })) {
      continue;
    }
    taken.push_back(label.adjusted(-metrics.height(), 0, metrics.height(), 0));
    painter.fillRect(QRectF(x, bar.bottom(), 1, kTickLength), theme::kFaintText);
    painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, text);
  }
}

ColourBar::ColourBar() {
  setAccessibleName("Colour bar");
  setFixedHeight(fontMetrics().height() + kTickLength + 13);
}

void ColourBar::set_colouring(const Colouring& colouring) {
  colouring_ = {.scale = colouring.scale, .colours = colouring.colours};
  update();
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_colour_bar(painter, rect(), colouring_);
}

}  // namespace weft
