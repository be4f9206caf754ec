#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>
#include <vector>

#include "app/gui/model/document.h"
#include "app/gui/model/step_range.h"
#include "engine/explore/time_axis.h"
#include "engine/table/dates.h"

namespace weft {

/// A graph's times, cut into steps.
struct TimeSteps {
  std::optional<TimeAxis> axis;
  std::vector<std::string> spans;  ///< The steps that would suit it.
  std::string span;
  std::vector<double> bounds;
  std::vector<Offset> counts;  ///< Of the rows in each step.
  std::vector<std::string> time_columns;
  /// With no axis: the columns that hold dates as text.
  std::vector<std::string> unread_dates;
  DateOrder order = DateOrder::kUnknown;
};

/// The part of time that is on show, which is a filter. It can be moved faster than the filter is
/// applied: only the last wish counts.
class TimeRange : public QObject {
  Q_OBJECT

 public:
  explicit TimeRange(Document& document);

  const TimeSteps& activity() const { return *activity_; }
  /// Either may be empty, or unfit for the graph.
  void prefer(const std::string& column, const std::string& span);
  const std::string& preferred_column() const { return column_; }

  /// The one that is on show, or is about to be. Nothing: all times.
  std::optional<Filter> period() const;
  /// The steps that it reaches into.
  std::optional<StepRange> range() const;
  void set_period(const std::optional<Filter>& period);
  void set_range(StepRange range);
  bool is_busy() const { return surveying_ || moving_; }

  /// Moves the range a step at a time, from the start if it is at the end.
  void play();
  void pause();
  bool is_playing() const { return beat_.isActive(); }

 signals:
  void activity_changed();
  void range_changed();
  void playing_changed();

 private:
  void survey();
  void apply_wish();
  void step();

  Document& document_;
  std::shared_ptr<const TimeSteps> activity_ = std::make_shared<TimeSteps>();
  std::weak_ptr<const Graph> surveyed_;
  std::string column_;
  std::string span_;
  std::optional<Filter> wish_;
  std::optional<Filter> sent_;
  std::shared_ptr<Job> surveying_;
  std::shared_ptr<Job> moving_;
  QTimer beat_;
};

/// "From 2010-12-09 08:00 until 2010-12-10".
QString period_words(const Filter& period);
/// "hour", "15 minutes", "5".
QString span_words(const std::string& span);

}  // namespace weft
