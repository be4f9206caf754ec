#pragma once

#include <QImage>
#include <QTemporaryDir>
#include <functional>
#include <memory>

#include "app/gui/canvas/canvas.h"
#include "app/gui/main_window.h"
#include "app/gui/model/document.h"
#include "app/gui/widgets/lazy_table.h"
#include "render/palette.h"
#include "tests/gui/pixels.h"
#include "tests/support/backend_test.h"

namespace weft::test {

/// Runs the event loop until `condition` holds. False if it still does not after a long time.
bool eventually(const std::function<bool()>& condition);

/// A window on the display. Input goes in at the window, so it reaches whichever widget is really
/// there, and pixels are read back from the screen.
class WindowTest : public BackendTest {
 protected:
  void SetUp() override;
  void TearDown() override { window_.reset(); }
  /// Replaces the window and its document.
  void start(std::size_t memory_limit = 0);

  Document& document() const { return *document_; }
  LiveLayout& layout() const { return document_->layout(); }
  Presentation& presentation() const { return document_->presentation(); }
  MainWindow& window() const { return *window_; }
  Canvas& canvas() const { return window_->canvas(); }

  /// Opens a graph and waits until it is on screen, with its layout running.
  void open(const std::string& source);
  /// The same, and waits for the layout to settle.
  void open_settled(const std::string& source);
  /// Clicks the karate club on the welcome view and waits for the layout to settle.
  void open_karate();
  /// Waits until no job runs and the picture is whole.
  void wait_for_rest();
  QString temporary_path(const QString& name) const { return folder_.filePath(name); }
  std::string write_file(const QString& name, const QByteArray& content);
  static QByteArray read_file(const QString& path);
  Vertex vertex(std::string_view id) const;

  /// The visible widget with this object name, accessible name or button text, or null.
  QWidget* find(const QString& name) const;
  /// As find(), but waits for it, and throws if it never shows.
  QWidget& widget(const QString& name) const;
  LazyTable& table(const QString& name) const { return dynamic_cast<LazyTable&>(widget(name)); }
  /// All visible text in a widget and its children.
  QString text_in(const QString& name) const;

  void click(const QString& name);
  void click_and_wait(const QString& name);
  void press_and_wait(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  /// With its default options, and waits for it.
  void run_analysis_named(const std::string& name);
  void click_row(const QString& table_name, Offset row);
  void press_key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  /// Picks the entry that starts with `entry` from a menu of the menu bar.
  void choose_from_menu(const QString& menu, const QString& entry);
  /// Chooses an entry of a drop-down list.
  void pick(const QString& list_name, const QString& entry);
  /// Replaces the text in a field of the open dialog, and presses Return.
  void enter(const QString& field, const QString& text);

  // These take points on the canvas.
  void click_at(QPointF point);
  void move_to(QPointF point);
  void press_at(QPointF point);
  void release_at(QPointF point);
  void scroll_at(QPointF point, int notches);

  QImage screenshot(const QWidget& shown) const;
  /// The canvas as it is on screen, with any cards over it.
  QImage picture() const { return screenshot(canvas()); }
  QRgb pixel_at(QPointF point) const;
  QRgb pixel_of(Vertex drawn) const { return pixel_at(canvas().screen_position(drawn)); }
  /// Waits until a vertex has that colour on screen.
  bool turns(Vertex drawn, Rgba colour) const;

 private:
  QPoint in_window(QPointF canvas_point) const;

  QTemporaryDir folder_;
  std::unique_ptr<Document> document_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace weft::test
