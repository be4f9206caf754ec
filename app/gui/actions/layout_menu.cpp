#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <algorithm>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/picture_export.h"
#include "app/gui/model/document.h"
#include "app/gui/panels/analysis_dialog.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

using Need = Actions::Need;

void add_running(Actions& actions, QMenu* menu) {
  LiveLayout& layout = actions.document.layout();
  const auto running = [&layout] { return layout.state() == LiveLayout::State::kRunning; };
  QAction* const pause = actions.add(menu, {"play", "&Resume", {{"Space"}}}, [&layout, running] {
    running() ? layout.pause() : layout.resume();
  });
  pause->setToolTip("Pause or resume the layout (Space)");
  QObject::connect(&layout, &LiveLayout::state_changed, pause, [pause, running] {
    pause->setText(running() ? "&Pause" : "&Resume");
    pause->setIcon(icon(running() ? "pause" : "play"));
  });
  actions.add(menu, {"step", "One S&tep", {{"."}}}, [&layout] { layout.step(); });
  actions
      .add(menu, {"restart", "Re&start", {{"Ctrl+R"}}},
           [&layout] {
             LayoutPlan plan = layout.plan();
             plan.iterations.reset();
             layout.restart(plan);
           })
      ->setToolTip("Restart the layout (Ctrl+R)");
}

void open_form(Actions& actions, const LayoutPlan& plan) {
  (new AnalysisDialog(actions.document, find_analysis("layout"), layout_request(plan),
                      &actions.window))
      ->open();
}

void use_method(Actions& actions, LayoutMethod method) {
  Document& document = actions.document;
  LayoutPlan plan{.seed = document.layout().plan().seed, .method = method};
  if (method == LayoutMethod::kColumns) return open_form(actions, plan);
  const bool takes_groups = method == LayoutMethod::kCircle || method == LayoutMethod::kGroups;
  if (takes_groups && document.presentation().colouring().rule == ColourRule::kCategory) {
    plan.group_column = document.presentation().caption();
  }
  document.layout().restart(plan);
}

void add_methods(Actions& actions, QMenu* menu) {
  LiveLayout& layout = actions.document.layout();
  auto* const methods = new QActionGroup(menu);
  // In the order of LayoutMethod.
  for (const char* const text : {"By &Forces", "Around a &Circle", "A Disc for Each &Group",
                                 "At Two Co&lumns…", "On a &Map", "In T&wo Sides"}) {
    const auto method = static_cast<LayoutMethod>(methods->actions().size());
    methods
        ->addAction(
            actions.add(menu, {{}, text}, [&actions, method] { use_method(actions, method); }))
        ->setCheckable(true);
  }
  const auto tick = [methods, &layout] {
    methods->actions()[static_cast<int>(layout.plan().method)]->setChecked(true);
  };
  QObject::connect(methods, &QActionGroup::triggered, methods, tick);
  QObject::connect(&layout, &LiveLayout::state_changed, methods, tick);
}

void toggle_dimensions(LiveLayout& layout) {
  LayoutPlan plan = layout.plan();
  const unsigned dimensions = plan.dimensions == 2 ? 3 : 2;
  if (plan.method != LayoutMethod::kMap && plan.method != LayoutMethod::kForces)
    plan = {.seed = plan.seed};
  plan.dimensions = dimensions;
  plan.no_overlap = false;
  plan.iterations.reset();
  layout.restart(plan);
}

/// Pins the selected vertices, or frees them if they all are pinned.
void toggle_pins(Document& document) {
  std::vector<Vertex> keys;
  for (const Vertex vertex : as_set(document.presentation().selected_vertices())) {
    keys.push_back(document.stage().visible.version->keys[vertex]);
  }
  Appearance appearance = document.appearance();
  const std::vector<Vertex> before = std::exchange(appearance.pinned, {});
  const bool frees = std::ranges::includes(before, keys);
  if (frees) {
    std::ranges::set_difference(before, keys, std::back_inserter(appearance.pinned));
  } else {
    std::ranges::set_union(before, keys, std::back_inserter(appearance.pinned));
  }
  document.set_appearance(appearance, frees ? "unpin" : "pin");
}

}  // namespace

void add_layout_menu(Actions& actions) {
  Document& document = actions.document;
  LiveLayout& layout = document.layout();
  QMenu* const menu = actions.add_menu("&Layout");
  add_running(actions, menu);
  menu->addSeparator();
  add_methods(actions, menu);
  menu->addSeparator();
  QAction* const space = actions.add(menu, {"space", "In Three &Dimensions", {{"3"}}},
                                     [&layout] { toggle_dimensions(layout); });
  space->setCheckable(true);
  QObject::connect(&layout, &LiveLayout::state_changed, space,
                   [space, &layout] { space->setChecked(layout.plan().dimensions == 3); });
  actions.add(menu, {"separate", "Remove O&verlaps", {}, Need::kPlane},
              [&layout] { layout.separate(); });
  actions.add(menu, {"parameters", "&Options…"},
              [&actions, &layout] { open_form(actions, layout.plan()); });
  menu->addSeparator();
  actions.add(menu, {"pin", "P&in or Unpin the Selection", {{"Shift+P"}}, Need::kSelection},
              [&document] { toggle_pins(document); });
  actions.add(menu, {"unpin", "&Unpin All", {}, Need::kPins}, [&document] {
    Appearance appearance = document.appearance();
    appearance.pinned.clear();
    document.set_appearance(appearance, "unpin");
  });
  menu->addSeparator();
  actions.add(menu, {"frames", "&Export Frames as It Unfolds…"}, [&actions] {
    choose_folder(actions.window, "Choose a Folder for the Frames",
                  [&actions](const QString& folder) {
                    export_frames(actions.document, actions.canvas, folder);
                  });
  });
}

}  // namespace weft
