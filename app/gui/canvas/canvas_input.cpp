// What the mouse and the keys do on the canvas.

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "app/gui/canvas/canvas.h"
#include "app/gui/canvas/vertex_tip.h"
#include "app/gui/model/document.h"
#include "render/edge_lines.h"

namespace weft {
namespace {

/// On the screen, for an arrow key.
std::optional<Point> way_of(int key) {
  if (key == Qt::Key_Left || key == Qt::Key_Right)
    return Point{key == Qt::Key_Left ? -1.F : 1.F, 0};
  if (key == Qt::Key_Up || key == Qt::Key_Down) return Point{0, key == Qt::Key_Up ? -1.F : 1.F};
  return std::nullopt;
}

/// A byte for each device pixel, which is 0 outside `outline`.
std::vector<std::uint8_t> mask_of(const QPolygonF& outline, const Projection& projection) {
  std::vector<std::uint8_t> mask(static_cast<std::size_t>(projection.width) * projection.height);
  QImage image(mask.data(), projection.width, projection.height, projection.width,
               QImage::Format_Alpha8);
  QPainter painter(&image);
  painter.scale(projection.pixel_ratio, projection.pixel_ratio);
  painter.setPen(Qt::NoPen);
  painter.setBrush(Qt::black);
  painter.drawPolygon(outline, Qt::WindingFill);
  painter.end();
  return mask;
}

}  // namespace

Vertex Canvas::vertex_at(QPointF point) {
  Vertex vertex = kNoVertex;
  if (failed_ || !document_.scene().ready()) return vertex;
  if (cover_ != nullptr) return cover_->vertex_at(point);
  document_.jobs().guard("Picking a vertex", [&] {
    vertex = document_.scene().pick(projection_, to_point(point * projection_.pixel_ratio));
  });
  return vertex;
}

Point Canvas::layout_position(QPointF pointer) const {
  return navigator_.camera().to_layout(to_point(unstretch().map(pointer)), viewport());
}

std::optional<Edge> Canvas::edge_at(QPointF point) {
  std::optional<Edge> edge;
  if (failed_ || !document_.scene().ready() || cover_ != nullptr || tool_ != Tool::kMove)
    return edge;
  document_.jobs().guard("Picking an edge", [&] {
    edge = pick_edge(document_.scene(), projection_, to_point(point * projection_.pixel_ratio));
  });
  return edge;
}

std::optional<std::size_t> Canvas::note_at(QPointF point) const {
  for (const PlacedNote& note : annotations_.notes | std::views::reverse) {
    if (note.box.contains(point) && note.number < document_.appearance().notes.size())
      return note.number;
  }
  return std::nullopt;
}

void Canvas::update_hover() {
  const std::optional<QPointF> at =
      gesture_ || (pointer_ && note_at(*pointer_)) ? std::nullopt : pointer_;
  const Vertex vertex = at ? vertex_at(*at) : kNoVertex;
  const bool rests = document_.layout().state() != LiveLayout::State::kRunning;
  const std::optional<Edge> edge = at && vertex == kNoVertex && rests ? edge_at(*at) : std::nullopt;
  if (hovered_ != vertex || hovered_edge_ != edge) {
    hovered_ = vertex;
    hovered_edge_ = edge;
    update();
    if (vertex != kNoVertex) tip_->describe(document_.presentation(), vertex);
    if (edge) tip_->describe(document_.presentation(), *edge);
  }
  if (at && (vertex != kNoVertex || edge)) {
    tip_->show_at(at->toPoint());
  } else {
    tip_->hide();
  }
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  if (gesture_) return;
  const bool left = event->button() == Qt::LeftButton;
  const Vertex vertex = left ? vertex_at(event->position()) : kNoVertex;
  // Where vertices are specks there is always one under the pointer, and a drag means to pan.
  const bool aimed = projection_.vertex_radius >= projection_.pixel_ratio ||
                     vertex == document_.presentation().selected_vertex();
  const bool shift = event->modifiers().testFlag(Qt::ShiftModifier);
  const bool control = event->modifiers().testFlag(Qt::ControlModifier);
  Tool tool = left ? tool_ : Tool::kMove;
  if (left && tool == Tool::kMove && (shift || control)) tool = shift ? Tool::kBox : Tool::kLasso;
  if (tool == Tool::kDraw && vertex == kNoVertex) tool = Tool::kMove;
  gesture_ = {event->button(), event->position(), vertex, vertex != kNoVertex && aimed, tool,
              shift || control};
  if (left) gesture_->note = note_at(event->position());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  if (gesture_) drag_to(*gesture_, event->position());
  update_hover();
}

void Canvas::drag_to(Gesture& gesture, QPointF point) {
  constexpr double kClickSlack = 3;
  if (!gesture.moved && (point - gesture.last).manhattanLength() <= kClickSlack) return;
  gesture.moved = true;
  if (gesture.note) return drag_note(*gesture.note, point - std::exchange(gesture.last, point));
  if (gesture.tool != Tool::kMove) {
    if (gesture.outline.empty()) gesture.outline << gesture.last;
    if (gesture.tool == Tool::kBox) {
      gesture.outline = QRectF(gesture.last, point);
    } else if (gesture.tool == Tool::kDraw) {
      gesture.outline = QList{gesture.last, point};
    } else {
      gesture.outline << point;
    }
    return update();
  }
  setCursor(Qt::ClosedHandCursor);
  if (gesture.drags_vertex) {
    navigator_.take_over();
    document_.jobs().guard("Moving the vertex", [&] {
      document_.layout().hold(gesture.vertex, layout_position(point));
    });
    update();
  } else if (gesture.button == Qt::LeftButton && document_.scene().in_space()) {
    navigator_.turn(to_point(point - gesture.last));
  } else {
    navigator_.pan(to_point(unstretch().map(point) - unstretch().map(gesture.last)));
  }
  gesture.last = point;
}

void Canvas::drag_note(std::size_t number, QPointF offset) {
  Appearance look = document_.appearance();
  if (number >= look.notes.size()) return;
  look.notes[number].right += static_cast<float>(offset.x());
  look.notes[number].down += static_cast<float>(offset.y());
  document_.set_appearance(look, "move a note", true);
}

void Canvas::select_within(const Gesture& gesture) {
  update();
  if (!document_.scene().ready()) return;
  document_.jobs().guard("Selecting", [&] {
    std::vector<Vertex> inside = document_.scene().pick_all(
        projection_, mask_of(unstretch().map(gesture.outline), projection_));
    if (gesture.extends) return document_.presentation().add_to_selection(inside);
    document_.presentation().select_vertices(std::move(inside));
  });
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  set_tool(tool_);
  if (!gesture_ || event->button() != gesture_->button) return;
  const Gesture gesture = *gesture_;
  gesture_.reset();
  if (gesture.note) return;
  const bool on_nothing = !gesture.moved && gesture.vertex == kNoVertex;
  if (tool_ == Tool::kDraw && gesture.button == Qt::LeftButton &&
      (on_nothing || !gesture.outline.empty())) {
    update();
    navigator_.take_over();
    emit drawn(gesture.vertex, vertex_at(event->position()), layout_position(event->position()));
  } else if (!gesture.outline.empty()) {
    select_within(gesture);
  } else if (gesture.moved) {
    document_.layout().release();
  } else {
    click(gesture, event->position());
  }
}

void Canvas::click(const Gesture& gesture, QPointF point) {
  Presentation& presentation = document_.presentation();
  if (gesture.vertex != kNoVertex) {
    return gesture.extends ? presentation.toggle_selected(gesture.vertex)
                           : presentation.select_vertex(gesture.vertex);
  }
  if (gesture.button == Qt::RightButton) return offer_menu(point);
  if (gesture.button != Qt::LeftButton || !document_.has_graph()) return;
  if (const std::optional<Edge> edge = edge_at(point)) {
    const std::vector<Vertex> ends{edge->from, edge->to};
    return gesture.extends ? presentation.add_to_selection(ends)
                           : presentation.select_vertices(ends);
  }
  if (!gesture.extends) presentation.clear_selection();
}

void Canvas::offer_menu(QPointF point) {
  Presentation& presentation = document_.presentation();
  const Vertex vertex = vertex_at(point);
  if (vertex != kNoVertex && std::ranges::count(presentation.selected_vertices(), vertex) == 0) {
    presentation.select_vertex(vertex);
  }
  emit menu_requested(mapToGlobal(point.toPoint()), layout_position(point));
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const std::optional<std::size_t> note = note_at(event->position()))
    return emit note_double_clicked(*note);
  if (annotations_.title_box.contains(event->position())) return emit title_double_clicked();
  mousePressEvent(event);
  if (gesture_ && gesture_->vertex != kNoVertex) emit vertex_double_clicked(gesture_->vertex);
}

