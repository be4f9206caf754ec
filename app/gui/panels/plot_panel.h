#pragma once

#include "app/gui/model/document.h"
#include "app/gui/widgets/live_panel.h"

class QCheckBox;
class QComboBox;

namespace weft {

class PlotView;

/// Plots a vertex column's distribution, or one column against another. Dragging over the plot
/// selects those vertices.
class PlotPanel : public LivePanel {
 public:
  explicit PlotPanel(Document& document);

 private:
  void refresh() override;
  void plot();

  Document& document_;
  QComboBox* across_;
  QComboBox* up_;
  QCheckBox* log_across_;
  QCheckBox* log_up_;
  PlotView* view_;
  LatestJob latest_job_;
};

}  // namespace weft
