#include "app/gui/panels/weights_dialog.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>

#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QButtonGroup* add_meanings(QFormLayout& form, WeightMeaning current) {
  using enum WeightMeaning;
  auto* const meanings = new QButtonGroup(&form);
  for (const auto& [meaning, text, example] :
       {std::tuple(kStrength, "A closer tie",
                   "Such as meetings, messages or trade. Paths prefer heavy edges."),
        {kLength, "A longer way", "Such as kilometres, minutes or cost. Paths prefer light edges."},
        {kIgnored, "Nothing", "Every edge counts the same."}}) {
    auto* const button = new QRadioButton(text);
    button->setChecked(meaning == current);
    meanings->addButton(button, static_cast<int>(meaning));
    QLabel* const explanation = paragraph(example, "faint");
    explanation->setIndent(24);
    auto* const choice = new QVBoxLayout;
    choice->setSpacing(2);
    choice->addWidget(button);
    choice->addWidget(explanation);
    form.addRow(choice);
  }
  return meanings;
}

}  // namespace

void offer_merge_rules(QComboBox& list, bool has_weights, std::optional<MergeRule> chosen) {
  list.clear();
  list.setToolTip("Every row is kept. Automatic adds weights up, but of lengths takes the least.");
  list.addItem(has_weights ? "Automatic" : "Count once");
  for (int rule = 0;
       const char* const text : {"Sum", "Mean", "Least", "Greatest", "First", "Count rows"}) {
    if (has_weights || rule == static_cast<int>(MergeRule::kCount)) list.addItem(text, rule);
    ++rule;
  }
  list.setCurrentIndex(chosen ? std::max(0, list.findData(static_cast<int>(*chosen))) : 0);
}

std::optional<MergeRule> chosen_merge_rule(const QComboBox& list) {
  const QVariant rule = list.currentData();
  return rule.isValid() ? std::optional(static_cast<MergeRule>(rule.toInt())) : std::nullopt;
}

void ask_about_weights(Document& document, QWidget* parent, const std::function<void()>& then) {
  const Graph& graph = *document.stage().whole.version->graph;
  auto* const dialog = new QDialog(parent);
  dialog->setObjectName("weights_dialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Weights");
  dialog->setMinimumWidth(460);
  auto* const form = new QFormLayout(dialog);
  form->setContentsMargins(20, 18, 20, 16);
  form->setSpacing(12);
  form->addRow(plain_label("What does a larger weight mean?", "heading"));
  QButtonGroup* const meanings = add_meanings(*form, graph.weight_rule.meaning);
  QComboBox* const merges = choice_list("Repeated edges");
  offer_merge_rules(*merges, graph.rows_have_weights(), graph.weight_rule.chosen_merge);
  add_fields(form, plain_label("Repeated edges"), {merges});
  form->setRowVisible(merges, graph.rows.has_value());
  form->addRow(paragraph(
      "The answer holds for every analysis and the layout. Edit > Weights changes it.", "faint"));

  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* const accept =
      buttons->addButton(then ? "Run" : "Apply", QDialogButtonBox::AcceptRole);
  accept->setDefault(true);
  accept->setEnabled(!then);
  form->addRow(buttons);
  QObject::connect(meanings, &QButtonGroup::idClicked, accept,
                   [accept] { accept->setEnabled(true); });
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(&document, &Document::graph_changed, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &document, [=, &document] {
    const WeighStep step{{static_cast<WeightMeaning>(std::max(0, meanings->checkedId())),
                          chosen_merge_rule(*merges)}};
    const auto job =
        document.revise("say what the weights mean", [step](const Stage&) { return step; });
    if (then) document.jobs().when_done(job, document, then);
  });
  dialog->resize(dialog->minimumWidth(), form->heightForWidth(dialog->minimumWidth()));
  dialog->open();
}

void when_weights_are_clear(Document& document, const Analysis& analysis, const Request& request,
                            QWidget* parent, const std::function<void()>& proceed) {
  if (meaning_for(analysis, request, document.graph()) != WeightMeaning::kUnknown) return proceed();
  ask_about_weights(document, parent, proceed);
}

void run_asking(Document& document, const Analysis& analysis, const Request& request,
                QWidget* parent, const Periods& periods) {
  when_weights_are_clear(document, analysis, request, parent,
                         [=, &document, &analysis] { document.run(analysis, request, periods); });
}

}  // namespace weft
