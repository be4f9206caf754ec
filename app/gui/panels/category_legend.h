#pragma once

#include "app/gui/widgets/lazy_table.h"

namespace weft {

class Presentation;

/// The groups of a result's column, with their colours and sizes. Choosing one selects it.
class CategoryLegend : public LazyTable {
 public:
  explicit CategoryLegend(Presentation& presentation);

 private:
  void show_column();
  void mark_selection();

  Presentation& presentation_;
};

}  // namespace weft
