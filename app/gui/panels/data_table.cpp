#include "app/gui/panels/data_table.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/panels/column_menu.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"
#include "engine/core/text.h"
#include "engine/explore/row_order.h"

namespace weft {

/// Which rows the table lists, in which order.
struct DataTable::Listing {
  std::shared_ptr<const Graph> graph;
  Element element;
  std::vector<ListedColumn> columns{};  ///< Once it is filled in, the ids come first.
  QStringList titles{};
  std::optional<std::vector<Vertex>> selection{};
  qsizetype sorted_by = -1;
  bool falling = false;
  unsigned threads = 1;
  std::vector<RowNumber> rows{};

  std::size_t id_columns() const { return element == Element::kVertex ? 1 : 2; }
  /// A vertex is both its ends.
  std::pair<Vertex, Vertex> ends(RowNumber row) const {
    if (element == Element::kVertex) return {row, row};
    const EdgeRow edge = rows_of(*graph)[row];
    return {edge.source, edge.target};
  }

  /// For a worker.
  void fill_in(const Progress& progress) {
    const auto put_first = [&](const Column& ids) {
      columns.emplace(columns.begin(), ids, element, ListedColumn::Origin::kAttribute);
    };
    if (element == Element::kVertex) {
      put_first(graph->ids);
    } else {
      if (graph->rows) spread_over_rows();
      for (const bool sources : {false, true})
        put_first(graph->ids.picked(row_ends(*graph, sources)));
    }
    const std::vector<std::uint8_t> wanted =
        membership(selection.value_or(all_vertices(*graph)), graph->vertex_count());
    const int ends_wanted = selection && selection->size() == 1 ? 1 : 2;
    for (RowNumber row = 0; row < columns[0].size(); ++row) {
      const auto [source, target] = ends(row);
      if (wanted[source] + wanted[target] >= ends_wanted) rows.push_back(row);
    }
    if (sorted_by >= 0) sort_rows(rows, columns[sorted_by], falling, progress);
  }

  /// Each row shows its own weight, and the results of its edge.
  void spread_over_rows() {
    const SharedArray<RowNumber> edges = edge_of_each_row(*create_host_context(threads), *graph);
    for (ListedColumn& column : columns) {
      if (column.is_of_rows()) continue;
      const bool is_own =
          column.origin == ListedColumn::Origin::kStructure && rows_of(*graph).has_weights();
      static_cast<Column&>(column) = is_own ? row_weight_column(*graph) : column.picked(edges);
    }
  }
};

DataTable::DataTable(Actions& actions)
    : document_(actions.document),
      canvas_(actions.canvas),
      elements_(choice_list("Rows of the table", {"Vertices", "Edges"})),
      only_selected_(new QCheckBox("Only the selection")),
      count_(plain_label({}, "faint")),
      table_(new LazyTable("Data")) {
  auto* const controls = new QVBoxLayout;
  controls->addWidget(elements_);
  controls->addWidget(only_selected_);
  controls->addWidget(count_);
  controls->addStretch();
  controls->addWidget(
      push_button("Add a column…", this, [this] { ask_for_formula(document_, element(), *this); }));
  controls->addWidget(push_button("Export…", this, [this, &actions] {
    export_table(actions,
                 element() == Element::kVertex ? TableContent::kVertices : TableContent::kEdges,
                 [this] {
                   return [listing = new_listing()](const Progress& progress) {
                     listing->fill_in(progress);
                     return listing->rows;
                   };
                 });
  }));
  auto* const layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 2, 4, 8);
  layout->setSpacing(14);
  layout->addLayout(controls);
  layout->addWidget(table_, 1);

  Presentation* const presentation = &document_.presentation();
  watch(presentation, &Presentation::columns_changed);
  watch(elements_, &QComboBox::currentIndexChanged);
  watch(only_selected_, &QCheckBox::toggled);
  connect(presentation, &Presentation::stage_changed, this, [this] {
    latest_job_.replace(nullptr);
    if (listing_) {
      top_ = table_->top();
      marked_ = table_->marked_cells();
    }
    listing_.reset();
    table_->clear();
  });
  connect(presentation, &Presentation::selection_changed, this, [this] {
    if (!isVisible() || (only_selected_->isChecked() && !choosing_)) return invalidate();
    follow_selection();
  });
  connect(table_, &LazyTable::title_clicked, this, &DataTable::sort_by);
  connect(table_, &LazyTable::row_chosen, this, &DataTable::choose);
  connect(presentation, &Presentation::column_changed, this, [this] {
    if (hidden_ != document_.appearance().hidden_columns) invalidate();
  });
  connect(&document_, &Document::graph_changed, this, [this] {
    top_ = 0;
    marked_.reset();
  });
  table_->mark_cells();
  table_->setToolTip("Double-click a cell to edit it. Right-click for a column's menu.");
  connect(table_, &LazyTable::title_menu_wanted, this, &DataTable::offer_menu);
  connect(table_, &LazyTable::edit_wanted, this, &DataTable::edit_cell);
  connect(table_, &LazyTable::copy_wanted, this, &DataTable::copy_cells);
}

