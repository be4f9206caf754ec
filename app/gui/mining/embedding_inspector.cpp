#include "app/gui/mining/embedding_inspector.h"

#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>
#include <utility>

#include "app/gui/canvas/canvas.h"
#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/colour_bar.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

enum Tab : std::uint8_t { kRows, kTree, kCandidates, kPattern, kCheck };

QToolButton* text_button(const QString& text, const QString& purpose) {
  auto* const button = new QToolButton;
  button->setText(text);
  button->setProperty("role", "outlined");
  set_plain_tooltip(button, purpose);
  return button;
}

}  // namespace

EmbeddingInspector::EmbeddingInspector(Document& document, Canvas& canvas)
    : document_(document),
      inspection_(*new Inspection(document)),
      gallery_(create_gallery(inspection_)) {
  list_page_ = create_list_page();
  clique_page_ = create_clique_view(inspection_);
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(gallery_);
  layout->addWidget(list_page_);
  layout->addWidget(clique_page_);
  // The last child is deleted last, after the views that read it.
  inspection_.setParent(this);
  hide();

  connect(&inspection_, &Inspection::listing_changed, this, &EmbeddingInspector::show_listing);
  connect(&inspection_, &Inspection::row_changed, this, &EmbeddingInspector::show_place);
  connect(&document.presentation(), &Presentation::column_changed, this, [this] {
    const Presentation& presentation = document_.presentation();
    const bool has_scale =
        presentation.shows_coverage() && presentation.column()->summary().nonzero != 0;
    bar_->parentWidget()->setVisible(has_scale);
    if (presentation.shows_coverage()) bar_->set_colouring(presentation.colouring());
  });
  connect(&inspection_, &Inspection::check_changed, this, [this] {
    tabs_->setTabVisible(kCheck, inspection_.check() != nullptr);
    if (inspection_.check() != nullptr) tabs_->setCurrentIndex(kCheck);
  });
  connect(&inspection_, &Inspection::lit, this,
          [this, &canvas](const std::vector<Vertex>& vertices) {
            zoomed_ = follow_->isChecked();
            if (zoomed_) canvas.close_in_on(vertices);
          });
  for (const LazyTable* const table : findChildren<LazyTable*>()) {
    connect(table->horizontalScrollBar(), &QScrollBar::rangeChanged, this,
            &EmbeddingInspector::widen, Qt::QueuedConnection);
  }
  for (const QTabBar* const tabs : findChildren<QTabBar*>())
    connect(tabs, &QTabBar::currentChanged, this, &EmbeddingInspector::widen, Qt::QueuedConnection);
  // A level's heat-map is of the whole graph.
  connect(&inspection_, &Inspection::level_changed, this, [this, &canvas] {
    if (inspection_.row().size() != 0) return;
    if (std::exchange(zoomed_, false) && inspection_.held().empty()) canvas.navigator().follow();
  });
}

QWidget* EmbeddingInspector::create_list_page() {
  back_ = text_button({}, {});
  back_->setAccessibleName("Back");
  scope_ = paragraph({}, "strong");
  scope_->setObjectName("list_scope");
  connect(back_, &QToolButton::clicked, this, [this] {
    if (inspection_.listing()->query.prefix.size() != 0) return inspection_.list_under({});
    inspection_.show_gallery();
  });
  auto* const header = new QHBoxLayout;
  header->addWidget(back_);
  header->addWidget(scope_, 1);

  bar_ = new ColourBar;
  set_plain_tooltip(bar_, "How many of this level's embeddings hold a vertex. Grey: none.");
  const auto [tabs, views] =
      create_tabs("Views of the list", {{"Rows", create_row_table(inspection_)},
                                        {"Tree", create_prefix_tree(inspection_)},
                                        {"Candidates", create_candidate_table(inspection_)},
                                        {"Pattern", create_plan_view(inspection_)},
                                        {"Check", create_check_view(inspection_)}});
  tabs_ = tabs;
  views->setMinimumHeight(3 * fontMetrics().height());

  auto* const page = new QWidget;
  auto* const layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(6);
  layout->addLayout(header);
  layout->addWidget(create_funnel(inspection_));
  layout->addWidget(captioned(paragraph("Rows of this level that hold a vertex", "faint"), bar_));
  layout->addWidget(tabs_);
  layout->addWidget(views, 1);
  layout->addLayout(create_buttons());
  return page;
}

