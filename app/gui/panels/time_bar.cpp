#include "app/gui/panels/time_bar.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/actions/actions.h"
#include "app/gui/figure/playback_export.h"
#include "app/gui/model/time_range.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/range_histogram.h"
#include "app/gui/widgets/text.h"

namespace weft {

TimeBar::TimeBar(Actions& actions, TimeRange& range)
    : actions_(actions),
      range_(range),
      play_(icon_button("play", "Play through time")),
      columns_(choice_list("Time column")),
      spans_(choice_list("Step of time")),
      words_(plain_label({}, "strong")),
      all_(new QToolButton),
      bars_(new RangeHistogram("Time bar")),
      asked_(paragraph()),
      controls_(create_controls(actions)),
      question_(create_question(actions)) {
  setObjectName("time_bar");
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 6, 12, 4);
  layout->addWidget(controls_);
  layout->addWidget(question_);
  hide();
  connect(&range, &TimeRange::activity_changed, this, &TimeBar::show_activity);
  connect(&range, &TimeRange::range_changed, this, &TimeBar::show_range);
  connect(&actions.classroom.playback(), &Playback::trace_changed, this, &TimeBar::show_activity);
  connect(&range, &TimeRange::playing_changed, this,
          [this] { play_->setIcon(icon(range_.is_playing() ? "pause" : "play")); });
}

QWidget* TimeBar::create_controls(Actions& actions) {
  QToolButton* const save = icon_button("export", "Export the playback as a GIF");
  all_->setText("All times");
  all_->setProperty("role", "outlined");
  spans_->setMinimumContentsLength(11);
  words_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* const line = new QHBoxLayout;
  for (QWidget* const widget :
       std::initializer_list<QWidget*>{play_, columns_, spans_, words_, all_, save})
    line->addWidget(widget, widget == words_ ? 1 : 0);
  auto* const controls = new QWidget;
  auto* const layout = new QVBoxLayout(controls);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addLayout(line);
  layout->addWidget(bars_);

  connect(play_, &QToolButton::clicked, this,
          [this] { range_.is_playing() ? range_.pause() : range_.play(); });
  connect(all_, &QToolButton::clicked, this, [this] {
    range_.pause();
    actions_.document.set_period(std::nullopt);
  });
  connect(bars_, &RangeHistogram::range_chosen, &range_, &TimeRange::set_range);
  connect(spans_, &QComboBox::activated, this, [this](int index) {
    range_.prefer(range_.preferred_column(), range_.activity().spans[index]);
  });
  connect(columns_, &QComboBox::activated, this, [this](int index) {
    range_.set_period(std::nullopt);
    range_.prefer(range_.activity().time_columns[index], {});
  });
  connect(save, &QToolButton::clicked, this, [this, &actions] {
    choose_to_write(actions.window, "Export the Playback", "playback", {"Animated GIF (*.gif)"},
                    [this, &actions](const QString& path, qsizetype) {
                      export_playback(actions.document, actions.canvas, range_, path);
                    });
  });
  return controls;
}

QWidget* TimeBar::create_question(Actions& actions) {
  auto* const question = new QWidget;
  auto* const line = new QHBoxLayout(question);
  line->setContentsMargins(0, 0, 0, 2);
  line->addWidget(asked_, 1);
  for (const auto& [text, order] : {std::pair("Use them as times", DateOrder::kUnknown),
                                    {"The day is first", DateOrder::kDayFirst},
                                    {"The month is first", DateOrder::kMonthFirst}}) {
    answers_.push_back(push_button(text, this, [this, &actions, answer = order] {
      const std::string type =
          type_word_for(answer != DateOrder::kUnknown ? answer : range_.activity().order);
      for (const std::string& column : range_.activity().unread_dates)
        actions.document.edit_column({ColumnEdit::Kind::kRetype, Element::kEdge, column, type});
    }));
    line->addWidget(answers_.back());
  }
  return question;
}

void TimeBar::show_activity() {
  const TimeSteps& activity = range_.activity();
  const bool has_times = activity.axis || !activity.unread_dates.empty();
  setVisible(has_times && !actions_.classroom.playback().command());
  if (!has_times) return;
  controls_->setVisible(activity.axis.has_value());
  question_->setVisible(!activity.axis);
  if (!activity.axis) {
    const bool is_clear = activity.order != DateOrder::kUnknown;
    asked_->setText("The column “" + one_line(to_qt(activity.unread_dates[0])) + "” holds dates" +
                    (is_clear ? "." : ", which could be read in two ways."));
    for (QPushButton* const answer : answers_)
      answer->setVisible(is_clear == (answer == answers_[0]));
    return bars_->set_bars({}, {});
  }
  columns_->clear();
  for (const std::string& name : activity.time_columns) columns_->addItem(one_line(to_qt(name)));
  columns_->setVisible(columns_->count() > 1);
  spans_->clear();
  for (const std::string& span : activity.spans) spans_->addItem("By " + span_words(span));
  spans_->setCurrentText("By " + span_words(activity.span));
  std::vector<QString> bounds;
  bounds.reserve(activity.bounds.size());
  for (const double time : activity.bounds) bounds.push_back(to_qt(activity.axis->spell(time)));
  bars_->set_bars({activity.counts.begin(), activity.counts.end()}, time_ticks(bounds));
  show_range();
}

void TimeBar::show_range() {
  const std::optional<Filter> period = range_.period();
  bars_->set_range(range_.range());
  all_->setEnabled(period.has_value());
  words_->setText(period ? period_words(*period) : "Drag over the bars to choose a time");
  for (const Filter& filter : active_filters(actions_.document.stage().filters())) {
    if (filter.kind != Filter::Kind::kPeriod || period) continue;
    words_->setText(period_words(filter));
    all_->setEnabled(true);
  }
}

}  // namespace weft
