#include "app/gui/panels/import_dialog.h"

#include <QComboBox>
#include <QPointer>
#include <QSpinBox>
#include <array>

#include "app/gui/model/text.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/role_table.h"
#include "engine/io/tables/preview.h"
#include "engine/project/archive.h"

namespace weft {
namespace {

constexpr std::string_view kSeparators = ",;\t |";
/// In the order of TableShape.
constexpr std::array kShapeFormats{"edgelist", "matrix", "adjlist"};

LoadOptions options_of_window() {
  LoadOptions options;
  options.input.controls = InputOptions::Controls::kWindow;
  return options;
}

TablePreview preview_in(Context& context, const std::string& path, const LoadOptions& options) {
  const std::shared_ptr<Context> host = create_host_context(1);
  host->report_with(context);
  return preview_table(*host, path, options);
}

bool is_worth_a_look(const TablePreview& file) {
  const TableLayout& layout = file.layout;
  const bool is_bare =
      layout.header.empty() && (layout.separator == ' ' || layout.separator == '\t');
  return file.asks || (file.is_table && !is_bare);
}

}  // namespace

ImportDialog::ImportDialog(Document& document, std::string path, const TablePreview& guess,
                           QWidget* parent)
    : ImportDialog(
          document, std::move(path),
          new RoleTable([this](std::size_t column, ColumnRole role) { choose_role(column, role); }),
          parent) {
  show_preview(guess);
}

ImportDialog::ImportDialog(Document& document, std::string path, RoleTable* rows, QWidget* parent)
    : TableDialog("Import a Table", "Import", path, rows, parent),
      document_(document),
      path_(std::move(path)),
      rows_(rows),
      separator_(choice_list("Separator", {"Comma", "Semicolon", "Tab", "Spaces", "Bar"})),
      first_row_(choice_list("First row", {"Data", "Column names"})),
      skipped_(new QSpinBox),
      shape_(choice_list("Each row is",
                         {"An edge", "A row of a matrix", "A vertex and its neighbours"})),
      direction_(choice_list("Direction", {"Undirected", "Directed"})),
      sides_(choice_list("The ends are", {"One set of vertices", "Two separate sets"})),
      gaps_(choice_list("NA as an end is", {"As the ids suggest", "No vertex", "A vertex's id"})),
      meaning_(choice_list("A larger weight is", {"By its name", "A closer tie", "A longer way"})),
      repeats_(choice_list("Repeated edges")) {
  setObjectName("import_dialog");
  skipped_->setAccessibleName("Lines to skip");
  skipped_->setRange(0, 100'000);
  skipped_->setButtonSymbols(QSpinBox::NoButtons);
  std::vector<QWidget*> of_text =
      input_fields(options_.input, options_.decimal_mark, [this](bool is_another) {
        if (is_another) {
          const InputOptions input = options_.input;
          options_ = {};
          options_.input = input;
        }
        preview();
      });
  of_text.insert(of_text.end(), {separator_, skipped_});
  add_fields(of_text);
  add_fields({first_row_, shape_, sides_, gaps_});
  add_fields({direction_, meaning_, repeats_});
  connect_settings();
}

void ImportDialog::connect_settings() {
  const auto on_choice = [this](QComboBox* list, bool reshapes,
                                const std::function<void(int)>& set) {
    connect(list, &QComboBox::activated, this, [this, reshapes, set](int index) {
      set(index);
      preview(reshapes);
    });
  };
  on_choice(separator_, true, [this](int index) { options_.separator = kSeparators[index]; });
  on_choice(first_row_, true, [this](int index) { options_.header = index == 1; });
  on_choice(shape_, true, [this](int index) { options_.format = kShapeFormats.at(index); });
  on_choice(direction_, false, [this](int index) {
    options_.directed = index == 1;
    if (sides_->currentIndex() == 1) options_.two_mode = true;
  });
  on_choice(sides_, false, [this](int index) { options_.two_mode = index == 1; });
  on_choice(gaps_, false, [this](int index) {
    options_.na_is_id = index == 0 ? std::nullopt : std::optional(index == 2);
  });
  connect(skipped_, &QSpinBox::valueChanged, this, [this](int lines_above) {
    options_.skip_lines = lines_above;
    preview(true);
  });
}

void ImportDialog::choose_role(std::size_t column, ColumnRole role) {
  // Only one column has each of these roles. The ends may swap.
  if (role <= ColumnRole::kWeight || role == ColumnRole::kDirection) {
    const bool swaps = role <= ColumnRole::kTarget && roles_[column] <= ColumnRole::kTarget;
    const ColumnRole displaced = swaps ? roles_[column] : ColumnRole::kAttribute;
    std::ranges::replace(roles_, role, displaced);
  }
  roles_[column] = role;
  options_.roles = roles_;
  preview();
}

void ImportDialog::preview(bool has_other_columns) {
  if (has_other_columns) options_.roles.clear();
  hold_back();
  const auto table = std::make_shared<TablePreview>();
  latest_job_.replace(document_.run_aside(
      "Previewing the table", true,
      [table, path = path_, options = options_](Context& context) {
        *table = preview_in(context, path, options);
      },
      [this, table] { show_preview(*table); }));
}

void ImportDialog::show_preview(const TablePreview& table) {
  const TableLayout& layout = table.layout;
  const bool lists_edges = table.is_table && layout.shape == TableShape::kEdges;
  roles_ = layout.roles;
  rows_->show_rows(table.columns, table.rows, roles_);
  show_input(table.container, table.has_decimal_comma);
  show_remarks(table.notes, table.problem);

  separator_->setCurrentIndex(static_cast<int>(kSeparators.find(layout.separator)));
  first_row_->setCurrentIndex(layout.header.empty() ? 0 : 1);
  shape_->setCurrentIndex(static_cast<int>(layout.shape));
  sides_->setCurrentIndex(layout.is_two_mode ? 1 : 0);
  direction_->setCurrentIndex(options_.directed.value_or(table.is_directed) ? 1 : 0);
  if (!skipped_->hasFocus()) {
    const QSignalBlocker blocker(skipped_);
    skipped_->setValue(static_cast<int>(layout.title_lines));
  }
  for (QWidget* const field : std::initializer_list<QWidget*>{
           skipped_, first_row_, shape_, sides_, gaps_, direction_, meaning_, repeats_}) {
    show_field(field, table.is_table);
  }
  show_field(separator_, table.is_table && table.container.sheets.names.empty());
  first_row_->setEnabled(lists_edges);
  gaps_->setEnabled(lists_edges);
  const std::optional<std::size_t> weight = layout.column_of(ColumnRole::kWeight);
  const bool has_weights =
      weight.value_or(SIZE_MAX) < table.columns.size() || layout.shape == TableShape::kMatrix;
  meaning_->setEnabled(has_weights);
  offer_merge_rules(*repeats_, has_weights, chosen_merge_rule(*repeats_));
}

void ImportDialog::accept() {
  options_.merge = chosen_merge_rule(*repeats_);
  if (meaning_->isEnabled() && meaning_->currentIndex() != 0)
    options_.weight_as = static_cast<WeightMeaning>(meaning_->currentIndex());
  QDialog::accept();
  document_.when_work_is_safe(
      [&document = document_, path = path_, options = options_] { document.open(path, options); });
}

void open_with_preview(Document& document, const std::string& path, QWidget* parent, bool always) {
  const auto guess = std::make_shared<TablePreview>();
  document.run_aside(
      "Opening " + path, true,
      [guess, path](Context& context) {
        if (!is_project_file(path)) *guess = preview_in(context, path, options_of_window());
      },
      [=, &document, window = QPointer(parent)] {
        if (!is_worth_a_look(*guess) && !(always && !guess->rows.empty())) {
          document.when_work_is_safe(
              [&document, path] { document.open(path, options_of_window()); });
        } else if (window) {
          (new ImportDialog(document, path, *guess, window))->open();
        }
      });
}

}  // namespace weft
