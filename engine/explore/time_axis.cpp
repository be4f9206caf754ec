#include "engine/explore/time_axis.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>

#include "engine/core/text.h"
#include "engine/io/tables/vocabulary.h"
#include "engine/table/dates.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

namespace chrono = std::chrono;

constexpr double kDay = 86'400;
constexpr const char* kSpellsColumn = "spells";

bool can_hold_times(const Column* column) {
  return column != nullptr && (column->type() == ValueType::kTime ||
                               (is_numeric(column->type()) && !holds_date_numbers(*column)));
}

/// One table's times. If they are intervals, either column may be missing: that end is then open.
struct Times {
  const Column* start = nullptr;
  const Column* end = nullptr;
  bool are_intervals = false;

  Times(const Table& table, const std::string& name) {
    if (const Column* const column = find_column(table, name); can_hold_times(column))
      start = column;
    if (const Column* const column = end_of_intervals(table, name); can_hold_times(column))
      end = column;
    are_intervals = name == kStartColumn || end != nullptr;
  }
  bool exist() const { return start != nullptr || end != nullptr; }
};

Times times_of(const Graph& graph, Element element, const std::string& name) {
  const Times of_rows(graph.edge_attributes, name);
  if (element == Element::kEdge) return of_rows;
  return {graph.attributes, of_rows.are_intervals || !of_rows.exist() ? name : std::string()};
}

std::string first_time_column(const Graph& graph) {
  if (Times(graph.edge_attributes, kStartColumn).end != nullptr) return kStartColumn;
  for (const Column& column : graph.edge_attributes) {
    const bool is_dated =
        column.type() == ValueType::kTime || kind_of_name(column.name) == NameKind::kTime;
    if (is_dated && can_hold_times(&column) &&
        Times(graph.edge_attributes, column.name).end != nullptr)
      return column.name;
  }
  for (const Column& column : graph.edge_attributes) {
    if (column.type() == ValueType::kTime) return column.name;
  }
  for (const Column& column : graph.edge_attributes) {
    if (can_hold_times(&column) && kind_of_name(column.name) == NameKind::kTime) return column.name;
  }
  return kStartColumn;
}

std::int64_t in_microseconds(double seconds) {
  return std::llround(seconds * kMicrosecondsPerSecond);
}

std::string literal_for(const Column& column, double time) {
  if (column.type() != ValueType::kTime) return format_exact(time);
  return expression::quote_text(
      format_time(in_microseconds(time), {TimeStyle::kSecond + 6, false, "Z"}));
}

/// Whether one of "1..4, 7..9" lies partly in the period.
bool has_spell_in(std::string_view spells, double from, double to) {
  const auto time_of = [](std::string_view text, double open) {
    const std::optional<Time> time = parse_time(text);
    return time ? static_cast<double>(time->microseconds) / kMicrosecondsPerSecond
                : parse_real(text).value_or(open);
  };
  while (!spells.empty()) {
    const std::string_view spell = spells.substr(0, spells.find(", "));
    spells.remove_prefix(std::min(spell.size() + 2, spells.size()));
    const std::size_t dots = spell.find("..");
    if (time_of(spell.substr(0, dots), -HUGE_VAL) < to &&
        time_of(dots == std::string::npos ? spell : spell.substr(dots + 2), HUGE_VAL) >= from) {
      return true;
    }
  }
  return false;
}

/// Leaves out what has only gaps between its spells in the period.
std::string spells_condition(const Table& table, double from, double to) {
  const Column* const spells = find_column(table, kSpellsColumn);
  if (spells == nullptr || spells->type() != ValueType::kText || !spells->cells().dictionary)
    return {};
  const Texts& entries = *spells->cells().dictionary;
  std::string absent;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    if (!has_spell_in(entries[entry], from, to))
      append_to_list(absent, expression::quote_text(entries[entry]));
  }
  return absent.empty() ? "" : " and (spells is null or not spells in (" + absent + "))";
}

}  // namespace

std::optional<TimeAxis> TimeAxis::find(const Graph& graph, const std::string& name) {
  TimeAxis axis;
  axis.column_ = name.empty() ? first_time_column(graph) : name;
  for (const Element element : {Element::kVertex, Element::kEdge}) {
    const Times times = times_of(graph, element, axis.column_);
    for (const Column* const column : {times.start, times.end}) {
      if (column == nullptr || column->summary().top.empty()) continue;
      axis.first_ = std::min(axis.first_, column->summary().minimum);
      axis.last_ = std::max(axis.last_, column->summary().maximum);
      axis.is_whole_ = axis.is_whole_ && column->type() == ValueType::kInteger;
      if (column->type() != ValueType::kTime) continue;
      axis.unit_ = 1;
      axis.style_ = column->cells().time_style;
    }
  }
  if (axis.first_ > axis.last_) {
    if (name.empty()) return std::nullopt;
    throw UsageError("no column named " + excerpt(name) + " holds times or numbers" +
                     expression::suggest(name, names_of(graph.edge_attributes)));
  }
  if (axis.unit_ == 0 && are_unix_times(axis.first_, axis.last_))
    axis.unit_ = unix_time_unit(axis.last_);
  return axis;
}

