#pragma once

#include <optional>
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
    constexpr int kMostLines = 1000;
    Status status = split(line);
    if (status != Status::kQuoteLeftOpen) return status;
    joined_ = line;
    for (int taken = 1; status == Status::kQuoteLeftOpen; ++taken) {
      if (taken == kMostLines || !lines.next_line(line)) break;
      joined_.append("\n").append(line);
      if (line.find('"') != std::string::npos) status = split(joined_);
    }
    return status;
  }

  /// The same, failing with the line and cause if the quotes are wrong.
  void read_or_fail(std::string_view line, TextInput& input);

  const std::vector<std::string_view>& fields() const { return fields_; }
  std::size_t size() const { return fields_.size(); }
  bool starts_with_quote() const { return size() != 0 && fields_[0].data() == unquoted_.data(); }
  /// Empty past the last field.
  std::string_view operator[](std::size_t column) const {
    return column < fields_.size() ? fields_[column] : std::string_view();
  }

 private:
  std::string_view unwrap_networkx_data(std::string_view line);
  bool take_quoted(std::string_view& text);
  void skip_padding(std::string_view& text) const;
  bool separates(char character) const {
    return character == separator_ || (separator_ == kWhitespace && character == '\t');
  }

  char separator_;
  std::vector<std::string_view> fields_;
  std::string joined_;
  std::string unwrapped_;
  std::string unquoted_;
};

/// Whether the line starts with `#`, `%` or `//`, or is a Markdown fence round pasted data.
inline bool is_comment(std::string_view line) {
  line = trim_front(line);
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
         line.starts_with("```");
}

/// A number with a decimal point or a decimal comma.
std::optional<double> parse_table_number(std::string_view field);

/// `text` as a field that reads back as the same text. Unless the separator is whitespace, what a
/// spreadsheet would run as a formula gets an apostrophe before it.
std::string as_field(std::string_view text, char separator);

Texts as_fields(const Column& texts, char separator, const Progress& progress);

/// Takes that apostrophe off again.
std::string_view without_formula_guard(std::string_view field);

}  // namespace weft
