#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>
#include <map>

#include "app/gui/mining/gallery_views.h"
#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

/// A motif's picture and name, then its bar, on an axis that all rows share.
class BarDelegate : public QStyledItemDelegate {
 public:
  explicit BarDelegate(const GalleryModel& model) : model_(model) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {0, 3 * option.fontMetrics.height()};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    constexpr double kChance = 2;  // deviations within which a count is unremarkable
    const Exhibit& exhibit = model_.at(index.row());
    const QRectF row = option.rect;
    const double digit = option.fontMetrics.horizontalAdvance('0');
    double least = -kChance;
    double most = kChance;
    for (const Exhibit& other : model_.mined()->gallery) {
      least = std::min(least, other.z_score.value_or(0));
      most = std::max(most, other.z_score.value_or(0));
    }
    const QRectF axis = row.adjusted(row.height() + 9 * digit, 0, -7 * digit, 0);
    const auto between = [&](double from, double to) {
      const double unit = axis.width() / (most - least);
      return QRectF(axis.left() + (from - least) * unit, axis.top(), (to - from) * unit,
                    axis.height())
          .normalized();
    };
    painter->save();
    if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))
      painter->fillRect(row, theme::kSelection);
    painter->fillRect(between(-kChance, kChance), theme::kRaised);
    painter->fillRect(between(0, 0).adjusted(0, 0, 1, 0), theme::kFaintText);
    const double score = exhibit.z_score.value_or(0);
    painter->fillRect(between(0, score).adjusted(0, row.height() / 4, 0, -row.height() / 4),
                      score > 0 ? theme::kAccent : theme::kWarning);
    const QRectF picture(row.left() + 6, row.top() + 6, row.height() - 12, row.height() - 12);
    std::vector<QPointF>& places = places_[exhibit.pattern.shape];
    if (places.empty()) places = arrange_pattern(exhibit.pattern.shape, {{}, picture.size()});
    painter->translate(picture.topLeft());
    paint_pattern(*painter, exhibit.pattern, places, {2.5});
    painter->translate(-picture.topLeft());
    painter->setPen(exhibit.z_score ? theme::kText : theme::kFaintText);
    painter->drawText(row.adjusted(row.height() + 4, 0, 0, 0), Qt::AlignVCenter,
                      option.fontMetrics.elidedText(to_qt(exhibit.name), Qt::ElideRight,
                                                    static_cast<int>(8 * digit)));
    painter->drawText(row.adjusted(0, 0, -4, 0), Qt::AlignVCenter | Qt::AlignRight,
                      exhibit.z_score ? QString::number(score, 'f', 1) : "none");
    painter->restore();
  }

 private:
  const GalleryModel& model_;
  mutable std::map<Pattern, std::vector<QPointF>> places_;  // slow to work out
};

}  // namespace

QWidget* create_significance_plot(GalleryModel& model, const OpenExhibit& open) {
  return create_exhibit_list("z-scores", model, new BarDelegate(model), open);
}

}  // namespace weft
