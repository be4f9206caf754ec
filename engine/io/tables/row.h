#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/words.h"
#include "engine/jobs/progress.h"
#include "engine/table/column.h"

namespace weft {

class TextInput;

/// As a separator, any run of spaces and tabs.
inline constexpr char kWhitespace = ' ';

/// One row of a table, split as RFC 4180 says but with any separator. Blanks round a field and
/// empty fields at the end are dropped. Fields are valid as long as the line and the row are.
class TableRow {
 public:
  enum class Status { kComplete, kQuoteLeftOpen, kTextAfterQuote };

  explicit TableRow(char separator) : separator_(separator) {}

  Status split(std::string_view text);

  /// Splits `line`, taking more from `lines.next_line()` while a quoted field runs on.
  template <class Lines>
  Status read(std::string_view line, Lines& lines) {
    constexpr int kMostLinesInRow = 1000;
    Status status = split(line);
    if (status != Status::kQuoteLeftOpen) return status;
    joined_ = line;
    for (int taken = 1; status == Status::kQuoteLeftOpen; ++taken) {
      const std::string_view end = lines.quoted_line_end();
      if (taken == kMostLinesInRow || !lines.next_line(line)) break;
      joined_.append(end).append(line);
      if (line.find('"') != std::string::npos) status = split(joined_);
    }
    return status;
  }

  /// The same, failing with the line and cause if the quotes are wrong.
  void read_or_fail(std::string_view line, TextInput& input);

  const std::vector<std::string_view>& fields() const { return fields_; }
  std::size_t size() const { return fields_.size(); }
  /// With the empty fields at its end.
  std::size_t width() const { return width_; }
  bool is_quoted(std::size_t column) const {
    const char* const start = (*this)[column].data();
    return std::less_equal()(unquoted_.data(), start) &&
           std::less()(start, unquoted_.data() + unquoted_.size());
  }
  /// Empty past the last field.
  std::string_view operator[](std::size_t column) const {
    return column < fields_.size() ? fields_[column] : std::string_view();
  }

 private:
  bool take_quoted(std::string_view& text);
  void skip_padding(std::string_view& text) const;
  bool separates(char character) const {
    return character == separator_ || (separator_ == kWhitespace && character == '\t');
  }

  char separator_;
  std::vector<std::string_view> fields_;
  std::size_t width_ = 0;
  std::string joined_;
  std::string unquoted_;
};

/// Whether the line starts with `#`, `%` or `//`, or is a Markdown fence round pasted data.
inline bool is_comment(std::string_view line) {
  line = trim_front(line);
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
         line.starts_with("```");
}

/// Whether it starts like a comment, but with a word right after the mark, as `#python` does.
bool may_be_marked_id(std::string_view text);

std::string_view without_comment_mark(std::string_view line);

/// With the quotes in it doubled.
std::string in_double_quotes(std::string_view text);

/// `text` as a field that reads back as the same text. Unless the separator is whitespace, what a
/// spreadsheet would run as a formula gets an apostrophe before it.
std::string as_field(std::string_view text, char separator);

Texts as_fields(const Column& texts, char separator, const Progress& progress);

/// Takes that apostrophe off again.
std::string_view without_formula_guard(std::string_view field);

}  // namespace weft
