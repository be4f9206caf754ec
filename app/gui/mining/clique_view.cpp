#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"
#include "engine/mining/cliques/maximal_list.h"

namespace weft {
namespace {

/// The sizes of the maximal cliques, and those of the chosen size.
class CliqueLists : public QWidget {
 public:
  explicit CliqueLists(Inspection& inspection) : inspection_(inspection) {
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(size_table_);
    layout->addWidget(captioned(summary_, clique_table_), 1);
    connect(&inspection, &Inspection::listing_changed, this, &CliqueLists::list_sizes);
    connect(size_table_, &LazyTable::row_chosen, this, &CliqueLists::list_cliques);
    connect(clique_table_, &LazyTable::row_chosen, this,
            [this](Offset row) { inspection_.preview(list_->clique(size_, row)); });
  }

 private:
  void list_sizes() {
    constexpr int kMostSizesInSight = 7;
    list_ = inspection_.mined() != nullptr ? inspection_.mined()->cliques : nullptr;
    sizes_.clear();
    std::vector<DisplayRow> rows;
    for (Vertex size = list_ ? list_->of_size().size() : 0; size-- > 0;) {
      if (list_->of_size()[size] == 0) continue;
      sizes_.push_back(size);
      rows.push_back({{count_text(size), count_text(list_->of_size()[size])}});
    }
    size_table_->set_rows({{"Size", Qt::AlignLeft}, {"Cliques"}}, rows);
    size_table_->setFixedHeight(
        size_table_->height_for_rows(std::min<int>(rows.size(), kMostSizesInSight)));
    clique_table_->clear();
    summary_->clear();
    if (sizes_.empty()) return;
    size_table_->set_current(0);
    list_cliques(0);
  }

  void list_cliques(Offset row) {
    size_ = sizes_[row];
    const std::uint64_t count = list_->of_size()[size_];
    summary_->setText(counted_text(count, "clique", "cliques") + " of " + count_text(size_) +
                      (list_->lists(size_) ? " vertices. Choose one to fly to it."
                                           : " vertices: too many to list, but not to export."));
    clique_table_->set_rows({{"Row", Qt::AlignLeft}, {"Vertices", Qt::AlignLeft}},
                            list_->lists(size_) ? count : 0,
                            [list = list_, size = size_, graph = inspection_.shared_graph()](
                                Offset first, Offset wanted) {
                              std::vector<DisplayRow> rows;
                              for (Offset index = first; index < first + wanted; ++index) {
                                QStringList ids;
                                for (const Vertex member : list->clique(size, index))
                                  ids << to_qt(graph->display_name(member));
                                rows.push_back({{count_text(index + 1), one_line(ids.join(", "))}});
                              }
                              return rows;
                            });
  }

  Inspection& inspection_;
  LazyTable* size_table_ = new LazyTable("Sizes of the cliques");
  LazyTable* clique_table_ = new LazyTable("Cliques of that size");
  QLabel* summary_ = paragraph({}, "faint");
  std::shared_ptr<const MaximalList> list_;
  std::vector<Vertex> sizes_;
  Vertex size_ = 0;
};

}  // namespace

QWidget* create_clique_view(Inspection& inspection) {
  auto* const page = new QWidget;
  const auto [tabs, views] = create_tabs(
      "Views of the cliques",
      {{"By size", new CliqueLists(inspection)}, {"Check", create_check_view(inspection)}});
  views->setMinimumHeight(14 * page->fontMetrics().height());
  QObject::connect(&inspection, &Inspection::check_changed, page, [bar = tabs, &inspection] {
    bar->setTabVisible(1, inspection.check() != nullptr);
    bar->setCurrentIndex(inspection.check() != nullptr ? 1 : 0);
  });
  auto* const buttons = new QHBoxLayout;
  buttons->addWidget(push_button("Export…", page, [page, &inspection] {
    choose_table_to_write(*page, inspection, "Export the Cliques", "cliques",
                          &Inspection::export_cliques);
  }));
  buttons->addWidget(push_button("Check another miner's…", page,
                                 [page, &inspection] { choose_file_to_check(*page, inspection); }));
  auto* const layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(tabs);
  layout->addWidget(views, 1);
  layout->addLayout(buttons);
  return page;
}

}  // namespace weft