QLayout* EmbeddingInspector::create_buttons() {
  parent_ = text_button("Parent", "The row that this one extends (Left)");
  child_ = text_button("Children", "The first of the rows that extend this one (Right)");
  step_ = text_button("Step", "Go through the list one level at a time");
  connect(parent_, &QToolButton::clicked, &inspection_, &Inspection::choose_parent);
  connect(child_, &QToolButton::clicked, &inspection_, &Inspection::choose_first_child);
  connect(step_, &QToolButton::clicked, &inspection_, &Inspection::step);
  auto* const buttons = new QHBoxLayout;
  buttons->addWidget(parent_);
  buttons->addWidget(child_);
  buttons->addStretch();
  buttons->addWidget(step_);
  buttons->addWidget(create_menu_button());
  return buttons;
}

QToolButton* EmbeddingInspector::create_menu_button() {
  QToolButton* const button = text_button("More…", "Narrow, export or check the list");
  auto* const menu = new QMenu(button);
  follow_ = menu->addAction("Zoom to the chosen embedding");
  follow_->setCheckable(true);
  follow_->setChecked(true);
  narrow_ = menu->addAction("List only what grows from this row", this,
                            [this] { inspection_.list_under(inspection_.row()); });
  menu->addSeparator();
  menu->addAction("Export this level as CSV…", this, [this] {
    choose_table_to_write(*this, inspection_, "Export the Embeddings", "embeddings",
                          &Inspection::export_level);
  });
  menu->addAction("Open this level's union as a graph", &inspection_, &Inspection::open_union);
  check_ = menu->addAction("Check another miner's matches…", this,
                           [this] { choose_file_to_check(*this, inspection_); });
  connect(button, &QToolButton::clicked, menu, [=] {
    menu->popup(button->mapToGlobal(
        QPoint(button->width() - menu->sizeHint().width(), -menu->sizeHint().height())));
  });
  return button;
}

void EmbeddingInspector::widen() {
  constexpr double kMostShare = 0.45;
  auto* const frame = qobject_cast<QMainWindow*>(window());
  int lacking = 0;
  for (const LazyTable* const table : findChildren<LazyTable*>()) {
    if (table->isVisible()) lacking = std::max(lacking, table->horizontalScrollBar()->maximum());
  }
  if (frame == nullptr || lacking == 0) return;
  for (QDockWidget* const dock : frame->findChildren<QDockWidget*>()) {
    const int wanted = std::min<int>(dock->width() + lacking, kMostShare * frame->width());
    // A user who has made it narrower again is not overruled.
    if (!dock->isAncestorOf(this) || wanted <= std::max(dock->width(), widest_asked_)) continue;
    widest_asked_ = wanted;
    frame->resizeDocks({dock}, {wanted}, Qt::Horizontal);
  }
}

void EmbeddingInspector::show_listing() {
  const Listing* const listing = inspection_.listing().get();
  setVisible(inspection_.mined() != nullptr);
  const bool has_cliques = inspection_.mined() != nullptr && inspection_.mined()->cliques;
  gallery_->setVisible(listing == nullptr && !has_cliques);
  clique_page_->setVisible(has_cliques);
  list_page_->setVisible(listing != nullptr);
  if (listing == nullptr) return;

  const Query& query = listing->query;
  const bool narrowed = query.prefix.size() != 0;
  const bool has_gallery = !inspection_.mined()->listing;
  QStringList scope;
  if (has_gallery)
    scope << (inspection_.exhibit() ? one_line(to_qt(inspection_.exhibit()->title()))
                                    : "All patterns");
  if (narrowed)
    scope << (has_gallery ? "under " : "Under ") +
                 row_text(inspection_.graph(), query, query.prefix);
  scope_->setText(scope.join(' '));
  back_->setText(narrowed ? "‹ Whole list" : "‹ Gallery");
  scope_->setVisible(!scope.isEmpty());
  back_->setVisible(!scope.isEmpty());
  check_->setEnabled(query.growth == Growth::kPattern && !narrowed);
  tabs_->setTabVisible(kPattern, query.growth == Growth::kPattern);
  tabs_->setCurrentIndex(kRows);
}

void EmbeddingInspector::show_place() {
  if (!inspection_.listing()) return;
  const unsigned depth = inspection_.listing()->query.depth;
  const unsigned size = inspection_.row().size();
  const std::shared_ptr<const RowSet> children =
      size != 0 ? inspection_.children_of(inspection_.row()) : nullptr;
  const Offset count = children ? children->size() : 0;
  parent_->setEnabled(size > 1);
  child_->setEnabled(count != 0);
  child_->setText(children ? "Children (" + count_text(count) + ')' : "Children");
  narrow_->setEnabled(children != nullptr);
  step_->setText(inspection_.levels_shown() < depth ? "Extend" : "Step");
}

}  // namespace weft