void Canvas::wheelEvent(QWheelEvent* event) {
  const float notches =
      static_cast<float>(event->angleDelta().y()) / int{QWheelEvent::DefaultDeltasPerStep};
  navigator_.zoom(std::pow(1.25F, notches), to_point(unstretch().map(event->position())));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  const Vertex selected = document_.presentation().selected_vertex();
  const bool placed = selected != kNoVertex && document_.scene().ready();
  if (placed && event->key() == Qt::Key_Return) return emit vertex_double_clicked(selected);
  if (event->key() == Qt::Key_Menu) {
    return emit menu_requested(mapToGlobal(rect().center()), navigator_.camera().centre);
  }
  const std::optional<Point> way = way_of(event->key());
  if (!way) return QOpenGLWidget::keyPressEvent(event);
  if (placed && event->modifiers().testFlag(Qt::ControlModifier)) {
    navigator_.take_over();
    document_.jobs().guard("Moving the vertex", [&] {
      const Point there = to_point(screen_position(selected)) + 20 * *way;
      document_.layout().hold(selected, navigator_.camera().to_layout(there, viewport()));
      document_.layout().release();
    });
    update();
  } else if (document_.scene().in_space() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    navigator_.turn(40 * *way);
  } else {
    navigator_.pan(-60 * *way);
  }
}

void Canvas::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update_hover();
}

}  // namespace weft
