#include "engine/io/words.h"

#include <algorithm>

#include "engine/core/text.h"

namespace weft {
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Words split_words(std::string_view text) {
  Words words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
  return words;
}

Words split_list(std::string_view text, std::string_view separators) {
  Words parts;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view part = trim(text.substr(0, size)); !part.empty())
      parts.push_back(part);
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return parts;
}

std::vector<Words> first_rows(std::string_view text, std::size_t count,
                              std::string_view comment_marks) {
  std::vector<Words> rows;
  while (!text.empty() && rows.size() < count) {
    Words words = split_words(take_line(text));
    if (!words.empty() && comment_marks.find(words[0][0]) == std::string::npos) {
      rows.push_back(std::move(words));
    }
  }
  return rows;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  return parse_number<std::uint64_t>(text);
}

std::string with_decimal_point(std::string_view number) {
  std::string text(number);
  std::ranges::replace(text, ',', '.');
  return text;
}

}  // namespace weft
