#include "engine/table/time.h"

#include <algorithm>
#include <chrono>

#include "engine/core/text.h"

namespace weft {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t kMostDecimals = 6;

/// Whether the text starts in this shape, in which 0 stands for any digit.
bool starts_like(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::ranges::equal(shape, text.substr(0, shape.size()), [](char wanted, char found) {
           return wanted == '0' ? found >= '0' && found <= '9' : found == wanted;
         });
}

unsigned number_at(std::string_view text, std::size_t first, std::size_t digits) {
  return parse_number<unsigned>(text.substr(first, digits)).value_or(0);
}

bool is_zone(std::string_view text) {
  if (text.empty() || text == "Z") return true;
  const std::string_view size = text.substr(1);
  const bool has_shape = (size.size() == 2 && starts_like(size, "00")) ||
                         (size.size() == 4 && starts_like(size, "0000")) ||
                         (size.size() == 5 && starts_like(size, "00:00"));
  return (text[0] == '+' || text[0] == '-') && has_shape && number_at(size, 0, 2) < 24;
}

std::string padded(std::int64_t number, std::size_t digits) {
  const std::string text = std::to_string(number);
  return std::string(digits - std::min(digits, text.size()), '0') + text;
}

/// Adds the time of day that all of `text` spells, if it does.
bool add_clock(std::string_view text, Time& time) {
  if (!starts_like(text, "00:00") || number_at(text, 0, 2) > 23 || number_at(text, 3, 2) > 59) {
    return false;
  }
  time.microseconds +=
      (60 * number_at(text, 0, 2) + number_at(text, 3, 2)) * kMicrosecondsPerMinute;
  time.style.precision = TimeStyle::kMinute;
  text.remove_prefix(5);
  if (starts_like(text, ":00") && number_at(text, 1, 2) < 60) {
    time.microseconds += number_at(text, 1, 2) * kMicrosecondsPerSecond;
    time.style.precision = TimeStyle::kSecond;
    text.remove_prefix(3);
  }
  if (time.style.precision == TimeStyle::kSecond && starts_like(text, ".0")) {
    text.remove_prefix(1);
    for (std::int64_t unit = kMicrosecondsPerSecond / 10; starts_like(text, "0"); unit /= 10) {
      if (unit == 0 && text[0] != '0') return false;  // it would be lost
      time.microseconds += (text[0] - '0') * unit;
      time.style.precision += unit != 0 ? 1 : 0;
      text.remove_prefix(1);
    }
  }
  if (!is_zone(text)) return false;
  time.style.zone = text;
  time.microseconds -= time.style.offset();
  return true;
}

}  // namespace

std::int64_t TimeStyle::offset() const {
  if (zone.size() < 3) return 0;
  const std::int64_t minutes =
      60 * number_at(zone, 1, 2) + (zone.size() > 3 ? number_at(zone, zone.size() - 2, 2) : 0);
  return (zone[0] == '-' ? -minutes : minutes) * kMicrosecondsPerMinute;
}

std::optional<TimeStyle> TimeStyle::with(const TimeStyle& other) const {
  if (zone.empty() != other.zone.empty()) return std::nullopt;
  return TimeStyle{std::max(precision, other.precision), has_t || other.has_t,
                   zone == other.zone ? zone : "Z"};
}

std::optional<Time> parse_time(std::string_view text) {
  if (!starts_like(text, "0000-00-00")) return std::nullopt;
  const chrono::year_month_day date(chrono::year(static_cast<int>(number_at(text, 0, 4))),
                                    chrono::month(number_at(text, 5, 2)),
                                    chrono::day(number_at(text, 8, 2)));
  if (!date.ok()) return std::nullopt;
  Time time{chrono::microseconds(chrono::sys_days(date).time_since_epoch()).count(), {}};
  if (text.size() == 10) return time;
  time.style.has_t = text[10] == 'T';
  if ((!time.style.has_t && text[10] != ' ') || !add_clock(text.substr(11), time)) {
    return std::nullopt;
  }
  return time;
}

std::string format_time(std::int64_t microseconds, const TimeStyle& style) {
  const chrono::sys_time<chrono::microseconds> local{
      chrono::microseconds(microseconds + style.offset())};
  const chrono::sys_days day = chrono::floor<chrono::days>(local);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(local - day);
  std::string text = padded(static_cast<int>(date.year()), 4) + '-' +
                     padded(static_cast<unsigned>(date.month()), 2) + '-' +
                     padded(static_cast<unsigned>(date.day()), 2);
  if (style.precision == TimeStyle::kDay) return text;
  text += (style.has_t ? 'T' : ' ') + padded(clock.hours().count(), 2) + ':' +
          padded(clock.minutes().count(), 2);
  if (style.precision >= TimeStyle::kSecond) text += ':' + padded(clock.seconds().count(), 2);
  if (style.precision > TimeStyle::kSecond) {
    text += '.' + padded(clock.subseconds().count(), kMostDecimals)
                      .substr(0, style.precision - TimeStyle::kSecond);
  }
  return text + style.zone;
}

}  // namespace weft
