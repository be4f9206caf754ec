#include "app/gui/main_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QUrl>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/model/time_range.h"
#include "app/gui/panels/appearance_panel.h"
#include "app/gui/panels/data_table.h"
#include "app/gui/panels/details_panel.h"
#include "app/gui/panels/filter_panel.h"
#include "app/gui/panels/finder.h"
#include "app/gui/panels/job_panel.h"
#include "app/gui/panels/message_bar.h"
#include "app/gui/panels/plot_panel.h"
#include "app/gui/panels/result_panel.h"
#include "app/gui/panels/status_bar.h"
#include "app/gui/panels/time_bar.h"
#include "app/gui/panels/timeline_panel.h"
#include "app/gui/teaching/caption_bar.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/teaching/presenter.h"
#include "app/gui/teaching/step_panel.h"
#include "app/gui/teaching/step_view.h"
#include "app/gui/welcome_view.h"
#include "app/gui/widgets/panel_dock.h"

namespace weft {
namespace {

constexpr const char* kGeometrySetting = "window/geometry";
constexpr const char* kDocksSetting = "window/docks";
constexpr const char* kPanelsSetting = "window/panels";

/// Empty unless it is a file on this machine.
QString dropped_file(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.isEmpty() ? QString() : urls.first().toLocalFile();
}

/// Space pauses the layout, unless a tick box, a button or a list has the focus and needs it.
class SpaceForControls : public QObject {
 public:
  explicit SpaceForControls(QWidget* window) : QObject(window) { window->installEventFilter(this); }

  bool eventFilter(QObject* /*window*/, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Space) {
      return false;
    }
    const QWidget* const focus = QApplication::focusWidget();
    event->setAccepted(focus != nullptr && (focus->inherits("QAbstractButton") ||
                                            focus->inherits("QAbstractItemView")));
    return event->isAccepted();
  }
};

}  // namespace

MainWindow::MainWindow(Document& document, const RenderOptions& options)
    : document_(document),
      canvas_(new Canvas(document, options)),
      classroom_(new Classroom(document)),
      time_range_(new TimeRange(document)),
      actions_(new Actions(*this, document, *canvas_, *classroom_, *time_range_)) {
  setWindowTitle("Weft");
  setAcceptDrops(true);
  new SpaceForControls(this);
  new StepView(document, *canvas_, classroom_->playback());
  auto* const finder = new Finder(document, *canvas_, *this);
  add_file_menu(*actions_);
  add_edit_menu(*actions_, *finder);
  add_select_menu(*actions_);
  QMenu* const view_menu = add_view_menu(*actions_, *finder);
  add_layout_menu(*actions_);
  add_analyse_menu(*actions_);
  add_figure_menu(*actions_);
  const QList<QAction*> algorithms = add_teach_menu(*actions_);
  add_help_menu(*actions_);
  add_tool_bar(*actions_, *finder);
  add_rail(view_menu, algorithms);
  add_stage();
  setStatusBar(new StatusBar(document, *canvas_));
  // Last, so that they outlive the widgets that show them.
  classroom_->setParent(this);
  time_range_->setParent(this);
  resize(QSize(1500, 920).boundedTo(screen()->availableSize() * 0.92));
}

