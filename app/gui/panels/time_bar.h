#pragma once

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;

namespace weft {

class Actions;
class RangeHistogram;
class TimeRange;

/// The activity over time, with the range that is on show. It is hidden unless there are times, or
/// dates that could become times.
class TimeBar : public QFrame {
 public:
  TimeBar(Actions& actions, TimeRange& range);

 private:
  QWidget* create_controls(Actions& actions);
  QWidget* create_question(Actions& actions);
  void show_activity();
  void show_range();

  Actions& actions_;
  TimeRange& range_;
  QToolButton* play_;
  QComboBox* columns_;
  QComboBox* spans_;
  QLabel* words_;
  QToolButton* all_;
  RangeHistogram* bars_;
  QLabel* asked_;
  std::vector<QPushButton*> answers_;
  QWidget* controls_;
  QWidget* question_;
};

}  // namespace weft
