#include "app/gui/panels/column_menu.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/formula_field.h"
#include "app/gui/widgets/questions.h"
#include "app/gui/widgets/text.h"
#include "engine/table/expression/formula.h"

namespace weft {
namespace {

using Kind = ColumnEdit::Kind;

class FormulaDialog : public QDialog {
 public:
  FormulaDialog(Document& document, Element element, QWidget& parent)
      : QDialog(&parent),
        document_(document),
        element_(element),
        name_(new QLineEdit),
        formula_(new FormulaField("Formula")),
        problem_(paragraph({}, "warning")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("formula_dialog");
    setWindowTitle("Add a Column");
    setMinimumWidth(520);
    name_->setAccessibleName("Name of the column");
    formula_->set_columns(document.presentation().columns(), element);
    formula_->setPlaceholderText(element == Element::kVertex ? "log(1 + degree)"
                                                             : "source.degree + target.degree");
    QStringList functions;
    for (const std::string& function : expression::function_names()) functions << to_qt(function);
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Add", QDialogButtonBox::AcceptRole)->setDefault(true);
    auto* const form = new QFormLayout(this);
    form->setContentsMargins(20, 18, 20, 16);
    form->setSpacing(10);
    form->addRow(plain_label("A column from a formula", "heading"));
    add_fields(form, plain_label("Name"), {name_});
    add_fields(form, plain_label("Formula"), {formula_});
    form->addRow(paragraph("It may use the other columns, + - * /, comparisons, and " +
                               functions.join(", ") + ". Text goes in single quotes.",
                           "faint"));
    form->addRow(problem_);
    form->addRow(buttons);
    problem_->hide();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&document.jobs(), &JobList::about_to_end, this, &FormulaDialog::take_outcome);
  }

  void accept() override {
    if (!job_)
      job_ = document_.edit_column({Kind::kDefine, element_, name_->text().trimmed().toStdString(),
                                    formula_->text().toStdString()});
  }

 private:
  void take_outcome(Job& job) {
    if (&job != job_.get()) return;
    job_.reset();
    if (job.succeeded()) return QDialog::accept();
    problem_->setText(capitalised(job.failure) + '.');
    problem_->setVisible(job.failed());
    job.outcome = ExitCode::kInterrupted;  // it has been told here
    adjustSize();
  }

  Document& document_;
  Element element_;
  QLineEdit* name_;
  FormulaField* formula_;
  QLabel* problem_;
  std::shared_ptr<Job> job_;
};

void add_edits(QMenu& menu, Document& document, const ColumnEdit& subject, QWidget& parent) {
  const auto edit = [&document, subject](Kind kind, const std::string& value) {
    document.edit_column({kind, subject.element, subject.column, value});
  };
  menu.addAction("&Rename the Column…", &parent, [=, &parent] {
    ask_for_text(parent, "Rename the Column", "Its new name:", to_qt(subject.column),
                 [=](const std::string& name) {
                   if (name != subject.column) edit(Kind::kRename, name);
                 });
  });
  QMenu* const types = menu.addMenu("Read It &As");
  // In the order of kTypeWords.
  for (std::size_t type = 0; const char* const text : {"Numbers", "Text", "Categories", "Times",
                                                       "Dates, Day First", "Dates, Month First"})
    types->addAction(text, &parent,
                     [=, word = std::string(kTypeWords.at(type++))] { edit(Kind::kRetype, word); });
  menu.addAction("&Delete the Column", &parent, [=] { edit(Kind::kDelete, {}); });
}

}  // namespace

void add_column_actions(QMenu* menu, Document& document, Element element,
                        const ListedColumn* column, QWidget& parent) {
  if (column != nullptr && column->origin == ListedColumn::Origin::kAttribute)
    add_edits(*menu, document, {.element = element, .column = column->name}, parent);
  if (column != nullptr) {
    menu->addAction("&Hide the Column", &parent, [&document, name = hidden_name(*column)] {
      document.change_look("hide a column",
                           [&](Appearance& look) { look.hidden_columns.push_back(name); });
    });
  }
  menu->addSeparator();
  for (const ListedColumn& other : document.presentation().columns()) {
    if (other.element != element || !is_hidden(document.appearance(), other)) continue;
    menu->addAction("Show " + one_line(to_qt(other.name)).replace('&', "&&"), &parent,
                    [&document, name = hidden_name(other)] {
                      document.change_look("show a column", [&](Appearance& look) {
                        std::erase(look.hidden_columns, name);
                      });
                    });
  }
  menu->addAction("Add a &Column…", &parent,
                  [&document, element, &parent] { ask_for_formula(document, element, parent); });
}

void ask_for_formula(Document& document, Element element, QWidget& parent) {
  (new FormulaDialog(document, element, parent))->open();
}

}  // namespace weft
