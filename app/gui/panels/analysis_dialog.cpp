#include "app/gui/panels/analysis_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <limits>

#include "app/gui/mining/pattern_field.h"
#include "app/gui/model/document.h"
#include "app/gui/model/time_range.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

bool is_layout(const Analysis& analysis) { return analysis.name == "layout"; }

/// What a parameter of labels may name.
QStringList label_names(Document& document, const Analysis& analysis, ParameterKind kind) {
  const Graph& graph = document.graph();
  const bool of_edges = kind == ParameterKind::kEdgeLabels;
  QStringList names;
  for (const Column& attribute : of_edges ? graph.edge_attributes : graph.attributes) {
    names << to_qt(attribute.name);
  }
  if (!of_edges) {
    for (const Column& column : is_layout(analysis) ? document.presentation().computed_columns()
                                                    : document.known_columns())
      names << to_qt(column.name);
  }
  names.removeDuplicates();
  return names;
}

/// Those of the `names` that hold groups, with the one that colours the graph first.
QStringList likely_groupings(const Presentation& presentation, const QStringList& names) {
  QStringList likely;
  for (const ListedColumn& column : presentation.columns()) {
    if (column.element != Element::kVertex || !names.contains(to_qt(column.name))) continue;
    if (column.name == presentation.caption())
      likely.prepend(to_qt(column.name));
    else if (column.offers_groups())
      likely << to_qt(column.name);
  }
  return likely + names;
}

}  // namespace

Request request_for_selection(const Analysis& analysis, const Presentation& presentation) {
  const std::vector<Vertex>& selected = presentation.selected_vertices();
  const Column& ids = presentation.graph().ids;
  Request request = analysis.default_request();
  std::size_t next = 0;
  for (const Parameter& parameter : analysis.parameters) {
    if (parameter.kind == ParameterKind::kVertex && next < selected.size()) {
      request.arguments.set(parameter.name, std::string(ids[selected[next++]]));
    }
  }
  return request;
}

