#pragma once

#include <QWidget>

#include "app/gui/canvas/legend_painter.h"

namespace weft {

/// The legend in a corner of the canvas. A click on a group selects its vertices.
class LegendCard : public QWidget {
  Q_OBJECT

 public:
  LegendCard(Presentation& presentation, QWidget* canvas);

  /// An empty one hides it.
  void show_legend(Legend legend);
  /// On the canvas. Empty while it is hidden.
  QRect area() const { return isHidden() ? QRect() : geometry(); }
  const Legend& legend() const { return legend_; }

 signals:
  /// By a double click: on a group's dot, on its name, or on a heading.
  void group_colour_wanted();
  void group_title_wanted();
  void heading_wanted(const std::string& column, const QString& text);

 protected:
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* /*event*/) override {}

 private:
  Presentation& presentation_;
  Legend legend_;
  QFont font_;
  double scale_ = 1;  // below 1 on a canvas too small for it
};

}  // namespace weft
