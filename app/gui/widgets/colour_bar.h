#pragma once

#include <QWidget>

#include "render/colouring.h"

namespace weft {

/// The values worth a label, the worthiest first: the ends, then ever less round ones.
std::vector<double> tick_values(const HeatScale& scale);

/// The heat ramp, with labelled ticks in one line of the painter's font below it.
void paint_colour_bar(QPainter& painter, const QRectF& area, const Colouring& colouring);

class ColourBar : public QWidget {
 public:
  ColourBar();
  void set_colouring(const Colouring& colouring);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Colouring colouring_;
};

}  // namespace weft
