#include "app/gui/panels/details_panel.h"

#include <QAction>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>
#include <limits>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"
#include "engine/core/text.h"
#include "engine/measures/group_profile.h"

namespace weft {
namespace {

using enum ListedColumn::Origin;

QLabel* name_label(const QString& name, const QWidget& panel) {
  return plain_label(panel.fontMetrics().elidedText(one_line(name), Qt::ElideRight, 150), "faint");
}

}  // namespace

DetailsPanel::DetailsPanel(Document& document, Canvas& canvas, QList<QAction*> actions)
    : document_(document),
      canvas_(canvas),
      actions_(std::move(actions)),
      form_(scrolling_form(this)) {
  setObjectName("details_panel");
  watch(&document.presentation(), &Presentation::selection_changed);
  watch(&document.presentation(), &Presentation::columns_changed);
}

bool DetailsPanel::is_being_typed_in() const {
  const QList<QLineEdit*> fields = findChildren<QLineEdit*>();
  return std::ranges::any_of(fields, &QLineEdit::hasFocus) &&
         std::ranges::any_of(fields, &QLineEdit::isModified);
}

void DetailsPanel::refresh() {
  const std::vector<Vertex>& selected = document_.presentation().selected_vertices();
  if (is_being_typed_in()) {
    connect(
        qobject_cast<QLineEdit*>(focusWidget()), &QLineEdit::editingFinished, this,
        [this] { invalidate(); }, Qt::SingleShotConnection);
    return;
  }
  profiling_.replace(nullptr);
  remove_rows(form_);
  if (selected.empty()) {
    return form_->addRow(paragraph(
        "Click a vertex to see its values and edit its attributes.\n\nShift-click adds another, "
        "Shift-drag draws a box and Ctrl-drag a lasso. Click an edge to see it.",
        "faint"));
  }
  if (selected.size() == 1) {
    add_vertex(selected[0]);
  } else {
    form_->addRow(plain_label(counted_text(selected.size(), "vertex", "vertices"), "heading"));
  }
  if (selected.size() > 2) add_profile(selected);
  if (selected.size() == 2) {
    add_edge(selected[0], selected[1]);
    if (document_.graph().directed) add_edge(selected[1], selected[0]);
    form_->addRow(plain_label("Both vertices", "strong"));
  }
  add_new_attribute();
  add_buttons();
  if (selected.size() != 1) return add_vertex_list("Selected", selected);
  const auto neighbours = document_.graph().undirected.view().neighbours(selected[0]);
  add_vertex_list("Neighbour", {neighbours.begin(), neighbours.end()});
}

void DetailsPanel::add_vertex(Vertex vertex) {
  const Graph& graph = document_.graph();
  form_->addRow(paragraph(one_line(to_qt(graph.display_name(vertex))).left(200), "heading"));
  form_->addRow(name_label("id", *this), paragraph(to_qt(graph.ids[vertex]).left(200)));
  for (const ListedColumn& column : document_.presentation().columns()) {
    if (column.element != Element::kVertex || column.origin == kHierarchy) continue;
    if (column.origin == kAttribute) {
      add_field(column.name, cell_text(column, vertex),
                {Edit::Kind::kSetAttribute, {graph.ids.text(vertex)}});
    } else {
      add_result(column, vertex);
    }
  }
}

void DetailsPanel::add_profile(const std::vector<Vertex>& members) {
  auto* const lines = new QFormLayout;
  lines->setVerticalSpacing(3);
  form_->addRow(lines);
  Table columns;
  for (const ListedColumn& column : document_.presentation().columns()) {
    if (column.element == Element::kVertex && column.origin != kHierarchy &&
        column.name != "label" && !is_hidden(document_.appearance(), column))
      columns.push_back(column);
  }
  const auto profile = std::make_shared<GroupProfile>();
  const std::shared_ptr<const Graph> graph = document_.presentation().shared_graph();
  auto work = [=](Context& context) {
    std::vector<std::uint32_t> group_of(graph->vertex_count(), kNoRow);
    for (const Vertex member : members) group_of[member] = 0;
    *profile = profile_groups(*graph, group_of, 1, columns, context.progress()).at(0);
  };
  profiling_.replace(
      document_.run_aside("Describing the selection", true, std::move(work), [=, this] {
        const auto add = [&](const QString& name, const QString& value) {
          lines->addRow(name_label(name, *this), paragraph(value.left(200)));
        };
        QStringList top;
        for (const Vertex member : profile->top)
          top << one_line(to_qt(graph->display_name(member)));
        add("Ties inside", count_text(profile->inside));
        add("Ties outside", count_text(profile->outside));
        add("Density", amount_text(profile->density));
        add("Top members", top.join(", "));
        for (const GroupTrait& trait : profile->traits) {
          const Column& column = *find_column(columns, trait.column);
          if (!trait.commonest.empty() && (!column.has_amounts() || trait.share >= 0.5)) {
            add("Commonest " + to_qt(trait.column),
                to_qt(trait.commonest + " (" + format_fixed(100 * trait.share, 0) + "%)"));
          } else if (!std::isnan(trait.mean)) {
            add("Mean " + to_qt(trait.column), amount_text(trait.mean));
          }
        }
      }));
}

void DetailsPanel::add_edge(Vertex source, Vertex target) {
  const Graph& graph = document_.graph();
  const EdgeNumbers& numbers = document_.drawable()->numbers;
  const std::optional<Offset> edge = numbers.find(source, target);
  if (!edge) return;
  form_->addRow(paragraph(edge_name(graph, source, target).left(200), "strong"));
  const std::vector<RowNumber> rows =
      graph.rows ? rows_between(graph, source, target) : std::vector<RowNumber>();
  for (const ListedColumn& column : document_.presentation().columns()) {
    const bool is_editable =
        column.origin == kAttribute ||
        (column.origin == kStructure && graph.rows_have_weights() && rows.size() < 2);
    if (column.element == Element::kEdge && !is_editable) add_result(column, *edge);
  }

  Edit edit{Edit::Kind::kSetEdgeAttribute, {graph.ids.text(source), graph.ids.text(target)}};
  double weight = numbers.weight(*edge);
  if (graph.rows) {
    const RowNumber row = rows.size() == 1 ? rows[0] : add_rows(rows);
    edit.row = graph.rows->key(row);
    weight = (*graph.rows)[row].weight;
    for (const Column& column : graph.edge_attributes)
      add_field(column.name, to_qt(column.text(row)), edit);
  }
  if (graph.rows_have_weights() && find_column(graph.edge_attributes, kWeightColumn) == nullptr) {
    add_field(kWeightColumn, weight == kNoWeight ? QString() : to_qt(format_exact(weight)), edit);
  }
}

RowNumber DetailsPanel::add_rows(const std::vector<RowNumber>& rows) {
  constexpr std::size_t kMostInSight = 6;
  const std::shared_ptr<const Graph> graph = document_.presentation().shared_graph();
  const ShownRows& shown = rows_of(*graph);
  std::vector<TableColumn> columns{{"Row"}};
  for (const Column& column : graph->edge_attributes) {
    columns.push_back(
        {one_line(to_qt(column.name)), column.has_amounts() ? Qt::AlignRight : Qt::AlignLeft});
  }
  if (shown.has_weights()) columns.push_back({kWeightColumn});
  auto* const table = new LazyTable("Rows of the edge");
  table->setFixedHeight(
      table->height_for_rows(static_cast<int>(std::min(rows.size(), kMostInSight)) + 1));
  table->set_rows(columns, rows.size(), [graph, rows](Offset first, Offset count) {
    std::vector<DisplayRow> listed;
    for (const RowNumber row : std::span(rows).subspan(first, count)) {
      QStringList cells{count_text(rows_of(*graph).key(row) + 1)};
      for (const Column& column : graph->edge_attributes) cells << to_qt(column.text(row));
      const double weight = rows_of(*graph)[row].weight;
      if (rows_of(*graph).has_weights())
        cells << (weight == kNoWeight ? QString() : amount_text(weight));
      listed.push_back({cells});
    }
    return listed;
  });
  const auto chosen =
      std::ranges::find(rows, chosen_key_, [&](RowNumber row) { return shown.key(row); });
  const Offset place = chosen != rows.end() ? chosen - rows.begin() : 0;
  table->set_current(place);
  connect(table, &LazyTable::row_chosen, this, [this, graph, rows](Offset clicked) {
    chosen_key_ = rows_of(*graph).key(rows[clicked]);
    invalidate();
  });
  form_->addRow(plain_label(counted_text(rows.size(), "row", "rows") +
                                (columns.size() > 1 ? ". Click one to edit it." : ""),
                            "faint"));
  form_->addRow(table);
  return rows[place];
}

void DetailsPanel::add_result(const ListedColumn& column, Offset row) {
  const QString text = cell_text(column, row);
  form_->addRow(name_label(column_title(column), *this), paragraph(text.isEmpty() ? "–" : text));
}

void DetailsPanel::add_field(const std::string& name, const QString& text, Edit edit) {
  auto* const field = new QLineEdit;
  field->setMaxLength(std::numeric_limits<int>::max());
  field->setText(text);
  field->setCursorPosition(0);
  field->setAccessibleName("Value of " + to_qt(name));
  edit.attribute = name;
  const auto apply = [this, field, edit] {
    if (!field->isModified()) return;
    field->setModified(false);
    document_.edit({edit.kind, edit.ids, edit.attribute, field->text().toStdString(), edit.row});
  };
  connect(field, &QLineEdit::editingFinished, this, apply);
  connect(&document_, &Document::typing_must_end, field, apply);
  add_fields(form_, name_label(to_qt(name), *this), {field});
}

void DetailsPanel::add_new_attribute() {
  auto* const name = new QLineEdit;
  auto* const value = new QLineEdit;
  auto* const row = new QHBoxLayout;
  row->setSpacing(6);
  for (const auto& [field, purpose] : {std::pair(name, "Attribute to set"), {value, "Its value"}}) {
    field->setAccessibleName(purpose);
    field->setPlaceholderText(purpose);
    row->addWidget(field);
  }
  connect(name, &QLineEdit::returnPressed, value, qOverload<>(&QWidget::setFocus));
  const auto apply = [this, name, value](std::vector<std::string> ids) {
    name->setModified(false);
    value->setModified(false);
    document_.edit({Edit::Kind::kSetAttribute, std::move(ids), name->text().trimmed().toStdString(),
                    value->text().toStdString()});
  };
  connect(value, &QLineEdit::returnPressed, this,
          [this, apply] { apply(document_.presentation().selected_ids()); });
  // By the time of a save, a hidden panel may be behind the selection.
  const auto typed_for = std::make_shared<std::vector<std::string>>();
  connect(value, &QLineEdit::textEdited, this,
          [this, typed_for] { *typed_for = document_.presentation().selected_ids(); });
  connect(&document_, &Document::typing_must_end, value, [=] {
    if (value->isModified() && !name->text().trimmed().isEmpty()) apply(*typed_for);
  });
  connect(&document_, &Document::graph_changed, value, [value] { value->setModified(false); });
  form_->addRow(row);
}

void DetailsPanel::add_buttons() {
  auto* const grid = new QGridLayout;
  grid->setSpacing(6);
  for (int place = 0; QAction* const action : actions_) {
    QPushButton* const button =
        push_button(action->iconText(), this, [action] { action->trigger(); });
    button->setToolTip(action->shortcut().toString());
    grid->addWidget(button, place / 2, place % 2);
    ++place;
  }
  form_->addRow(grid);
}

void DetailsPanel::add_vertex_list(const QString& title, std::vector<Vertex> vertices) {
  if (vertices.empty()) return;
  const auto listed = std::make_shared<const std::vector<Vertex>>(std::move(vertices));
  auto* const table = new LazyTable(title + " list");
  table->setMinimumHeight(table->height_for_rows(4));
  table->set_rows(
      {{title, Qt::AlignLeft}, {"Degree"}}, listed->size(),
      [listed, graph = document_.presentation().shared_graph()](Offset first, Offset count) {
        std::vector<DisplayRow> rows;
        for (const Vertex vertex : std::span(*listed).subspan(first, count)) {
          rows.push_back({{to_qt(graph->display_name(vertex)),
                           count_text(graph->undirected.view().degree(vertex))}});
        }
        return rows;
      });
  connect(table, &LazyTable::row_chosen, this, [this, listed](Offset row) {
    document_.presentation().select_vertex((*listed)[row]);
    canvas_.centre_on((*listed)[row]);
  });
  connect(&document_.presentation(), &Presentation::stage_changed, table, &LazyTable::clear);
  form_->addRow(table);
}

}  // namespace weft