Element DataTable::element() const { return static_cast<Element>(elements_->currentIndex()); }

std::shared_ptr<DataTable::Listing> DataTable::new_listing() const {
  const Presentation& presentation = document_.presentation();
  auto listing = std::make_shared<Listing>(Listing{presentation.shared_graph(), element()});
  listing->titles =
      element() == Element::kVertex ? QStringList{"Id"} : QStringList{"Source", "Target"};
  for (const ListedColumn& column : presentation.columns()) {
    if (column.element != element() || column.origin == ListedColumn::Origin::kHierarchy ||
        is_hidden(presentation.appearance(), column))
      continue;
    listing->columns.push_back(column);
    listing->titles << column_title(column);
  }
  if (only_selected_->isChecked()) listing->selection = presentation.selected_vertices();
  listing->sorted_by = listing->titles.indexOf(sort_title_);
  listing->falling = falling_;
  listing->threads = document_.backend().host_threads();
  return listing;
}

void DataTable::refresh() {
  hidden_ = document_.appearance().hidden_columns;
  const std::shared_ptr<Listing> listing = new_listing();
  auto work = [listing](Context& context) { listing->fill_in(context.progress()); };
  constexpr Offset kQuicklyListed = 100'000;
  const bool quiet = listing->graph->row_count() + listing->graph->vertex_count() < kQuicklyListed;
  latest_job_.replace(document_.run_aside("Listing the table", quiet, std::move(work),
                                          [this, listing] { show_listing(listing); }));
}

void DataTable::show_listing(const std::shared_ptr<const Listing>& listing) {
  listing_ = listing;
  selected_.clear();
  std::vector<TableColumn> columns;
  for (const QString& title : listing->titles) {
    const ListedColumn& column = listing->columns[columns.size()];
    const bool numeric = columns.size() >= listing->id_columns() &&
                         (column.has_amounts() || column.origin == ListedColumn::Origin::kResult);
    const QString arrow = title != sort_title_ ? "" : falling_ ? " ↓" : " ↑";
    columns.push_back({one_line(title) + arrow, numeric ? Qt::AlignRight : Qt::AlignLeft});
  }
  table_->set_rows(columns, listing->rows.size(), [this, listing](Offset first, Offset count) {
    std::vector<DisplayRow> rows;
    for (Offset place = first; place < first + count; ++place)
      rows.push_back(describe_row(*listing, place));
    return rows;
  });
  count_->setText(counted_text(listing->rows.size(), "row", "rows"));
  follow_selection();
  if (top_ != 0) table_->scroll_to(std::exchange(top_, 0));
  if (const std::optional<CellRange> cells = std::exchange(marked_, std::nullopt))
    table_->mark_cell(cells->top, cells->left);
}

DisplayRow DataTable::describe_row(const Listing& listing, Offset place) const {
  const Vertex number = listing.rows[place];
  const auto [source, target] = listing.ends(number);
  DisplayRow row;
  for (const ListedColumn& column : listing.columns) {
    constexpr int kMostDigits = 10;
    const QString text = cell_text(column, number);
    const bool is_long = column.origin == ListedColumn::Origin::kAttribute &&
                         column.type() == ValueType::kReal && text.size() > kMostDigits + 4 &&
                         std::abs(column.number(number)) < 1e6;
    row.cells << (is_long ? QString::number(column.number(number), 'g', kMostDigits) : text);
  }
  row.marked = !selected_.empty() && selected_[source] != 0 && selected_[target] != 0;
  return row;
}

void DataTable::sort_by(std::size_t column) {
  const QString& title = listing_->titles[static_cast<qsizetype>(column)];
  const std::size_t ids = listing_->id_columns();
  // Amounts start with the highest, and names with the first.
  falling_ =
      title == sort_title_ ? !falling_ : column >= ids && listing_->columns[column].has_amounts();
  sort_title_ = title;
  refresh();
}

void DataTable::choose(Offset place) {
  const QScopedValueRollback guard(choosing_, true);
  Presentation& presentation = document_.presentation();
  const auto [source, target] = listing_->ends(listing_->rows[place]);
  const std::vector<Vertex> ends = as_set({source, target});
  if (QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier)) {
    return ends.size() == 1 ? presentation.toggle_selected(source)
                            : presentation.add_to_selection(ends);
  }
  presentation.select_vertices(ends);
  // A graph that is wholly in view stays where it is.
  if (!canvas_.navigator().following()) canvas_.centre_on(source);
}

