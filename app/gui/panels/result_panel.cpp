#include "app/gui/panels/result_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/actions/actions.h"
#include "app/gui/canvas/canvas.h"
#include "app/gui/mining/embedding_inspector.h"
#include "app/gui/mining/orbit_cards.h"
#include "app/gui/model/document.h"
#include "app/gui/model/following.h"
#include "app/gui/panels/analysis_dialog.h"
#include "app/gui/panels/category_legend.h"
#include "app/gui/panels/cross_table.h"
#include "app/gui/panels/level_slider.h"
#include "app/gui/panels/period_view.h"
#include "app/gui/panels/quantity_legend.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

bool ranks_edges(const SummaryTable& table, const Result& result) {
  return std::ranges::count(result.edge_columns, table[0].back(), &Column::name) != 0;
}

void show_text(QLabel* label, const QString& text) {
  label->setText(text);
  label->setVisible(!text.isEmpty());
}

}  // namespace

ResultPanel::ResultPanel(Actions& actions)
    : actions_(actions),
      document_(actions.document),
      findings_(new QComboBox),
      rerun_(icon_button("parameters", "Run again with other parameters")),
      export_(icon_button("export", "Export the result's table")),
      forget_(icon_button("discard", "Discard this result")),
      facts_(new QFormLayout),
      definition_(paragraph({}, "faint")),
      warnings_(paragraph({}, "warning")),
      refresh_(push_button("Run again on the graph as it is now", this,
                           [this] {
                             const Finding& finding = *document_.presentation().finding();
                             run_asking(document_, *finding.analysis, finding.request, this,
                                        periods_of(finding));
                           })),
      light_(push_button("Light it on the canvas", this,
                         [this] {
                           document_.presentation().light_finding();
                           actions_.canvas.close_in_on(document_.presentation().highlight().lit);
                         })),
      columns_(choice_list("Column of the result")),
      tables_(new QVBoxLayout),
      layout_(new QVBoxLayout(this)) {
  Document& document = actions.document;
  Canvas& canvas = actions.canvas;
  Presentation& presentation = document.presentation();
  setObjectName("result_panel");
  columns_->setPlaceholderText("Colour by…");
  facts_->setVerticalSpacing(4);

  QVBoxLayout* const layout = layout_;
  layout->setContentsMargins(14, 2, 14, 10);
  layout->setSpacing(10);
  layout->addLayout(create_header());
  layout->addLayout(facts_);
  layout->addWidget(definition_);
  layout->addWidget(warnings_);
  layout->addWidget(refresh_);
  layout->addWidget(light_);
  layout->addWidget(columns_);
  layout->addWidget(create_orbit_cards(document), 1);
  layout->addWidget(new LevelSlider(document));
  layout->addWidget(create_period_view(document, actions.time_range), 1);
  layout->addWidget(create_cross_table(presentation), 100);
  layout->addLayout(tables_);
  layout->addWidget(new CategoryLegend(presentation), 1);
  layout->addWidget(new QuantityLegend(presentation, canvas, Element::kVertex), 1);
  layout->addWidget(new QuantityLegend(presentation, canvas, Element::kEdge), 1);
  layout->addWidget(new EmbeddingInspector(document, canvas), 1);
  layout->addStretch();

  connect(&document, &Document::findings_changed, this, &ResultPanel::list_findings);
  connect(&presentation, &Presentation::finding_changed, this, &ResultPanel::show_finding);
  connect(&presentation, &Presentation::column_changed, this, &ResultPanel::show_facts);
  connect(columns_, &QComboBox::activated, this, [this] {
    Appearance appearance = document_.appearance();
    appearance.colour = {columns_->currentData().toString().toStdString()};
    document_.set_appearance(appearance, "change the colour");
  });
  show_finding();
}

QSize ResultPanel::sizeHint() const {
  // Wide enough for the table of levels with counts in the hundreds of millions.
  return {fontMetrics().horizontalAdvance('0') * 52, QWidget::sizeHint().height()};
}

QLayout* ResultPanel::create_header() {
  findings_->setAccessibleName("Result");
  findings_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  findings_->setMinimumContentsLength(16);
  connect(findings_, &QComboBox::activated, this, [this](int index) {
    document_.show(index > 0 ? document_.findings()[index - 1] : nullptr);
  });
  connect(rerun_, &QToolButton::clicked, this, [this] {
    const Finding& finding = *document_.presentation().finding();
    auto* const dialog = new AnalysisDialog(document_, *finding.analysis, finding.request, this);
    dialog->offer_periods(actions_.time_range, finding.every());
    dialog->open();
  });
  connect(export_, &QToolButton::clicked, this, &ResultPanel::export_table);
  connect(forget_, &QToolButton::clicked, this,
          [this] { document_.forget(*document_.presentation().finding()); });

  auto* const header = new QHBoxLayout;
  header->setSpacing(4);
  header->addWidget(findings_, 1);
  header->addWidget(rerun_);
  header->addWidget(export_);
  header->addWidget(forget_);
  return header;
}

