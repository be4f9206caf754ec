#include "tests/gui/window_test.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QTest>
#include <QWheelEvent>
#include <QWindow>
#include <stdexcept>

namespace weft::test {
namespace {

void require(bool condition, const QString& what) {
  if (!condition) throw std::runtime_error("gave up waiting for " + what.toStdString());
}

void click_in(const QWidget& widget, QPoint point) {
  QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {},
                    widget.mapTo(widget.window(), point));
}

QAction* find_action(const QWidget& menu, const QString& text) {
  for (QAction* const action : menu.actions()) {
    if (action->text().remove('&').startsWith(text)) return action;
  }
  throw std::runtime_error("no menu entry " + text.toStdString());
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const int given = qEnvironmentVariableIntValue("WEFT_TEST_PATIENCE");
  for (const Stopwatch waiting; waiting.seconds() < (given != 0 ? given : 120); QTest::qWait(10)) {
    if (condition()) return true;
  }
  return false;
}

void WindowTest::SetUp() {
  BackendTest::SetUp();
  if (!IsSkipped() && !HasFatalFailure()) start();
}

void WindowTest::start(std::size_t memory_limit) {
  window_.reset();
  document_ = std::make_unique<Document>(BackendOptions{GetParam(), 0, memory_limit});
  window_ = std::make_unique<MainWindow>(*document_, RenderOptions{});
  window_->setGeometry(0, 0, 1200, 720);
  window_->show();
  window_->activateWindow();
  require(eventually([this] { return window_->isActiveWindow(); }), "the window");
}

void WindowTest::open(const std::string& source) {
  const std::shared_ptr<Job> job = document().open(source);
  require(eventually([&] { return std::ranges::count(document().jobs().active(), job) == 0; }) &&
              job->succeeded() && eventually([this] { return document().scene().ready(); }),
          QString::fromStdString(source + " to open " + job->failure));
}

void WindowTest::open_settled(const std::string& source) {
  layout().set_paced(false);
  open(source);
  wait_for_rest();
  layout().set_paced(true);
}

void WindowTest::open_karate() {
  layout().set_paced(false);
  click("Karate club");
  wait_for_rest();
  layout().set_paced(true);
}

void WindowTest::wait_for_rest() {
  const auto resting = [this] { return document().jobs().active().empty() && canvas().at_rest(); };
  require(eventually(resting), "the jobs to end");
  QTest::qWait(50);  // for the last frame, and for panels that come or go
  require(eventually(resting), "the picture to be whole");
}

std::string WindowTest::write_file(const QString& name, const QByteArray& content) {
  QFile file(temporary_path(name));
  require(file.open(QIODevice::WriteOnly) && file.write(content) == content.size(), name);
  return file.fileName().toStdString();
}

Vertex WindowTest::vertex(std::string_view id) const {
  for (Vertex index = 0; index < document().graph().vertex_count(); ++index) {
    if (document().graph().ids[index] == id) return index;
  }
  throw std::runtime_error("no vertex " + std::string(id));
}

QByteArray WindowTest::read_file(const QString& path) {
  QFile file(path);
  require(file.open(QIODevice::ReadOnly), path);
  return file.readAll();
}

void WindowTest::click_and_wait(const QString& name) {
  click(name);
  wait_for_rest();
}

void WindowTest::press_and_wait(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  press_key(key, modifiers);
  wait_for_rest();
}

void WindowTest::run_analysis_named(const std::string& name) {
  document().run(find_analysis(name), find_analysis(name).default_request());
  wait_for_rest();
}

QWidget* WindowTest::find(const QString& name) const {
  for (QWidget* const child : window_->findChildren<QWidget*>()) {
    const auto* const button = qobject_cast<QAbstractButton*>(child);
    const bool named = child->objectName() == name || child->accessibleName() == name ||
                       (button != nullptr && button->text().remove('&') == name);
    if (named && child->isVisible()) return child;
  }
  return nullptr;
}

QWidget& WindowTest::widget(const QString& name) const {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  require(eventually([&] { return find(name) != nullptr; }), name);
  return *find(name);
}

QString WindowTest::text_in(const QString& name) const {
  QWidget& parent = widget(name);
  QList<QLabel*> labels = parent.findChildren<QLabel*>();
  if (auto* const label = qobject_cast<QLabel*>(&parent)) labels << label;
  QStringList texts;
  for (const QLabel* const label : labels) {
    if (label->isVisible()) texts << label->text();
  }
  return texts.join('\n');
}

void WindowTest::click(const QString& name) {
  const QWidget& target = widget(name);
  click_in(target, target.rect().center());
}

void WindowTest::click_row(const QString& table_name, Offset row) {
  const LazyTable& rows = table(table_name);
  click_in(*rows.viewport(), rows.row_rect(row).center());
}

void WindowTest::press_key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  // With no window manager, nobody else gives the focus back after a dialog.
  window_->activateWindow();
  require(eventually([this] { return window_->isActiveWindow(); }), "the focus");
  QTest::keyClick(window_->windowHandle(), key, modifiers);
}

