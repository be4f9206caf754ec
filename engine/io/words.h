#pragma once

// Small tools for taking lines apart.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/text.h"

namespace weft {

inline bool is_blank(char character) {
  return character == ' ' || character == '\t' || character == '\n';
}

inline std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return trim_front(text);
}

/// Removes the first word from `text` and returns it. Empty if there is none.
inline std::string_view take_word(std::string_view& text) {
  text = trim_front(text);
  std::size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

/// Removes the first line from `text` and returns it without its end.
std::string_view take_line(std::string_view& text);

using Words = std::vector<std::string_view>;

Words split_words(std::string_view text);

/// What lies between any of `separators`, trimmed. Empty parts are left out.
Words split_list(std::string_view text, std::string_view separators);

/// The words of the first lines that are not empty and do not start with a comment mark.
std::vector<Words> first_rows(std::string_view text, std::size_t count,
                              std::string_view comment_marks);

std::optional<std::uint64_t> parse_count(std::string_view text);

/// `1,5` gives `1.5`.
std::string with_decimal_point(std::string_view number);

}  // namespace weft
