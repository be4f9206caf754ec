#include "app/gui/panels/join_dialog.h"

#include <QComboBox>
#include <QListWidget>

#include "app/gui/model/data_files.h"
#include "app/gui/model/text.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "engine/explore/edge_table.h"
#include "engine/graph/sides.h"

namespace weft {

JoinDialog::JoinDialog(Document& document, std::string path, Element element, QWidget* parent)
    : JoinDialog(document, std::move(path), element, new LazyTable("First rows"), parent) {}

JoinDialog::JoinDialog(Document& document, std::string path, Element element, LazyTable* rows,
                       QWidget* parent)
    : TableDialog(
          element == Element::kVertex ? "Join a Table of Vertices" : "Join a Table onto the Edges",
          "Join", path, rows, parent),
      document_(document),
      path_(std::move(path)),
      element_(element),
      rows_(rows),
      table_key_(choice_list("Key in the table")),
      graph_key_(choice_list("Key in the graph", {"Vertex id"})),
      shown_rows_(choice_list("Show", {"The first rows", "The unmatched rows"})),
      columns_(new QListWidget) {
  setObjectName("join_dialog");
  if (sides_share_ids(document.graph())) {
    for (const std::string_view key : kSideKeys)
      graph_key_->addItem("Id on side " + to_qt(key).right(1), to_qt(key));
  }
  for (const Column& attribute : document.graph().attributes) {
    graph_key_->addItem(one_line(to_qt(attribute.name)), to_qt(attribute.name));
  }
  add_fields(input_fields(options_.input, options_.decimal_mark, [this](bool is_another) {
    if (is_another) options_.key_column.clear();
    preview();
  }));
  show_input({}, false);
  add_fields({table_key_, graph_key_, shown_rows_});
  for (QComboBox* const key : {table_key_, graph_key_})
    show_field(key, element == Element::kVertex);
  columns_->setAccessibleName("Columns to take");
  columns_->setFlow(QListView::LeftToRight);
  columns_->setWrapping(true);
  columns_->setSpacing(2);
  columns_->setFixedHeight(2 * fontMetrics().lineSpacing() + 36);
  add_fields({columns_});
  connect(shown_rows_, &QComboBox::activated, this, &JoinDialog::preview);
  connect(table_key_, &QComboBox::activated, this, [this](int index) {
    options_.key_column = std::to_string(index + 1);
    preview();
  });
  connect(graph_key_, &QComboBox::activated, this, [this] {
    options_.graph_attribute = graph_key_->currentData().toString().toStdString();
    preview();
  });
  preview();
}

void JoinDialog::preview() {
  const auto table = std::make_shared<JoinPreview>();
  latest_job_.replace(document_.run_aside(
      "Previewing the table", true,
      [table, path = path_, options = options_, element = element_,
       whole = document_.stage().whole.version](Context& context) {
        const std::shared_ptr<Context> host = create_host_context(1);
        host->report_with(context);
        *table = (element == Element::kVertex ? preview_join : preview_edge_join)(
            *host, *whole->graph, path, options);
      },
      [this, table] { show_preview(table); }));
}

void JoinDialog::show_preview(const std::shared_ptr<const JoinPreview>& table) {
  show_input(table->container, options_.decimal_mark == ',');
  show_remarks(table->notes, table->problem);
  table_key_->clear();
  std::vector<TableColumn> heads;
  for (const std::string& name : table->columns) {
    heads.push_back({one_line(to_qt(name)), Qt::AlignLeft});
    table_key_->addItem(heads.back().title);
  }
  table_key_->setCurrentIndex(static_cast<int>(table->key));
  offer_columns(*table);
  if (shown_rows_->currentIndex() == 1) return list_unmatched(table);
  std::vector<DisplayRow> shown;
  for (const std::vector<std::string>& cells : table->rows) {
    DisplayRow& row = shown.emplace_back();
    for (const std::string& cell : cells) row.cells << to_qt(cell);
  }
  heads.empty() ? rows_->clear() : rows_->set_rows(heads, shown);
}

void JoinDialog::offer_columns(const JoinPreview& table) {
  QStringList unwanted;
  for (int row = 0; row < columns_->count(); ++row) {
    if (columns_->item(row)->checkState() == Qt::Unchecked) unwanted << columns_->item(row)->text();
  }
  columns_->clear();
  for (const std::string& name : table.joined) {
    auto* const item = new QListWidgetItem(to_qt(name));
    item->setCheckState(unwanted.contains(item->text()) ? Qt::Unchecked : Qt::Checked);
    columns_->addItem(item);
  }
}

void JoinDialog::list_unmatched(const std::shared_ptr<const JoinPreview>& table) {
  rows_->set_rows(
      {{"Key", Qt::AlignLeft}, {"Line"}}, table->unmatched.size(),
      [table](Offset first, Offset count) {
        std::vector<DisplayRow> listed;
        for (const UnmatchedRow& row : std::span(table->unmatched).subspan(first, count))
          listed.push_back({{one_line(to_qt(row.key)), count_text(row.line)}});
        return listed;
      });
}

void JoinDialog::accept() {
  std::vector<std::string> wanted;
  for (int row = 0; row < columns_->count(); ++row) {
    if (columns_->item(row)->checkState() == Qt::Checked)
      wanted.push_back(columns_->item(row)->text().toStdString());
  }
  const bool takes_all = std::cmp_equal(wanted.size(), columns_->count());
  if (takes_all) wanted.clear();
  if (takes_all || !wanted.empty()) join_table(document_, path_, options_, element_, wanted);
  QDialog::accept();
}

}  // namespace weft
