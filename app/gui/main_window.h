#pragma once

#include <QMainWindow>

#include "render/render_options.h"

namespace weft {

class Actions;
class Canvas;
class Classroom;
class Document;
class TimeRange;

/// Puts the canvas and the panels in their places. Each of them talks to the document by itself.
class MainWindow : public QMainWindow {
 public:
  MainWindow(Document& document, const RenderOptions& options);

  Canvas& canvas() const { return *canvas_; }
  Classroom& classroom() const { return *classroom_; }
  TimeRange& time_range() const { return *time_range_; }

  /// Takes the size and the docks that the last window had, and saves its own when it is closed.
  /// The panels that were open come back with the first graph.
  void remember_docks();

 protected:
  void showEvent(QShowEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QList<QAction*> add_side_panels(const QList<QAction*>& algorithms);
  QList<QAction*> add_bottom_panels();
  void add_rail(QMenu* view_menu, const QList<QAction*>& algorithms);
  void add_stage();

  Document& document_;
  Canvas* canvas_;
  Classroom* classroom_;
  TimeRange* time_range_;
  Actions* actions_;
  QList<QAction*> panels_;
  bool remembers_docks_ = false;
};

}  // namespace weft
