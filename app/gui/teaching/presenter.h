#pragma once

#include <QObject>
#include <QPointer>
#include <functional>
#include <tuple>

class QMainWindow;
class QWidget;

namespace weft {

class Classroom;
class Document;

/// Presenter mode: the full screen, a light theme, large type and marks, and a clicker's keys.
class Presenter : public QObject {
  Q_OBJECT

 public:
  /// It belongs to the window.
  Presenter(QMainWindow& window, Document& document, Classroom& classroom);

  bool is_on() const { return on_; }
  void set_on(bool on);

 signals:
  void toggled(bool on);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  using Scales = std::tuple<float, float, float>;  // of vertices, text and edges

  void enlarge_marks();
  /// Empty if the key means nothing special just now.
  std::function<void()> effect_of(int key);

  QMainWindow& window_;
  Document& document_;
  Classroom& classroom_;
  bool on_ = false;
  bool was_light_ = false;
  Scales usual_{1, 1, 1};
  QPointer<QWidget> curtain_;
};

}  // namespace weft