void WindowTest::choose_from_menu(const QString& menu, const QString& entry) {
  const QMenuBar& bar = *window_->menuBar();
  QAction* const title = find_action(bar, menu);
  click_in(bar, bar.actionGeometry(title).center());
  QMenu* const popup = title->menu();
  require(eventually([&] { return popup->isVisible(); }), menu);
  popup->setActiveAction(find_action(*popup, entry));
  QTest::keyClick(popup, Qt::Key_Return);
}

void WindowTest::pick(const QString& list_name, const QString& entry) {
  auto& list = dynamic_cast<QComboBox&>(widget(list_name));
  require(eventually([&] { return list.findText(entry) >= 0; }), entry);
  list.showPopup();
  list.view()->setCurrentIndex(list.model()->index(list.findText(entry), 0));
  QTest::keyClick(list.view(), Qt::Key_Return);
  QCoreApplication::processEvents();
}

void WindowTest::enter(const QString& field, const QString& text) {
  QWidget* const line = &widget(field);
  // A file dialog whose field lacks the focus keeps the file that it has selected.
  line->activateWindow();
  line->setFocus();
  require(eventually([line] { return line->hasFocus(); }), "the focus in " + field);
  QTest::keyClick(line, Qt::Key_A, Qt::ControlModifier);
  // Pasted, because a file dialog reacts to each prefix of a typed path, and can then take Return
  // to mean one of its folders.
  QGuiApplication::clipboard()->setText(text);
  QTest::keyClick(line, Qt::Key_V, Qt::ControlModifier);
  QTest::keyClick(line, Qt::Key_Return);
}

QPoint WindowTest::in_window(QPointF canvas_point) const {
  return canvas().mapTo(window_.get(), canvas_point.toPoint());
}

void WindowTest::click_at(QPointF point) { click_in(canvas(), point.toPoint()); }

void WindowTest::move_to(QPointF point) {
  QTest::mouseMove(window_->windowHandle(), in_window(point));
}

void WindowTest::press_at(QPointF point) {
  QTest::mousePress(window_->windowHandle(), Qt::LeftButton, {}, in_window(point));
}

void WindowTest::release_at(QPointF point) {
  QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, {}, in_window(point));
}

void WindowTest::scroll_at(QPointF point, int notches) {
  QWheelEvent event(in_window(point), canvas().mapToGlobal(point), {},
                    {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {}, Qt::NoScrollPhase,
                    false);
  QCoreApplication::sendEvent(window_->windowHandle(), &event);
}

QImage WindowTest::screenshot(const QWidget& shown) const {
  const QPoint corner = shown.mapTo(shown.window(), QPoint());
  return shown.screen()
      ->grabWindow(shown.window()->winId(), corner.x(), corner.y(), shown.width(), shown.height())
      .toImage()
      .convertToFormat(QImage::Format_RGB32);
}

QRgb WindowTest::pixel_at(QPointF point) const {
  const QPointF pixel = point * canvas().devicePixelRatioF();
  return picture().pixel(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
}

bool WindowTest::turns(Vertex drawn, Rgba colour) const {
  return eventually([&] { return distance(pixel_of(drawn), colour) <= kSameColour; });
}

}  // namespace weft::test
