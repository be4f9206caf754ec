#pragma once

#include <optional>

#include "app/gui/model/document.h"
#include "app/gui/model/rerun.h"
#include "app/gui/widgets/live_panel.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace weft {

class LazyTable;
class TimelineView;

/// What the back end did for the result on show, or does for the layout, and how the CPU compares.
class TimelinePanel : public LivePanel {
 public:
  explicit TimelinePanel(Document& document);

  QSize sizeHint() const override { return {600, 250}; }

 private:
  struct Runs {
    std::optional<Outcome> own;
    std::optional<Outcome> other;
  };

  void refresh() override;
  /// As it was computed. Null for the layout.
  std::shared_ptr<const Finding> subject() const;
  void run(bool compares);
  void show_totals(const Timeline* timeline);
  QString summary(const Timeline* timeline) const;

  Document& document_;
  QComboBox* subjects_;
  QLabel* summary_;
  QPushButton* record_;
  QPushButton* compare_;
  TimelineView* own_view_;
  TimelineView* other_view_;
  LazyTable* totals_;
  Runs runs_;
  LatestJob latest_job_;
};

}  // namespace weft
