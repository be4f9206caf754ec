#include "app/gui/mining/gallery_model.h"

#include <algorithm>
#include <cmath>

#include "app/gui/model/text.h"

namespace weft {

QStringList GalleryModel::titles() const {
  if (mined_ == nullptr) return {};
  QStringList titles{of_motifs() ? "Motif" : "Pattern", "Edges", of_motifs() ? "Count" : "Support"};
  if (has_scores()) titles << "z" << "p";
  return titles;
}

QStringList GalleryModel::cells(std::size_t row) const {
  const Exhibit& exhibit = at(row);
  const auto figure = [](std::optional<double> value, int decimals) {
    return value ? QString::number(*value, 'f', decimals) : QString();
  };
  return QStringList{one_line(to_qt(exhibit.title())),
                     count_text(exhibit.pattern.shape.edges.size()),
                     to_qt(format_wide_count(exhibit.amount)), figure(exhibit.z_score, 1),
                     figure(exhibit.p_value, 3)}
      .first(titles().size());
}

QVariant GalleryModel::data(const QModelIndex& index, int role) const {
  const Exhibit& exhibit = at(index.row());
  const QString text = to_qt(exhibit.title() + ": " + format_wide_count(exhibit.amount));
  if (role == Qt::ToolTipRole) return "<p style='white-space:pre'>" + text.toHtmlEscaped();
  return role == Qt::DisplayRole ? text : QVariant();
}

void GalleryModel::show(const Mined* mined) {
  if (mined == mined_) return;
  mined_ = mined;
  sought_.clear();
  key_ = kName;
  turned_ = false;
  refresh();
}

void GalleryModel::search(const QString& text) {
  sought_ = text.trimmed();
  refresh();
}

void GalleryModel::sort_by(Key key) {
  turned_ = key == key_ && !turned_;
  key_ = key;
  refresh();
}

void GalleryModel::refresh() {
  beginResetModel();
  shown_.clear();
  for (std::size_t index = 0; mined_ != nullptr && index < mined_->gallery.size(); ++index) {
    const Exhibit& exhibit = mined_->gallery[index];
    if (to_qt(exhibit.title()).contains(sought_, Qt::CaseInsensitive)) shown_.push_back(&exhibit);
  }
  // The most notable first, and for names the result's own order.
  std::ranges::stable_sort(shown_, std::greater(), [this](const Exhibit* exhibit) {
    const double values[] = {0, static_cast<double>(exhibit->pattern.shape.edges.size()),
                             static_cast<double>(exhibit->amount),
                             exhibit->z_score.value_or(-HUGE_VAL), -exhibit->p_value.value_or(1)};
    return values[key_];
  });
  if (turned_) std::ranges::reverse(shown_);
  endResetModel();
}

}  // namespace weft
