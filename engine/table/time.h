#pragma once

// Times as ISO 8601 spells them: 2010-12-06, 2010-12-06 13:02:20, 2010-12-06T13:02:20.5+01:00.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

inline constexpr std::int64_t kMicrosecondsPerSecond = 1'000'000;
inline constexpr std::int64_t kMicrosecondsPerMinute = 60 * kMicrosecondsPerSecond;

/// How a column's times are spelled, so that they are written as they were read.
struct TimeStyle {
  enum Precision : std::uint32_t { kDay, kMinute, kSecond };

  std::uint32_t precision = kDay;  ///< Above kSecond: with so many decimals, up to 6.
  bool has_t = false;              ///< Between the date and the hour, instead of a space.
  std::string zone{};              ///< Nothing, "Z", or an offset such as "+01:00".

  /// What the zone's clock is ahead of UTC. A time with no zone counts as UTC.
  std::int64_t offset() const;
  /// The style that can spell the times of both. Nothing if only one of them names a zone.
  std::optional<TimeStyle> with(const TimeStyle& other) const;
};

struct Time {
  std::int64_t microseconds;  ///< Since 1970 began, in UTC.
  TimeStyle style;
};

std::optional<Time> parse_time(std::string_view text);
std::string format_time(std::int64_t microseconds, const TimeStyle& style);

}  // namespace weft
