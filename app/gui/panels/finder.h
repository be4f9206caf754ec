#pragma once

#include <QLineEdit>
#include <QPointer>
#include <vector>

#include "app/gui/model/document.h"

class QMainWindow;

namespace weft {

class Canvas;
class LazyTable;

/// Finds vertices by id, label or attribute as one types. After a `>` it finds the menus' commands.
class Finder : public QLineEdit {
 public:
  Finder(Document& document, Canvas& canvas, QMainWindow& window);

  /// Takes the focus, with `start` as the text so far.
  void begin(const QString& start);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  struct Matches;

  void search();
  void list_commands(const QString& wanted);
  void list_vertices(const std::shared_ptr<const Matches>& matches);
  void drop_down();
  void take(Offset row);
  void take_all();
  void finish();

  Document& document_;
  Canvas& canvas_;
  QMainWindow& window_;
  LazyTable* list_;
  std::vector<QPointer<QAction>> commands_;
  std::shared_ptr<const Matches> matches_;
  bool searching_ = false;
  std::function<void()> once_found_;  // what Return asked for before the matches came
  LatestJob latest_job_;
};

}  // namespace weft
