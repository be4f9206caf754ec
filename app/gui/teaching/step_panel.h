#pragma once

#include <QWidget>
#include <functional>

#include "engine/trace/trace.h"

class QComboBox;
class QLabel;
class QPainter;
class QToolButton;

namespace weft {

class LazyTable;
class Playback;

/// Paints the lines from the top of `area`, with the current one marked, in a type that fits its
/// width. Returns their height.
int paint_pseudocode(QPainter& painter, const QRect& area, const Trace& trace, unsigned current);

/// What to tell of a trace that leaves something out. Empty if it does not.
QString coarseness_note(const Trace& trace);

/// Chooses an algorithm, and shows its pseudocode and the step's table.
class StepPanel : public QWidget {
 public:
  /// `starts` has an action for each of traceable_algorithms().
  StepPanel(Playback& playback, const QList<QAction*>& starts, QAction* options);

  QSize sizeHint() const override;

 private:
  void show_trace();
  void show_step();

  Playback& playback_;
  QComboBox* algorithms_;
  QLabel* note_;
  QWidget* pseudocode_;
  LazyTable* table_;
};

}  // namespace weft
