// The words and colours that the user gives a figure.

#include <QMainWindow>
#include <QMenu>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/canvas/legend_card.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/appearance_panel.h"
#include "app/gui/widgets/questions.h"

namespace weft {
namespace {

using Need = Actions::Need;

void rename_group(Document& document, const ListedColumn& column, Vertex group,
                  const std::string& title) {
  const std::string name = column.groups().category_name(group);
  for (Vertex other = 0; other < column.groups().category_count(); ++other) {
    if (other != group && column.group_title(other) == (title.empty() ? name : title))
      throw UsageError("another group already has that name");
  }
  document.change_look("rename a group", [&](Appearance& look) {
    GroupTitles& titles = look.group_titles[column.name];
    titles.erase(name);
    if (!title.empty() && title != name) titles[name] = title;
    if (titles.empty()) look.group_titles.erase(column.name);
  });
}

void ask_for_group_title(Actions& actions) {
  Document& document = actions.document;
  const ListedColumn column = document.presentation().mappings().colour.column;
  const Vertex group = document.presentation().colouring().only_category;
  ask_for_text(
      actions.window, "Rename the Group",
      "Its name, or nothing for the one that it had at first:", to_qt(column.group_title(group)),
      [&document, column, group](const std::string& title) {
        document.jobs().guard("Renaming the group",
                              [&] { rename_group(document, column, group, title); });
      });
}

void ask_for_title(Actions& actions) {
  Document& document = actions.document;
  ask_for_text(actions.window, "Title", "The figure's title:", to_qt(document.appearance().title),
               [&document](const std::string& title) {
                 document.change_look("change the title",
                                      [&](Appearance& look) { look.title = title; });
               });
}

void ask_for_heading(Actions& actions, const std::string& column, const QString& heading) {
  ask_for_text(actions.window, "Heading",
               "What the legend says, or nothing for the column's name:", heading,
               [&document = actions.document, column](const std::string& words) {
                 document.change_look("change the legend", [&](Appearance& look) {
                   look.legend_headings.erase(column);
                   if (!words.empty()) look.legend_headings[column] = words;
                 });
               });
}

void ask_to_change_note(Actions& actions, std::size_t number) {
  Document& document = actions.document;
  ask_for_text(
      actions.window, "Note",
      "Its words, or nothing to remove it:", to_qt(document.appearance().notes[number].text),
      [&document, number](const std::string& text) {
        document.change_look(
            text.empty() ? "remove a note" : "change a note", [&](Appearance& look) {
              if (number < look.notes.size()) look.notes[number].text = text;
              std::erase_if(look.notes, [](const Annotation& note) { return note.text.empty(); });
            });
      });
}

}  // namespace

void ask_for_note(Actions& actions, Point position) {
  constexpr double kReach = 24;
  Document& document = actions.document;
  Annotation note{.text = {}, .x = position.x, .y = position.y};
  const Vertex selected = document.presentation().selected_vertex();
  if (selected != kNoVertex && document.scene().ready()) {
    document.jobs().guard("Finding the vertex", [&] {
      if (norm(document.scene().position(selected) - position) *
              actions.canvas.navigator().camera().scale <=
          kReach)
        note.vertex = document.graph().ids[selected];
    });
  }
  ask_for_text(actions.window, "Add a Note", "Its words. Drag it into place afterwards:", {},
               [&document, note](const std::string& text) {
                 if (text.empty()) return;
                 document.change_look("add a note", [&](Appearance& look) {
                   look.notes.emplace_back(note).text = text;
                 });
               });
}

void add_figure_menu(Actions& actions) {
  Document& document = actions.document;
  Canvas& canvas = actions.canvas;
  QMenu* const menu = actions.add_menu("Fi&gure");
  actions.add(menu, {"title", "&Title…"}, [&actions] { ask_for_title(actions); });
  actions.add(menu, {"note", "Add a &Note…"}, [&actions, &document] {
    const Vertex selected = document.presentation().selected_vertex();
    Point position = actions.canvas.navigator().camera().centre;
    if (selected != kNoVertex && document.scene().ready())
      document.jobs().guard("Finding the vertex",
                            [&] { position = document.scene().position(selected); });
    ask_for_note(actions, position);
  });
  actions.add(menu, {"remove notes", "Remove &All Notes"}, [&document] {
    document.change_look("remove the notes", [](Appearance& look) { look.notes.clear(); });
  });
  menu->addSeparator();
  QAction* const rename =
      actions.add(menu, {"rename", "&Rename the Selected Group…", {{"F2"}}, Need::kOneGroup},
                  [&actions] { ask_for_group_title(actions); });
  QAction* const recolour = actions.add(
      menu, {"recolour", "&Colour of the Selected Group…", {}, Need::kOneGroup},
      [&actions, &document] {
        ask_for_group_colour(document, Element::kVertex,
                             document.presentation().colouring().only_category, actions.window);
      });
  menu->addSeparator();
  menu->addActions(actions.all_named({"export", "export page"}));

  QObject::connect(&canvas, &Canvas::title_double_clicked, &actions,
                   [&actions] { ask_for_title(actions); });
  QObject::connect(&canvas, &Canvas::note_double_clicked, &actions,
                   [&actions](std::size_t note) { ask_to_change_note(actions, note); });
  const LegendCard* const legend = &canvas.legend_card();
  QObject::connect(legend, &LegendCard::group_title_wanted, rename, &QAction::trigger);
  QObject::connect(legend, &LegendCard::group_colour_wanted, recolour, &QAction::trigger);
  QObject::connect(legend, &LegendCard::heading_wanted, &actions,
                   [&actions](const std::string& column, const QString& heading) {
                     ask_for_heading(actions, column, heading);
                   });
}

}  // namespace weft
