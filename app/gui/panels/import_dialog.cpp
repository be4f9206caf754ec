#include "app/gui/panels/import_dialog.h"

#include <QComboBox>
#include <QPointer>
#include <QSpinBox>

#include "app/gui/model/text.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/widgets/forms.h"
#include "engine/io/table_preview.h"
#include "engine/project/archive.h"

namespace weft {
namespace {

constexpr std::string_view kSeparators = ",;\t |";

/// Nothing if it is no table, or cannot be read. Opening it will then tell why.
std::optional<TablePreview> try_preview(const std::string& path, const LoadOptions& options,
                                        std::string& failure) {
  try {
    if (is_project_file(path)) return std::nullopt;
    return preview_table(*create_host_context(1), path, options);
  } catch (const Error& error) {
    failure = error.what();
    return std::nullopt;
  }
}

}  // namespace

ImportDialog::ImportDialog(Document& document, std::string path, const TablePreview& guess,
                           QWidget* parent)
    : TableDialog("Import a Table", "Import", path, parent),
      document_(document),
      path_(std::move(path)),
      separator_(choice_list("Separator", {"Comma", "Semicolon", "Tab", "Spaces", "Bar"})),
      decimal_mark_(choice_list("Decimal mark", {"Point: 1.5", "Comma: 1,5"})),
      first_row_(choice_list("First row", {"Data", "Column names"})),
      skipped_(new QSpinBox),
      source_(choice_list("Source")),
      target_(choice_list("Target")),
      weight_(choice_list("Weight")),
      direction_(choice_list("Direction", {"As the file says", "Undirected", "Directed"})),
      repeats_(choice_list("Repeated edges")),
      meaning_(choice_list("A larger weight is", {"By its name", "A closer tie", "A longer way"})) {
  setObjectName("import_dialog");
  skipped_->setAccessibleName("Lines to skip");
  skipped_->setRange(0, 100'000);
  skipped_->setButtonSymbols(QSpinBox::NoButtons);
  add_settings();
  show_preview(guess);
}

void ImportDialog::add_settings() {
  add_fields({separator_, decimal_mark_, first_row_, skipped_, direction_});
  add_fields({source_, target_, weight_, meaning_, repeats_});

  // Other rows or cells make other columns, so those are guessed afresh.
  const auto reshape = [this] {
    options_.source_column = options_.target_column = options_.weight_column = {};
    options_.unweighted = false;
    preview();
  };
  connect(separator_, &QComboBox::activated, this, [this, reshape](int index) {
    options_.separator = kSeparators[index];
    reshape();
  });
  connect(first_row_, &QComboBox::activated, this, [this, reshape](int index) {
    options_.header = index == 1;
    reshape();
  });
  connect(skipped_, &QSpinBox::valueChanged, this, [this, reshape](int lines_above) {
    options_.skip_lines = lines_above;
    reshape();
  });
  connect(decimal_mark_, &QComboBox::activated, this, [this](int index) {
    options_.decimal_mark = index == 1 ? ',' : '.';
    preview();
  });
  for (QComboBox* const list : {source_, target_, weight_}) {
    connect(list, &QComboBox::activated, this, &ImportDialog::choose_columns);
  }
}

void ImportDialog::choose_columns() {
  options_.source_column = std::to_string(source_->currentIndex() + 1);
  options_.target_column = std::to_string(target_->currentIndex() + 1);
  options_.unweighted = weight_->currentIndex() <= 0;
  options_.weight_column = options_.unweighted ? "" : std::to_string(weight_->currentIndex());
  preview();
}

void ImportDialog::preview() {
  const auto table = std::make_shared<TablePreview>();
  latest_job_.replace(document_.run_aside(
      "Previewing the table", true,
      [table, path = path_, options = options_](Context&) {
        if (auto found = try_preview(path, options, table->problem)) *table = std::move(*found);
      },
      [this, table] { show_preview(*table); }));
}

void ImportDialog::show_preview(const TablePreview& table) {
  const QStringList names = show_table(table.columns, table.rows, table.notes, table.problem);
  if (names.isEmpty()) return;

  separator_->setCurrentIndex(static_cast<int>(kSeparators.find(table.separator)));
  decimal_mark_->setCurrentIndex(table.decimal_mark == ',' ? 1 : 0);
  first_row_->setCurrentIndex(table.has_header ? 1 : 0);
  if (!skipped_->hasFocus()) {
    const QSignalBlocker blocker(skipped_);
    skipped_->setValue(static_cast<int>(table.skip_lines));
  }
  const auto offer = [&](QComboBox* list, const QStringList& before,
                         std::optional<std::size_t> chosen) {
    list->clear();
    list->addItems(before + names);
    list->setCurrentIndex(static_cast<int>(before.size()) +
                          (chosen ? static_cast<int>(*chosen) : -1));
    list->setEnabled(!table.is_matrix);
  };
  offer(source_, {}, table.source);
  offer(target_, {}, table.target);
  offer(weight_, {"None"}, table.weight);
  const bool has_weights = table.weight || table.is_matrix;
  meaning_->setEnabled(has_weights);
  offer_merge_rules(*repeats_, has_weights, chosen_merge_rule(*repeats_));
}

void ImportDialog::accept() {
  if (direction_->currentIndex() != 0) options_.directed = direction_->currentIndex() == 2;
  options_.merge = chosen_merge_rule(*repeats_);
  if (meaning_->isEnabled() && meaning_->currentIndex() != 0)
    options_.weight_as = static_cast<WeightMeaning>(meaning_->currentIndex());
  QDialog::accept();
  document_.when_work_is_safe(
      [&document = document_, path = path_, options = options_] { document.open(path, options); });
}

void open_with_preview(Document& document, const std::string& path, QWidget* parent, bool always) {
  const auto guess = std::make_shared<std::optional<TablePreview>>();
  document.run_aside(
      "Opening " + path, true,
      [guess, path](Context&) {
        std::string failure;
        *guess = try_preview(path, {}, failure);
      },
      [=, &document, window = QPointer(parent)] {
        const std::optional<TablePreview>& table = *guess;
        const bool bare =
            table && !table->has_header && (table->separator == ' ' || table->separator == '\t');
        if (!table || (bare && !always)) {
          document.when_work_is_safe([&document, path] { document.open(path); });
        } else if (window) {
          (new ImportDialog(document, path, *table, window))->open();
        }
      });
}

}  // namespace weft
