#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

#include "engine/mining/labels.h"

class QMenu;

namespace weft {

/// A pattern that the mouse can change.
class PatternSketch : public QWidget {
 public:
  /// `graph_labels` gives the labels that the menus offer. In a `directed` graph, a drag draws an
  /// arc.
  PatternSketch(std::function<void()> edited, std::function<Labels()> graph_labels, bool directed);

  const NamedPattern& pattern() const { return pattern_; }
  void set_pattern(NamedPattern pattern);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  QRectF drawing_area() const;
  QPointF within_area(QPointF point) const;
  std::optional<unsigned> vertex_at(QPointF point) const;
  /// The ends of the edge or the gap there.
  std::optional<std::pair<unsigned, unsigned>> pair_at(QPointF point) const;
  /// At that point, or else a new one; nothing if the pattern is full.
  std::optional<unsigned> vertex_for(QPointF point);
  void remove_vertex(unsigned vertex);
  void fill_vertex_menu(QMenu& menu, unsigned vertex);
  void fill_pair_menu(QMenu& menu, unsigned a, unsigned b);
  void toggle_edge(unsigned from, unsigned to, bool forbids);
  void announce();

  std::function<void()> edited_;
  std::function<Labels()> graph_labels_;
  bool directed_;
  NamedPattern pattern_;
  std::vector<QPointF> places_;
  std::optional<unsigned> pressed_;
  QPointF pointer_;
};

}  // namespace weft
