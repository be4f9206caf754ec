#include "engine/table/dates.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
#include <regex>

#include "engine/core/text.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

std::optional<Time> parse_date(std::string_view text, DateOrder order) {
  constexpr std::size_t kLongest = 40;
  if (const std::optional<Time> standard = parse_time(text); standard || text.size() > kLongest)
    return standard;
  if (text.ends_with(" UTC")) return parse_time(std::string(text.substr(0, text.size() - 4)) + 'Z');
  if (text.size() == 8 && parse_number<unsigned>(text))
    return parse_time(std::string(text).insert(6, "-").insert(4, "-"));
  static const std::regex shape(
      R"((\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:,?[ T](\d\d?):(\d\d)(:\d\d)? ?(?:([AaPp])[Mm])?)?)");
  std::match_results<std::string_view::const_iterator> parts;
  if (!std::regex_match(text.begin(), text.end(), parts, shape)) return std::nullopt;
  const auto number = [&](std::size_t part) {
    return parse_number<int>(parts[part].str()).value_or(0);
  };
  const bool is_year_first = parts[1].length() == 4;
  const std::size_t year_part = is_year_first ? 1 : 3;
  if (parts[year_part].length() % 2 != 0) return std::nullopt;
  int year = number(year_part);
  if (parts[year_part].length() == 2) year += year < 69 ? 2000 : 1900;  // as POSIX has it
  const bool is_month_first = !is_year_first && order == DateOrder::kMonthFirst;
  const int hour =
      parts[7].matched ? number(4) % 12 + (lower_case(parts[7].str()) == "p" ? 12 : 0) : number(4);
  std::array<char, 64> standard{};
  std::snprintf(standard.data(), standard.size(), "%04d-%02d-%02d %02d:%02d", year,
                number(is_month_first ? 1 : 2),
                number(is_year_first    ? 3
                       : is_month_first ? 2
                                        : 1),
                hour, number(5));
  return parse_time(parts[4].matched ? standard.data() + parts[6].str()
                                     : std::string(standard.data(), 10));
}

const Texts& entries_of(const Column& column) {
  static const Texts none;
  return column.cells().dictionary ? *column.cells().dictionary : none;
}

}  // namespace

bool looks_like_dates(const Column& column) {
  constexpr std::size_t kSample = 20;
  if (column.type() != ValueType::kText) return false;
  const Texts& entries = entries_of(column);
  const std::size_t tried = std::min(kSample, entries.size());
  std::size_t dates = 0;
  for (std::size_t entry = 0; entry < tried; ++entry) {
    if (!parse_number<unsigned>(entries[entry]) &&
        (parse_date(entries[entry], DateOrder::kDayFirst) ||
         parse_date(entries[entry], DateOrder::kMonthFirst)))
      ++dates;
  }
  return 2 * dates > tried;
}

bool holds_date_numbers(const Column& column) {
  if (column.type() != ValueType::kInteger || column.summary().minimum < 1500'01'01 ||
      column.summary().maximum > 2199'12'31)
    return false;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::int64_t date = column.has(row) ? column.integer(row) : 101;
    if (date % 100 == 0 || date % 100 > 31 || date / 100 % 100 == 0 || date / 100 % 100 > 12)
      return false;
  }
  return true;
}

bool are_unix_times(double least, double greatest) {
  return least >= kLeastUnixTime && greatest < 1e14;
}

bool holds_unix_times(const Column& column) {
  return is_numeric(column.type()) &&
         are_unix_times(column.summary().minimum, column.summary().maximum);
}

double unix_time_unit(double greatest) { return greatest < 1e11 ? 1 : 1e-3; }

DateOrder date_order_of(const Column& column) {
  const Texts& entries = entries_of(column);
  bool differ = false;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    const std::optional<Time> by_day = parse_date(entries[entry], DateOrder::kDayFirst);
    const std::optional<Time> by_month = parse_date(entries[entry], DateOrder::kMonthFirst);
    if (by_day.has_value() != by_month.has_value())
      return by_day ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    differ = differ || (by_day && by_month && by_day->microseconds != by_month->microseconds);
  }
  return differ ? DateOrder::kUnknown : DateOrder::kEither;
}

namespace {

Column read_dates(const Column& column, DateOrder order) {
  const Column texts = as_text(column);
  const Texts& entries = entries_of(texts);
  if (order == DateOrder::kUnknown) order = date_order_of(texts);
  if (order == DateOrder::kUnknown) {
    throw UsageError(
        "the dates in " + excerpt(column.name) + ", such as " + excerpt(entries[0]) +
        ", may have the day or the month first; say --dates day-first or --dates month-first");
  }
  std::vector<std::optional<Time>> times(entries.size());
  std::optional<TimeStyle> style;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    const std::string_view text = entries[entry];
    if (text.empty() || text == "NA" || text == "NULL" || text == "NaT") continue;
    const std::optional<Time> time = times[entry] = parse_date(text, order);
    if (time) style = style ? style->with(time->style) : time->style;
    if (time && style) continue;
    throw UnreadableDate(excerpt(text) + " in the column " + excerpt(column.name) +
                             (time ? " has a time zone unlike the others" : " is no date"),
                         std::string(text));
  }
  const auto time_of = [&](std::size_t row) {
    return texts.has(row) ? times[texts.integer(row)] : std::nullopt;
  };
  std::vector<std::int64_t> values(texts.size());
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] = time_of(row).value_or(Time{}).microseconds;
  return {column.name,
          {.type = ValueType::kTime,
           .size = static_cast<RowNumber>(texts.size()),
           .integers = std::move(values),
           .validity =
               validity_of(texts.size(), [&](std::size_t row) { return time_of(row).has_value(); }),
           .time_style = style.value_or(TimeStyle())}};
}

}  // namespace

Column as_times(const Column& column, DateOrder order) {
  if (column.type() == ValueType::kTime) return column;
  if (!column.has_amounts() || holds_date_numbers(column)) return read_dates(column, order);
  constexpr double kFarthest = 5e10;  // in seconds, which keeps a year to four digits
  const double unit = unix_time_unit(column.summary().maximum);
  const auto is_time = [&](std::size_t row) {
    return std::abs(column.number(row) * unit) < kFarthest;
  };
  std::vector<std::int64_t> times(column.size());
  for (std::size_t row = 0; row < times.size(); ++row)
    times[row] =
        is_time(row) ? std::llround(column.number(row) * unit * kMicrosecondsPerSecond) : 0;
  return {column.name,
          {.type = ValueType::kTime,
           .size = static_cast<RowNumber>(column.size()),
           .integers = std::move(times),
           .validity = validity_of(column.size(), is_time),
           .time_style = {unit == 1 ? TimeStyle::kSecond : TimeStyle::kSecond + 3U}}};
}

}  // namespace weft
