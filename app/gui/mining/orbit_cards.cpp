#include "app/gui/mining/orbit_cards.h"

#include <QLabel>
#include <QListWidget>
#include <QPainter>

#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/mining/views.h"
#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"
#include "engine/mining/orbits/orbits.h"

namespace weft {
namespace {

constexpr int kPictureSize = 56;

QIcon draw_orbit(const Motif& motif, const std::vector<QPointF>& places, unsigned orbit,
                 double pixel_ratio) {
  constexpr double kRadius = 3;
  QPixmap picture(QSize(kPictureSize, kPictureSize) * pixel_ratio);
  picture.setDevicePixelRatio(pixel_ratio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  paint_pattern(painter, with_letters(motif.shape), places, {kRadius});
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kWarning);
  const std::vector<unsigned> orbits = orbits_of(motif);
  for (unsigned vertex = 0; vertex < orbits.size(); ++vertex) {
    if (orbits[vertex] == orbit) painter.drawEllipse(places[vertex], 1.7 * kRadius, 1.7 * kRadius);
  }
  painter.end();
  QIcon icon(picture);
  icon.addPixmap(picture, QIcon::Selected);
  return icon;
}

void add_cards(QListWidget& cards) {
  for (unsigned orbit = 0; orbit < kMostOrbits; ++orbit)
    cards.addItem('o' + QString::number(orbit));
  for (const Motif& motif : all_motifs()) {
    if (motif.id == Shape::kVertex) continue;
    const std::vector<QPointF> places =
        arrange_pattern(motif.shape, QRectF(7, 7, kPictureSize - 14, kPictureSize - 14));
    for (const unsigned orbit : orbits_of(motif)) {
      QListWidgetItem* const card = cards.item(static_cast<int>(orbit));
      card->setIcon(draw_orbit(motif, places, orbit, cards.devicePixelRatioF()));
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
  cards->setIconSize({kPictureSize, kPictureSize});
  cards->setUniformItemSizes(true);
  cards->setFrameShape(QFrame::NoFrame);
  cards->setMinimumHeight(2 * (kPictureSize + 2 * cards->fontMetrics().height()));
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
