#pragma once

#include <QImage>
#include <optional>

#include "app/gui/teaching/board.h"
#include "render/offscreen_view.h"

namespace weft {

class Canvas;
class Document;
class Playback;

/// The steps of a trace as slides: the graph, the pseudocode, the table and any diagram.
class Slides {
 public:
  /// Sizes are in the painter's units, of which each is `ratio` pixels. Throws InputError if there
  /// is nothing to draw.
  Slides(Document& document, Canvas& canvas, Playback& playback, QSize size, double ratio);

  const Trace& trace() const { return *trace_; }
  /// To be called until it returns true, before that step is painted. A large graph takes a while.
  bool prepare(std::size_t index);
  /// `share` of the way from the step before.
  void paint(QPainter& painter, std::size_t index, double share = 1) const;

 private:
  Projection projection(const Scene& scene) const;

  Document& document_;
  Canvas& canvas_;
  Playback& playback_;
  std::shared_ptr<const Trace> trace_;
  QSize size_;
  double ratio_;
  QRect picture_;
  std::optional<Board> board_;
  // With no board, a step is the canvas's picture:
  std::optional<Scene> scene_;
  std::optional<OffscreenView> view_;
  QImage image_;
};

/// Words under or over a slide, in a smaller type if they would not fit.
void paint_caption(QPainter& painter, const QRect& area, const QString& text, int pixels);

}  // namespace weft