QList<QAction*> MainWindow::add_side_panels(const QList<QAction*>& algorithms) {
  auto* const dock = new PanelDock("side_dock", Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
  addDockWidget(Qt::RightDockWidgetArea, dock);
  QAction* const results =
      dock->add_panel("Results", "results", {"Alt+1"}, new ResultPanel(*actions_));
  connect(results, &QAction::toggled, canvas_, &Canvas::set_results_in_sight);
  connect(&document_, &Document::finding_added, results, [results, dock] {
    const auto* const field = qobject_cast<QLineEdit*>(dock->focusWidget());
    const bool is_typed_in = field != nullptr && field->hasFocus() && field->isModified();
    if (!is_typed_in) results->setChecked(true);
  });
  connect(&document_, &Document::findings_changed, results,
          [this, results, closed_for_lack = false]() mutable {
            // It goes with the last result, and comes back if undo brings that back.
            if (document_.findings().empty()) {
              closed_for_lack = closed_for_lack || results->isChecked();
              results->setChecked(false);
            } else if (std::exchange(closed_for_lack, false)) {
              results->setChecked(true);
            }
          });
  const QList<QAction*> on_selection =
      actions_->all_named({"grow", "only selection", "two steps", "delete"});
  const QList<QAction*> exploring{
      results,
      dock->add_panel("Details", "info", {"Alt+2"},
                      new DetailsPanel(document_, *canvas_, on_selection)),
      dock->add_panel("Appearance", "appearance", {"Alt+3"}, new AppearancePanel(document_)),
      dock->add_panel("Filters", "filter", {"Alt+4"}, new FilterPanel(document_))};
  Playback& playback = classroom_->playback();
  QAction* const steps =
      dock->add_panel("Steps", "steps", {"Alt+7"},
                      new StepPanel(playback, algorithms, actions_->named("step options")));
  connect(&playback, &Playback::trace_changed, steps,
          [steps, &playback, was_open = false]() mutable {
            const bool open = playback.command().has_value();
            if (std::exchange(was_open, open) != open) steps->setChecked(open);
          });
  return exploring + QList{steps};
}

QList<QAction*> MainWindow::add_bottom_panels() {
  auto* const dock = new PanelDock("bottom_dock", Qt::BottomDockWidgetArea);
  addDockWidget(Qt::BottomDockWidgetArea, dock);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  return {dock->add_panel("Table", "table", {"Alt+5"}, new DataTable(*actions_)),
          dock->add_panel("Plot", "plot", {"Alt+6"}, new PlotPanel(document_)),
          dock->add_panel("Profile", "timeline", {"Alt+8"}, new TimelinePanel(document_))};
}

void MainWindow::add_rail(QMenu* view_menu, const QList<QAction*>& algorithms) {
  auto* const rail = new QToolBar("Panels");
  rail->setObjectName("rail");
  rail->setMovable(false);
  rail->toggleViewAction()->setVisible(false);
  rail->setIconSize({22, 22});
  rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  addToolBar(Qt::RightToolBarArea, rail);
  for (const QList<QAction*>& panels : {add_side_panels(algorithms), add_bottom_panels()}) {
    if (!rail->actions().empty()) rail->addSeparator();
    panels_ << panels;
    rail->addActions(panels);
    view_menu->addActions(panels);
    for (QAction* const action : panels) actions_->enable_when(action, Actions::Need::kGraph);
  }
}

void MainWindow::add_stage() {
  auto* const pages = new QStackedWidget;
  pages->addWidget(new WelcomeView(*actions_));
  pages->addWidget(canvas_);
  connect(&document_, &Document::graph_changed, this, [this, pages] {
    pages->setCurrentWidget(canvas_);
    if (pages->count() > 1) delete pages->widget(0);  // or it would hold the window open
    pages->updateGeometry();
    centralWidget()->layout()->activate();
    canvas_->setFocus();
  });

  // The cards share the pages' cell, so they float over the picture and never resize it.
  auto* const stage = new QWidget;
  auto* const grid = new QGridLayout(stage);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(0);
  grid->setRowStretch(0, 1);
  grid->addWidget(pages, 0, 0);
  grid->addWidget(new MessageBar(document_), 0, 0, Qt::AlignTop | Qt::AlignLeft);
  grid->addWidget(new JobPanel(document_.jobs()), 0, 0, Qt::AlignBottom | Qt::AlignLeft);
  grid->addWidget(
      new CaptionBar(*classroom_, actions_->all_named({"previous", "play steps", "next"}),
                     actions_->named("end teaching")),
      2, 0);
  grid->addWidget(new TimeBar(*actions_, *time_range_), 1, 0);
  setCentralWidget(stage);
}

void MainWindow::remember_docks() {
  remembers_docks_ = true;
  const QSettings settings;
  restoreGeometry(settings.value(kGeometrySetting).toByteArray());
  // Not sooner, or the welcome view would squeeze the docks.
  connect(
      &document_, &Document::graph_changed, this,
      [this, state = settings.value(kDocksSetting).toByteArray(),
       open = settings.value(kPanelsSetting).toStringList()] {
        // The first is that of the results, which opens when there are some.
        for (QAction* const panel : panels_.mid(1)) {
          if (open.contains(panel->text())) panel->setChecked(true);
        }
        restoreState(state);
        for (QDockWidget* const dock : findChildren<QDockWidget*>()) {
          dock->setVisible(std::ranges::any_of(
              dock->findChildren<QAction*>(Qt::FindDirectChildrenOnly),
              [this](QAction* action) { return panels_.contains(action) && action->isChecked(); }));
        }
      },
      Qt::SingleShotConnection);
}

void MainWindow::showEvent(QShowEvent* event) {
  QMainWindow::showEvent(event);
  QTimer::singleShot(0, canvas_, &Canvas::warm_up);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  QMainWindow::closeEvent(event);
  if (!remembers_docks_) return;
  findChild<Presenter*>()->set_on(false);  // or the next window would have no tool bars
  QSettings settings;
  settings.setValue(kGeometrySetting, saveGeometry());
  if (!document_.has_graph()) return;  // no panel has had its chance to open
  QStringList open;
  for (const QAction* const panel : panels_) {
    if (panel->isChecked()) open << panel->text();
  }
  settings.setValue(kDocksSetting, saveState());
  settings.setValue(kPanelsSetting, open);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!dropped_file(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Not a move, or a file manager might delete the file.
  event->setDropAction(Qt::CopyAction);
  event->accept();
  actions_->open_file(QFile::encodeName(dropped_file(*event)).toStdString());
}

}  // namespace weft
