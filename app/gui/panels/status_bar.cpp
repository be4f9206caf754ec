#include "app/gui/panels/status_bar.h"

#include <QLabel>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QString describe(const LiveLayout& layout) {
  if (layout.state() == LiveLayout::State::kRunning) return "Layout running";
  if (layout.state() == LiveLayout::State::kPaused) return "Layout paused";
  if (layout.iterations() == 0) return "Layout done";
  return "Layout settled after " + counted_text(layout.iterations(), "iteration", "iterations");
}

}  // namespace

StatusBar::StatusBar(Document& document, Canvas& canvas)
    : document_(document),
      canvas_(canvas),
      graph_(plain_label({}, "faint")),
      backend_(plain_label({}, "faint")),
      path_(plain_label({}, "faint")) {
  graph_->setObjectName("graph_status");
  backend_->setObjectName("backend_status");
  path_->setObjectName("path_status");
  // In a narrow window the text is cut off, rather than holding the window open.
  graph_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  backend_->setMinimumWidth(1);
  setSizeGripEnabled(false);
  addPermanentWidget(graph_, 1);
  addPermanentWidget(backend_);
  addPermanentWidget(path_);

  connect(&document.layout(), &LiveLayout::state_changed, this, &StatusBar::show_graph);
  connect(&document.presentation(), &Presentation::selection_changed, this, &StatusBar::show_graph);
  connect(&canvas, &Canvas::path_changed, this, &StatusBar::show_path);
  show_backend();
}

void StatusBar::show_graph() {
  if (!document_.has_graph()) return;
  const Graph& graph = document_.graph();
  QString text = counted_text(graph.vertex_count(), "vertex", "vertices") + ", " +
                 (graph.directed ? counted_text(graph.edge_count(), "arc", "arcs")
                                 : counted_text(graph.edge_count(), "edge", "edges"));
  if (graph.has_repeats()) text += " from " + counted_text(graph.row_count(), "row", "rows");
  if (graph.weighted) text += ", weighted";
  QStringList parts{text};
  const Vertex components = document_.drawable()->component_count;
  parts << (components == 1 ? "Connected" : counted_text(components, "component", "components"));
  if (const Stage& stage = document_.stage(); !stage.filters().empty()) {
    const Graph& whole = *stage.whole.version->graph;
    parts << counted_text(stage.filters().size(), "filter", "filters") + " on " +
                 (whole.vertex_count() == graph.vertex_count() &&
                          whole.row_count() != graph.row_count()
                      ? counted_text(whole.row_count(), "row", "rows")
                      : counted_text(whole.vertex_count(), "vertex", "vertices"));
  }
  if (document_.stage().grouping) parts << "Double-click opens or closes a group";
  if (document_.layout().plan().dimensions == 3) parts << "Drag to turn";
  if (const std::size_t selected = document_.presentation().selected_vertices().size()) {
    parts << count_text(selected) + " selected";
  }
  graph_->setText((parts << describe(document_.layout())).join("   ·   "));

  QStringList about{to_qt(document_.name())};
  for (const std::string& note : document_.notes()) about << capitalised(note);
  set_plain_tooltip(graph_, about.join('\n'));
}

void StatusBar::show_backend() {
  const Backend& backend = document_.backend();
  QString text = to_qt(backend.name()).toUpper() + ": " + to_qt(backend.description());
  if (!document_.why_no_gpu().empty()) text += " (" + to_qt(document_.why_no_gpu()) + ')';
  backend_->setText(text);
  set_plain_tooltip(backend_, text);
}

void StatusBar::show_path() {
  const std::optional<DisplayPath>& path = canvas_.path();
  if (!path) return;
  path_->setText(path->interop ? "Display: CUDA-GL interop" : "Display: copy");
  set_plain_tooltip(path_, (path->interop ? "Kernels write straight into OpenGL's buffers."
                                          : "The picture is copied to OpenGL, because " +
                                                to_qt(path->why_copy) + '.') +
                               "\nOpenGL: " + to_qt(path->gl_renderer));
}

}  // namespace weft
