#include "app/gui/panels/filter_panel.h"

#include <QComboBox>
#include <QDateTime>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTimeZone>
#include <QToolButton>
#include <cmath>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"
#include "engine/core/text.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

constexpr int kMostListed = 500;

QLineEdit* text_field(const QString& name) {
  auto* const field = new QLineEdit;
  field->setAccessibleName(name);
  return field;
}

/// As an expression, or nothing if the field is empty.
std::string read_bound(const QLineEdit& field, const Column& column) {
  const std::string text = field.text().trimmed().toStdString();
  if (text.empty()) return {};
  if (column.type() == ValueType::kTime) return expression::quote_text(text);
  const std::optional<double> bound = parse_real(text);
  if (!bound || !std::isfinite(*bound))
    throw UsageError("A bound must be a number, such as 2.5, or be left empty.");
  return parse_number<std::int64_t>(text) ? text : format_exact(*bound);
}

QString bound_text(const Column& column, double bound) {
  if (column.type() != ValueType::kTime) return amount_text(bound).remove(',');
  return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(bound), QTimeZone::utc())
      .toString("yyyy-MM-dd HH:mm");
}

/// An example from the first column that has a value, and the names that a condition may use.
std::pair<QString, QString> condition_help(const std::vector<ListedColumn>& columns,
                                           Element element) {
  constexpr qsizetype kMostNamed = 12;
  QString example;
  QStringList names;
  for (const ListedColumn& column : columns) {
    if (column.element != element || column.origin == ListedColumn::Origin::kHierarchy) continue;
    if (names.size() <= kMostNamed)
      names << (names.size() < kMostNamed ? to_qt(expression::quote_name(column.name)) : "…");
    if (example.isEmpty() && !column.empty() && column.has(0))
      example = to_qt(group_condition(column.name, {column.text(0)}));
  }
  names << (element == Element::kEdge ? "source.NAME, target.NAME" : kIdColumn);
  return {example, "Written as in SQL, with and, or, not, <, in (…) and is null. It may use " +
                       names.join(", ") + ". "};
}

QString size_text(const GraphSize& size) {
  return counted_text(size.vertices, "vertex", "vertices") + ", " +
         counted_text(size.edges, "edge", "edges") +
         (size.rows > size.edges ? ", " + counted_text(size.rows, "row", "rows") : "");
}

}  // namespace

FilterPanel::FilterPanel(Document& document)
    : document_(document),
      form_(scrolling_form(this)),
      stack_(new QFormLayout),
      kinds_(choice_list(
          "Kind of filter",
          {"A range of values", "Some groups", "The edge rows where…", "The vertices where…",
           "A k-core", "The largest component", "The selection's surroundings"})),
      columns_(choice_list("Filtered column")),
      low_(text_field("Lowest value")),
      high_(text_field("Highest value")),
      condition_(text_field("Condition")),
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
  form_->addRow(condition_);
  form_->addRow(groups_);
  add_fields(form_, steps_label_, {steps_});
  form_->addRow(hint_);
  form_->addRow(add_);

  connect(kinds_, &QComboBox::activated, this, &FilterPanel::offer_columns);
  connect(columns_, &QComboBox::activated, this, &FilterPanel::show_fields);
  for (QLineEdit* const field : {low_, high_, condition_}) {
    connect(field, &QLineEdit::returnPressed, add_, &QPushButton::click);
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
  const auto add_row = [this](const QString& title, const QString& size, QWidget* button) {
    auto* const row = new QGridLayout;
    row->setVerticalSpacing(1);
    row->addWidget(paragraph(title, "strong"), 0, 0);
    row->addWidget(plain_label(size, "faint"), 1, 0);
    if (button != nullptr) row->addWidget(button, 0, 1, 2, 1);
    stack_->addRow(row);
  };
  const Graph& whole = *stage.whole.version->graph;
  add_row("The whole graph", size_text(size_of(whole)), nullptr);
  for (std::size_t index = 0; const Filter& filter : stage.filters()) {
    const GraphSize left = stage.left_by_filters[index];
    QToolButton* const remove = icon_button("close", "Remove filter " + count_text(++index));
    connect(remove, &QToolButton::clicked, this,
            [this, filter] { document_.remove_filters({filter}); });
    add_row(capitalised(describe(filter)), size_text(left), remove);
  }
}

