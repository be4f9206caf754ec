#include "engine/io/table_row.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/io/text_input.h"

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

// NetworkX writes `a b {'weight': 2}` unless told otherwise.
std::string_view TableRow::unwrap_networkx_data(std::string_view line) {
  constexpr std::string_view kKey = "'weight':";
  const std::size_t brace = line.find(" {");
  if (brace == std::string::npos || split_words(line.substr(0, brace)).size() != 2) return line;
  unwrapped_ = line.substr(0, brace);
  if (const std::size_t key = line.find(kKey, brace); key != std::string::npos) {
    const std::string_view value = line.substr(key + kKey.size());
    unwrapped_.append(" ").append(value.substr(0, value.find_first_of(",}")));
  }
  return unwrapped_;
}

TableRow::Status TableRow::split(std::string_view text) {
  if (separator_ == kWhitespace && text.ends_with('}')) text = unwrap_networkx_data(text);
  fields_.clear();
  unquoted_.clear();
  if (unquoted_.capacity() < text.size()) unquoted_.reserve(text.size());  // fields point into it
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
    if (!text.empty()) text.remove_prefix(1);
  }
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

std::optional<double> parse_table_number(std::string_view field) {
  if (field.find(',') == std::string::npos) return parse_real(field);
  return parse_real(with_decimal_point(field));
}

std::string as_field(std::string_view text, char separator) {
  std::string field = separator != kWhitespace && needs_formula_guard(text) ? "'" : "";
  field += text;
  // Other separators are quoted too, so that a reader's guess at the separator cannot go wrong.
  const bool plain = text.find_first_of("\",;|\t\n\r") == std::string::npos && !is_comment(text) &&
                     trim(text) == text && text.find(separator) == std::string::npos;
  if (plain) return field;
  std::string quoted = "\"";
  for (const char character : field) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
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
