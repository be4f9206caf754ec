#include "engine/core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace weft {
namespace {

template <class... Format>
std::string to_text(double value, Format... format) {
  std::array<char, 400> text{};  // the largest double has 309 digits
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

std::string separate_thousands(std::string number) {
  const std::size_t first_digit = number.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(number.find('.'), number.size()); end > first_digit + 3;) {
    end -= 3;
    number.insert(end, 1, ',');
  }
  return number;
}

char lower_letter(char character) {
  return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

}  // namespace

std::string format_count(std::uint64_t count) { return separate_thousands(std::to_string(count)); }

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  if (bytes < 1024) return std::to_string(bytes) + " bytes";
  const int unit = static_cast<int>(std::bit_width(bytes) - 1) / 10;
  const double size = std::ldexp(static_cast<double>(bytes), -10 * unit);
  return format_fixed(size, 1) + " " + kUnits.at(unit - 1);
}

std::string format_fixed(double value, int decimals) {
  return separate_thousands(to_text(value, std::chars_format::fixed, decimals));
}

std::string format_exact(double value) {
  const bool whole = std::abs(value) < 1e18 && value == std::trunc(value);
  return whole ? to_text(value, std::chars_format::fixed) : to_text(value);
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  const std::string number = format_count(count) + " ";
  if (count == 1) return number + std::string(noun);
  return number + (plural.empty() ? std::string(noun) + "s" : std::string(plural));
}

void append_to_list(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) character = lower_letter(character);
  return lower;
}

bool equals_ignoring_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, lower_letter, lower_letter);
}

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t size = std::min(text.size(), kLongest);
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;  // to the character's end
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char character) { return character < ' '; }, ' ');
  return "'" + shown + (size < text.size() ? "...'" : "'");
}

std::string list_some(const std::vector<std::string>& names) {
  constexpr std::size_t kMost = 12;
  std::string list;
  for (std::size_t index = 0; index < std::min(kMost, names.size()); ++index) {
    append_to_list(list, excerpt(names[index]));
  }
  if (names.size() > kMost) list += " and " + format_count(names.size() - kMost) + " more";
  return list.empty() ? "none" : list;
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

bool is_code(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.size() < 2) return false;
  return text[0] == '+' || (text[0] == '0' && text[1] >= '0' && text[1] <= '9') ||
         (text.size() > 18 && text.find_first_not_of("0123456789") == std::string::npos &&
          !parse_number<std::int64_t>(text));
}

}  // namespace weft
