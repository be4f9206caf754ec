#include "app/gui/panels/generator_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QSpinBox* number_field(const QString& name) {
  auto* const field = new QSpinBox;
  field->setAccessibleName(name);
  field->setButtonSymbols(QAbstractSpinBox::NoButtons);
  field->setMaximum(std::numeric_limits<int>::max());
  return field;
}

}  // namespace

GeneratorDialog::GeneratorDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      document_(document),
      generators_(describe_generators()),
      form_(new QFormLayout(this)),
      kind_(choice_list("Kind of graph")),
      meaning_(paragraph({}, "faint")),
      seed_(number_field("Seed")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Generate a Graph");
  setMinimumWidth(440);
  form_->setContentsMargins(20, 18, 20, 16);
  form_->setSpacing(10);
  form_->addRow(plain_label("Generate a graph", "heading"));
  form_->addRow("Kind", kind_);
  form_->addRow(meaning_);
  for (const GeneratorHelp& generator : generators_) {
    kind_->addItem(to_qt(generator.title));
    while (numbers_.size() < generator.numbers.size())
      form_->addRow("Number", numbers_.emplace_back(number_field("Number")));
  }
  seed_->setValue(1);
  form_->addRow("Seed", seed_);
  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton("Generate", QDialogButtonBox::AcceptRole)->setDefault(true);
  form_->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &GeneratorDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(kind_, &QComboBox::currentIndexChanged, this, &GeneratorDialog::show_kind);
  show_kind();
}

void GeneratorDialog::show_kind() {
  const GeneratorHelp& generator = generators_[kind_->currentIndex()];
  meaning_->setText(to_qt(generator.form) + " is " + to_qt(generator.meaning) + '.');
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    QSpinBox* const field = numbers_[index];
    form_->setRowVisible(field, index < generator.numbers.size());
    if (index >= generator.numbers.size()) continue;
    const GeneratorHelp::Number& number = generator.numbers[index];
    qobject_cast<QLabel*>(form_->labelForField(field))->setText(to_qt(number.label));
    field->setAccessibleName(to_qt(number.label));
    field->setMinimum(static_cast<int>(number.least));
    field->setValue(static_cast<int>(number.example));
  }
  adjustSize();
}

std::string GeneratorDialog::spec() const {
  const GeneratorHelp& generator = generators_[kind_->currentIndex()];
  std::string text(generator.form.substr(0, generator.form.find(':')));
  for (std::size_t index = 0; index < generator.numbers.size(); ++index) {
    text.append(index == 0 ? ":" : "x").append(std::to_string(numbers_[index]->value()));
  }
  return text;
}

void GeneratorDialog::accept() {
  LoadOptions options;
  options.seed = seed_->value();
  const auto open_graph = [&document = document_, source = spec(), options] {
    document.open(source, options);
  };
  QDialog::accept();
  document_.when_work_is_safe(open_graph);
}

}  // namespace weft
