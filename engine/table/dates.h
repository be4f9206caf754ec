#pragma once

// Dates as spreadsheets spell them: 31/12/2024, 12/31/24 2:05 PM, 31.12.2024, 2024/12/31.

#include <cstdint>
#include <string>

#include "engine/core/error.h"
#include "engine/table/column.h"

namespace weft {

enum class DateOrder : std::uint8_t { kUnknown, kDayFirst, kMonthFirst };

class UnreadableDate : public InputError {
 public:
  UnreadableDate(const std::string& cause, std::string its_text)
      : InputError(cause), text(std::move(its_text)) {}

  std::string text;
};

/// Whether it is text, of which most are such dates or those of ISO 8601.
bool looks_like_dates(const Column& column);

/// The order that its dates show, if they do.
DateOrder date_order_of(const Column& column);

/// A column of text as times. Throws UnreadableDate, and UsageError if the order is neither given
/// nor shown.
Column read_dates(const Column& column, DateOrder order);

}  // namespace weft
