// The menus that change how the graph is seen.

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTimer>
#include <QUndoStack>
#include <algorithm>
#include <cmath>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/finder.h"
#include "app/gui/theme.h"
#include "engine/explore/overview.h"

namespace weft {
namespace {

using Need = Actions::Need;

constexpr float kZoomStep = 1.5F;

void open_overview(Document& document) {
  const Mapping colour = document.presentation().mappings().colour;
  std::vector<Point> positions;
  document.jobs().guard("Reading the positions",
                        [&] { positions = document.layout().positions(); });
  if (positions.empty()) return;
  const std::string name = "Overview of " + document.name();
  document.open_inner(name, [name, colour, graph = document.stage().visible.version->graph,
                             places = std::move(positions)](const Resources& resources) {
    return weft::open_overview(
        resources, std::make_shared<Grouping>(grouping_by(graph, colour.column, places)), name);
  });
}

void toggle_group(Document& document, Vertex vertex) {
  const Vertex group = document.stage().overview_group(vertex);
  if (group == kNoVertex) return;
  document.open_inner(document.name(), [name = document.name(), before = document.stage().grouping,
                                        group](const Resources& resources) {
    const auto grouping = std::make_shared<Grouping>(*before);
    grouping->open[group] = !grouping->open[group];
    return weft::open_overview(resources, grouping, name);
  });
}

void add_kept_parts(Document& document, QMenu* menu) {
  const auto list = [&document, menu] {
    for (QAction* const old : menu->actions()) {
      menu->removeAction(old);
      old->setEnabled(false);
      old->deleteLater();
    }
    menu->menuAction()->setEnabled(!document.kept_parts().empty());
    if (document.kept_parts().empty()) return;
    for (std::size_t place = 0; const auto& part : document.kept_parts()) {
      const QString title =
          one_line(to_qt(part->stage->name)).replace('&', "&&") + " (" +
          counted_text(part->stage->graph().vertex_count(), "vertex", "vertices") + ", " +
          counted_text(part->findings.size(), "result", "results") + ')';
      menu->addAction(title, &document, [&document, place] { document.return_to_part(place); });
      ++place;
    }
    menu->addSeparator();
    menu->addAction("&Discard These Parts", &document, &Document::discard_kept_parts);
  };
  QObject::connect(&document, &Document::graph_changed, menu, list);
  QObject::connect(&document.history(), &QUndoStack::indexChanged, menu, list);
  list();
}

}  // namespace

QMenu* add_view_menu(Actions& actions, Finder& finder) {
  Document& document = actions.document;
  Navigator& navigator = actions.canvas.navigator();
  QMenu* const menu = actions.add_menu("&View");
  actions.add(menu, {"commands", "Find a Co&mmand", {{"Ctrl+K"}}, Need::kNothing},
              [&finder] { finder.begin(">"); });
  menu->addSeparator();
  actions.add(menu, {"fit", "&Fit the Graph", {{"F"}}}, [&navigator] { navigator.follow(); })
      ->setIconText("Fit");
  actions.add(menu, {"fit selection", "Fit the &Selection", {{"Shift+F"}}, Need::kSelection},
              [&actions] {
                actions.canvas.close_in_on(actions.document.presentation().selected_vertices());
              });
  actions.add(menu, {"zoom in", "Zoom &In", {{"+"}, {"="}}},
              [&navigator] { navigator.zoom(kZoomStep); });
  actions.add(menu, {"zoom out", "Zoom &Out", {{"-"}}},
              [&navigator] { navigator.zoom(1 / kZoomStep); });
  menu->addSeparator();
  actions.add(menu, {"overview", "Overview of the &Groups", {{"Ctrl+G"}}, Need::kGroups},
              [&document] { open_overview(document); });
  actions.add(menu, {"back", "Bac&k to the Whole Graph", {{"Backspace"}}, Need::kPart},
              [&document] { document.leave_part(); });
  add_kept_parts(document, menu->addMenu("&Return to a Part"));
  QObject::connect(&actions.canvas, &Canvas::vertex_double_clicked, &actions,
                   [&document](Vertex vertex) { toggle_group(document, vertex); });

  QAction* const light =
      actions.add(menu, {"light", "&Light Theme", {{"Ctrl+L"}}, Need::kNothing}, [&actions] {
        // Restyling and repainting each take several frames, so input gets a turn between them.
        actions.window.setUpdatesEnabled(false);
        apply_theme(!theme_is_light(), theme_is_large());
        QTimer::singleShot(2, &actions, [&actions] {
          actions.document.presentation().repaint();
          actions.window.setUpdatesEnabled(true);
        });
        QSettings().setValue(kLightThemeSetting, theme_is_light());
      });
  light->setCheckable(true);
  light->setChecked(theme_is_light());
  QObject::connect(menu, &QMenu::aboutToShow, light,
                   [light] { light->setChecked(theme_is_light()); });
  menu->addSeparator();
  return menu;
}

void add_help_menu(Actions& actions) {
  actions.add(actions.add_menu("&Help"), {"about", "&About Weft", {}, Need::kNothing}, [&actions] {
    QMessageBox::about(
        &actions.window, "About Weft",
        "Weft " + QCoreApplication::applicationVersion() +
            "\nLook at big graphs and mine them on the GPU.\n\n"
            "Drag to pan, scroll to zoom, click a vertex to see its neighbours, drag it to move "
            "it. Ctrl+K finds any command.\n\nColours by Masataka Okabe and Kei Ito, Paul Tol, and "
            "Stéfan van der Walt and Nathaniel Smith. Built with Qt.");
  });
}

}  // namespace weft
