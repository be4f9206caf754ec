// The menus that change the graph and the selection.

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QUndoStack>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/finder.h"
#include "app/gui/panels/projection_dialog.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/widgets/questions.h"

namespace weft {
namespace {

using Need = Actions::Need;

void add_history(Actions& actions, QMenu* menu) {
  QUndoStack* const history = &actions.document.history();
  QAction* const undo = actions.add(menu, {"undo", {}, {QKeySequence::Undo}, Need::kNothing},
                                    [history] { history->undo(); });
  QAction* const redo =
      actions.add(menu, {"redo", {}, {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, Need::kNothing},
                  [history] { history->redo(); });
  const auto describe = [](QAction* action, const QString& verb, bool possible,
                           const QString& step) {
    const QString text = possible ? verb + ": " + one_line(step) : verb;
    action->setEnabled(possible);
    action->setText('&' + QString(text).replace('&', "&&"));
    action->setIconText(verb);
    action->setToolTip("<qt><nobr>" + text.toHtmlEscaped());
  };
  const auto refresh = [=] {
    describe(undo, "Undo", history->canUndo(), history->undoText());
    describe(redo, "Redo", history->canRedo(), history->redoText());
  };
  QObject::connect(history, &QUndoStack::indexChanged, undo, refresh);
  refresh();
}

void ask_for_vertex(Actions& actions, Point position) {
  ask_for_text(actions.window, "Add a Vertex", "Its id, or nothing for the next free number:", {},
               [&actions, position](const std::string& id) {
                 Edit edit{Edit::Kind::kAddVertex};
                 if (!id.empty()) edit.ids = {id};
                 actions.document.edit(edit, position);
               });
}

void grow_selection(Document& document) {
  const auto reached =
      std::make_shared<std::vector<Vertex>>(document.presentation().selected_vertices());
  const std::shared_ptr<const Graph> graph = document.presentation().shared_graph();
  document.run_aside(
      "Finding the neighbours", true,
      [=](Context& context) { *reached = neighbourhood(*graph, *reached, 1, context.progress()); },
      [=, &document] {
        if (&document.graph() == graph.get()) document.presentation().select_vertices(*reached);
      });
}

void invert_selection(Presentation& presentation) {
  std::vector<Vertex> others = all_vertices(presentation.graph());
  const std::vector<std::uint8_t> selected =
      membership(presentation.selected_vertices(), others.size());
  std::erase_if(others, [&](Vertex vertex) { return selected[vertex] != 0; });
  presentation.select_vertices(std::move(others));
}

void show_only(Document& document, unsigned steps) {
  Presentation& presentation = document.presentation();
  Filter filter{.kind = Filter::Kind::kNeighbourhood, .steps = steps};
  const Vertex group = presentation.colouring().only_category;
  if (steps == 0 && group != kNoVertex) {
    const ListedColumn& column = presentation.mappings().colour.column;
    filter = where(Element::kVertex,
                   group_condition(column.name, {column.groups().category_name(group)}));
  } else {
    filter.names = presentation.selected_ids();
  }
  presentation.clear_selection();
  document.add_filter(filter);
}

/// A click adds a vertex. A stroke joins two, or parts them, or joins one to a new one.
void apply_stroke(Document& document, Vertex from, Vertex to, Point position) {
  if (!document.has_graph() || (from == to && from != kNoVertex)) return;
  const Graph& graph = document.graph();
  document.layout().pause();
  if (from == kNoVertex) {
    document.edit({Edit::Kind::kAddVertex}, position);
    return;
  }
  const std::string other = to != kNoVertex ? std::string(graph.ids[to])
                                            : free_id(*document.stage().whole.version->graph);
  if (to == kNoVertex) document.edit({Edit::Kind::kAddVertex, {other}}, position);
  const bool joined = to != kNoVertex && document.scene().edge_numbers().find(from, to);
  document.edit({joined ? Edit::Kind::kRemoveEdge : Edit::Kind::kAddEdge,
                 {std::string(graph.ids[from]), other}});
}

void offer_menu(Actions& actions, QPoint on_screen, Point position) {
  auto* const menu = new QMenu(&actions.window);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (QAction* const action :
       actions.all_named({"grow", "only selection", "two steps", "open selection", "paths", "pin",
                          "rename", "recolour", "add edge", "delete edge", "delete", "unfilter"})) {
    if (action->isEnabled()) menu->addAction(action);
  }
  menu->addAction("Add a Vertex Here…", &actions,
                  [&actions, position] { ask_for_vertex(actions, position); });
  menu->addAction("Add a Note Here…", &actions,
                  [&actions, position] { ask_for_note(actions, position); });
  menu->popup(on_screen);
}

}  // namespace

void add_edit_menu(Actions& actions, Finder& finder) {
  Document& document = actions.document;
  QMenu* const menu = actions.add_menu("&Edit");
  add_history(actions, menu);
  menu->addSeparator();
  actions.add(menu, {"search", "&Find a Vertex", {QKeySequence::Find}},
              [&finder] { finder.begin({}); });
  menu->addSeparator();
  actions.add(menu, {"add vertex", "Add a &Vertex…"},
              [&actions] { ask_for_vertex(actions, actions.canvas.navigator().camera().centre); });
  const auto add_edit = [&](const Actions::Entry& entry, Edit::Kind kind) {
    return actions.add(menu, entry, [&document, kind] {
      document.edit({kind, document.presentation().selected_ids()});
    });
  };
  add_edit({"add edge", "Add an &Edge Between the Two", {}, Need::kPair}, Edit::Kind::kAddEdge);
  add_edit({"delete edge", "Delete the Ed&ge Between the Two", {}, Need::kPair},
           Edit::Kind::kRemoveEdge);
  add_edit({"delete", "&Delete the Selected Vertices", {QKeySequence::Delete}, Need::kSelection},
           Edit::Kind::kRemoveVertices)
      ->setIconText("Delete");
  menu->addSeparator();
  actions.add(menu, {"weights", "&Weights…", {}, Need::kWeights},
              [&actions] { ask_about_weights(actions.document, &actions.window); });
  QAction* const follow =
      actions.add(menu, {"follow", "Results Follow Ed&its", {}, Need::kNothing}, [] {});
  follow->setCheckable(true);
  QObject::connect(follow, &QAction::toggled, &document, &Document::set_results_follow);
  QObject::connect(&actions.canvas, &Canvas::drawn, &actions,
                   [&document](Vertex from, Vertex to, Point position) {
                     apply_stroke(document, from, to, position);
                   });
  actions.add(menu, {"project", "Project onto One &Side…", {}, Need::kSides},
              [&actions] { (new ProjectionDialog(actions.document, &actions.window))->open(); });
  QObject::connect(
      &actions.canvas, &Canvas::menu_requested, &actions,
      [&actions](QPoint on_screen, Point position) { offer_menu(actions, on_screen, position); });
}

void add_select_menu(Actions& actions) {
  Document& document = actions.document;
  Presentation& presentation = document.presentation();
  QMenu* const menu = actions.add_menu("&Select");
  auto* const tools = new QActionGroup(menu);
  for (const auto& [entry, tool] :
       {std::pair<Actions::Entry, Canvas::Tool>{{"pointer", "Drag to &Move", {{"V"}}},
                                                Canvas::Tool::kMove},
        {{"box", "Drag a &Box", {{"B"}}}, Canvas::Tool::kBox},
        {{"lasso", "Drag a &Lasso", {{"L"}}}, Canvas::Tool::kLasso},
        {{"draw", "&Draw Vertices and Edges", {{"D"}}}, Canvas::Tool::kDraw}}) {
    QAction* const action =
        actions.add(menu, entry, [&actions, chosen = tool] { actions.canvas.set_tool(chosen); });
    tools->addAction(action)->setCheckable(true);
    action->setChecked(tool == Canvas::Tool::kMove);
  }
  QAction* const follow = actions.named("follow");
  QObject::connect(actions.named("draw"), &QAction::triggered, follow, [follow, &document] {
    if (follow->isChecked()) return;
    follow->setChecked(true);
    QObject::connect(
        &document, &Document::graph_changed, follow, [follow] { follow->setChecked(false); },
        Qt::SingleShotConnection);
  });
  // Or a click on the next graph would change it.
  QObject::connect(&document, &Document::graph_changed, tools, [&actions] {
    if (actions.named("draw")->isChecked()) actions.named("pointer")->trigger();
  });
  menu->addSeparator();
  actions.add(menu, {"all", "&All", {QKeySequence::SelectAll}}, [&presentation] {
    presentation.select_vertices(all_vertices(presentation.graph()));
  });
  actions.add(menu, {"none", "&None", {{"Esc"}}},
              [&presentation] { presentation.clear_selection(); });
  actions.add(menu, {"invert", "&Invert", {{"Ctrl+I"}}},
              [&presentation] { invert_selection(presentation); });
  actions
      .add(menu, {"grow", "Add the Nei&ghbours", {{"N"}}, Need::kSelection},
           [&document] { grow_selection(document); })
      ->setIconText("Add neighbours");
  menu->addSeparator();
  actions
      .add(menu, {"only selection", "Show &Only the Selection", {{"O"}}, Need::kSelection},
           [&document] { show_only(document, 0); })
      ->setIconText("Show only this");
  actions
      .add(menu, {"two steps", "Show Only Two &Steps Around It", {{"2"}}, Need::kSelection},
           [&document] { show_only(document, 2); })
      ->setIconText("Show two steps");
  actions.add(menu, {"giant", "Show Only the Largest &Component"},
              [&document] { document.add_filter({Filter::Kind::kGiant}); });
  actions.add(menu, {"unfilter", "&Remove All Filters", {{"Shift+O"}}, Need::kFilter},
              [&document] { document.remove_filters(document.stage().filters()); });
  menu->addSeparator();
  actions.add(menu, {"open selection", "O&pen the Selection as a Graph", {}, Need::kSelection},
              [&document] {
                document.open_part({document.presentation().selected_vertices()},
                                   "Part of " + document.name());
              });
}

}  // namespace weft