void ResultPanel::list_findings() {
  findings_->clear();
  findings_->addItem("Plain graph");
  for (const std::shared_ptr<const Finding>& finding : document_.findings()) {
    findings_->addItem(
        analysis_icon(finding->analysis->name),
        to_qt((is_only_retimed(*finding, document_.stage()) ? as_computed(finding) : finding)
                  ->marked_title()));
    if (finding.get() == document_.presentation().finding()) {
      findings_->setCurrentIndex(findings_->count() - 1);
    }
  }
}

void ResultPanel::show_finding() {
  const Finding* const finding = document_.presentation().finding();
  const Result nothing;
  const Result& result = finding != nullptr ? finding->result : nothing;
  const bool stale =
      finding != nullptr && finding->stale && !is_only_retimed(*finding, document_.stage());
  list_findings();
  rerun_->setEnabled(finding != nullptr);
  forget_->setEnabled(finding != nullptr);
  export_->setVisible(!result.mined && !result.tables.empty() && result.edge_columns.empty());
  refresh_->setVisible(stale);
  light_->setVisible(!result.lit.vertices.empty() && !result.mined);

  QString definition = to_qt(result.definition);
  if (finding != nullptr) definition += ' ' + to_qt(finding->scope_note);
  if (document_.findings().empty()) definition = "Run something from the Analyse menu.";
  QStringList warnings;
  if (stale) warnings << "Stale: the graph has been edited or filtered since.";
  if (result.is_estimate) warnings << "An estimate, not the exact values.";
  for (const std::string& warning : result.warnings) warnings << capitalised(warning);
  show_text(definition_, definition.trimmed());
  show_text(warnings_, warnings.join('\n'));

  columns_->clear();
  for (const Column& column : result.columns) {
    columns_->addItem("Colour by " + to_qt(column.name), to_qt(column.name));
  }
  columns_->setVisible(result.columns.size() > 1 && !result.mined && finding->every().empty());
  show_facts();
  show_tables();
}

void ResultPanel::show_facts() {
  const Presentation& presentation = document_.presentation();
  const Finding* const finding = presentation.finding();
  std::vector<Fact> facts = presentation.facts();
  if (finding != nullptr && finding->result.compute_seconds > 0) {
    facts.push_back({"Time", duration_text(finding->result.compute_seconds).toStdString()});
  }
  while (facts_->rowCount() != 0) facts_->removeRow(0);
  for (const Fact& fact : facts) {
    QLabel* const value = paragraph(to_qt(fact.value), "strong");
    value->setAlignment(Qt::AlignRight);
    facts_->addRow(plain_label(to_qt(fact.label)), value);
    // At once, or they would blink with each new estimate.
    value->show();
    facts_->labelForField(value)->show();
  }
  columns_->setCurrentIndex(columns_->findData(to_qt(presentation.caption())));
}

void ResultPanel::show_tables() {
  while (tables_->count() != 0) delete tables_->itemAt(0)->widget();
  layout_->setStretchFactor(tables_, 0);
  const Finding* const finding = document_.presentation().finding();
  // These have views of their own.
  if (finding == nullptr || finding->result.mined || !finding->every().empty() ||
      has_cross_table(document_.presentation()))
    return;
  for (const SummaryTable& summary : finding->result.tables) {
    // The legend of the edges lists the top ones, and lets them be chosen.
    if (summary.empty() || ranks_edges(summary, finding->result)) continue;
    auto* const table = new LazyTable("Summary");
    table->set_rows(summary);
    const bool is_alone = finding->result.columns.empty() && finding->result.tables.size() == 1;
    const int rows =
        static_cast<int>(std::clamp<std::size_t>(summary.size() - 1, 2, is_alone ? 40 : 8));
    table->setMaximumHeight(table->height_for_rows(rows + (is_alone ? 1 : 0)));
    tables_->addWidget(table, 1);
    layout_->setStretchFactor(tables_, is_alone ? 100 : 0);
    if (finding->analysis->name != "groups") continue;
    connect(table, &LazyTable::row_chosen, this, [this, summary](Offset row) {
      select_groups(document_.presentation(), {{summary[0][0], summary[row + 1][0]}});
    });
  }
}

void ResultPanel::export_table() {
  const std::shared_ptr<const Finding> finding = document_.presentation().shared_finding();
  choose_to_write(actions_.window, "Export the Result's Table", to_qt(finding->analysis->name),
                  {"CSV (*.csv)", "TSV (*.tsv)"}, [this, finding](const QString& path, qsizetype) {
                    export_result_table(document_, finding->result, native_path(path));
                  });
}

}  // namespace weft
