#include "app/gui/canvas/canvas.h"

#include <QLoggingCategory>
#include <QMetaMethod>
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
  for (const auto signal : {&Presentation::column_changed, &Presentation::groups_placed}) {
    connect(&document.presentation(), signal, this, [this] {
      on_presentation_changed();
      update_legend();
    });
  }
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
  const Stage& stage = document_.presentation().stage();
  std::vector<Filter> filters = active_filters(stage.filters());
  shows_period_ = std::erase_if(filters, [](const Filter& filter) {
                    return filter.kind == Filter::Kind::kPeriod;
                  }) != 0;
  const bool lost_or_gained =
      std::exchange(vertex_count_, stage.graph().vertex_count()) != stage.graph().vertex_count();
  // What a filter leaves may be a speck, or out of view. But vertices that come and go with the
  // time must not move the others.
  if (std::exchange(filter_count_, filters.size()) != filters.size()) {
    navigator_.follow();
  } else if (shows_period_ && lost_or_gained) {
    navigator_.take_over();
  }
}

void Canvas::on_presentation_changed() {
  labels_are_ = Labels::kWrong;
  hovered_ = kNoVertex;
  hovered_edge_.reset();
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
  // While time moves, a legend that changes its size must not move the graph.
  corner_ = shows_period_ ? corner_.expandedTo(legend_->area().size()) : legend_->area().size();
  const Appearance& look = scene.appearance();
  navigator_.frame(
      with_room_for_title(scene.bounds(), look, picture_font(font(), look.text_scale), viewport()),
      viewport(), to_point(QPoint(corner_.width(), corner_.height())));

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
  const double share = covered ? 1 : renderer_->draw({projection, hovered_, still, hovered_edge_});
  whole_ = share >= 1;
  if (!whole_ && still) QTimer::singleShot(0, this, qOverload<>(&Canvas::update));

  if (scene.ready()) covered ? paint_cover() : paint_overlay(still);
  if (moved) stillness_.start();  // only now, or a slow frame would pass for a pause
  if (frame_log().isDebugEnabled() ||
      isSignalConnected(QMetaMethod::fromSignal(&Canvas::frame_timed))) {
    context()->functions()->glFinish();
    const double shown = covered ? 1 : renderer_->shown();
    emit frame_timed(drawing.seconds(), shown);
    qCDebug(frame_log, "%.2f ms, %dx%d, %.0f%% of the graph, %s", 1000 * drawing.seconds(),
            projection.width, projection.height, 100 * shown,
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
  const Appearance& look = document_.appearance();
  if (labels_are_ == Labels::kWrong) noted_vertices_ = noted_vertices(look, document_.scene());
  if (labels_are_ == Labels::kWrong || (labels_are_ == Labels::kOfAnotherView && affordable)) {
    labels_ = choose_labels(document_.presentation(), document_.scene(), projection_);
    labels_are_ = Labels::kRight;
  }
  const bool outlining = gesture_ && !gesture_->outline.empty();
  const std::vector<Vertex>& pinned = document_.presentation().pinned();
  const QFont text_font = picture_font(font(), look.text_scale);
  annotations_ = place_annotations(look, noted_vertices_, document_.scene(), projection_, text_font,
                                   legend_->area());
  if (labels_.empty() && pinned.empty() && !outlining && look.title.empty() && look.notes.empty())
    return;
  QPainter painter(this);
  constexpr std::size_t kMostPinsInMotion = 20'000;  // each is located, in view or not
  if (still || pinned.size() <= kMostPinsInMotion)
    paint_pins(painter, pinned, document_.scene(), projection_);
  painter.setFont(text_font);
  std::vector<QRectF> covered = annotations_.boxes();
  covered.emplace_back(legend_->area());
  paint_labels(painter, labels_, locate_labels(labels_, document_.scene(), projection_),
               projection_, covered);
  paint_annotations(painter, annotations_);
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
  annotations_ = {};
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

}  // namespace weft
