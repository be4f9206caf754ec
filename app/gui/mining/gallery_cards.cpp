#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>
#include <algorithm>
#include <map>

#include "app/gui/mining/gallery_views.h"
#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "engine/mining/labels.h"

namespace weft {
namespace {

class CardDelegate : public QStyledItemDelegate {
 public:
  explicit CardDelegate(const GalleryModel& model) : model_(model) {
    connect(&model, &GalleryModel::modelReset, this, [this] {
      places_.clear();
      largest_ = 0;
      for (int row = 0; row < model_.rowCount(); ++row)
        largest_ = std::max(largest_, model_.at(row).pattern.shape.size());
    });
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    const int lines = model_.has_scores() ? 3 : model_.of_motifs() ? 2 : 1;
    return {option.fontMetrics.horizontalAdvance('0') * (is_large() ? 22 : 15),
            picture_height() + lines * option.fontMetrics.height() + 14};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Exhibit& exhibit = model_.at(index.row());
    const QRectF card = QRectF(option.rect).adjusted(3, 3, -3, -3);
    const bool active = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(active ? theme::kAccent : theme::kBorder);
    painter->setBrush(theme::kRaised);
    painter->drawRoundedRect(card, 6, 6);
    if (exhibit.amount == 0) painter->setOpacity(0.45);

    const NamedPattern& pattern = exhibit.pattern;
    QStringList labels;
    for (unsigned vertex = 0; vertex < pattern.shape.size(); ++vertex)
      labels << to_qt(choice_text(pattern.labels_of(vertex)));
    std::vector<QPointF>& places = places_[&exhibit];
    if (places.empty())
      places =
          arrange_pattern(pattern.shape, QRectF(14, 13, card.width() - 28, picture_height() - 24));
    painter->translate(card.topLeft());
    paint_pattern(*painter, pattern, places,
                  {pattern.label_names.empty() ? 4.5 : 7.5, labels, false,
                   model_.mined()->query.labels.get()});

    QRectF line(3, picture_height(), card.width() - 6, option.fontMetrics.height());
    const auto write = [&](const QString& text, const QColor& colour) {
      // Shrinks the text rather than lose a digit.
      QFont font = option.font;
      font.setPointSizeF(
          font.pointSizeF() *
          std::min(1.0, 0.95 * line.width() / QFontMetricsF(font).horizontalAdvance(text)));
      painter->setFont(font);
      painter->setPen(colour);
      painter->drawText(line, Qt::AlignCenter, text);
      line.translate(0, line.height());
    };
    const QString amount = to_qt(format_wide_count(exhibit.amount));
    if (model_.of_motifs())
      write(to_qt(exhibit.common_name.empty() ? exhibit.name : exhibit.common_name),
            theme::kFaintText);
    write(model_.of_motifs()    ? amount
          : model_.mined()->set ? "in " + amount + " graphs"
                                : "support " + amount,
          theme::kText);
    if (exhibit.z_score) write("z = " + QString::number(*exhibit.z_score, 'f', 1), theme::kAccent);
    painter->restore();
  }

 private:
  bool is_large() const { return largest_ > 6; }
  int picture_height() const { return is_large() ? 124 : 78; }

  const GalleryModel& model_;
  unsigned largest_ = 0;
  mutable std::map<const Exhibit*, std::vector<QPointF>> places_;  // slow to work out
};

/// The colour of each vertex label in the gallery, and the line of each edge label.
class LabelKey : public QWidget {
 public:
  explicit LabelKey(const GalleryModel& model) {
    setAccessibleName("Key to the labels");
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    connect(&model, &GalleryModel::modelReset, this,
            [this, &model] { list_labels(model.mined()); });
  }

  int heightForWidth(int room) const override {
    return entries_.empty() ? 0 : boxes(room).back().bottom() + 1;
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRect> places = boxes(width());
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const auto& [of_edge, label, name] = entries_[index];
      const QRectF box = places[index];
      painter.setPen(edge_label_pen(label));
      if (of_edge)
        painter.drawLine(
            QLineF(box.left(), box.center().y(), box.left() + kSample - 4, box.center().y()));
      if (!of_edge)
        paint_swatch(painter, {box.left() + kSample - 10, box.center().y()},
                     vertex_label_colour(label));
      painter.setPen(theme::kText);
      painter.drawText(box.adjusted(kSample, 0, 0, 0), Qt::AlignVCenter, name);
    }
  }

 private:
  static constexpr int kSample = 26;
  struct Entry {
    bool of_edge;
    Label label;
    QString name;
  };

  void list_labels(const Mined* mined) {
    constexpr std::size_t kMostOfEachKind = 16;
    entries_.clear();
    if (mined != nullptr && mined->query.lattice) {
      // Any larger pattern is made of the frequent single edges.
      std::map<Label, QString> names[2];
      const Labels& labels = *mined->query.labels;
      for (const Pattern& pattern : mined->query.lattice->patterns) {
        if (pattern.edges.size() != 1) continue;
        const auto add = [&](bool of_edge, const Column& column, Label label) {
          if (column.name.empty() || names[of_edge].size() == kMostOfEachKind) return;
          names[of_edge][label] = fontMetrics().elidedText(
              one_line(to_qt(column.category_name(label))), Qt::ElideRight, 140);
        };
        for (const Label label : pattern.labels) add(false, labels.vertices, label);
        add(true, labels.arcs, pattern.edges[0].label);
      }
      for (const bool of_edge : {false, true}) {
        for (const auto& [label, name] : names[of_edge]) entries_.push_back({of_edge, label, name});
      }
    }
    updateGeometry();
    update();
  }

  std::vector<QRect> boxes(int room) const {
    std::vector<QRect> places;
    QPoint next;
    for (const Entry& entry : entries_) {
      const QSize size(kSample + fontMetrics().horizontalAdvance(entry.name) + 8,
                       fontMetrics().height() + 2);
      if (next.x() != 0 && next.x() + size.width() > room) next = {0, next.y() + size.height()};
      places.emplace_back(next, size);
      next.rx() += size.width();
    }
    return places;
  }

  std::vector<Entry> entries_;
};

}  // namespace

QWidget* create_cards(GalleryModel& model, const OpenExhibit& open) {
  auto* const page = new QWidget;
  QListView* const cards = create_exhibit_list("Gallery", model, new CardDelegate(model), open);
  cards->setFlow(QListView::LeftToRight);
  cards->setWrapping(true);
  cards->setResizeMode(QListView::Adjust);
  cards->setVerticalScrollMode(QListView::ScrollPerPixel);
  auto* const layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(cards, 1);
  layout->addWidget(new LabelKey(model));
  return page;
}

}  // namespace weft
