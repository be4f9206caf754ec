#pragma once

#include <QWidget>
#include <memory>

#include "engine/exec/timeline.h"

namespace weft {

/// A timeline in lanes: phases, kernels, copies, memory and each gauge. The wheel or Up and Down
/// zoom, a drag or Left and Right pan, and a tooltip tells what is under the pointer.
class TimelineView : public QWidget {
 public:
  explicit TimelineView(const QString& name);

  /// Null hides it.
  void set_timeline(std::shared_ptr<const Timeline> timeline);
  QString describe(QPoint point) const;

  QSize minimumSizeHint() const override { return {260, 150}; }

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Bar {
    double begin;
    double end;
    double height;  ///< As a share of its lane's.
    QColor colour;
    QString label;
    QString details;
  };
  struct Lane {
    QString name;
    QString most{};
    std::vector<Bar> bars{};
  };

  void add_gauge(const Timeline::Gauge& gauge, bool of_bytes);
  QRectF plot() const;
  QRectF box_of(const QRectF& area, std::size_t lane, const Bar& bar) const;
  void paint_axis(QPainter& painter) const;
  /// Shows that many seconds, with `time` at `x`.
  void show_range(double seconds, double time, double x);
  double time_at(double x) const;

  std::shared_ptr<const Timeline> timeline_;
  std::vector<Lane> lanes_;
  double first_ = 0;
  double length_ = 1;
  double grabbed_ = 0;
};

}  // namespace weft