FilterPanel::Kind FilterPanel::kind() const { return static_cast<Kind>(kinds_->currentIndex()); }

const ListedColumn* FilterPanel::column() const {
  const std::vector<ListedColumn>& all = document_.presentation().columns();
  const std::size_t place = columns_->currentData().toUInt();
  return columns_->count() != 0 && place < all.size() ? &all[place] : nullptr;
}

void FilterPanel::offer_columns() {
  const QString before = columns_->currentText();
  columns_->clear();
  list_columns(columns_, document_.presentation().columns(), [this](const ListedColumn& column) {
    return (kind() == Kind::kRange && column.has_amounts()) ||
           (kind() == Kind::kGroups && column.offers_groups());
  });
  const int coloured =
      columns_->findText(column_title(document_.presentation().mappings().colour.column));
  columns_->setCurrentIndex(
      std::max(0, columns_->findText(before) >= 0 ? columns_->findText(before) : coloured));
  show_fields();
}

void FilterPanel::show_fields() {
  const ListedColumn* const chosen = column();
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
    low_->setPlaceholderText(bound_text(*chosen, chosen->summary().minimum));
    high_->setPlaceholderText(bound_text(*chosen, chosen->summary().maximum));
  }
  if (grouped) list_groups(*chosen);

  QString hint = "Analyses, tables and exports see only what the filters leave.";
  const bool typed = kind() == Kind::kEdgesWhere || kind() == Kind::kVerticesWhere;
  form_->setRowVisible(condition_, typed);
  if (typed) {
    const auto [example, help] =
        condition_help(document_.presentation().columns(),
                       kind() == Kind::kEdgesWhere ? Element::kEdge : Element::kVertex);
    condition_->setPlaceholderText(one_line(example));
    hint = help + hint;
  }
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

void FilterPanel::list_groups(const ListedColumn& column) {
  groups_->clear();
  const std::vector<Vertex> sizes = column.groups().summary().category_sizes;
  for (Vertex group = 0; group < sizes.size() && groups_->count() < kMostListed; ++group) {
    if (sizes[group] == 0) continue;
    const QString name = to_qt(column.groups().category_name(group));
    auto* const item = new QListWidgetItem(one_line(to_qt(column.group_title(group))) + "   (" +
                                           count_text(sizes[group]) + ')');
    item->setData(Qt::UserRole, name);
    item->setCheckState(groups_->count() == 0 ? Qt::Checked : Qt::Unchecked);
    groups_->addItem(item);
  }
}

Filter FilterPanel::read_filter() const {
  const auto steps = static_cast<unsigned>(steps_->value());
  const std::string typed = condition_->text().trimmed().toStdString();
  std::vector<std::string> names;
  switch (kind()) {
    case Kind::kRange:
      return where(column()->element, range_condition(column()->name, read_bound(*low_, *column()),
                                                      read_bound(*high_, *column())));
    case Kind::kGroups:
      for (int row = 0; row < groups_->count(); ++row) {
        const QListWidgetItem& item = *groups_->item(row);
        if (item.checkState() == Qt::Checked)
          names.push_back(item.data(Qt::UserRole).toString().toStdString());
      }
      if (names.empty()) throw UsageError("Tick a group to keep.");
      return where(column()->element, group_condition(column()->name, names));
    case Kind::kEdgesWhere:
    case Kind::kVerticesWhere:
      if (typed.empty()) throw UsageError("Type a condition first.");
      return where(kind() == Kind::kEdgesWhere ? Element::kEdge : Element::kVertex, typed);
    case Kind::kCore:
      return {.kind = Filter::Kind::kCore, .steps = steps};
    case Kind::kNeighbourhood:
      return {.kind = Filter::Kind::kNeighbourhood,
              .names = document_.presentation().selected_ids(),
              .steps = steps};
    case Kind::kGiant:
      break;
  }
  return {Filter::Kind::kGiant};
}

void FilterPanel::add_filter() {
  try {
    const Filter filter = read_filter();
    document_.presentation().clear_selection();
    document_.add_filter(filter);
  } catch (const UsageError& error) {
    hint_->setText(error.what());
  }
}

}  // namespace weft
