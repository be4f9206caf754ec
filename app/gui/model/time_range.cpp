#include "app/gui/model/time_range.h"

#include <QMap>
#include <algorithm>

#include "app/gui/model/text.h"

namespace weft {
namespace {

constexpr double kMostSteps = 5000;
constexpr double kUsualSteps = 200;

TimeSteps survey_times(const Graph& graph, const std::string& column, const std::string& span) {
  TimeSteps activity;
  try {
    activity.axis = TimeAxis::find(graph, column);
  } catch (const UsageError&) {
    activity.axis = TimeAxis::find(graph);
  }
  if (!activity.axis) {
    const Table dates = unread_dates(graph.edge_attributes);
    activity.unread_dates = names_of(dates);
    activity.order = date_order_among(dates);
    return activity;
  }
  const TimeAxis& axis = *activity.axis;
  activity.time_columns = {axis.column()};
  for (const Column& other : graph.edge_attributes) {
    if (other.type() == ValueType::kTime && other.name != axis.column() &&
        &other != end_of_intervals(graph.edge_attributes, axis.column()))
      activity.time_columns.push_back(other.name);
  }
  activity.spans = axis.usual_spans(kMostSteps);
  activity.span = axis.usual_spans(kUsualSteps)[0];
  try {
    if (!span.empty() &&
        axis.advance(axis.first(), axis.parse_span(span), kMostSteps) > axis.last())
      activity.span = span;
  } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): it was for other times
  }
  if (std::ranges::count(activity.spans, activity.span) == 0)
    activity.spans.push_back(activity.span);
  const TimeSpan step = axis.parse_span(activity.span);
  std::vector<double>& bounds = activity.bounds;
  bounds = {axis.round_down(axis.first(), step)};
  while (bounds.back() <= axis.last() && bounds.size() <= 2 * kMostSteps)
    bounds.push_back(axis.advance(bounds[0], step, static_cast<int>(bounds.size())));
  activity.counts = axis.activity(graph, bounds);
  return activity;
}

}  // namespace

QString period_words(const Filter& period) {
  return capitalised(to_qt(describe(period)).replace('T', ' '));
}

QString span_words(const std::string& span) {
  static const QMap<QString, QString> kUnits{{"s", "second"}, {"m", "minute"}, {"h", "hour"},
                                             {"d", "day"},    {"w", "week"},   {"mo", "month"},
                                             {"y", "year"}};
  const std::size_t digits = span.find_last_of("0123456789") + 1;
  const QString count = to_qt(span.substr(0, digits));
  const QString unit = kUnits.value(to_qt(span.substr(digits)));
  return unit.isEmpty() ? to_qt(span) : count == "1" ? unit : count + ' ' + unit + 's';
}

TimeRange::TimeRange(Document& document) : document_(document) {
  beat_.setInterval(250);
  connect(&beat_, &QTimer::timeout, this, &TimeRange::step);
  connect(&document, &Document::graph_changed, this, &TimeRange::pause);
  connect(&document.presentation(), &Presentation::stage_changed, this, [this] {
    if (surveyed_.lock() != document_.stage().whole.version->graph) survey();
    emit range_changed();
  });
  connect(&document.jobs(), &JobList::ended, this, [this](const Job& job) {
    if (&job == surveying_.get()) surveying_.reset();
    if (&job != moving_.get()) return;
    moving_.reset();
    if (!job.succeeded()) pause();
    if (job.succeeded() && wish_ != sent_) apply_wish();
    emit range_changed();
  });
}

void TimeRange::prefer(const std::string& column, const std::string& span) {
  column_ = column;
  span_ = span;
  if (document_.has_graph()) survey();
}

void TimeRange::survey() {
  const std::shared_ptr<const Graph> graph = document_.stage().whole.version->graph;
  surveyed_ = graph;
  const std::optional<Filter> shown = period_among(document_.stage().filters());
  const auto found = std::make_shared<TimeSteps>();
  if (surveying_) surveying_->progress->cancel();
  surveying_ = document_.run_aside(
      "Counting the rows over time", true,
      [graph, found, column = column_.empty() && shown ? shown->names[0] : column_,
       span = span_](Context&) { *found = survey_times(*graph, column, span); },
      [this, found] {
        activity_ = found;
        emit activity_changed();
        emit range_changed();
      });
}

std::optional<Filter> TimeRange::period() const {
  return moving_ ? wish_ : period_among(document_.stage().filters());
}

std::optional<StepRange> TimeRange::range() const {
  const std::optional<Filter> shown = period();
  const std::vector<double>& bounds = activity_->bounds;
  if (!shown || bounds.empty()) return std::nullopt;
  const auto first = std::upper_bound(bounds.begin() + 1, bounds.end() - 1, shown->from) - 1;
  const auto end = std::lower_bound(first + 1, bounds.end() - 1, shown->to);
  return StepRange{static_cast<std::size_t>(first - bounds.begin()),
                   static_cast<std::size_t>(end - bounds.begin())};
}

void TimeRange::set_range(StepRange range) {
  if (const std::optional<TimeAxis>& axis = activity_->axis)
    set_period(axis->period(activity_->bounds.at(range.first), activity_->bounds.at(range.end)));
}

void TimeRange::set_period(const std::optional<Filter>& period) {
  if (period == this->period()) return;
  wish_ = period;
  if (!moving_) apply_wish();
  emit range_changed();
}

void TimeRange::apply_wish() {
  document_.layout().pause();
  sent_ = wish_;
  moving_ = document_.set_period(wish_);
}

void TimeRange::play() {
  if (activity_->counts.empty()) return;
  const StepRange now = range().value_or(StepRange{0, activity_->counts.size()});
  const std::size_t width = now.end - now.first;
  if (now.end == activity_->counts.size()) set_range({0, width < now.end ? width : 1});
  beat_.start();
  emit playing_changed();
}

void TimeRange::pause() {
  beat_.stop();
  emit playing_changed();
}

void TimeRange::step() {
  if (is_busy()) return;
  const std::optional<StepRange> now = range();
  if (!now || now->end == activity_->counts.size()) return pause();
  set_range({now->first + 1, now->end + 1});
}

}  // namespace weft
