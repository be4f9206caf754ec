#include <QComboBox>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

#include "app/gui/mining/gallery_views.h"
#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

enum Tab : std::uint8_t { kCards, kTable, kSignificance };

QWidget* create_table(GalleryModel& model, const OpenExhibit& open) {
  auto* const table = new LazyTable("Table of patterns");
  QObject::connect(&model, &GalleryModel::modelReset, table, [table, &model] {
    // The name comes last, since it may be longer than the panel is wide.
    const auto turned = [](QStringList cells) {
      if (!cells.isEmpty()) cells.append(cells.takeFirst());
      return cells;
    };
    std::vector<TableColumn> columns;
    for (const QString& title : turned(model.titles())) columns.push_back({title});
    if (!columns.empty()) columns.back().alignment = Qt::AlignLeft;
    std::vector<DisplayRow> rows(model.rowCount());
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].cells = turned(model.cells(row));
    table->set_rows(columns, rows);
  });
  QObject::connect(table, &LazyTable::title_clicked, table, [&model](std::size_t column) {
    model.sort_by(static_cast<GalleryModel::Key>((column + 1) % model.titles().size()));
  });
  QObject::connect(table, &LazyTable::row_chosen, table,
                   [&model, open](Offset row) { open(model.at(row)); });
  return table;
}

QPushButton* export_button(const QString& text, QWidget* page, Inspection& inspection,
                           bool by_graph) {
  return push_button(text, page, [=, &inspection] {
    choose_table_to_write(*page, inspection, "Export the Table",
                          by_graph ? "patterns by graph" : "patterns",
                          [by_graph](Inspection& own, const std::string& path) {
                            own.export_gallery(path, by_graph);
                          });
  });
}

}  // namespace

QListView* create_exhibit_list(const QString& name, GalleryModel& model,
                               QAbstractItemDelegate* delegate, const OpenExhibit& open) {
  auto* const list = new QListView;
  list->setAccessibleName(name);
  delegate->setParent(list);
  list->setItemDelegate(delegate);
  list->setModel(&model);
  list->setUniformItemSizes(true);
  list->setSelectionMode(QListView::NoSelection);
  list->setFrameShape(QFrame::NoFrame);
  list->setStyleSheet("QListView { background: transparent; }");
  list->viewport()->setAttribute(Qt::WA_Hover);
  for (const auto signal : {&QListView::clicked, &QListView::activated}) {
    QObject::connect(list, signal, list,
                     [&model, open](const QModelIndex& index) { open(model.at(index.row())); });
  }
  return list;
}

QWidget* create_gallery(Inspection& inspection) {
  auto* const page = new QWidget;
  auto* const model = new GalleryModel;
  const OpenExhibit open = [&inspection](const Exhibit& exhibit) {
    inspection.list_exhibit(&exhibit);
  };
  const auto [tabs, views] =
      create_tabs("Views of the gallery",
                  {{"Cards", create_cards(*model, open)},
                   {"Table", create_table(*model, open)},
                   {"Significance",
                    captioned(paragraph("z-scores against the rewirings. The band is ±2.", "faint"),
                              create_significance_plot(*model, open))}});
  views->setMinimumHeight(6 * page->fontMetrics().height());
  auto* const sought = new QLineEdit;
  sought->setAccessibleName("Search the patterns");
  sought->setPlaceholderText("Search");
  QComboBox* const order = choice_list("Order of the patterns");
  order->setPlaceholderText("Sort by…");
  QPushButton* const by_graph = export_button("By graph…", page, inspection, true);
  set_plain_tooltip(by_graph, "Export a table of which graphs hold each pattern");

  auto* const finder = new QHBoxLayout;
  finder->addWidget(sought, 1);
  finder->addWidget(order, 1);
  auto* const buttons = new QHBoxLayout;
  buttons->addWidget(push_button("List them all together", page,
                                 [&inspection] { inspection.list_exhibit(nullptr); }),
                     1);
  buttons->addWidget(export_button("Export…", page, inspection, false));
  buttons->addWidget(by_graph);
  auto* const layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(tabs);
  layout->addLayout(finder);
  layout->addWidget(views, 1);
  layout->addLayout(buttons);
  // The last child is deleted last, after the views that read it.
  model->setParent(page);

  QObject::connect(sought, &QLineEdit::textEdited, model, &GalleryModel::search);
  QObject::connect(order, &QComboBox::activated, model,
                   [model](int key) { model->sort_by(static_cast<GalleryModel::Key>(key)); });
  QObject::connect(&inspection, &Inspection::listing_changed, page, [=, &inspection] {
    if (model->mined() == inspection.mined()) return;
    model->show(inspection.mined());
    page->setEnabled(model->rowCount() != 0);
    sought->clear();
    order->clear();
    order->addItems(model->titles());
    tabs->setCurrentIndex(kCards);
    tabs->setTabVisible(kSignificance, model->has_scores());
    by_graph->setVisible(model->mined() != nullptr && model->mined()->set);
  });
  return page;
}

}  // namespace weft
