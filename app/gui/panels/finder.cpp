#include "app/gui/panels/finder.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>
#include <algorithm>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/lazy_table.h"

namespace weft {
namespace {

struct Match {
  enum class Fit { kWhole, kWholeAttribute, kStart, kWithin, kAttribute, kNone };

  Fit fit;
  Vertex vertex;
  const Column* attribute = nullptr;
};

Match::Fit fit_of(std::string_view text, const QString& wanted) {
  const QString candidate = to_qt(text);
  const qsizetype at = candidate.indexOf(wanted, 0, Qt::CaseInsensitive);
  if (at != 0) return at < 0 ? Match::Fit::kNone : Match::Fit::kWithin;
  return candidate.size() == wanted.size() ? Match::Fit::kWhole : Match::Fit::kStart;
}

/// The best fits first, and among equals those with the most neighbours.
std::vector<Match> find_vertices(const Graph& graph, const QString& wanted,
                                 const Progress& progress) {
  std::vector<Match> found;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    progress.throw_if_cancelled();
    Match match{fit_of(graph.ids[vertex], wanted), vertex};
    for (const Column& attribute : graph.attributes) {
      if (!attribute.has(vertex)) continue;
      const Match::Fit fit = fit_of(attribute.text(vertex), wanted);
      Match other{fit, vertex};
      if (attribute.name != "label" && fit != Match::Fit::kNone) {
        // A number that equals the start of an id is rarely what is looked for.
        const bool is_name = fit == Match::Fit::kWhole && attribute.type() == ValueType::kText;
        if (attribute.type() == ValueType::kReal && fit != Match::Fit::kWhole) continue;
        other = {is_name ? Match::Fit::kWholeAttribute : Match::Fit::kAttribute, vertex,
                 &attribute};
      }
      if (other.fit < match.fit) match = other;
    }
    if (match.fit != Match::Fit::kNone) found.push_back(match);
  }
  const GraphView lists = graph.undirected.view();
  std::ranges::stable_sort(found, {}, [&](const Match& match) {
    return std::pair(match.fit, ~lists.degree(match.vertex));
  });
  return found;
}

void gather_commands(const QWidget& menu, const QString& path,
                     std::vector<std::pair<QString, QAction*>>& commands) {
  for (QAction* const action : menu.actions()) {
    if (action->isSeparator() || !action->isEnabled() || !action->isVisible()) continue;
    const QString name = action->text().remove('&');
    if (action->menu() != nullptr) {
      gather_commands(*action->menu(), name + ": ", commands);
    } else {
      commands.emplace_back(path + name, action);
    }
  }
}

}  // namespace

struct Finder::Matches {
  std::shared_ptr<const Graph> graph;
  std::vector<Match> found{};
};

Finder::Finder(Document& document, Canvas& canvas, QMainWindow& window)
    : document_(document), canvas_(canvas), window_(window), list_(new LazyTable("Matches")) {
  setAccessibleName("Find");
  setPlaceholderText("Find");
  setToolTip(
      "Find a vertex (Ctrl+F), or after a > a command (Ctrl+K).\nCtrl+Return selects every match.");
  addAction(icon("search"), LeadingPosition);
  setFocusPolicy(Qt::ClickFocus);
  setMinimumWidth(110);
  setMaximumWidth(260);
  list_->setParent(&window);
  list_->setObjectName("matches");
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setFocusProxy(this);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->hide();

  connect(this, &QLineEdit::textChanged, this, &Finder::search);
  connect(list_, &LazyTable::row_chosen, this, &Finder::take);
  connect(&document.presentation(), &Presentation::stage_changed, this, &Finder::search);
}

void Finder::begin(const QString& start) {
  parentWidget()->show();  // presenter mode hides it
  setFocus();
  setText(start);
}

void Finder::search() {
  latest_job_.replace(nullptr);
  once_found_ = nullptr;
  searching_ = false;
  const QString wanted = text().trimmed();
  if (wanted.startsWith('>')) return list_commands(wanted.mid(1));
  if (wanted.isEmpty() || !document_.has_graph()) return list_->hide();
  searching_ = true;
  const auto matches = std::make_shared<Matches>(Matches{document_.presentation().shared_graph()});
  latest_job_.replace(document_.run_aside(
      "Searching", true,
      [matches, wanted](Context& context) {
        matches->found = find_vertices(*matches->graph, wanted, context.progress());
      },
      [this, matches] { list_vertices(matches); }));
}

