#pragma once

#include <QOpenGLWidget>
#include <QPolygonF>
#include <QTimer>
#include <memory>
#include <optional>
#include <vector>

#include "app/gui/canvas/annotations.h"
#include "app/gui/canvas/navigator.h"
#include "app/gui/canvas/vertex_labels.h"
#include "render/render_options.h"

namespace weft {

class Document;
class LegendCard;
class Renderer;
class VertexTip;

inline Point to_point(QPointF point) {
  return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

/// The picture of the graph, and the mouse and keys on it. It draws only when something changed.
class Canvas : public QOpenGLWidget {
  Q_OBJECT

 public:
  /// What a drag with the left button does. Shift makes it a box and Ctrl a lasso, whatever this
  /// is.
  enum class Tool { kMove, kBox, kLasso, kDraw };

  /// Draws a small graph in the renderer's stead, in logical pixels.
  struct Cover {
    virtual ~Cover() = default;
    virtual void paint(QPainter& painter, const Projection& projection) = 0;
    /// As it was last painted.
    virtual Vertex vertex_at(QPointF point) const = 0;
    /// From where the renderer would draw a point to where this does.
    virtual QTransform stretch() const = 0;
  };

  Canvas(Document& document, const RenderOptions& options);
  ~Canvas() override;

  /// Sets up OpenGL and its programs while still hidden, so that the first graph need not wait.
  void warm_up();
  void set_tool(Tool tool);
  /// Null takes it off.
  void set_cover(Cover* cover);
  Cover* cover() const { return cover_; }
  /// The legend leaves out what the panel of results explains while that is in sight.
  void set_results_in_sight(bool in_sight);
  Navigator& navigator() { return navigator_; }
  LegendCard& legend_card() { return *legend_; }
  /// As they were last drawn.
  const Annotations& annotations() const { return annotations_; }
  const RenderOptions& options() const { return options_; }
  /// Unknown until the first frame.
  const std::optional<DisplayPath>& path() const { return path_; }
  Viewport viewport() const;

  /// Where a vertex was last drawn, in logical pixels.
  QPointF screen_position(Vertex vertex) const;
  /// Whether the picture is whole and the camera still.
  bool at_rest() const;

  void centre_on(Vertex vertex);
  void close_in_on(const std::vector<Vertex>& vertices);

 signals:
  void path_changed();
  /// A frame took so long, up to glFinish, and holds that `share` of the graph. Frames wait for
  /// OpenGL only while this is connected.
  void frame_timed(double seconds, double share);
  void vertex_double_clicked(weft::Vertex vertex);
  void note_double_clicked(std::size_t note);
  void title_double_clicked();
  /// With the tool for drawing: a click, or a stroke from a vertex, ended at that place in the
  /// layout. Either end may be kNoVertex.
  void drawn(weft::Vertex from, weft::Vertex to, weft::Point position);
  /// By a click with the right button, at that place in the layout.
  void menu_requested(QPoint on_screen, weft::Point position);

 protected:
  void initializeGL() override;
  void paintGL() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  /// From a button's press to its release.
  struct Gesture {
    Qt::MouseButton button;
    QPointF last;
    Vertex vertex;
    bool drags_vertex;
    Tool tool;
    bool extends;  ///< Whether it adds to the selection.
    bool moved = false;
    QPolygonF outline{};  ///< Of the box or the lasso so far.
    std::optional<std::size_t> note{};
  };

  void on_graph_changed();
  void on_stage_changed();
  void on_presentation_changed();
  void release_renderer();
  void draw_frame();
  /// From the pointer to the camera's screen.
  QTransform unstretch() const {
    return cover_ != nullptr ? cover_->stretch().inverted() : QTransform();
  }
  Point layout_position(QPointF pointer) const;
  Vertex vertex_at(QPointF point);
  std::optional<Edge> edge_at(QPointF point);
  std::optional<std::size_t> note_at(QPointF point) const;
  void update_hover();
  void drag_note(std::size_t number, QPointF offset);
  void click(const Gesture& gesture, QPointF point);
  void drag_to(Gesture& gesture, QPointF point);
  void select_within(const Gesture& gesture);
  void paint_overlay(bool still);
  void paint_cover();
  void paint_outline(QPainter& painter) const;
  void update_legend();
  void offer_menu(QPointF point);

  Document& document_;
  RenderOptions options_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<DisplayPath> path_;
  Navigator navigator_;
  LegendCard* legend_;
  VertexTip* tip_;
  Cover* cover_ = nullptr;
  std::size_t filter_count_ = 0;
  Vertex vertex_count_ = 0;
  bool shows_period_ = false;
  QSize corner_;  // that the graph keeps clear of
  bool results_in_sight_ = false;
  std::vector<VertexLabel> labels_;
  std::vector<Vertex> noted_vertices_;  // found anew with wrong labels
  Annotations annotations_;
  enum class Labels { kWrong, kOfAnotherView, kRight } labels_are_ = Labels::kWrong;

  // Of the last frame:
  Projection projection_;
  Orbit orbit_;
  std::uint64_t revision_ = 0;
  float legend_radius_ = 0;
  bool whole_ = false;
  bool failed_ = false;
  QTimer stillness_;  // runs from the last movement until the picture may be refined

  Tool tool_ = Tool::kMove;
  std::optional<QPointF> pointer_;
  std::optional<Gesture> gesture_;
  Vertex hovered_ = kNoVertex;
  std::optional<Edge> hovered_edge_;
};

}  // namespace weft
