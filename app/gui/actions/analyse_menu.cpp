#include <QMainWindow>
#include <QMenu>
#include <algorithm>

#include "app/gui/actions/actions.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/analysis_dialog.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

using Need = Actions::Need;

/// The menu's sections: shape, centrality, groups, patterns. Any other analysis comes last.
const std::vector<QStringList> kSections{
    {"info", "components", "distances"},
    {"degree", "betweenness", "closeness", "pagerank"},
    {"communities", "cores"},
    {"triangles", "truss", "cliques", "motifs", "orbits", "match", "frequent"}};

/// One click runs these, with their defaults.
void add_featured(Actions& actions) {
  for (int number = 1; const char* const name : {"communities", "betweenness", "cliques"}) {
    const Analysis& analysis = find_analysis(name);
    const QKeySequence key("Ctrl+" + QString::number(number++));
    QAction* const action = actions.add(
        nullptr, {QString("run ") + name, to_qt(analysis.title), {key}}, [&actions, &analysis] {
          run_asking(actions.document, analysis, analysis.default_request(), &actions.window);
        });
    action->setIcon(analysis_icon(name));
    action->setToolTip("<qt>" + to_qt(analysis.help).toHtmlEscaped() + " (" + key.toString() + ')');
  }
}

}  // namespace

void add_analyse_menu(Actions& actions) {
  Document& document = actions.document;
  QMenu* const menu = actions.add_menu("&Analyse");
  menu->setToolTipsVisible(true);
  std::vector<const Analysis*> unlisted;
  for (const Analysis& analysis : catalogue()) {
    if (analysis.name != "layout") unlisted.push_back(&analysis);  // it has a menu of its own
  }
  const auto list = [&](const Analysis& analysis) {
    QAction* const action =
        actions.add(menu, {{}, to_qt(analysis.title) + "…"}, [&actions, &analysis] {
          const Request request = request_for_selection(analysis, actions.document.presentation());
          (new AnalysisDialog(actions.document, analysis, request, &actions.window))->open();
        });
    action->setIcon(analysis_icon(analysis.name));
    action->setToolTip(to_qt(analysis.help));
  };
  for (const QStringList& section : kSections) {
    for (const QString& name : section) {
      const auto found = std::ranges::find(unlisted, name.toStdString(), &Analysis::name);
      if (found == unlisted.end()) continue;
      list(**found);
      unlisted.erase(found);
    }
    menu->addSeparator();
  }
  for (const Analysis* const analysis : unlisted) list(*analysis);

  menu->addSeparator();
  actions.add(menu, {"paths", "Shortest Paths Between the Two", {{"P"}}, Need::kPair}, [&document] {
    const Analysis& distances = find_analysis("distances");
    document.run(distances, request_for_selection(distances, document.presentation()));
  });
  actions.add(menu, {"cancel", "Cancel All Jobs", {{"Ctrl+."}}, Need::kNothing},
              [&document] { document.jobs().cancel_all(); });
  add_featured(actions);
}

}  // namespace weft
