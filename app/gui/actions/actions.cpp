#include "app/gui/actions/actions.h"

#include <QFile>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "app/gui/panels/finder.h"
#include "app/gui/panels/import_dialog.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/theme.h"
#include "engine/graph/sides.h"

namespace weft {

Actions::Actions(QMainWindow& main_window, Document& open_document, Canvas& its_canvas,
                 Classroom& its_classroom, TimeRange& its_time_range)
    : QObject(&main_window),
      window(main_window),
      document(open_document),
      canvas(its_canvas),
      classroom(its_classroom),
      time_range(its_time_range) {
  connect(&document.presentation(), &Presentation::selection_changed, this, &Actions::refresh);
  connect(&document.presentation(), &Presentation::column_changed, this, &Actions::refresh);
  connect(&document.layout(), &LiveLayout::state_changed, this, &Actions::refresh);
}

QMenu* Actions::add_menu(const QString& title) { return window.menuBar()->addMenu(title); }

QAction* Actions::add(QMenu* menu, const Entry& entry, const std::function<void()>& effect) {
  auto* const action = new QAction(entry.text, this);
  action->setObjectName(entry.name);
  if (QFile::exists(":/icons/" + entry.name + ".svg")) action->setIcon(icon(entry.name));
  action->setShortcuts(entry.keys);
  if (!entry.keys.empty())
    action->setToolTip(action->toolTip() + " (" + entry.keys[0].toString() + ')');
  connect(action, &QAction::triggered, this, effect);
  if (menu != nullptr) menu->addAction(action);
  if (menu == nullptr) window.addAction(action);  // its keys must work with the tool bar hidden
  if (entry.need != Need::kNothing) enable_when(action, entry.need);
  return action;
}

void Actions::enable_when(QAction* action, Need need) {
  needs_.emplace_back(action, need);
  action->setEnabled(is_met(need));
}

QAction* Actions::named(const QString& name) const { return findChild<QAction*>(name); }

QList<QAction*> Actions::all_named(const QStringList& names) const {
  QList<QAction*> found;
  for (const QString& name : names) found << named(name);
  return found;
}

void Actions::open_file(const std::string& path) {
  if (has_lesson_name(path)) return classroom.offer_lesson(QFile::decodeName(path.c_str()));
  open_with_preview(document, path, &window);
}

bool Actions::is_met(Need need) const {
  if (!document.has_graph()) return false;
  const Presentation& presentation = document.presentation();
  switch (need) {
    case Need::kSelection:
      return !presentation.selected_vertices().empty();
    case Need::kPair:
      return presentation.selected_vertices().size() == 2;
    case Need::kWeights:
      return document.stage().whole.version->graph->weighted ||
             document.stage().whole.version->graph->rows;
    case Need::kFilter:
      return !document.stage().filters().empty();
    case Need::kGroups:
      return presentation.colouring().rule == ColourRule::kCategory && !document.stage().grouping;
    case Need::kOneGroup:
      return presentation.colouring().only_category != kNoVertex && !document.stage().grouping;
    case Need::kPlane:
      return document.layout().plan().dimensions == 2;
    case Need::kSides:
      return has_sides(document.graph());
    case Need::kPart:
      return document.shows_part();
    case Need::kPins:
      return !presentation.appearance().pinned.empty();
    default:
      return true;
  }
}

void Actions::refresh() {
  for (const auto& [action, need] : needs_) action->setEnabled(is_met(need));
}

void add_tool_bar(Actions& actions, Finder& finder) {
  QToolBar* const bar = actions.window.addToolBar("Tools");
  bar->setObjectName("tools");
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  bar->setIconSize({26, 20});  // wider than the icons, to part them from their text
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  const auto add = [&](const QStringList& names, Qt::ToolButtonStyle style) {
    for (QAction* const action : actions.all_named(names)) {
      bar->addAction(action);
      qobject_cast<QToolButton*>(bar->widgetForAction(action))->setToolButtonStyle(style);
    }
  };
  add({"open"}, Qt::ToolButtonTextBesideIcon);
  add({"undo", "redo"}, Qt::ToolButtonIconOnly);
  bar->addSeparator();
  add({"pointer", "box", "lasso", "draw", "fit"}, Qt::ToolButtonIconOnly);
  bar->addSeparator();
  add({"play"}, Qt::ToolButtonTextBesideIcon);
  add({"restart"}, Qt::ToolButtonIconOnly);
  bar->addSeparator();
  add({"run communities", "run betweenness", "run cliques"}, Qt::ToolButtonTextBesideIcon);
  auto* const spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar->addWidget(spacer);
  bar->addWidget(&finder);
  add({"export"}, Qt::ToolButtonIconOnly);

  // As wide as its longer text, so that its neighbours stay under the pointer.
  QWidget* const pause_button = bar->widgetForAction(actions.named("play"));
  pause_button->ensurePolished();
  pause_button->setMinimumWidth(pause_button->sizeHint().width());
}

}  // namespace weft
