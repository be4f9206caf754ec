#include "app/gui/canvas/legend_card.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/gui/canvas/vertex_labels.h"
#include "app/gui/model/presentation.h"

namespace weft {

LegendCard::LegendCard(Presentation& presentation, QWidget* canvas)
    : QWidget(canvas), presentation_(presentation) {
  setAccessibleName("Legend card");
  setCursor(Qt::ArrowCursor);
  setToolTip("Double-click a heading, a name or a dot to change it.");
  hide();
}

void LegendCard::show_legend(Legend legend) {
  legend_ = std::move(legend);
  setVisible(!legend_.empty());
  if (legend_.empty()) return;
  font_ = picture_font(font(), presentation_.appearance().text_scale);
  const QSizeF room = parentWidget()->size();
  const QSizeF wanted = legend_size(legend_, font_);
  scale_ = legend_shrinkage(wanted, room);
  const QSize size = (wanted * scale_).toSize();
  setGeometry({{parentWidget()->width() - size.width(), 0}, size});
  update();
}

void LegendCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.scale(scale_, scale_);
  painter.setFont(font_);
  paint_legend(painter, legend_);
}

void LegendCard::mouseDoubleClickEvent(QMouseEvent* event) {
  constexpr double kEndOfDots = 38;
  const LegendLine* const found = legend_line_at(legend_, font_, event->position().y() / scale_);
  if (found == nullptr || found->column.empty()) return;
  const LegendLine line = *found;  // what follows may make another legend
  if (line.kind == LegendLine::Kind::kHeading) return emit heading_wanted(line.column, line.text);
  if (line.group == kNoVertex) return;
  presentation_.select_category(line.group);
  if (event->position().x() / scale_ < kEndOfDots) return emit group_colour_wanted();
  emit group_title_wanted();
}

void LegendCard::mousePressEvent(QMouseEvent* event) {
  const LegendLine* const line = legend_line_at(legend_, font_, event->position().y() / scale_);
  if (line == nullptr || line->group == kNoVertex) return;
  if (presentation_.colouring().only_category == line->group)
    return presentation_.clear_selection();
  presentation_.select_category(line->group);
}

}  // namespace weft
