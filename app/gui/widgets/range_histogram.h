#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

#include "app/gui/model/step_range.h"

namespace weft {

/// Bars of equal width, over which a range is dragged. The arrow keys move it, and with Shift its
/// end.
class RangeHistogram : public QWidget {
  Q_OBJECT

 public:
  /// The words at the start of a bar, or at the end of the last.
  struct Tick {
    std::size_t place;
    QString text;
  };

  explicit RangeHistogram(const QString& name);

  /// Of `ticks`, the earlier ones are written first, and the others where there is room. A height
  /// of NaN has no bar.
  void set_bars(std::vector<double> heights, std::vector<Tick> ticks);
  /// Without emitting range_chosen(). Nothing: all of them.
  void set_range(std::optional<StepRange> range);
  /// Writes the lowest and the highest value beside the bars.
  void show_values() { shows_values_ = true; }
  /// Of the start of that bar.
  double x_of(std::size_t place) const;

 signals:
  /// Again and again during a drag.
  void range_chosen(weft::StepRange range);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// The bar that stays at one end of the range, or with `moves` the one by which it is held.
  struct Grip {
    std::size_t bar;
    bool moves;
    bool has_dragged = false;
  };

  QRectF frame() const;
  std::size_t bar_at(double x) const;
  std::optional<Grip> grip_at(double x) const;
  void choose(StepRange range);
  void paint_ticks(QPainter& painter) const;

  std::vector<double> heights_;
  std::vector<Tick> ticks_;
  std::optional<StepRange> range_;
  std::optional<Grip> grip_;
  bool shows_values_ = false;
};

/// The bounds of an axis's steps as ticks, the roundest first.
std::vector<RangeHistogram::Tick> time_ticks(const std::vector<QString>& bounds);

}  // namespace weft
