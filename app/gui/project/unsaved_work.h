#pragma once

#include <QObject>
#include <functional>

class QMessageBox;

namespace weft {

class Canvas;
class Document;

/// While it exists, closing the window or opening something else first asks about unsaved work.
class UnsavedWorkPrompt : public QObject {
 public:
  UnsavedWorkPrompt(Document& document, Canvas& canvas);
  ~UnsavedWorkPrompt() override;

  bool eventFilter(QObject* window, QEvent* event) override;

 private:
  void ask(const std::function<void()>& proceed);

  Document& document_;
  Canvas& canvas_;
  bool may_close_ = false;
};

/// A question over the window, to which buttons are still to be added. It deletes itself.
QMessageBox* question_box(QWidget& window, const QString& question, const QString& details);

}  // namespace weft
