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
#include <cmath>

#include "app/gui/model/document.h"
#include "app/gui/panels/filter_list.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/formula_field.h"
#include "app/gui/widgets/range_histogram.h"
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

}  // namespace

FilterPanel::FilterPanel(Document& document)
    : document_(document),
      form_(scrolling_form(this)),
      stack_(new FilterList(document)),
      heading_(plain_label({}, "strong")),
      kinds_(choice_list(
          "Kind of filter",
          {"A range of values", "Some groups", "The edge rows where…", "The vertices where…",
           "A k-core", "The largest component", "The selection's surroundings"})),
      columns_(choice_list("Filtered column")),
      low_(text_field("Lowest value")),
      high_(text_field("Highest value")),
      spread_(new RangeHistogram("Spread of the values")),
      condition_(new FormulaField("Condition")),
      search_(text_field("Search the groups")),
      groups_(new QListWidget),
      steps_(new QSpinBox),
      steps_label_(plain_label()),
      hint_(paragraph({}, "faint")),
      add_(push_button("Add the filter", this, [this] { add_filter(); })),
      cancel_(push_button("Leave it as it is", this, [this] { edit(std::nullopt); })) {
  setObjectName("filter_panel");
  groups_->setAccessibleName("Groups to keep");
  groups_->setFixedHeight(9 * fontMetrics().lineSpacing() + 30);
  groups_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  steps_->setAccessibleName("Steps or neighbours");
  steps_->setRange(0, 1'000'000);
  steps_->setValue(2);
  steps_->setButtonSymbols(QSpinBox::NoButtons);
  search_->setPlaceholderText("Search the groups");
  spread_->setFixedHeight(80);
  heading_->setContentsMargins(0, 10, 0, 0);

  form_->addRow(stack_);
  form_->addRow(heading_);
  form_->addRow(kinds_);
  add_fields(form_, plain_label("Column"), {columns_});
  add_fields(form_, plain_label("From"), {low_});
  add_fields(form_, plain_label("To"), {high_});
  form_->addRow(spread_);
  form_->addRow(condition_);
  form_->addRow(search_);
  form_->addRow(groups_);
  add_fields(form_, steps_label_, {steps_});
  form_->addRow(hint_);
  form_->addRow(add_);
  form_->addRow(cancel_);

  connect(kinds_, &QComboBox::activated, this, &FilterPanel::offer_columns);
  connect(columns_, &QComboBox::activated, this, &FilterPanel::show_fields);
  connect(stack_, &FilterList::edit_wanted, this, &FilterPanel::edit);
  connect(spread_, &RangeHistogram::range_chosen, this, &FilterPanel::take_bounds);
  connect(search_, &QLineEdit::textChanged, this, &FilterPanel::list_groups);
  connect(groups_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    const std::string name = item->data(Qt::UserRole).toString().toStdString();
    std::erase(ticked_, name);
    if (item->checkState() == Qt::Checked) ticked_.push_back(name);
  });
  for (QLineEdit* const field : std::initializer_list<QLineEdit*>{low_, high_, condition_}) {
    connect(field, &QLineEdit::returnPressed, add_, &QPushButton::click);
  }
  watch(&document.presentation(), &Presentation::columns_changed);
  connect(&document.presentation(), &Presentation::selection_changed, this, [this] {
    if (kind() == Kind::kNeighbourhood) show_fields();
  });
}

void FilterPanel::refresh() {
  stack_->refresh();
  if (edited_ && std::ranges::count(document_.stage().filters(), *edited_) == 0) edited_.reset();
  offer_columns();
}

void FilterPanel::edit(const std::optional<Filter>& filter) {
  edited_ = filter;
  if (filter) {
    const Kind typed = filter->element == Element::kEdge ? Kind::kEdgesWhere : Kind::kVerticesWhere;
    kinds_->setCurrentIndex(static_cast<int>(filter->kind == Filter::Kind::kCondition ? typed
                                             : filter->kind == Filter::Kind::kCore
                                                 ? Kind::kCore
                                                 : Kind::kNeighbourhood));
    condition_->setText(to_qt(filter->condition));
    steps_->setValue(static_cast<int>(filter->steps));
  }
  offer_columns();
  if (filter) condition_->setFocus();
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
  form_->setRowVisible(spread_, ranged);
  form_->setRowVisible(search_, grouped && chosen->groups().category_count() > 8);
  form_->setRowVisible(groups_, grouped);
  form_->setRowVisible(cancel_, edited_.has_value());
  heading_->setText(edited_ ? "Instead, keep only" : "Keep only");
  add_->setText(edited_ ? "Change the filter" : "Add the filter");
  form_->setRowVisible(steps_, around || kind() == Kind::kCore);
  steps_label_->setText(around ? "Steps" : "Neighbours");
  if (ranged) {
    low_->setPlaceholderText(bound_text(*chosen, chosen->summary().minimum));
    high_->setPlaceholderText(bound_text(*chosen, chosen->summary().maximum));
    show_spread(*chosen);
  }
  if (grouped) {
    ticked_.clear();
    search_->clear();
    list_groups();
    if (groups_->count() != 0 && search_->isHidden()) groups_->item(0)->setCheckState(Qt::Checked);
  }

  QString hint = "Analyses, tables and exports see only what the filters leave.";
  const bool typed = kind() == Kind::kEdgesWhere || kind() == Kind::kVerticesWhere;
  form_->setRowVisible(condition_, typed);
  if (typed) {
    const Element element = kind() == Kind::kEdgesWhere ? Element::kEdge : Element::kVertex;
    const auto [example, help] = condition_help(document_.presentation().columns(), element);
    condition_->set_columns(document_.presentation().columns(), element);
    condition_->setPlaceholderText(one_line(example));
    hint = help + hint;
  }
  const bool lacks_groups = kind() == Kind::kGroups && !grouped;
  const bool lacks_centre = around && centres().empty();
  if (grouped && groups_->count() == kMostListed) {
    hint = "Only the first " + count_text(kMostListed) +
           " groups are listed; search for the others. " + hint;
  }
  if (lacks_groups) hint = "No column holds groups yet. Communities would give one.";
  if (lacks_centre) hint = "Select a vertex first, or several.";
  hint_->setText(hint);
  add_->setEnabled(!lacks_groups && !lacks_centre);
}

