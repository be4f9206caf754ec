#include "engine/io/cell_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/text.h"
#include "engine/table/time.h"

namespace weft {
namespace {

bool is_digit(char character) { return character >= '0' && character <= '9'; }

std::string_view without_numpy_type(std::string_view text) {
  const std::size_t open = text.starts_with("np.") ? text.find('(') : std::string::npos;
  if (open == std::string::npos || !text.ends_with(')')) return text;
  return text.substr(open + 1, text.size() - open - 2);
}

}  // namespace

bool marks_a_gap(std::string_view text) {
  constexpr std::array<std::string_view, 11> kMarks{"na",   "n/a", "#n/a", "nan", "null", "none",
                                                    "<na>", "\\n", "-",    ".",   "?"};
  return !text.empty() && text.size() <= 4 && !is_digit(text[0]) &&
         std::ranges::any_of(kMarks, [&](auto mark) { return equals_ignoring_case(text, mark); });
}

bool is_null_word(std::string_view text) {
  constexpr std::array<std::string_view, 8> kWords{"NA",   "N/A",  "#N/A", "NaN",
                                                   "NULL", "<NA>", "\\N",  "nan"};
  return text.size() <= 4 && std::ranges::find(kWords, text) != kWords.end();
}

bool separates_thousands(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    if ((whole.size() - place) % 4 == 0 ? whole[place] != mark : !is_digit(whole[place])) {
      return false;
    }
  }
  return true;
}

std::optional<double> parse_cell_number(std::string_view text, char decimal_mark) {
  if (decimal_mark == '.' || text.find('.') == std::string::npos) {
    if (const std::optional<double> plain = parse_real(text)) return plain;
  }
  constexpr std::size_t kLongest = 64;
  if (text.size() > kLongest) return std::nullopt;
  if (const std::string_view inner = without_numpy_type(text); inner != text)
    return parse_real(inner);
  std::string spelled(text);
  for (const std::string_view wide : {"\u00A0", "\u202F", "\u2019"}) {
    for (std::size_t at = spelled.find(wide); at != std::string::npos; at = spelled.find(wide)) {
      spelled.erase(at + 1, wide.size() - 1)[at] = ' ';
    }
  }
  const std::size_t point = std::min(spelled.find(decimal_mark), spelled.size());
  std::string whole = spelled.substr(0, point);
  for (const char mark : {decimal_mark == '.' ? ',' : '.', ' ', '\''}) {
    if (separates_thousands(whole, mark)) std::erase(whole, mark);
  }
  if (whole.find('.') != std::string::npos) return std::nullopt;
  return parse_real(point == spelled.size() ? whole : whole + '.' + spelled.substr(point + 1));
}

std::optional<double> parse_cell_number(std::string_view text) {
  const std::optional<double> number = parse_cell_number(text, '.');
  return number ? number : parse_cell_number(text, ',');
}

std::optional<double> parse_infinity(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (!equals_ignoring_case(text, "inf") && !equals_ignoring_case(text, "infinity")) return {};
  return sign * HUGE_VAL;
}

std::optional<std::string> respelled_whole_number(std::string_view text) {
  // R writes 100000 as 1e+05.
  if (text.find('.') == std::string::npos && text.find("e+") == std::string::npos)
    return std::nullopt;
  if (is_code(text)) return std::nullopt;
  if (text.ends_with(".0") && parse_number<std::int64_t>(text.substr(0, text.size() - 2))) {
    return std::string(text.substr(0, text.size() - 2));
  }
  const std::optional<double> number = parse_real(without_numpy_type(text));
  if (!number || *number != std::trunc(*number) || std::abs(*number) > 0x1p53) return std::nullopt;
  return std::to_string(static_cast<std::int64_t>(*number));
}

bool spells_a_time(std::string_view text) {
  constexpr std::array<std::string_view, 11> kShapes{"d/d/Y", "d-d-Y", "d.d.Y",  "Y/d/d",
                                                     "Y-d-d", "Y.d.d", "d/d/d",  "Y-d",
                                                     "d:d",   "d:d:d", "d:d:d.d"};
  if (parse_time(text)) return true;
  std::string shape;
  for (text = text.substr(0, text.find(' ')); !text.empty();) {
    const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
    const bool is_year = digits == 4 && (text.starts_with("19") || text.starts_with("20"));
    shape += digits == 0 ? text[0] : is_year ? 'Y' : digits <= 2 ? 'd' : 'n';
    text.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return std::ranges::count(kShapes, shape) != 0;
}

}  // namespace weft
