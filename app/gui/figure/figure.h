#pragma once

#include <QFont>
#include <QImage>
#include <optional>
#include <vector>

#include "app/gui/canvas/annotations.h"
#include "app/gui/canvas/legend_painter.h"
#include "app/gui/canvas/vertex_labels.h"
#include "render/offscreen_view.h"
#include "render/vector_view.h"

namespace weft {

class Canvas;
class Document;

/// The view at one moment as it goes on a page, with its labels, legend, title and notes. Previews
/// and every kind of file come from this, so they look alike.
class Figure {
 public:
  enum class Medium {
    kPreview,  ///< Laid out as the others, with no more pixels than a screen would give it.
    kPixels,
    kPdf,
    kSvg,
  };

  /// Throws InputError if there is nothing to draw, and UsageError for a page of the wrong size.
  Figure(Document& document, Canvas& canvas, const Page& page, Medium medium);

  const Projection& projection() const { return projection_; }
  QSize size() const { return {projection_.width, projection_.height}; }
  /// A figure that is made of pixels goes on its own image, and needs no `page`.
  /// Each call draws a portion, and returns the share that is done.
  double draw(QPainter* page);
  /// After that, for a figure of pixels. It needs neither OpenGL nor the GUI thread.
  QImage finish_image();
  /// The same for a page.
  void finish_page(QPainter& page);

 private:
  Camera choose_camera(Canvas& canvas, const Page& page) const;
  QRectF legend_area() const;
  double legend_scale() const;
  void annotate(QPainter& painter) const;

  Scene scene_;
  QFont font_;
  Viewport viewport_;
  Legend legend_;
  Projection projection_;
  Canvas* covered_ = nullptr;  // if its cover draws the graph
  std::vector<VertexLabel> labels_;
  std::vector<Mark> label_marks_;
  Annotations annotations_;
  std::optional<OffscreenView> pixels_;  // under the shapes, if there are both
  std::optional<VectorView> shapes_;
  QImage image_;
  double drawn_ = 0;
  bool has_ground_ = false;
};

/// The scene with its newest positions. Throws InputError if it has none.
Scene current_scene(Document& document, Canvas& canvas);

}  // namespace weft