void DataTable::offer_menu(std::size_t column, QPoint on_screen) {
  const bool is_id = column < listing_->id_columns();
  auto* const menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (table_->marked_cells())
    menu->addAction("Co&py the Marked Cells", this, &DataTable::copy_cells);
  menu->addSeparator();
  add_column_actions(menu, document_, element(), is_id ? nullptr : &listing_->columns[column],
                     *this);
  menu->popup(on_screen);
}

void DataTable::edit_cell(Offset place, std::size_t column) {
  const ListedColumn& values = listing_->columns[column];
  const Graph& graph = *listing_->graph;
  const bool is_weight = element() == Element::kEdge &&
                         values.origin == ListedColumn::Origin::kStructure &&
                         graph.rows_have_weights();
  if (column < listing_->id_columns() ||
      (values.origin != ListedColumn::Origin::kAttribute && !is_weight))
    return;
  const RowNumber row = listing_->rows[place];
  const auto [source, target] = listing_->ends(row);
  Edit edit{Edit::Kind::kSetAttribute, {graph.ids.text(source)}, values.name};
  if (element() == Element::kEdge) {
    edit.kind = Edit::Kind::kSetEdgeAttribute;
    edit.ids.push_back(graph.ids.text(target));
    if (graph.rows) edit.row = graph.rows->key(row);
  }
  auto* const field = new QLineEdit(table_->viewport());
  field->setAccessibleName("Cell");
  field->setProperty("role", "cell");
  field->setMaxLength(std::numeric_limits<int>::max());
  field->setText(to_qt(values.text(row)));
  field->selectAll();
  field->setGeometry(table_->title_rect(column).translated(0, table_->row_rect(place).top()));
  field->show();
  field->setFocus();
  const auto finish = [this, field, edit] {
    if (field->isModified())
      document_.edit({edit.kind, edit.ids, edit.attribute, field->text().toStdString(), edit.row});
    field->setModified(false);
    field->deleteLater();
  };
  connect(field, &QLineEdit::editingFinished, this, finish);
  connect(&document_, &Document::typing_must_end, field, finish);
  connect(qApp, &QApplication::focusChanged, field, finish);
  connect(table_->verticalScrollBar(), &QScrollBar::valueChanged, field, finish);
  field->installEventFilter(this);
}

bool DataTable::eventFilter(QObject* field, QEvent* event) {
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
  const int key = static_cast<QKeyEvent*>(event)->key();
  if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
  event->accept();
  if (event->type() == QEvent::ShortcutOverride) return true;
  if (key == Qt::Key_Escape) qobject_cast<QLineEdit*>(field)->setModified(false);
  table_->setFocus();
  emit qobject_cast<QLineEdit*>(field)->editingFinished();
  return true;
}

void DataTable::copy_cells() {
  constexpr Offset kMostCells = 2'000'000;
  const std::optional<CellRange> cells = table_->marked_cells();
  if (!cells) return;
  if ((cells->bottom - cells->top + 1) * (cells->right - cells->left + 1) > kMostCells)
    return emit document_.noted(
        "Nothing was copied",
        {"that is more than " + format_count(kMostCells) + " cells. Export the table instead."});
  const auto line_of = [&](const auto& text_of) {
    QStringList texts;
    for (std::size_t column = cells->left; column <= cells->right; ++column) {
      QString text = text_of(column);
      const bool needs_quotes = text.contains('\t') || text.contains('\n') || text.contains('"');
      texts << (needs_quotes ? '"' + text.replace('"', "\"\"") + '"' : text);
    }
    return texts.join('\t');
  };
  QStringList lines;
  if (cells->top == 0 && cells->bottom != 0 && cells->bottom + 1 == listing_->rows.size())
    lines << line_of(
        [&](std::size_t column) { return listing_->titles[static_cast<qsizetype>(column)]; });
  for (Offset place = cells->top; place <= cells->bottom; ++place) {
    lines << line_of([&, row = listing_->rows[place]](std::size_t column) {
      const ListedColumn& values = listing_->columns[column];
      return values.is_category() ? cell_text(values, row) : to_qt(values.text(row));
    });
  }
  QGuiApplication::clipboard()->setText(lines.join('\n'));
}

void DataTable::follow_selection() {
  if (!listing_) return;
  const std::vector<Vertex>& selection = document_.presentation().selected_vertices();
  selected_ = membership(selection, listing_->graph->vertex_count());
  if (!choosing_) {
    const std::vector<Vertex>& rows = listing_->rows;
    const auto first =
        listing_->element == Element::kEdge || selection.empty()
            ? rows.end()
            : std::ranges::find_if(rows, [&](Vertex row) { return selected_[row] != 0; });
    table_->set_current(first != rows.end() ? std::optional<Offset>(first - rows.begin())
                                            : std::nullopt);
  }
  table_->reload();
}

}  // namespace weft
