#include "engine/io/tables/row.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/io/cell_text.h"
#include "engine/io/input/text_input.h"

namespace weft {
namespace {

/// Apostrophes are passed over, so that text which itself looks guarded survives a round trip.
bool needs_formula_guard(std::string_view text) {
  const std::size_t start = text.find_first_not_of('\'');
  return start != std::string::npos &&
         std::string_view("=+-@\t\r").find(text[start]) != std::string::npos && !parse_real(text);
}

/// The place of the first of two characters, or the size. Looks at eight bytes at a time.
std::size_t find_either(std::string_view text, char one, char other) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::size_t place = 0;
  for (; std::endian::native == std::endian::little && place + 8 <= text.size(); place += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + place, sizeof bytes);
    const auto matches = [bytes](unsigned char wanted) {
      const std::uint64_t differences = bytes ^ (kOnes * wanted);
      return (differences - kOnes) & ~differences & (kOnes << 7);
    };
    if (const std::uint64_t found = matches(one) | matches(other)) {
      return place + std::countr_zero(found) / 8;
    }
  }
  while (place < text.size() && text[place] != one && text[place] != other) ++place;
  return place;
}

}  // namespace

void TableRow::skip_padding(std::string_view& text) const {
  while (!text.empty() && (text[0] == ' ' || (text[0] == '\t' && separator_ != '\t'))) {
    text.remove_prefix(1);
  }
}

bool TableRow::take_quoted(std::string_view& text) {
  const std::size_t start = unquoted_.size();
  for (bool first = true; text.starts_with('"'); first = false) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string::npos) return false;
    if (!first) unquoted_ += '"';
    unquoted_ += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
  }
  fields_.push_back(std::string_view(unquoted_).substr(start));
  return true;
}

TableRow::Status TableRow::split(std::string_view text) {
  fields_.clear();
  unquoted_.clear();
  if (unquoted_.capacity() < text.size()) unquoted_.reserve(text.size());  // fields point into it
  bool ends_with_separator = false;
  for (skip_padding(text); !text.empty(); skip_padding(text)) {
    if (text[0] == '"') {
      if (!take_quoted(text)) return Status::kQuoteLeftOpen;
      if (separator_ != kWhitespace) skip_padding(text);
      if (!text.empty() && !separates(text[0])) return Status::kTextAfterQuote;
    } else if (separator_ == kWhitespace && text[0] == '#' && fields_.size() >= 2) {
      break;
    } else {
      const std::size_t size =
          find_either(text, separator_, separator_ == kWhitespace ? '\t' : separator_);
      const std::string_view field = trim(text.substr(0, size));
      fields_.emplace_back(field.data(), field.size());
      text.remove_prefix(size);
    }
    ends_with_separator = !text.empty();
    if (ends_with_separator) text.remove_prefix(1);
  }
  width_ = fields_.size() + (ends_with_separator && separator_ != kWhitespace ? 1 : 0);
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return Status::kComplete;
}

void TableRow::read_or_fail(std::string_view line, TextInput& input) {
  const std::uint64_t first_line = input.line_number();
  const Status status = read(line, input);
  if (status == Status::kQuoteLeftOpen) {
    input.fail_at(first_line, "a quote is opened and never closed");
  }
  if (status == Status::kTextAfterQuote) {
    input.fail_at(first_line,
                  "text follows a closing quote; a quote inside a field must be doubled");
  }
}

std::string_view without_comment_mark(std::string_view line) {
  line = trim_front(line);
  line.remove_prefix(std::min(line.find_first_not_of("#%/"), line.size()));
  return trim_front(line);
}

bool may_be_marked_id(std::string_view text) {
  if (!text.starts_with('#') && !text.starts_with('%') && !text.starts_with("//")) return false;
  text.remove_prefix(text[0] == '/' ? 2 : 1);
  return !text.empty() && text[0] != ' ' && text[0] != '\t' && text[0] != '#' && text[0] != '%';
}

std::string in_double_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

std::string as_field(std::string_view text, char separator) {
  std::string field = separator != kWhitespace && needs_formula_guard(text) ? "'" : "";
  field += text;
  // Other separators are quoted too, so that a reader's guess at the separator cannot go wrong.
  const bool plain = text.find_first_of("\",;|\t\n\r") == std::string::npos && !is_comment(text) &&
                     trim(text) == text && text.find(separator) == std::string::npos &&
                     !marks_a_gap(text);
  return plain ? field : in_double_quotes(field);
}

Texts as_fields(const Column& texts, char separator, const Progress& progress) {
  Texts fields;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    progress.throw_if_cancelled();
    fields.push_back(as_field(texts[index], separator));
  }
  return fields;
}

std::string_view without_formula_guard(std::string_view field) {
  return field.starts_with('\'') && needs_formula_guard(field.substr(1)) ? field.substr(1) : field;
}

}  // namespace weft
