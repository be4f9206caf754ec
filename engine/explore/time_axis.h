#pragma once

// When a graph's rows and vertices exist: at an instant, or from a `start` to an `end`.

#include <optional>
#include <string>
#include <vector>

#include "engine/explore/filter.h"
#include "engine/table/dates.h"

namespace weft {

inline constexpr const char* kStartColumn = "start";
inline constexpr const char* kEndColumn = "end";

/// The length of a period.
struct TimeSpan {
  double units = 0;  ///< Of the time column.
  int months = 0;    ///< Instead, as they differ in length.
};

/// A time is a double here, as Column::number() gives it.
class TimeAxis {
 public:
  /// That of the named column, or with no name of the first that holds times. Nothing if there is
  /// none. Throws UsageError for a name that is no such column.
  static std::optional<TimeAxis> find(const Graph& graph, const std::string& name = {});
  /// The same, but it throws UsageError if there is none.
  static TimeAxis require(const Graph& graph, const std::string& name);

  const std::string& column() const { return column_; }
  double first() const { return first_; }
  double last() const { return last_; }
  /// False for plain numbers, such as years or steps.
  bool has_dates() const { return unit_ != 0; }

  // These two throw UsageError.
  double parse(const std::string& text) const;
  /// "15m", "1h", "1d", "1w", "1mo", "1y", or a number.
  TimeSpan parse_span(const std::string& text) const;
  /// As briefly as it can be read back.
  std::string spell(double time) const;

  /// The last round time for that span, such as a midnight, that is not after `time`.
  double round_down(double time, TimeSpan span) const;
  double advance(double time, TimeSpan span, int steps = 1) const;
  /// Round spans as text, the shortest first, of which from 2 to `most` cover the axis.
  std::vector<std::string> usual_spans(double most) const;

  /// Either may be infinite.
  Filter period(double from, double to) const;
  /// How many of the graph's rows exist between each two of these ascending times.
  std::vector<Offset> activity(const Graph& graph, const std::vector<double>& bounds) const;

 private:
  std::string column_;
  double first_ = HUGE_VAL;
  double last_ = -HUGE_VAL;
  double unit_ = 0;  // in seconds
  bool is_whole_ = true;
  TimeStyle style_;
};

/// The first period among the filters, unless it is off or negated.
std::optional<Filter> period_among(const std::vector<Filter>& filters);

/// The columns that would hold times if their dates were read.
Table unread_dates(const Table& table);
/// The order that any of their dates show.
DateOrder date_order_among(const Table& columns);
/// The column at which the intervals that start at `start` end, such as `end_date` for
/// `start_date`. Null if there is none.
const Column* end_of_intervals(const Table& table, const std::string& start);

/// What the vertices or the rows must meet to exist in a period. Empty if they have no times.
std::string period_condition(const Graph& graph, Element element, const std::string& column,
                             double from, double to);

}  // namespace weft
