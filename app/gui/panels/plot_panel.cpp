#include "app/gui/panels/plot_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/plot_view.h"
#include "app/gui/widgets/text.h"

namespace weft {

PlotPanel::PlotPanel(Document& document)
    : document_(document),
      across_(choice_list("Column across")),
      up_(choice_list("Column up")),
      log_across_(new QCheckBox("Log")),
      log_up_(new QCheckBox("Log")),
      view_(new PlotView([&document](std::vector<Vertex> vertices) {
        document.presentation().select_vertices(std::move(vertices));
      })) {
  log_across_->setAccessibleName("Logarithmic across");
  log_up_->setAccessibleName("Logarithmic up");
  auto* const grid = new QGridLayout(this);
  grid->setContentsMargins(12, 2, 12, 6);
  grid->addWidget(plain_label("Across", "faint"), 0, 0);
  grid->addWidget(across_, 1, 0);
  grid->addWidget(log_across_, 1, 1);
  grid->addWidget(plain_label("Up", "faint"), 2, 0);
  grid->addWidget(up_, 3, 0);
  grid->addWidget(log_up_, 3, 1);
  grid->addWidget(view_, 0, 2, 5, 1);
  grid->setColumnMinimumWidth(0, 150);
  grid->setColumnStretch(2, 1);
  grid->setRowStretch(4, 1);

  Presentation* const presentation = &document.presentation();
  watch(presentation, &Presentation::columns_changed);
  connect(presentation, &Presentation::stage_changed, this, [this] {
    latest_job_.replace(nullptr);
    view_->show_plot(nullptr, {}, {});
  });
  connect(presentation, &Presentation::selection_changed, view_, &PlotView::forget_brush);
  for (QComboBox* const list : {across_, up_})
    connect(list, &QComboBox::activated, this, &PlotPanel::refresh);
  for (QCheckBox* const box : {log_across_, log_up_})
    connect(box, &QCheckBox::clicked, this, &PlotPanel::refresh);
}

void PlotPanel::refresh() {
  const QString across =
      across_->count() != 0 ? across_->currentData(kColumnNameRole).toString() : kDegreeColumn;
  const QString up = up_->currentData(kColumnNameRole).toString();
  const std::vector<ListedColumn>& columns = document_.presentation().columns();
  across_->clear();
  list_columns(across_, columns, [](const ListedColumn& column) {
    return column.element == Element::kVertex && (column.has_amounts() || column.offers_groups());
  });
  up_->clear();
  up_->addItem("Vertices");
  list_columns(up_, columns, [](const ListedColumn& column) {
    return column.element == Element::kVertex && column.has_amounts();
  });
  across_->setCurrentIndex(std::max(0, across_->findData(across, kColumnNameRole)));
  up_->setCurrentIndex(std::max(0, up_->findData(up, kColumnNameRole)));
  if (across_->count() != 0) plot();
}

void PlotPanel::plot() {
  const std::vector<ListedColumn>& columns = document_.presentation().columns();
  const ListedColumn& across = columns[across_->currentData().toUInt()];
  const bool of_amounts = across.has_amounts();
  const Column xs = of_amounts ? Column(across) : across.groups();
  const Column ys =
      up_->currentIndex() > 0 ? Column(columns[up_->currentData().toUInt()]) : Column();
  log_across_->setEnabled(of_amounts);
  const PlotOptions options{of_amounts && log_across_->isChecked(), log_up_->isChecked()};
  const QString title = across_->currentText() + (of_amounts ? "" : ", the largest first");

  const auto made = std::make_shared<Plot>();
  latest_job_.replace(document_.run_aside(
      "Plotting", true, [=](Context&) { *made = make_plot(xs.numbers(), ys.numbers(), options); },
      [this, made, title, up = up_->currentText()] { view_->show_plot(made, title, up); }));
}

}  // namespace weft