void FilterPanel::show_spread(const Column& column) {
  constexpr double kMostBars = 40;
  constexpr std::size_t kMostCounted = 200'000;
  const double low = column.summary().minimum;
  const double high = column.summary().maximum;
  // Bars of a round width give round bounds.
  const double rough = high > low ? (high - low) / kMostBars : 1;
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  std::vector<double> sample;
  for (std::size_t row = 0; row < column.size(); row += column.size() / kMostCounted + 1) {
    if (std::isfinite(column.number(row))) sample.push_back(column.number(row));
  }
  is_whole_ = std::ranges::all_of(sample, [](double value) { return value == std::trunc(value); });
  bar_width_ = std::max(unit * (rough > 5 * unit   ? 10
                                : rough > 2 * unit ? 5
                                : rough > unit     ? 2
                                                   : 1),
                        is_whole_ ? 1.0 : 0.0);
  first_bar_ = std::floor(low / bar_width_);
  std::vector<double> counts(static_cast<std::size_t>(std::clamp(
                                 std::floor(high / bar_width_) - first_bar_, 0.0, 2 * kMostBars)) +
                             1);
  for (const double value : sample)
    ++counts[std::min(static_cast<std::size_t>(std::max(value / bar_width_ - first_bar_, 0.0)),
                      counts.size() - 1)];
  // By their roots, or a long tail would not show.
  for (double& count : counts) count = std::sqrt(count);
  const std::size_t bars = counts.size();
  spread_->set_bars(std::move(counts),
                    {{0, bound_text(column, low)}, {bars, bound_text(column, high)}});
}

void FilterPanel::take_bounds(StepRange bars) {
  const ListedColumn* const chosen = column();
  if (chosen == nullptr) return;
  const auto start_of = [&](std::size_t bar) {
    return (first_bar_ + static_cast<double>(bar)) * bar_width_;
  };
  low_->setText(bars.first == 0 ? "" : bound_text(*chosen, start_of(bars.first)));
  high_->setText(start_of(bars.end) > chosen->summary().maximum
                     ? ""
                     : bound_text(*chosen, start_of(bars.end) - (is_whole_ ? 1 : 0)));
}

void FilterPanel::list_groups() {
  groups_->clear();
  const ListedColumn* const chosen = column();
  if (chosen == nullptr || kind() != Kind::kGroups) return;
  const Column groups = chosen->groups();
  const std::vector<Vertex>& sizes = groups.summary().category_sizes;
  for (Vertex group = 0; group < sizes.size() && groups_->count() < kMostListed; ++group) {
    const QString title = one_line(to_qt(chosen->group_title(group)));
    if (sizes[group] == 0 || !title.contains(search_->text().trimmed(), Qt::CaseInsensitive))
      continue;
    auto* const item = new QListWidgetItem(title + "   (" + count_text(sizes[group]) + ')');
    item->setData(Qt::UserRole, to_qt(groups.category_name(group)));
    item->setCheckState(std::ranges::count(ticked_, groups.category_name(group)) != 0
                            ? Qt::Checked
                            : Qt::Unchecked);
    groups_->addItem(item);
  }
}

std::vector<std::string> FilterPanel::centres() const {
  return edited_ && edited_->kind == Filter::Kind::kNeighbourhood
             ? edited_->names
             : document_.presentation().selected_ids();
}

Filter FilterPanel::read_filter() const {
  const auto steps = static_cast<unsigned>(steps_->value());
  const std::string typed = condition_->text().trimmed().toStdString();
  switch (kind()) {
    case Kind::kRange:
      return where(column()->element, range_condition(column()->name, read_bound(*low_, *column()),
                                                      read_bound(*high_, *column())));
    case Kind::kGroups:
      if (ticked_.empty()) throw UsageError("Tick a group to keep.");
      return where(column()->element, group_condition(column()->name, ticked_));
    case Kind::kEdgesWhere:
    case Kind::kVerticesWhere:
      if (typed.empty()) throw UsageError("Type a condition first.");
      return where(kind() == Kind::kEdgesWhere ? Element::kEdge : Element::kVertex, typed);
    case Kind::kCore:
      return {.kind = Filter::Kind::kCore, .steps = steps};
    case Kind::kNeighbourhood:
      return {.kind = Filter::Kind::kNeighbourhood, .names = centres(), .steps = steps};
    case Kind::kGiant:
      break;
  }
  return {Filter::Kind::kGiant};
}

void FilterPanel::add_filter() {
  try {
    Filter filter = read_filter();
    document_.presentation().clear_selection();
    if (!edited_) {
      document_.add_filter(filter);
      return;
    }
    filter.is_negated = edited_->is_negated;
    filter.is_alternative = edited_->is_alternative;
    filter == *edited_ ? edit(std::nullopt) : void(document_.change_filter(*edited_, filter));
  } catch (const UsageError& error) {
    hint_->setText(error.what());
  }
}

}  // namespace weft