void Finder::list_commands(const QString& wanted) {
  std::vector<std::pair<QString, QAction*>> all;
  gather_commands(*window_.menuBar(), {}, all);
  const QStringList words = wanted.split(' ', Qt::SkipEmptyParts);
  // "Betweenness…" comes before "Undo: run Betweenness".
  std::ranges::stable_partition(all, [&](const auto& command) {
    return command.second->text().remove('&').startsWith(wanted.trimmed(), Qt::CaseInsensitive);
  });
  matches_.reset();
  commands_.clear();
  std::vector<DisplayRow> rows;
  for (const auto& command : all) {
    const auto lacks = [&](const QString& word) {
      return !command.first.contains(word, Qt::CaseInsensitive);
    };
    if (std::ranges::any_of(words, lacks)) continue;
    commands_.emplace_back(command.second);
    rows.push_back({{command.first, command.second->shortcut().toString()}});
  }
  list_->set_rows({{counted_text(rows.size(), "command", "commands"), Qt::AlignLeft}, {}}, rows);
  drop_down();
}

void Finder::list_vertices(const std::shared_ptr<const Matches>& matches) {
  matches_ = matches;
  searching_ = false;
  const auto fetch = [matches](Offset first, Offset count) {
    const Graph& graph = *matches->graph;
    std::vector<DisplayRow> rows;
    for (const Match& match : std::span(matches->found).subspan(first, count)) {
      const QString about =
          match.attribute != nullptr
              ? to_qt(match.attribute->name) + ": " + to_qt(match.attribute->text(match.vertex))
              : counted_text(graph.undirected.view().degree(match.vertex), "neighbour",
                             "neighbours");
      rows.push_back({{to_qt(graph.display_name(match.vertex)), about}});
    }
    return rows;
  };
  const std::size_t count = matches->found.size();
  list_->set_rows({{counted_text(count, "vertex", "vertices"), Qt::AlignLeft},
                   {count > 1 ? "Ctrl+Return selects all" : ""}},
                  count, fetch);
  drop_down();
  if (once_found_) std::exchange(once_found_, nullptr)();
}

void Finder::drop_down() {
  constexpr int kWidth = 420;
  constexpr Offset kMostRows = 12;
  const QPoint corner = mapTo(&window_, rect().bottomRight());
  list_->setMinimumHeight(0);
  list_->setGeometry(
      std::max(0, corner.x() - kWidth), corner.y() + 4, kWidth,
      list_->height_for_rows(static_cast<int>(std::min(list_->row_count(), kMostRows))) + 4);
  list_->raise();
  list_->setVisible(hasFocus());
  if (list_->row_count() != 0) list_->set_current(0);
}

void Finder::take(Offset row) {
  if (row >= list_->row_count() || searching_) return;
  if (!matches_) {
    QAction* const command = commands_[row];
    finish();
    if (command != nullptr) command->trigger();
    return;
  }
  const Vertex vertex = matches_->found[row].vertex;
  finish();
  document_.presentation().select_vertex(vertex);
  canvas_.close_in_on(document_.presentation().highlight().lit);
}

void Finder::take_all() {
  if (!matches_ || matches_->found.empty()) return;
  std::vector<Vertex> vertices(matches_->found.size());
  std::ranges::transform(matches_->found, vertices.begin(), &Match::vertex);
  finish();
  canvas_.close_in_on(vertices);
  document_.presentation().select_vertices(std::move(vertices));
}

void Finder::finish() {
  clear();
  list_->clear();
  matches_.reset();
  clearFocus();
  canvas_.setFocus();
}

bool Finder::event(QEvent* event) {
  // Or the window would take it to clear the selection.
  if (event->type() == QEvent::ShortcutOverride &&
      static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    event->accept();
    return true;
  }
  return QLineEdit::event(event);
}

void Finder::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const Offset row = list_->current().value_or(0);
  if (key == Qt::Key_Escape) return finish();
  if (key == Qt::Key_Down && row + 1 < list_->row_count()) return list_->set_current(row + 1);
  if (key == Qt::Key_Up && row > 0) return list_->set_current(row - 1);
  if (key != Qt::Key_Return && key != Qt::Key_Enter) return QLineEdit::keyPressEvent(event);
  const bool all = event->modifiers().testFlag(Qt::ControlModifier);
  const auto act = [this, all] { all ? take_all() : take(list_->current().value_or(0)); };
  if (searching_) {
    once_found_ = act;
  } else if (list_->isVisible()) {
    act();
  }
}

void Finder::focusOutEvent(QFocusEvent* event) {
  QLineEdit::focusOutEvent(event);
  list_->hide();
}

}  // namespace weft
