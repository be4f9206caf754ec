#pragma once

#include <QObject>
#include <optional>

#include "app/gui/canvas/canvas.h"
#include "app/gui/teaching/board.h"

namespace weft {

class Playback;

/// Shows the playback's step on the canvas: on a board if the trace is detailed, and otherwise as
/// colours of the usual picture.
class StepView : public QObject, private Canvas::Cover {
 public:
  /// It belongs to the canvas.
  StepView(Document& document, Canvas& canvas, Playback& playback);

 private:
  void paint(QPainter& painter, const Projection& projection) override;
  Vertex vertex_at(QPointF point) const override;
  QTransform stretch() const override { return stretch_.value_or(QTransform()); }
  void on_trace_changed();
  void colour_picture();

  Document& document_;
  Canvas& canvas_;
  Playback& playback_;
  std::optional<Board> board_;
  std::optional<QTransform> stretch_ = QTransform();
  bool colours_picture_ = false;
};

}  // namespace weft
