#include "app/gui/panels/join_dialog.h"

#include <QComboBox>

#include "app/gui/model/data_files.h"
#include "app/gui/model/text.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"

namespace weft {

JoinDialog::JoinDialog(Document& document, std::string path, QWidget* parent)
    : TableDialog("Join a Table of Vertices", "Join", path, parent),
      document_(document),
      path_(std::move(path)),
      table_key_(choice_list("Key in the table")),
      graph_key_(choice_list("Key in the graph", {"Vertex id"})),
      shown_rows_(choice_list("Show", {"The first rows", "The unmatched rows"})) {
  setObjectName("join_dialog");
  for (const Column& attribute : document.graph().attributes) {
    graph_key_->addItem(one_line(to_qt(attribute.name)), to_qt(attribute.name));
  }
  add_fields({table_key_, graph_key_, shown_rows_});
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
      [table, path = path_, options = options_,
       whole = document_.stage().whole.version](Context& context) {
        const std::shared_ptr<Context> host = create_host_context(1);
        host->report_with(context);
        *table = preview_join(*host, *whole->graph, path, options);
      },
      [this, table] {
        table_key_->clear();
        table_key_->addItems(show_table(table->columns, table->rows, table->notes, table->problem));
        table_key_->setCurrentIndex(static_cast<int>(table->key));
        if (shown_rows_->currentIndex() == 1) list_unmatched(table);
      }));
}

void JoinDialog::list_unmatched(const std::shared_ptr<const JoinPreview>& table) {
  rows().set_rows(
      {{"Key", Qt::AlignLeft}, {"Line"}}, table->unmatched.size(),
      [table](Offset first, Offset count) {
        std::vector<DisplayRow> listed;
        for (const UnmatchedRow& row : std::span(table->unmatched).subspan(first, count))
          listed.push_back({{one_line(to_qt(row.key)), count_text(row.line)}});
        return listed;
      });
}

void JoinDialog::accept() {
  join_table(document_, path_, options_);
  QDialog::accept();
}

}  // namespace weft
