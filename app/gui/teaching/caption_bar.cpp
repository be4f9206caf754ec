#include "app/gui/teaching/caption_bar.h"

#include <QAction>
#include <QComboBox>
#include <QSlider>
#include <QToolButton>

#include "app/gui/teaching/classroom.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

/// As tall as that many lines even when it has fewer, so that the picture keeps its size.
class SteadyLabel : public QLabel {
 public:
  SteadyLabel(const char* name, int lines) : lines_(lines) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignVCenter);
  }

  int heightForWidth(int width) const override {
    return std::max(QLabel::heightForWidth(width), least_height());
  }
  QSize minimumSizeHint() const override { return {100, least_height()}; }
  QSize sizeHint() const override { return minimumSizeHint(); }

 private:
  int least_height() const { return lines_ * fontMetrics().lineSpacing() + 2; }

  int lines_;
};

QToolButton* button_for(QAction* action) {
  auto* const button = new QToolButton;
  button->setDefaultAction(action);
  button->setIconSize({22, 22});
  return button;
}

}  // namespace

CaptionBar::CaptionBar(Classroom& classroom, const QList<QAction*>& transport, QAction* close)
    : classroom_(classroom),
      pages_(choice_list("Page of the lesson")),
      text_(new SteadyLabel("lesson_text", 3)),
      sentence_(new SteadyLabel("sentence", 2)),
      scrubber_(new QSlider(Qt::Horizontal)),
      place_(plain_label({}, "faint")),
      speed_(new QComboBox) {
  setObjectName("caption_bar");
  setAttribute(Qt::WA_StyledBackground);
  Playback& playback = classroom.playback();
  scrubber_->setAccessibleName("Step");
  place_->setObjectName("step_number");
  place_->setAlignment(Qt::AlignCenter);
  pages_->setMinimumContentsLength(22);
  speed_->setAccessibleName("Speed");
  for (const double speed : {0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
    speed_->addItem(QString::number(speed) + "×", speed);

  auto* const controls = new QHBoxLayout;
  controls->setSpacing(6);
  for (QAction* const action : transport) controls->addWidget(button_for(action));
  controls->addWidget(pages_);
  controls->addWidget(scrubber_, 1000);
  controls->addStretch(1);
  controls->addWidget(place_);
  controls->addWidget(speed_);
  controls->addWidget(button_for(close));
  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(16, 8, 10, 6);
  column->setSpacing(4);
  column->addWidget(text_);
  column->addWidget(sentence_);
  column->addLayout(controls);

  connect(&classroom, &Classroom::changed, this, &CaptionBar::refresh);
  connect(pages_, &QComboBox::activated, &classroom, &Classroom::turn_to);
  connect(scrubber_, &QSlider::valueChanged, this, [&playback](int index) {
    playback.pause();
    playback.go_to(index);
  });
  connect(speed_, &QComboBox::activated, this,
          [this, &playback] { playback.set_speed(speed_->currentData().toDouble()); });
  refresh();
}

void CaptionBar::refresh() {
  const Playback& playback = classroom_.playback();
  const Lesson* const lesson = classroom_.lesson();
  const Trace* const trace = playback.trace().get();
  const LessonPage* const page = lesson != nullptr ? &lesson->pages[classroom_.page()] : nullptr;
  const bool steps = playback.command() || (page != nullptr && page->steps);
  setVisible(classroom_.is_active());
  for (QWidget* const part : std::initializer_list<QWidget*>{sentence_, scrubber_, place_, speed_})
    part->setVisible(steps);
  pages_->setVisible(page != nullptr);
  text_->setVisible(page != nullptr && !page->text.isEmpty());
  if (page != nullptr) {
    text_->setText(page->text);
    pages_->clear();
    for (const LessonPage& listed : lesson->pages)
      pages_->addItem(QString::number(pages_->count() + 1) + ". " + listed.title);
    pages_->setCurrentIndex(static_cast<int>(classroom_.page()));
  }
  speed_->setCurrentIndex(speed_->findData(playback.speed()));
  const QSignalBlocker quiet(scrubber_);
  const int count = trace != nullptr ? static_cast<int>(trace->steps.size()) : 1;
  scrubber_->setRange(0, count - 1);
  scrubber_->setValue(static_cast<int>(playback.index()));
  place_->setText(QString("%1 / %2").arg(playback.index() + 1).arg(count));
  place_->setMinimumWidth(place_->fontMetrics().horizontalAdvance(QString(" %1 / %1 ").arg(count)));
  sentence_->setText(trace != nullptr ? one_line(to_qt(playback.step().sentence)) : QString());
}

}  // namespace weft
