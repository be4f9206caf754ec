#include "app/gui/panels/filter_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <cmath>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

using Kind = Filter::Kind;

constexpr int kMostListed = 500;

QLineEdit* number_field(const QString& name) {
  auto* const field = new QLineEdit;
  field->setAccessibleName(name);
  return field;
}

/// False if the field holds something other than a number or nothing.
bool read_bound(const QLineEdit& field, double& bound) {
  const QString text = field.text().trimmed();
  bool is_number = text.isEmpty();
  if (!is_number) bound = text.toDouble(&is_number);
  return is_number && !std::isnan(bound);
}

}  // namespace

FilterPanel::FilterPanel(Document& document)
    : document_(document),
      form_(scrolling_form(this)),
      stack_(new QFormLayout),
      kinds_(
          choice_list("Kind of filter", {"A range of values", "Some groups", "A k-core",
                                         "The largest component", "The selection's surroundings"})),
      columns_(choice_list("Filtered column")),
      low_(number_field("Lowest value")),
      high_(number_field("Highest value")),
      groups_(new QListWidget),
      steps_(new QSpinBox),
      steps_label_(plain_label()),
      hint_(paragraph({}, "faint")),
      add_(push_button("Add the filter", this, [this] { add_filter(); })) {
  setObjectName("filter_panel");
  groups_->setAccessibleName("Groups to keep");
  groups_->setFixedHeight(9 * fontMetrics().lineSpacing() + 30);
  groups_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  steps_->setAccessibleName("Steps or neighbours");
  steps_->setRange(0, 1'000'000);
  steps_->setValue(2);
  steps_->setButtonSymbols(QSpinBox::NoButtons);
  QLabel* const heading = plain_label("Keep only", "strong");
  heading->setContentsMargins(0, 10, 0, 0);

  form_->addRow(stack_);
  form_->addRow(heading);
  form_->addRow(kinds_);
  add_fields(form_, plain_label("Column"), {columns_});
  add_fields(form_, plain_label("From"), {low_});
  add_fields(form_, plain_label("To"), {high_});
  form_->addRow(groups_);
  add_fields(form_, steps_label_, {steps_});
  form_->addRow(hint_);
  form_->addRow(add_);

  connect(kinds_, &QComboBox::activated, this, &FilterPanel::offer_columns);
  connect(columns_, &QComboBox::activated, this, &FilterPanel::show_fields);
  for (QLineEdit* const bound : {low_, high_}) {
    connect(bound, &QLineEdit::returnPressed, add_, &QPushButton::click);
  }
  watch(&document.presentation(), &Presentation::columns_changed);
  connect(&document.presentation(), &Presentation::selection_changed, this, [this] {
    if (kind() == Kind::kNeighbourhood) show_fields();
  });
}

void FilterPanel::refresh() {
  list_filters();
  offer_columns();
}

void FilterPanel::list_filters() {
  remove_rows(stack_);
  const Stage& stage = document_.stage();
  const auto size_text = [](Vertex vertices, Offset edges) {
    return counted_text(vertices, "vertex", "vertices") + ", " +
           counted_text(edges, "edge", "edges");
  };
  const auto add_row = [this](const QString& title, const QString& size, QWidget* button) {
    auto* const row = new QGridLayout;
    row->setVerticalSpacing(1);
    row->addWidget(paragraph(title, "strong"), 0, 0);
    row->addWidget(plain_label(size, "faint"), 1, 0);
    if (button != nullptr) row->addWidget(button, 0, 1, 2, 1);
    stack_->addRow(row);
  };
  const Graph& whole = *stage.whole->graph;
  add_row("The whole graph", size_text(whole.vertex_count(), whole.edge_count()), nullptr);
  for (std::size_t index = 0; const Filter& filter : stage.filters) {
    const Stage::Size left = stage.left_by_filters[index];
    QToolButton* const remove = icon_button("close", "Remove filter " + count_text(++index));
    connect(remove, &QToolButton::clicked, this,
            [this, filter] { document_.remove_filters({filter}); });
    add_row(capitalised(describe(filter)), size_text(left.vertices, left.edges), remove);
  }
}

