#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QVBoxLayout>
#include <algorithm>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/mining/views.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"

namespace weft {
namespace {

class GalleryModel : public QAbstractListModel {
 public:
  using QAbstractListModel::QAbstractListModel;

  const Mined* mined() const { return mined_; }
  void show(const Mined* mined) {
    if (mined == mined_) return;
    beginResetModel();
    mined_ = mined;
    endResetModel();
  }
  int rowCount(const QModelIndex& /*parent*/) const override {
    return mined_ != nullptr ? static_cast<int>(mined_->gallery.size()) : 0;
  }
  QVariant data(const QModelIndex& index, int role) const override {
    const Exhibit& exhibit = mined_->gallery[index.row()];
    const QString text = to_qt(exhibit.name + ": " + format_wide_count(exhibit.amount));
    if (role == Qt::ToolTipRole) return "<p style='white-space:pre'>" + text.toHtmlEscaped();
    return role == Qt::DisplayRole ? text : QVariant();
  }

 private:
  const Mined* mined_ = nullptr;
};

class TileDelegate : public QStyledItemDelegate {
 public:
  explicit TileDelegate(GalleryModel* model) : QStyledItemDelegate(model), model_(model) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    const auto has_score = [](const Exhibit& exhibit) { return exhibit.z_score.has_value(); };
    const int lines = std::ranges::any_of(model_->mined()->gallery, has_score) ? 3 : 2;
    return {option.fontMetrics.horizontalAdvance('0') * 15,
            kPictureHeight + lines * option.fontMetrics.height() + 14};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Mined& mined = *model_->mined();
    const Exhibit& exhibit = mined.gallery[index.row()];
    const QRectF tile = QRectF(option.rect).adjusted(3, 3, -3, -3);
    const bool active = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(active ? theme::kAccent : theme::kBorder);
    painter->setBrush(theme::kRaised);
    painter->drawRoundedRect(tile, 6, 6);
    if (exhibit.amount == 0) painter->setOpacity(0.45);

    const NamedPattern& pattern = exhibit.pattern;
    QStringList labels;
    for (const Label label : pattern.shape.labels) {
      if (!pattern.label_names.empty()) labels << to_qt(pattern.label_names[label]);
    }
    const QRectF picture(tile.left() + 14, tile.top() + 13, tile.width() - 28, kPictureHeight - 24);
    paint_pattern(*painter, pattern, arrange_pattern(pattern.shape, picture),
                  {labels.empty() ? 4.5 : 7.5, labels, false, mined.query.labels.get()});

    const bool is_motif = mined.query.growth == Growth::kVertexSets;
    QRectF line(tile.left() + 3, tile.top() + kPictureHeight, tile.width() - 6,
                option.fontMetrics.height());
    write(*painter, option.font, line, is_motif ? to_qt(exhibit.name) : QString("support"),
          theme::kFaintText);
    line.translate(0, line.height());
    write(*painter, option.font, line, to_qt(format_wide_count(exhibit.amount)), theme::kText);
    if (exhibit.z_score) {
      write(*painter, option.font, line.translated(0, line.height()),
            "z = " + QString::number(*exhibit.z_score, 'f', 1), theme::kAccent);
    }
    painter->restore();
  }

 private:
  static constexpr int kPictureHeight = 78;

  /// Shrinks the text rather than lose a digit.
  static void write(QPainter& painter, QFont font, const QRectF& line, const QString& text,
                    const QColor& colour) {
    const double width = QFontMetricsF(font).horizontalAdvance(text);
    font.setPointSizeF(font.pointSizeF() * std::min(1.0, 0.95 * line.width() / width));
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(line, Qt::AlignCenter, text);
  }

  const GalleryModel* model_;
};

}  // namespace

QWidget* create_gallery(Inspection& inspection) {
  auto* const page = new QWidget;
  auto* const model = new GalleryModel(page);
  auto* const tiles = new QListView;
  tiles->setAccessibleName("Gallery");
  tiles->setModel(model);
  tiles->setItemDelegate(new TileDelegate(model));
  tiles->setFlow(QListView::LeftToRight);
  tiles->setWrapping(true);
  tiles->setResizeMode(QListView::Adjust);
  tiles->setUniformItemSizes(true);
  tiles->setVerticalScrollMode(QListView::ScrollPerPixel);
  tiles->setSelectionMode(QListView::NoSelection);
  tiles->setFrameShape(QFrame::NoFrame);
  tiles->setStyleSheet("QListView { background: transparent; }");
  tiles->viewport()->setAttribute(Qt::WA_Hover);
  QPushButton* const together = push_button("List them all together", page,
                                            [&inspection] { inspection.list_exhibit(nullptr); });

  auto* const layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(tiles, 1);
  layout->addWidget(together);

  const auto open = [&inspection](const QModelIndex& index) {
    inspection.list_exhibit(&inspection.mined()->gallery[index.row()]);
  };
  QObject::connect(tiles, &QListView::clicked, page, open);
  QObject::connect(tiles, &QListView::activated, page, open);
  QObject::connect(&inspection, &Inspection::listing_changed, page, [=, &inspection] {
    model->show(inspection.mined());
    together->setVisible(model->rowCount({}) != 0);
  });
  return page;
}

}  // namespace weft