AnalysisDialog::AnalysisDialog(Document& document, const Analysis& analysis, const Request& initial,
                               QWidget* parent)
    : QDialog(parent),
      document_(document),
      analysis_(analysis),
      seed_(new QLineEdit(QString::number(initial.seed))),
      problem_(paragraph({}, "warning")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(to_qt(analysis.title));
  setMinimumWidth(440);

  auto* const form = new QFormLayout(this);
  form->setContentsMargins(20, 18, 20, 16);
  form->setSpacing(10);
  form->addRow(plain_label(to_qt(analysis.title), "heading"));
  form->addRow(paragraph(to_qt(analysis.help)));
  for (const Parameter& parameter : analysis.parameters) {
    if (!parameter.in_form) continue;
    QWidget* const field = add_field(parameter, to_qt(initial.arguments.text(parameter.name)));
    field->setObjectName(to_qt(parameter.name));
    field->setAccessibleName(to_qt(parameter.label));
    set_plain_tooltip(field, to_qt(parameter.help));
    form->addRow(to_qt(parameter.label), field);
  }
  seed_->setObjectName("seed");
  seed_->setAccessibleName("Seed");
  set_plain_tooltip(seed_, "The same seed gives the same result.");
  form->addRow("Seed", seed_);
  form->setRowVisible(seed_, analysis.uses_seed);
  if (!analysis.credit.empty()) form->addRow(paragraph(to_qt(analysis.credit), "faint"));
  form->addRow(problem_);
  problem_->hide();

  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  button_ = buttons->addButton("Run", QDialogButtonBox::AcceptRole);
  button_->setDefault(true);
  use_ = [this](const Request& request) {
    run_asking(document_, analysis_, request, parentWidget(), periods_);
  };
  connect(buttons, &QDialogButtonBox::accepted, this, &AnalysisDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  form->addRow(buttons);
  if (is_layout(analysis)) show_fields_by_method(form);
}

void AnalysisDialog::offer_periods(const TimeRange& range, const std::string& every) {
  const TimeSteps& activity = range.activity();
  if (!activity.axis) return;
  auto* const list = new QComboBox;
  list->setAccessibleName("Periods");
  list->addItem("Once");
  std::vector<std::string> spans = activity.spans;
  if (!every.empty() && std::ranges::count(spans, every) == 0) spans.push_back(every);
  for (const std::string& span : spans) list->addItem("Every " + span_words(span), to_qt(span));
  connect(list, &QComboBox::currentIndexChanged, this,
          [this, list, column = activity.axis->column()] {
            periods_ = {list->currentData().toString().toStdString(), column};
          });
  list->setCurrentIndex(std::max(0, list->findData(to_qt(every))));
  auto* const form = qobject_cast<QFormLayout*>(layout());
  int row = 0;
  QFormLayout::ItemRole role{};
  form->getWidgetPosition(seed_, &row, &role);
  form->insertRow(row, "Run it", list);
}

void AnalysisDialog::set_purpose(const QString& button, std::function<void(const Request&)> use) {
  button_->setText(button);
  use_ = std::move(use);
}

void AnalysisDialog::show_fields_by_method(QFormLayout* form) {
  auto* const method = findChild<QComboBox*>("method");
  const auto show_fields = [this, form] {
    for (const Field& field : fields_) {
      form->setRowVisible(findChild<QWidget*>(to_qt(field.parameter->name)), applies(field));
    }
    adjustSize();
  };
  connect(method, &QComboBox::currentIndexChanged, this, show_fields);
  show_fields();
}

bool AnalysisDialog::applies(const Field& field) const {
  return !is_layout(analysis_) ||
         parameter_applies(field.parameter->name,
                           findChild<QComboBox*>("method")->currentText().toStdString());
}

QWidget* AnalysisDialog::add_two_groupings(const Parameter& parameter, const QString& value) {
  auto* const pair = new QWidget;
  auto* const line = new QHBoxLayout(pair);
  line->setContentsMargins({});
  const QStringList names = label_names(document_, analysis_, parameter.kind);
  QComboBox* const first = choice_list("First grouping", names);
  QComboBox* const second = choice_list("Second grouping", names);
  line->addWidget(first, 1);
  line->addWidget(plain_label("with"));
  line->addWidget(second, 1);
  const QStringList likely = likely_groupings(document_.presentation(), names);
  first->setCurrentText(value.isEmpty() ? likely.value(0) : value.section(',', 0, 0));
  second->setCurrentText(value.isEmpty() ? likely.value(1) : value.section(',', 1));
  fields_.push_back({&parameter, [=] {
                       return names.isEmpty() ? QString()
                                              : first->currentText() + ',' + second->currentText();
                     }});
  return pair;
}

QWidget* AnalysisDialog::add_field(const Parameter& parameter, const QString& value) {
  if (analysis_.name == "compare") return add_two_groupings(parameter, value);
  if (parameter.kind == ParameterKind::kFlag) {
    auto* const box = new QCheckBox;
    box->setChecked(value == "true");
    fields_.push_back({&parameter, [box] { return QString(box->isChecked() ? "true" : "false"); }});
    return box;
  }
  if (parameter.kind == ParameterKind::kChoice) {
    auto* const list = new QComboBox;
    for (const std::string& choice : parameter.choices) list->addItem(to_qt(choice));
    list->setCurrentText(value);
    fields_.push_back({&parameter, [list] { return list->currentText(); }});
    return list;
  }
  if (parameter.kind == ParameterKind::kLabels || parameter.kind == ParameterKind::kEdgeLabels) {
    auto* const list = new QComboBox;
    list->addItem(parameter.unset_meaning.empty() ? "None" : to_qt(parameter.unset_meaning));
    const QStringList names = label_names(document_, analysis_, parameter.kind);
    for (const QString& name : names) list->addItem(name, name);
    const bool guesses = value.isEmpty() && parameter.required;
    list->setCurrentIndex(std::max(
        0, list->findData(guesses ? likely_groupings(document_.presentation(), names).value(0)
                                  : value)));
    fields_.push_back({&parameter, [list] { return list->currentData().toString(); }});
    return list;
  }
  if (parameter.kind == ParameterKind::kPattern) {
    auto* const pattern = new PatternField(document_, value);
    fields_.push_back({&parameter, [pattern] { return pattern->text(); }});
    return pattern;
  }
  auto* const line = new QLineEdit;
  line->setMaxLength(std::numeric_limits<int>::max());
  line->setText(value);
  line->setPlaceholderText(
      to_qt(parameter.default_value.empty() ? parameter.unset_meaning : parameter.default_value));
  fields_.push_back({&parameter, [line] { return line->text().trimmed(); }});
  return line;
}

Request AnalysisDialog::read_request() const {
  Request request = analysis_.default_request();
  for (const Field& field : fields_) {
    const QString text = field.text();
    if (!text.isEmpty() && applies(field))
      request.arguments.set(field.parameter->name, text.toStdString());
  }
  bool is_number = false;
  request.seed = seed_->text().trimmed().toULongLong(&is_number);
  if (!is_number) throw UsageError("the seed must be a whole number, 0 or more");
  if (is_layout(analysis_)) check_layout_plan(read_layout_plan(request));
  return request;
}

void AnalysisDialog::accept() {
  try {
    use_(read_request());
    QDialog::accept();
  } catch (const UsageError& error) {
    // The message names the option as the command line spells it.
    QString message = error.what();
    for (const Parameter& parameter : analysis_.parameters) {
      message.replace("--" + to_qt(parameter.name) + ' ', to_qt(parameter.label) + ' ');
    }
    problem_->setText(capitalised(message.toStdString()) + '.');
    problem_->show();
    adjustSize();
  }
}

}  // namespace weft