Kind FilterPanel::kind() const { return static_cast<Kind>(kinds_->currentIndex()); }

const DataColumn* FilterPanel::column() const {
  const std::vector<DataColumn>& all = document_.presentation().columns();
  const std::size_t place = columns_->currentData().toUInt();
  return columns_->count() != 0 && place < all.size() ? &all[place] : nullptr;
}

void FilterPanel::offer_columns() {
  const QString before = columns_->currentText();
  columns_->clear();
  list_columns(columns_, document_.presentation().columns(), [this](const DataColumn& column) {
    return (kind() == Kind::kRange && column.amounts) || (kind() == Kind::kGroups && column.groups);
  });
  const int coloured =
      columns_->findText(column_title(document_.presentation().mappings().colour.column));
  columns_->setCurrentIndex(
      std::max(0, columns_->findText(before) >= 0 ? columns_->findText(before) : coloured));
  show_fields();
}

void FilterPanel::show_fields() {
  const DataColumn* const chosen = column();
  const bool ranged = kind() == Kind::kRange && chosen != nullptr;
  const bool grouped = kind() == Kind::kGroups && chosen != nullptr;
  const bool around = kind() == Kind::kNeighbourhood;
  form_->setRowVisible(columns_, chosen != nullptr);
  form_->setRowVisible(low_, ranged);
  form_->setRowVisible(high_, ranged);
  form_->setRowVisible(groups_, grouped);
  form_->setRowVisible(steps_, around || kind() == Kind::kCore);
  steps_label_->setText(around ? "Steps" : "Neighbours");
  if (ranged) {
    low_->setPlaceholderText(amount_text(chosen->amounts->minimum).remove(','));
    high_->setPlaceholderText(amount_text(chosen->amounts->maximum).remove(','));
  }
  if (grouped) list_groups(*chosen);

  QString hint = "Analyses, tables and exports see only what the filters leave.";
  const bool lacks_groups = kind() == Kind::kGroups && !grouped;
  const bool lacks_centre = around && document_.presentation().selected_vertices().empty();
  if (grouped && groups_->count() == kMostListed) {
    hint = "Only the first " + count_text(kMostListed) + " groups are listed. " + hint;
  }
  if (lacks_groups) hint = "No column holds groups yet. Communities would give one.";
  if (lacks_centre) hint = "Select a vertex first, or several.";
  hint_->setText(hint);
  add_->setEnabled(!lacks_groups && !lacks_centre);
}

void FilterPanel::list_groups(const DataColumn& column) {
  groups_->clear();
  const std::vector<Vertex>& sizes = column.groups->category_sizes;
  for (Vertex group = 0; group < sizes.size() && groups_->count() < kMostListed; ++group) {
    if (sizes[group] == 0) continue;
    const QString name = to_qt(column.group_name(group));
    auto* const item = new QListWidgetItem(one_line(to_qt(column.group_title(group))) + "   (" +
                                           count_text(sizes[group]) + ')');
    item->setData(Qt::UserRole, name);
    item->setCheckState(groups_->count() == 0 ? Qt::Checked : Qt::Unchecked);
    groups_->addItem(item);
  }
}

void FilterPanel::add_filter() {
  Filter filter{kind()};
  if (const DataColumn* const chosen = column()) {
    filter.element = chosen->element;
    filter.column = chosen->name;
  }
  if (kind() == Kind::kRange &&
      !(read_bound(*low_, filter.low) && read_bound(*high_, filter.high))) {
    return hint_->setText("A bound must be a number, such as 2.5, or be left empty.");
  }
  for (int row = 0; kind() == Kind::kGroups && row < groups_->count(); ++row) {
    const QListWidgetItem& item = *groups_->item(row);
    if (item.checkState() != Qt::Checked) continue;
    filter.names.push_back(item.data(Qt::UserRole).toString().toStdString());
  }
  if (kind() == Kind::kGroups && filter.names.empty())
    return hint_->setText("Tick a group to keep.");
  filter.steps = steps_->value();
  if (kind() == Kind::kNeighbourhood) filter.names = document_.presentation().selected_ids();
  document_.presentation().clear_selection();
  document_.add_filter(filter);
}

}  // namespace weft
