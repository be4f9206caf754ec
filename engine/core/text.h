#pragma once

// Numbers as text and text in messages, the same in every locale.

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// "30,004,668"
std::string format_count(std::uint64_t count);

/// "1.5 GiB"
std::string format_bytes(std::uint64_t bytes);

/// Rounded to `decimals` places, with thousands separated: "3,916,560.14".
std::string format_fixed(double value, int decimals);

/// The shortest text that reads back as the same double. Whole numbers have no exponent.
std::string format_exact(double value);

/// "1 row", "1,200 rows".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// The number that all of `text` spells, if it does.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || stop != text.end()) return std::nullopt;
  return number;
}

/// Adds an item to a list such as "a, b".
void append_to_list(std::string& list, std::string_view item);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

bool equals_ignoring_case(std::string_view one, std::string_view other);

/// A finite number with a decimal point, in any locale.
std::optional<double> parse_real(std::string_view text);

/// In quotes, shortened, and with no control characters to upset a terminal.
std::string excerpt(std::string_view text);

/// "'a', 'b', 'c' and 5 more".
std::string list_some(const std::vector<std::string>& names);

/// Of UTF-8.
std::size_t count_characters(std::string_view text);

/// Codes such as 007, +4420 or a number of twenty digits would not survive as numbers.
bool is_code(std::string_view text);

}  // namespace weft