TimeAxis TimeAxis::require(const Graph& graph, const std::string& name) {
  if (const std::optional<TimeAxis> axis = find(graph, name)) return *axis;
  throw UsageError("no column is known to hold times; name one with --time");
}

double TimeAxis::parse(const std::string& text) const {
  const std::optional<double> number = parse_real(text);
  if (number && (!has_dates() || *number >= kLeastUnixTime)) return *number;
  // A year or a month stands for its first day.
  const std::optional<Time> time = parse_time(text + (text.size() == 4   ? "-01-01"
                                                      : text.size() == 7 ? "-01"
                                                                         : ""));
  if (!time || !has_dates()) {
    throw UsageError(excerpt(text) + " is no time like those in " + excerpt(column_) +
                     ", such as " + excerpt(spell(first_)));
  }
  const std::int64_t utc = time->microseconds - (time->style.zone.empty() ? style_.offset() : 0);
  return static_cast<double>(utc) / (kMicrosecondsPerSecond * unit_);
}

TimeSpan TimeAxis::parse_span(const std::string& text) const {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>(
      {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", kDay}, {"w", 7 * kDay}});
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const double count = parse_real(text.substr(0, digits)).value_or(0);
  const std::string unit = text.substr(digits);
  const bool counts_years = !has_dates() && first_ >= 1000 && last_ < 3000;
  if (count > 0 && (unit.empty() || (unit == "y" && counts_years))) return {count};
  if (count > 0 && has_dates()) {
    if ((unit == "mo" || unit == "y") && count == std::trunc(count) && count < 10'000)
      return {0, static_cast<int>(count) * (unit == "y" ? 12 : 1)};
    for (const auto& [name, seconds] : kUnits) {
      if (name == unit) return {count * seconds / unit_};
    }
  }
  throw UsageError(excerpt(text) + " is no span of time: " +
                   (has_dates() ? "give one such as 15m, 1h, 1d, 1w, 1mo or 1y"
                                : excerpt(column_) + " holds plain numbers, so give a number"));
}

std::string TimeAxis::spell(double time) const {
  if (!has_dates()) return format_exact(time);
  const std::int64_t utc = in_microseconds(time * unit_);
  const std::int64_t local = utc + style_.offset();
  TimeStyle style{local % (kMicrosecondsPerMinute * 60 * 24) == 0 ? TimeStyle::kDay
                  : local % kMicrosecondsPerMinute == 0           ? TimeStyle::kMinute
                                                                  : TimeStyle::kSecond};
  if (local % kMicrosecondsPerSecond != 0) style.precision += 6;
  return format_time(local, style);
}

double TimeAxis::round_down(double time, TimeSpan span) const {
  if (!has_dates()) return std::floor(time / span.units) * span.units;
  const double ahead = static_cast<double>(style_.offset()) / kMicrosecondsPerSecond;
  const double local = time * unit_ + ahead;
  if (span.months == 0) {
    const double seconds = span.units * unit_;
    // Weeks start on Mondays, and 1970 began on a Thursday.
    const double origin = std::fmod(seconds, 7 * kDay) == 0 ? 4 * kDay : 0;
    const double step = seconds < kDay ? seconds : origin != 0 ? 7 * kDay : kDay;
    return (std::floor((local - origin) / step) * step + origin - ahead) / unit_;
  }
  const chrono::year_month_day date{
      chrono::sys_days(chrono::days(static_cast<int>(std::floor(local / kDay))))};
  const unsigned month = static_cast<unsigned>(date.month()) - 1;
  const chrono::sys_days first =
      date.year() / chrono::month(month - month % std::min(span.months, 12) + 1) / 1;
  return (static_cast<double>(first.time_since_epoch().count()) * kDay - ahead) / unit_;
}

double TimeAxis::advance(double time, TimeSpan span, int steps) const {
  if (span.months == 0) return time + steps * span.units;
  const double ahead = static_cast<double>(style_.offset()) / kMicrosecondsPerSecond;
  const chrono::sys_days day(
      chrono::days(static_cast<int>(std::floor((time * unit_ + ahead) / kDay))));
  chrono::year_month_day later = chrono::year_month_day(day) + chrono::months(steps * span.months);
  if (!later.ok()) later = later.year() / later.month() / chrono::last;
  return time + static_cast<double>((chrono::sys_days(later) - day).count()) * kDay / unit_;
}

std::vector<std::string> TimeAxis::usual_spans(double most) const {
  std::vector<std::string> spans;
  if (has_dates()) {
    spans = {"1s", "10s", "1m",  "5m", "15m", "1h",  "6h",  "1d",
             "1w", "1mo", "3mo", "1y", "5y",  "10y", "100y"};
  } else {
    for (int power = is_whole_ ? 0 : -6; power < 18; ++power) {
      for (const double digit : {1, 5})
        spans.push_back(
            format_exact(power < 0 ? digit / std::pow(10, -power) : digit * std::pow(10, power)));
    }
    std::erase_if(spans,
                  [](const std::string& span) { return span.find('e') != std::string::npos; });
  }
  const auto count_of = [&](const std::string& span) {
    return (last_ - first_) / (advance(first_, parse_span(span)) - first_);
  };
  if (has_dates() && style_.precision == TimeStyle::kDay && !is_whole_)
    spans.erase(spans.begin(), std::ranges::find(spans, "1d"));
  const auto shortest = std::ranges::find_if(
      spans.begin(), spans.end() - 1, [&](const auto& span) { return count_of(span) <= most; });
  return {shortest, std::find_if(shortest + 1, spans.end(),
                                 [&](const auto& span) { return count_of(span) < 1; })};
}

Filter TimeAxis::period(double from, double to) const {
  if (from >= to) throw UsageError("a period must end after it starts");
  std::string words = std::isinf(from) ? "" : "from " + spell(from);
  if (!std::isinf(to)) words += (words.empty() ? "before " : " until ") + spell(to);
  return {.kind = Filter::Kind::kPeriod,
          .element = Element::kEdge,
          .condition = words.empty() ? "at any time" : words,
          .names = {column_},
          .from = from,
          .to = to};
}

std::vector<Offset> TimeAxis::activity(const Graph& graph,
                                       const std::vector<double>& bounds) const {
  Times times = times_of(graph, Element::kEdge, column_);
  if (!times.exist()) times = times_of(graph, Element::kVertex, column_);
  if (!times.exist()) return std::vector<Offset>(bounds.size() - 1);
  const auto bin_of = [&](const Column* column, std::size_t row, double open) {
    const double time = column != nullptr ? column->number(row) : NAN;
    return std::ranges::upper_bound(bounds.begin() + 1, bounds.end() - 1,
                                    std::isnan(time) ? open : time) -
           bounds.begin() - 1;
  };
  // Each row adds 1 where it starts, and takes it off again after it ends.
  std::vector<Offset> counts(bounds.size());
  for (std::size_t row = 0, rows = (times.start != nullptr ? times.start : times.end)->size();
       row < rows; ++row) {
    if (!times.are_intervals && !times.start->has(row)) continue;
    const std::ptrdiff_t first = bin_of(times.start, row, -HUGE_VAL);
    ++counts[first];
    --counts[1 + (times.are_intervals ? std::max(first, bin_of(times.end, row, HUGE_VAL)) : first)];
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  counts.pop_back();
  return counts;
}

std::optional<Filter> period_among(const std::vector<Filter>& filters) {
  const auto found = std::ranges::find(filters, Filter::Kind::kPeriod, &Filter::kind);
  return found != filters.end() && !found->is_off && !found->is_negated ? std::optional(*found)
                                                                        : std::nullopt;
}

Table unread_dates(const Table& table) {
  Table found;
  for (const Column& column : table) {
    const bool is_named_so = kind_of_name(column.name) == NameKind::kTime ||
                             column.name == kStartColumn || column.name == kEndColumn;
    if (looks_like_dates(column) || (is_named_so && holds_date_numbers(column)))
      found.push_back(column);
  }
  return found;
}

DateOrder date_order_among(const Table& columns) {
  bool is_needed = false;
  for (const Column& column : columns) {
    if (column.type() != ValueType::kText) continue;
    const DateOrder order = date_order_of(column);
    if (order == DateOrder::kDayFirst || order == DateOrder::kMonthFirst) return order;
    is_needed = is_needed || order == DateOrder::kUnknown;
  }
  return is_needed ? DateOrder::kUnknown : DateOrder::kEither;
}

const Column* end_of_intervals(const Table& table, const std::string& start) {
  constexpr auto kPairs =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"start", "end"},
                                                                    {"start", "stop"},
                                                                    {"start", "finish"},
                                                                    {"started", "ended"},
                                                                    {"started", "finished"},
                                                                    {"begin", "end"},
                                                                    {"onset", "terminus"},
                                                                    {"from", "to"},
                                                                    {"from", "until"},
                                                                    {"since", "until"}});
  for (const auto& [opening, closing] : kPairs) {
    std::string name = lower_case(start);
    const std::size_t place = name.find(opening);
    if (place == std::string::npos) continue;
    name.replace(place, opening.size(), closing);
    for (const Column& column : table) {
      if (lower_case(column.name) == name) return &column;
    }
  }
  return nullptr;
}

std::string period_condition(const Graph& graph, Element element, const std::string& column,
                             double from, double to) {
  const Times times = times_of(graph, element, column);
  if (!times.exist()) return {};
  std::string condition = "true";
  const auto require = [&](const Column* of, const char* comparison, double time) {
    if (of == nullptr || std::isinf(time)) return;
    const std::string name = expression::quote_name(of->name);
    condition += " and (" + (times.are_intervals ? name + " is null or " : "") + name + comparison +
                 literal_for(*of, time) + ')';
  };
  require(times.start, " < ", to);
  require(times.are_intervals ? times.end : times.start, " >= ", from);
  if (!times.are_intervals) return condition;
  return condition +
         spells_condition(element == Element::kEdge ? graph.edge_attributes : graph.attributes,
                          from, to);
}

}  // namespace weft
