#include "app/gui/mining/pattern_field.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "app/gui/mining/pattern_sketch.h"
#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"
#include "engine/graph/graph_set.h"
#include "engine/mining/labels.h"
#include "engine/mining/list/adjacency.h"
#include "engine/mining/motifs/directed_shapes.h"
#include "engine/mining/motifs/shapes.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {

PatternField::PatternField(Document& document, const QString& pattern)
    : document_(document),
      sketch_(new PatternSketch([this] { show_sketch(); }, [this] { return chosen_labels(); },
                                document.graph().directed)),
      line_(new QLineEdit(pattern.isEmpty() ? "4-cycle" : pattern)),
      note_(paragraph({}, "faint")) {
  line_->setAccessibleName("Pattern text");
  line_->setPlaceholderText("a-b-c-a, a->b->c, a!-c, or with labels a:red-b:blue");
  note_->setObjectName("pattern_note");
  QComboBox* const names = choice_list("Named patterns");
  names->setPlaceholderText("By name…");
  for (const DirectedMotif& motif : directed_motifs()) {
    if (document.graph().directed && !motif.common_name.empty())
      names->addItem(to_qt(motif.common_name));
  }
  for (const Motif& motif : all_motifs()) {
    if (motif.shape.size() >= 3) names->addItem(to_qt(motif.name));
  }
  QPushButton* const selection = push_button("From selection", this, [this] { take_selection(); });
  const std::size_t selected = document.presentation().selected_vertices().size();
  selection->setEnabled(selected >= 2 && selected <= kMaxPatternSize);
  set_plain_tooltip(selection, "First select from 2 to 32 vertices on the canvas.");
  QPushButton* const clear = push_button("Clear", this, [this] {
    line_->clear();
    show_text();
  });

  auto* const buttons = new QHBoxLayout;
  buttons->addWidget(names, 1);
  for (QPushButton* button : {selection, clear}) {
    button->setAutoDefault(false);
    buttons->addWidget(button);
  }
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(line_);
  layout->addWidget(sketch_, 1);
  layout->addLayout(buttons);
  layout->addWidget(note_);
  // Room for a message of two lines, so that the form does not shift as one types.
  note_->setFixedHeight(2 * note_->fontMetrics().height());
  note_->setAlignment(Qt::AlignTop);
  setFixedHeight(layout->minimumSize().height());
  setFocusProxy(line_);
  line_->selectAll();

  connect(line_, &QLineEdit::textEdited, this, &PatternField::show_text);
  connect(names, &QComboBox::textActivated, this, [this, names](const QString& name) {
    line_->setText(name);
    names->setCurrentIndex(-1);
    show_text();
  });
  show_text();
}

QString PatternField::text() const { return line_->text().trimmed(); }

Labels PatternField::chosen_labels() const {
  const auto chosen = [this](const char* field) {
    const auto* const list = window()->findChild<QComboBox*>(field);
    return list != nullptr ? list->currentData().toString().toStdString() : "";
  };
  const Graph& graph = document_.graph();
  std::string source = chosen("label");
  const bool by_default = source.empty() && find_column(graph.attributes, "label") != nullptr;
  std::string edge_source = chosen("edge-label");
  if (edge_source.empty() && find_column(graph.attributes, kGraphColumn) &&
      find_column(graph.edge_attributes, "label")) {
    edge_source = "label";
  }
  Labels labels;
  document_.jobs().guard("Reading labels", [&] {
    labels = choose_labels(graph, document_.known_columns(), by_default ? "label" : source,
                           edge_source, Arrows::kApart);
  });
  // In most files `label` holds names, and a pattern of names would match only itself.
  if (by_default && labels.vertices.category_count() > graph.vertex_count() / 2)
    labels.vertices = {};
  return labels;
}

void PatternField::take_selection() {
  const std::vector<Vertex>& vertices = document_.presentation().selected_vertices();
  const Labels labels = chosen_labels();
  const Adjacency graph{
      (labels.repeats_arcs(document_.graph()) ? labels.lists : document_.graph().undirected)
          .view()};
  Pattern shape;
  for (const Vertex vertex : vertices) {
    for (unsigned earlier = 0; earlier < shape.size(); ++earlier) {
      if (!graph.joined(vertex, vertices[earlier])) continue;
      for (Offset arc = graph.arc_between(vertex, vertices[earlier]);
           arc < graph.end(vertex) && graph.targets[arc] == vertices[earlier]; ++arc) {
        shape.join(shape.size(), earlier, labels.of_edges() ? labels.arcs.integer(arc) : 0,
                   labels.directed ? labels.ways[arc] : kEitherWay);
      }
    }
    shape.labels.push_back(labels.of_vertices() ? labels.vertices.integer(vertex) : 0);
  }
  sketch_->set_pattern(with_label_names(labels, shape));
  show_sketch();
}

void PatternField::show_sketch() {
  line_->setText(to_qt(pattern_text(sketch_->pattern())));
  say(pattern_problem(sketch_->pattern()));
}

void PatternField::show_text() {
  // A graph of any size might be named by mistake, and this is the GUI thread.
  constexpr qint64 kLargestFileToDraw = 16384;
  const bool draws = !text().isEmpty() && QFileInfo(text()).size() <= kLargestFileToDraw;
  try {
    sketch_->set_pattern(draws ? read_pattern(text().toStdString()) : NamedPattern());
    say(text().isEmpty() ? "draw a pattern, type it, or pick one" : "");
  } catch (const Error& error) {
    say(error.what());
  }
}

void PatternField::say(const std::string& problem) {
  const Pattern& shape = sketch_->pattern().shape;
  if (!problem.empty() || shape.size() == 0) {
    note_->setText(problem.empty() ? QString() : capitalised(problem) + '.');
    return;
  }
  const Count symmetries = count_symmetries(shape);
  note_->setText(counted_text(shape.size(), "vertex, ", "vertices, ") +
                 counted_text(shape.edges.size(), "edge, ", "edges, ") +
                 to_qt(format_wide_count(symmetries)) +
                 (symmetries == 1 ? " symmetry." : " symmetries."));
}

}  // namespace weft
