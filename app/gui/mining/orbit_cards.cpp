#include "app/gui/mining/orbit_cards.h"

#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <map>
#include <utility>

#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/mining/views.h"
#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"
#include "engine/mining/orbits/orbits.h"

namespace weft {
namespace {

constexpr int kPictureSize = 68;

/// An item's row is its orbit.
class OrbitDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {kPictureSize, kPictureSize + option.fontMetrics.height()};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    constexpr double kRadius = 2.8;
    constexpr double kMargin = 10;
    const Motif& motif = motif_of(static_cast<Shape>(index.data(Qt::UserRole).toUInt()));
    std::vector<QPointF>& places = places_[motif.id];
    if (places.empty()) {
      places = arrange_pattern(
          motif.shape,
          QRectF(0, 0, kPictureSize, kPictureSize).adjusted(kMargin, kMargin, -kMargin, -kMargin));
    }
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
      painter->fillRect(option.rect, theme::kSelection);
    painter->setPen(theme::kText);
    painter->drawText(option.rect.adjusted(0, 0, 0, -3), Qt::AlignHCenter | Qt::AlignBottom,
                      index.data().toString());
    painter->translate(option.rect.topLeft());
    paint_pattern(*painter, with_letters(motif.shape), places, {kRadius});
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme::kWarning);
    const std::vector<unsigned> orbits = orbits_of(motif);
    for (unsigned vertex = 0; vertex < orbits.size(); ++vertex) {
      if (std::cmp_equal(orbits[vertex], index.row()))
        painter->drawEllipse(places[vertex], 1.6 * kRadius, 1.6 * kRadius);
    }
    painter->restore();
  }

 private:
  mutable std::map<Shape, std::vector<QPointF>> places_;  // slow to work out
};

void add_cards(QListWidget& cards) {
  for (unsigned orbit = 0; orbit < kMostOrbits; ++orbit)
    cards.addItem('o' + QString::number(orbit));
  for (const Motif& motif : all_motifs()) {
    if (motif.id == Shape::kVertex) continue;
    for (const unsigned orbit : orbits_of(motif)) {
      QListWidgetItem* const card = cards.item(static_cast<int>(orbit));
      card->setData(Qt::UserRole, static_cast<unsigned>(motif.id));
      card->setToolTip(to_qt(motif.name));
    }
  }
}

}  // namespace

QWidget* create_orbit_cards(Document& document) {
  auto* const cards = new QListWidget;
  cards->setAccessibleName("Orbits");
  cards->setViewMode(QListView::IconMode);
  cards->setMovement(QListView::Static);
  cards->setResizeMode(QListView::Adjust);
  cards->setItemDelegate(new OrbitDelegate(cards));
  cards->setUniformItemSizes(true);
  cards->setFrameShape(QFrame::NoFrame);
  cards->setMinimumHeight(2 * (kPictureSize + cards->fontMetrics().height()));
  QWidget* const view = captioned(
      paragraph("A column counts how often a vertex is in a marked place. Click to colour by it.",
                "faint"),
      cards);
  view->hide();

  const Presentation* const presentation = &document.presentation();
  QObject::connect(presentation, &Presentation::finding_changed, view, [=] {
    const Finding* const finding = presentation->finding();
    const bool has_orbits = finding != nullptr && finding->analysis->name == "orbits";
    view->setVisible(has_orbits);
    if (!has_orbits) return;
    if (cards->count() == 0) add_cards(*cards);
    for (int orbit = 0; orbit < cards->count(); ++orbit)
      cards->item(orbit)->setHidden(orbit >= std::ssize(finding->result.columns));
  });
  QObject::connect(cards, &QListWidget::currentRowChanged, view, [=, &document](int orbit) {
    const Finding* const finding = presentation->finding();
    if (finding == nullptr || orbit < 0 || orbit >= std::ssize(finding->result.columns)) return;
    Appearance appearance = document.appearance();
    appearance.colour = {finding->result.columns[orbit].name};
    document.set_appearance(appearance, "change the colour");
  });
  return view;
}

}  // namespace weft
