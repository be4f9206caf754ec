#pragma once

#include <QAction>
#include <functional>
#include <vector>

#include "app/gui/model/data_files.h"

class QMainWindow;
class QMenu;

namespace weft {

class Canvas;
class Classroom;
class Document;
class Finder;
class TimeRange;

/// The window's actions. It makes them, finds them by name, and keeps them enabled when they apply.
class Actions : public QObject {
 public:
  enum class Need {
    kNothing,
    kGraph,
    kSelection,
    kPair,
    kFilter,
    kWeights,  ///< Or rows that could give some.
    kGroups,
    kOneGroup,
    kPlane,
    kPins,
    kSides,
    kPart
  };

  struct Entry {
    QString name;  ///< Its icon's too, if there is such an icon.
    QString text;
    QList<QKeySequence> keys{};
    Need need = Need::kGraph;
  };

  Actions(QMainWindow& main_window, Document& open_document, Canvas& its_canvas,
          Classroom& its_classroom, TimeRange& its_time_range);

  QMenu* add_menu(const QString& title);
  /// `menu` may be null.
  QAction* add(QMenu* menu, const Entry& entry, const std::function<void()>& effect);
  void enable_when(QAction* action, Need need);
  QAction* named(const QString& name) const;
  QList<QAction*> all_named(const QStringList& names) const;

  /// A graph, with a preview if it is a table; a project; or a lesson.
  void open_file(const std::string& path);

  QMainWindow& window;
  Document& document;
  Canvas& canvas;
  Classroom& classroom;
  TimeRange& time_range;

 private:
  bool is_met(Need need) const;
  void refresh();

  std::vector<std::pair<QAction*, Need>> needs_;
};

// The menus, from left to right, and the tool bar that draws on them.
void add_file_menu(Actions& actions);
/// Asks for a file and saves a table there. `rows`, if set, is called then, and says which it has.
void export_table(Actions& actions, TableContent content,
                  const std::function<ListRows()>& rows = {});
void add_edit_menu(Actions& actions, Finder& finder);
void add_select_menu(Actions& actions);
/// Returns it, for the panels to be listed.
QMenu* add_view_menu(Actions& actions, Finder& finder);
void add_layout_menu(Actions& actions);
void add_figure_menu(Actions& actions);
/// Its arrow points at the selected vertex if that is there, and else at the place.
void ask_for_note(Actions& actions, Point position);
void add_analyse_menu(Actions& actions);
/// Returns the actions that start each of traceable_algorithms().
QList<QAction*> add_teach_menu(Actions& actions);
void add_help_menu(Actions& actions);
void add_tool_bar(Actions& actions, Finder& finder);

}  // namespace weft
