#pragma once

// Dates as spreadsheets spell them: 31/12/2024, 12/31/24 2:05 PM, 31.12.2024, 2024/12/31, 20241231.

#include <cstdint>
#include <string>

#include "engine/core/error.h"
#include "engine/table/column.h"

namespace weft {

enum class DateOrder : std::uint8_t {
  kUnknown,
  kDayFirst,
  kMonthFirst,
  kEither,  ///< It makes no difference.
};

class UnreadableDate : public InputError {
 public:
  UnreadableDate(const std::string& cause, std::string its_text)
      : InputError(cause), text(std::move(its_text)) {}

  std::string text;
};

/// Whether it is text, of which most are such dates or those of ISO 8601.
bool looks_like_dates(const Column& column);

/// Whether all its values are numbers such as 20241231.
bool holds_date_numbers(const Column& column);

inline constexpr double kLeastUnixTime = 1e8;  ///< In 1973.

/// Whether numbers in this range are as large as Unix times, in seconds or in milliseconds.
bool are_unix_times(double least, double greatest);
bool holds_unix_times(const Column& column);
/// The seconds in one unit of Unix times that go up to `greatest`.
double unix_time_unit(double greatest);

/// The order that its dates show, if they do.
DateOrder date_order_of(const Column& column);

/// A column as times. Numbers other than dates are Unix times. Throws UnreadableDate, and
/// UsageError if the order is neither given nor shown.
Column as_times(const Column& column, DateOrder order);

}  // namespace weft
