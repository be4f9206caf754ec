#include "app/gui/panels/level_slider.h"

#include <QPainter>
#include <QSlider>
#include <QVBoxLayout>

#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr int kCaptionWidth = 64;
constexpr int kInset = 16;  // room for half a label at either end
constexpr int kHandle = 14;

}  // namespace

LevelSlider::LevelSlider(Document& document)
    : document_(document), slider_(new QSlider(Qt::Horizontal)) {
  slider_->setAccessibleName("Level of the hierarchy");
  slider_->setPageStep(1);
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(kCaptionWidth + kInset, 0, kInset, 2 * fontMetrics().height() + 2);
  layout->addWidget(slider_);
  hide();

  connect(&document.presentation(), &Presentation::column_changed, this, &LevelSlider::show_levels);
  connect(slider_, &QSlider::valueChanged, this, [this](int level) {
    Appearance appearance = document_.appearance();
    appearance.colour = {document_.presentation().finding()->result.hierarchy[level].column.name};
    document_.set_appearance(appearance, "show another level", true);
  });
}

void LevelSlider::show_levels() {
  const Presentation& presentation = document_.presentation();
  const Finding* const finding = presentation.finding();
  setVisible(finding != nullptr && finding->result.hierarchy.size() > 1);
  if (isHidden()) return;
  const QSignalBlocker blocker(slider_);
  const std::size_t last = finding->result.hierarchy.size() - 1;
  slider_->setMaximum(static_cast<int>(last));
  slider_->setValue(static_cast<int>(presentation.level().value_or(last)));
  update();
}

void LevelSlider::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const int line = fontMetrics().height();
  const QRect track = slider_->geometry();
  painter.setPen(theme::kFaintText);
  painter.drawText(QRect(0, track.top(), kCaptionWidth, track.height()), Qt::AlignVCenter, "Level");
  painter.drawText(QRect(0, track.bottom() + 2, kCaptionWidth, 2 * line), "Groups\nQ");

  const std::vector<HierarchyLevel>& levels = document_.presentation().finding()->result.hierarchy;
  const int span = track.width() - kHandle;
  const bool roomy = span / slider_->maximum() > fontMetrics().horizontalAdvance("0.000 ");
  for (int level = 0; level <= slider_->maximum(); ++level) {
    const bool current = level == slider_->value();
    if (!roomy && !current) continue;
    painter.setPen(current ? theme::kText : theme::kFaintText);
    const int x = track.left() + kHandle / 2 + span * level / slider_->maximum();
    painter.drawText(QRect(x - 40, track.bottom() + 2, 80, 2 * line), Qt::AlignHCenter,
                     short_text(static_cast<double>(levels[level].column.category_count())) + '\n' +
                         QString::number(levels[level].modularity, 'f', 3));
  }
}

}  // namespace weft
