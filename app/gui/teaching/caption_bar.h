#pragma once

#include <QWidget>

class QAction;
class QComboBox;
class QLabel;
class QSlider;

namespace weft {

class Classroom;

/// Under the picture while something is taught: the lesson's text, the step's sentence, and the
/// controls for playing.
class CaptionBar : public QWidget {
 public:
  /// `transport` goes back, plays and goes on.
  CaptionBar(Classroom& classroom, const QList<QAction*>& transport, QAction* close);

 private:
  void refresh();

  Classroom& classroom_;
  QComboBox* pages_;
  QLabel* text_;
  QLabel* sentence_;
  QSlider* scrubber_;
  QLabel* place_;
  QComboBox* speed_;
};

}  // namespace weft
