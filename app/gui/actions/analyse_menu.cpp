#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QWidgetAction>
#include <algorithm>

#include "app/gui/actions/actions.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/analysis_dialog.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

using Need = Actions::Need;

/// By the question that they answer. Any other analysis comes last.
const std::vector<std::pair<QString, QStringList>> kQuestions{
    {"What is it like as a whole?", {"summary", "info", "distances"}},
    {"Who matters most?",
     {"degree", "betweenness", "closeness", "pagerank", "eigenvector", "hits", "constraint"}},
    {"Which groups are there?",
     {"communities", "components", "cores", "truss", "groups", "compare"}},
    {"Which patterns recur?", {"triangles", "cliques", "motifs", "orbits", "match", "frequent"}}};

void add_question(QMenu* menu, const QString& question) {
  QLabel* const heading = plain_label(question, "faint");
  heading->setContentsMargins(10, menu->isEmpty() ? 4 : 9, 10, 2);
  auto* const action = new QWidgetAction(menu);
  action->setDefaultWidget(heading);
  menu->addAction(action);
}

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
          auto* const dialog =
              new AnalysisDialog(actions.document, analysis, request, &actions.window);
          dialog->offer_periods(actions.time_range);
          dialog->open();
        });
    action->setIcon(analysis_icon(analysis.name));
    action->setToolTip(to_qt(analysis.help));
  };
  for (const auto& [question, section] : kQuestions) {
    add_question(menu, question);
    for (const QString& name : section) {
      const auto found = std::ranges::find(unlisted, name.toStdString(), &Analysis::name);
      if (found == unlisted.end()) continue;
      list(**found);
      unlisted.erase(found);
    }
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
