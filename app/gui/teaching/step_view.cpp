#include "app/gui/teaching/step_view.h"

#include "app/gui/teaching/diagram_painter.h"
#include "app/gui/teaching/playback.h"
#include "engine/explore/derived_graph.h"

namespace weft {
namespace {

Column column_of(Context& context, const Shading& shading) {
  if (!shading.of_groups)
    return quantity_column(context, shading.caption, upload(context, shading.values));
  // A vertex with no group gets one of its own.
  Vertex count = 0;
  for (const double group : shading.values)
    count = group >= count ? static_cast<Vertex>(group) + 1 : count;
  std::vector<Vertex> groups;
  groups.reserve(shading.values.size());
  for (const double group : shading.values)
    groups.push_back(std::isnan(group) ? count++ : static_cast<Vertex>(group));
  std::vector<Vertex> numbers(count, kNoVertex);
  count = 0;
  for (Vertex& group : groups)
    group = numbers[group] == kNoVertex ? numbers[group] = count++ : numbers[group];
  return category_column(context, shading.caption, upload(context, groups), count);
}

Highlight highlight_of(const TraceStep& step) {
  Highlight highlight;
  for (const Link& link : step.links) {
    highlight.edges.push_back({link.from, link.to});
    highlight.lit.insert(highlight.lit.end(), {link.from, link.to});
  }
  highlight.lit = as_set(std::move(highlight.lit));
  for (const Accent& accent : step.accents) {
    if (accent.role == Role::kActive) highlight.ringed.push_back(accent.vertex);
  }
  return highlight;
}

}  // namespace

StepView::StepView(Document& document, Canvas& canvas, Playback& playback)
    : QObject(&canvas), document_(document), canvas_(canvas), playback_(playback) {
  connect(&playback, &Playback::trace_changed, this, &StepView::on_trace_changed);
  connect(&playback, &Playback::animated, &canvas, qOverload<>(&Canvas::update));
  connect(&playback, &Playback::step_changed, this, [this] {
    if (colours_picture_) document_.jobs().guard("Showing the step", [this] { colour_picture(); });
    canvas_.update();
  });
}

void StepView::on_trace_changed() {
  const Trace* const trace = playback_.trace().get();
  board_.reset();
  // Its diagram takes a part of the view.
  if (trace != nullptr && !trace->provenance.empty()) canvas_.navigator().reset();
  if (!playback_.command()) stretch_ = QTransform();
  if (std::exchange(colours_picture_, trace != nullptr && !trace->detailed))
    document_.presentation().restore_colours();
  canvas_.set_cover(trace != nullptr && trace->detailed ? static_cast<Canvas::Cover*>(this)
                                                        : nullptr);
}

void StepView::colour_picture() {
  const TraceStep& step = playback_.step();
  Presentation& presentation = document_.presentation();
  presentation.show_values(
      step.shading ? std::optional(column_of(document_.scene().context(), *step.shading))
                   : std::nullopt);
  if (!step.links.empty()) presentation.light(highlight_of(step));
}

void StepView::paint(QPainter& painter, const Projection& projection) {
  // Once the user has the camera, the picture must not move by itself.
  if (canvas_.navigator().following()) stretch_.reset();
  const Trace& trace = *playback_.trace();
  const QSizeF size = QSizeF(projection.width, projection.height) / projection.pixel_ratio;
  const double foot =
      std::min(diagram_height(trace, 23 * document_.appearance().text_scale), 0.5 * size.height());
  board_.emplace(playback_.trace(), document_.presentation(), document_.scene(), projection,
                 stretch_, foot);
  stretch_ = board_->stretch();
  board_->paint(painter, playback_.departure(), playback_.index(), playback_.arrival());
  paint_diagram(painter, {0, size.height() - foot, size.width(), foot}, trace,
                playback_.step().diagram);
}

Vertex StepView::vertex_at(QPointF point) const {
  return board_ ? board_->vertex_at(playback_.index(), point) : kNoVertex;
}

}  // namespace weft
