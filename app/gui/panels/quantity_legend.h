#pragma once

#include <QWidget>
#include <vector>

#include "engine/explore/listed_column.h"

namespace weft {

class Canvas;
class ColourBar;
class LazyTable;
class Presentation;

/// The colour bar of a result's heat-map, and its top vertices or edges. Choosing one selects it.
class QuantityLegend : public QWidget {
 public:
  QuantityLegend(Presentation& presentation, Canvas& canvas, Element element);

 private:
  void show_column();
  void mark_selection();

  Presentation& presentation_;
  Element element_;
  ColourBar* bar_;
  LazyTable* top_;
  std::optional<Column> listed_;
  std::vector<std::vector<Vertex>> ends_;  // of each row
};

}  // namespace weft
