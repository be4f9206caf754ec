#include "app/gui/teaching/presenter.h"

#include <QApplication>
#include <QDockWidget>
#include <QKeyEvent>
#include <QMainWindow>
#include <QStatusBar>
#include <QToolBar>
#include <QUndoStack>

#include "app/gui/teaching/classroom.h"
#include "app/gui/theme.h"

namespace weft {

Presenter::Presenter(QMainWindow& window, Document& document, Classroom& classroom)
    : QObject(&window), window_(window), document_(document), classroom_(classroom) {
  // Queued, because it adds to a history that is just being started.
  connect(
      &document, &Document::graph_changed, this,
      [this] {
        if (on_) enlarge_marks();
      },
      Qt::QueuedConnection);
}

void Presenter::set_on(bool on) {
  if (std::exchange(on_, on) == on) return;
  if (on) was_light_ = theme_is_light();
  apply_theme(on || was_light_, on);
  document_.presentation().repaint();
  if (document_.has_graph()) enlarge_marks();
  for (QToolBar* const bar : window_.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
    bar->setVisible(!on);
  window_.statusBar()->setVisible(!on);
  window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, on));
  on ? qApp->installEventFilter(this) : qApp->removeEventFilter(this);
  delete curtain_;
  emit toggled(on);
}

void Presenter::enlarge_marks() {
  const bool was_saved = !document_.is_modified();
  Appearance appearance = document_.appearance();
  auto scales = std::tie(appearance.vertex_scale, appearance.text_scale, appearance.edge_scale);
  const Scales large{std::sqrt(2.F), std::sqrt(2.F), 2};
  if (on_ && scales != large) usual_ = scales;
  if (on_ || scales == large) scales = on_ ? large : usual_;
  document_.set_appearance(appearance, "change the scales");
  if (was_saved) document_.history().setClean();
}

std::function<void()> Presenter::effect_of(int key) {
  if (curtain_) return [this] { delete curtain_; };
  if (key == Qt::Key_B || key == Qt::Key_Period) {
    return [this] {
      curtain_ = new QWidget(&window_);
      curtain_->setObjectName("curtain");
      curtain_->setGeometry(window_.rect());
      curtain_->show();
    };
  }
  if (key == Qt::Key_Escape && document_.presentation().selected_vertices().empty())
    return [this] { set_on(false); };
  if (!classroom_.is_active()) return {};
  if (key == Qt::Key_Right || key == Qt::Key_Down || key == Qt::Key_Space)
    return [this] { classroom_.next(); };
  if (key == Qt::Key_Left || key == Qt::Key_Up) return [this] { classroom_.previous(); };
  return {};
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
  const auto* const target = qobject_cast<QWidget*>(watched);
  const auto& press = static_cast<QKeyEvent&>(*event);
  if (target == nullptr || target->window() != &window_ || target->inherits("QLineEdit") ||
      target->inherits("QMenuBar") || (press.modifiers() & ~Qt::KeypadModifier) != 0) {
    return false;
  }
  const std::function<void()> effect = effect_of(press.key());
  if (!effect) return false;
  event->accept();
  if (event->type() == QEvent::KeyPress) effect();
  return true;
}

}  // namespace weft
