#pragma once

#include <QColor>
#include <QLineF>
#include <QPointF>
#include <QSizeF>
#include <QTransform>
#include <memory>
#include <optional>
#include <vector>

#include "engine/trace/trace.h"
#include "render/geometry.h"

class QPainter;

namespace weft {

class Presentation;
class Scene;

/// The steps of a detailed trace as a lecturer would draw them: large discs with the values inside.
class Board {
 public:
  /// The vertices are where the view has them, moved by `stretch` and parted where they would
  /// overlap. With no stretch, it chooses one that fills the view, less a `foot` of that height.
  Board(std::shared_ptr<const Trace> trace, const Presentation& presentation, const Scene& scene,
        const Projection& projection, const std::optional<QTransform>& stretch = {},
        double foot = 0);

  const QTransform& stretch() const { return stretch_; }

  /// `share` of the way from one step to another, in logical pixels.
  void paint(QPainter& painter, std::size_t from, std::size_t to, double share) const;
  Vertex vertex_at(std::size_t step, QPointF point) const;

 private:
  struct Disc {
    QPointF centre;
    double radius;
    QColor fill;
    Vertex leader;       ///< The vertex that it is drawn as a part of: often itself.
    Vertex members = 1;  ///< Of a leader.
    double opacity = 1;
    double loop = 0;  ///< The weight of the edges between its members.
  };
  using Discs = std::vector<Disc>;

  void place(std::vector<QPointF> seen, const std::optional<QTransform>& stretch,
             double caption_room);
  Discs discs_at(const TraceStep& step) const;
  void gather(Discs& discs, const std::vector<Vertex>& merged_into) const;
  void spread_lit_part(Discs& discs, const TraceStep& step) const;
  void paint_links(QPainter& painter, const TraceStep& step, const Discs& discs,
                   double share) const;
  QColor fill_of(const TraceStep& step, Vertex vertex) const;
  QLineF line_of(const Link& link, const Discs& discs) const;
  /// Returns the weights to write on the edges between merged vertices.
  std::vector<Link> paint_edges(QPainter& painter, const TraceStep& step, const Discs& discs) const;
  void paint_disc(QPainter& painter, const TraceStep& step, const Discs& discs,
                  Vertex vertex) const;
  void paint_names(QPainter& painter, const Discs& discs, const std::vector<QLineF>& arrows,
                   std::vector<QRectF>& taken) const;
  /// Names, weights and what the step's links carry, with its arrows left in sight.
  void paint_texts(QPainter& painter, const TraceStep& step, const Discs& discs,
                   const std::vector<Link>& weights, std::vector<QRectF>& taken) const;

  std::shared_ptr<const Trace> trace_;
  std::shared_ptr<const Graph> graph_;
  QSizeF size_;
  double radius_;
  QRectF room_;  // for the discs' centres
  QTransform stretch_;
  std::vector<QPointF> places_;
  std::vector<QColor> own_colours_;
  std::vector<QString> names_;
  bool names_fit_ = true;  // inside the discs
  std::vector<Vertex> selected_;
};

}  // namespace weft
