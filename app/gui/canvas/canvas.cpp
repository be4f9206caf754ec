#include "app/gui/canvas/canvas.h"

#include <QLoggingCategory>
#include <QMetaMethod>
#include <QMouseEvent>
#include <QOpenGLFunctions>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/gui/canvas/legend_card.h"
#include "app/gui/canvas/vertex_tip.h"
#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "render/gl_format.h"
#include "render/palette.h"
#include "render/renderer.h"

namespace weft {
namespace {

Q_LOGGING_CATEGORY(frame_log, "weft.frames", QtWarningMsg)

Point to_point(QPointF point) {
  return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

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

Canvas::Canvas(Document& document, const RenderOptions& options)
    : document_(document),
      options_(options),
      legend_(new LegendCard(document.presentation(), this)),
      tip_(new VertexTip(this)) {
  setAccessibleName("Graph");
  setAccessibleDescription(
      "The arrow keys pan. With Shift they turn a layout in three dimensions, and with Ctrl they "
      "move the selected vertex.");
  setFormat(required_gl_format());
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setMinimumSize(160, 120);
  stillness_.setSingleShot(true);
  stillness_.setInterval(45);

  const auto redraw = [this] { update(); };
  const auto refine = [this] {
    if (!whole_ || labels_are_ != Labels::kRight) update();
  };
  connect(&navigator_, &Navigator::moved, this, redraw);
  connect(&document.layout(), &LiveLayout::moved, this, redraw);
  connect(&document.layout(), &LiveLayout::state_changed, this, refine);
  connect(&document.layout(), &LiveLayout::restarted, &navigator_, &Navigator::reset);
  connect(&document.layout(), &LiveLayout::state_changed, this, [this] {
    // The forces work at another scale than a hand.
    if (tool_ == Tool::kDraw && document_.layout().state() == LiveLayout::State::kRunning)
      navigator_.follow();
  });
  connect(&stillness_, &QTimer::timeout, this, refine);
  connect(&document, &Document::graph_changed, this, &Canvas::on_graph_changed);
  connect(&document.presentation(), &Presentation::selection_changed, this,
          &Canvas::on_presentation_changed);
  connect(&document.presentation(), &Presentation::column_changed, this, [this] {
    on_presentation_changed();
    update_legend();
  });
  connect(&document.presentation(), &Presentation::stage_changed, this, &Canvas::on_stage_changed);
}

Canvas::~Canvas() {
  if (context() != nullptr) context()->disconnect(this);
  release_renderer();
}

void Canvas::set_tool(Tool tool) {
  tool_ = tool;
  setCursor(tool == Tool::kMove ? Qt::ArrowCursor : Qt::CrossCursor);
}

void Canvas::set_cover(Cover* cover) {
  cover_ = cover;
  update_legend();
  on_presentation_changed();
}

void Canvas::set_results_in_sight(bool in_sight) {
  results_in_sight_ = in_sight;
  update_legend();
}

void Canvas::update_legend() {
  if (!document_.scene().has_graph() || cover_ != nullptr) return legend_->show_legend({});
  legend_->show_legend(
      describe_picture(document_.presentation(), document_.scene(), projection_,
                       results_in_sight_ ? LegendScope::kBesideResults : LegendScope::kWhole));
  update();
}

void Canvas::resizeEvent(QResizeEvent* event) {
  QOpenGLWidget::resizeEvent(event);
  update_legend();
}

Viewport Canvas::viewport() const {
  return {static_cast<float>(width()), static_cast<float>(height()),
          static_cast<float>(devicePixelRatioF())};
}

QPointF Canvas::screen_position(Vertex vertex) const {
  const Point pixel = projection_(document_.scene().position(vertex));
  return QPointF(pixel.x, pixel.y) / projection_.pixel_ratio;
}

bool Canvas::at_rest() const {
  const Scene& scene = document_.scene();
  return whole_ && !navigator_.flying() && revision_ == scene.unlit_revision() &&
         orbit_ == navigator_.orbit() &&
         projection_ == scene.projection(navigator_.camera(), viewport());
}

void Canvas::centre_on(Vertex vertex) {
  if (!document_.scene().ready()) return;
  document_.jobs().guard("Finding the vertex",
                         [&] { navigator_.centre_on(document_.scene().position(vertex)); });
}

void Canvas::close_in_on(const std::vector<Vertex>& vertices) {
  if (!document_.scene().ready() || vertices.empty()) return;
  document_.jobs().guard("Finding the vertices",
                         [&] { navigator_.close_in_on(document_.scene().bounds_of(vertices)); });
}

void Canvas::on_graph_changed() { navigator_.reset(); }

void Canvas::on_stage_changed() {
  gesture_.reset();  // its vertex may be gone
  // What a filter leaves may be a speck, or out of view.
  const std::size_t filters = document_.presentation().stage().filters().size();
  if (std::exchange(filter_count_, filters) != filters) navigator_.follow();
}

void Canvas::on_presentation_changed() {
  labels_are_ = Labels::kWrong;
  hovered_ = kNoVertex;
  failed_ = false;
  update_hover();
  update();
}

void Canvas::warm_up() {
  if (!renderer_ && !isVisible()) grabFramebuffer();
}

void Canvas::initializeGL() {
  // Moving to another window or screen can replace the context.
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::release_renderer);
}

void Canvas::release_renderer() {
  if (!renderer_) return;
  makeCurrent();
  renderer_.reset();
  doneCurrent();
}

void Canvas::paintGL() {
  // After a failure it waits for the user to change something, or it would report every frame.
  if (!failed_) failed_ = !document_.jobs().guard("Drawing", [this] { draw_frame(); });
  if (failed_) renderer_.reset();
}

void Canvas::draw_frame() {
  const Stopwatch drawing;
  const Scene& scene = document_.scene();
  if (!renderer_) renderer_ = std::make_unique<Renderer>(scene, options_);
  document_.scene().set_orbit(navigator_.orbit());
  document_.layout().deliver();
  const QRectF corner = legend_->area();
  navigator_.frame(scene.bounds(), viewport(), to_point({corner.width(), corner.height()}));

  orbit_ = navigator_.orbit();
  const Projection projection = scene.projection(navigator_.camera(), viewport());
  const bool moved = projection != projection_ || scene.unlit_revision() != revision_;
  if (moved) {
    // The legend's discs are as large as the picture's.
    if (std::abs(projection.vertex_radius - legend_radius_) > 0.05F &&
        document_.presentation().sizing().values) {
      legend_radius_ = projection.vertex_radius;
      QMetaObject::invokeMethod(this, &Canvas::update_legend, Qt::QueuedConnection);
    }
    if (labels_are_ == Labels::kRight) labels_are_ = Labels::kOfAnotherView;
    projection_ = projection;
    revision_ = scene.unlit_revision();
    if (pointer_) QMetaObject::invokeMethod(this, &Canvas::update_hover, Qt::QueuedConnection);
  }
  const bool still =
      !moved && !stillness_.isActive() && document_.layout().state() != LiveLayout::State::kRunning;
  const bool covered = cover_ != nullptr && scene.ready();
  const double share = covered ? 1 : renderer_->draw({projection, hovered_, still});
  whole_ = share >= 1;
  if (!whole_ && still) QTimer::singleShot(0, this, qOverload<>(&Canvas::update));

  if (scene.ready()) covered ? paint_cover() : paint_overlay(still);
  if (moved) stillness_.start();  // only now, or a slow frame would pass for a pause
  if (frame_log().isDebugEnabled() ||
      isSignalConnected(QMetaMethod::fromSignal(&Canvas::frame_timed))) {
    context()->functions()->glFinish();
    emit frame_timed(drawing.seconds(), share);
    qCDebug(frame_log, "%.2f ms, %dx%d, %.0f%% of the graph, %s", 1000 * drawing.seconds(),
            projection.width, projection.height, 100 * share,
            renderer_->path().interop ? "interop" : "copy");
  }
  if (path_ != renderer_->path()) {
    path_ = renderer_->path();
    QMetaObject::invokeMethod(this, &Canvas::path_changed, Qt::QueuedConnection);
  }
}

void Canvas::paint_overlay(bool still) {
  // Choosing looks at every vertex, which a large graph cannot afford while it moves.
  constexpr Vertex kQuicklySearched = 30'000;
  const bool affordable = still || document_.graph().vertex_count() <= kQuicklySearched;
  if (labels_are_ == Labels::kWrong || (labels_are_ == Labels::kOfAnotherView && affordable)) {
    labels_ = choose_labels(document_.presentation(), document_.scene(), projection_);
    labels_are_ = Labels::kRight;
  }
  const bool outlining = gesture_ && !gesture_->outline.empty();
  const std::vector<Vertex>& pinned = document_.presentation().pinned();
  if (labels_.empty() && pinned.empty() && !outlining) return;
  QPainter painter(this);
  constexpr std::size_t kMostPinsInMotion = 20'000;  // each is located, in view or not
  if (still || pinned.size() <= kMostPinsInMotion)
    paint_pins(painter, pinned, document_.scene(), projection_);
  painter.setFont(picture_font(font(), document_.appearance().text_scale));
  paint_labels(painter, labels_, locate_labels(labels_, document_.scene(), projection_),
               projection_, legend_->area());
  paint_outline(painter);
}

void Canvas::paint_cover() {
  // OpenGL's painter has no anti-aliasing here.
  QImage image(projection_.width, projection_.height, QImage::Format_RGB32);
  image.setDevicePixelRatio(projection_.pixel_ratio);
  image.fill(to_qt(canvas_palette().background));
  {
    QPainter painter(&image);
    painter.setFont(picture_font(font(), document_.appearance().text_scale));
    cover_->paint(painter, projection_);
    paint_outline(painter);
  }
  labels_.clear();
  labels_are_ = Labels::kRight;
  QPainter(this).drawImage(QPoint(), image);
}

void Canvas::paint_outline(QPainter& painter) const {
  if (!gesture_ || gesture_->outline.empty()) return;
  // Lines alone: filling a polygon would need a stencil buffer.
  painter.setPen(QPen(theme::kAccent, 1.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolygon(gesture_->outline);
}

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

void Canvas::update_hover() {
  const Vertex vertex = pointer_ && !gesture_ ? vertex_at(*pointer_) : kNoVertex;
  if (std::exchange(hovered_, vertex) != vertex) {
    update();
    if (vertex != kNoVertex) tip_->describe(document_.presentation(), vertex);
  }
  if (pointer_ && vertex != kNoVertex) {
    tip_->show_at(pointer_->toPoint());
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
  } else if (gesture.extends) {
    if (gesture.vertex != kNoVertex) document_.presentation().toggle_selected(gesture.vertex);
  } else if (gesture.vertex != kNoVertex) {
    document_.presentation().select_vertex(gesture.vertex);
  } else if (gesture.button == Qt::LeftButton && document_.has_graph()) {
    document_.presentation().clear_selection();
  } else if (gesture.button == Qt::RightButton) {
    offer_menu(event->position());
  }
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
