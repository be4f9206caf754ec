#include "engine/io/input/sheet.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/io/formats/xml.h"
#include "engine/io/tables/row.h"
#include "engine/table/time.h"

namespace weft {
namespace {

constexpr std::uint64_t kMostRows = 1 << 20;
constexpr std::size_t kMostColumns = 1 << 14;

/// From 0, of a reference such as `AB12`.
std::size_t column_of(std::string_view reference) {
  std::size_t number = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter < 'A' || letter > 'Z') break;
    number = 26 * number + (letter - 'A' + 1);
  }
  return std::max<std::size_t>(number, 1) - 1;
}

/// Excel writes a control character as `_x000D_`.
std::string without_escapes(std::string text) {
  for (std::size_t at = text.find("_x00"); at != std::string::npos;
       at = text.find("_x00", at + 1)) {
    unsigned code = 0;
    const std::string_view rest = std::string_view(text).substr(at + 4, 3);
    if (rest.size() == 3 && rest[2] == '_' &&
        std::from_chars(rest.begin(), rest.end(), code, 16).ptr == &rest[2] && code - 1 < 0x7F) {
      text.replace(at, 7, 1, static_cast<char>(code));
    }
  }
  return text;
}

std::string as_time(double days, NumberLook look, bool counts_from_1904) {
  constexpr std::int64_t kDay = 86'400'000;  // in milliseconds, which is all that Excel keeps
  // Excel takes 1900 for a leap year.
  const std::int64_t days_to_1970 = counts_from_1904 ? 24'107 : days < 60 ? 25'568 : 25'569;
  const std::int64_t time = std::llround(days * kDay) - days_to_1970 * kDay;
  TimeStyle style{TimeStyle::kSecond + (time % 1000 != 0 ? 3U : 0U)};
  if (look == NumberLook::kDate && time % kDay == 0) style.precision = TimeStyle::kDay;
  const std::string text = format_time(1000 * time, style);
  return look == NumberLook::kClock && days < 1 ? text.substr(text.find(' ') + 1) : text;
}

/// So that it is made before the reader that refers to it.
struct SheetInput {
  TextInput xml;
};

class SheetStream : SheetInput, XmlReader, public ByteStream {
 public:
  SheetStream(const InputFile& file, Contents contents, CellTables tables, std::string place)
      : SheetInput{TextInput(std::move(contents))},
        XmlReader(xml),
        file_(file),
        tables_(std::move(tables)),
        place_(std::move(place)) {
    begin("worksheet");
  }

  std::string_view next() override {
    bytes_before_ += csv_.size();
    csv_.clear();
    while (csv_.empty() && parse_more()) {
    }
    return csv_;
  }

 private:
  struct Cell {
    std::string reference{};
    std::string type{};
    std::uint64_t style = 0;
    std::string value{};
    bool has_formula = false;
  };

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "c") {
      cell_ = {std::string(attributes["r"]), std::string(attributes["t"]),
               parse_count(attributes["s"]).value_or(0)};
    } else if (name == "row" && parent() == "sheetData") {
      const std::uint64_t row = parse_count(attributes["r"]).value_or(rows_ + 1);
      if (row <= rows_ || row > kMostRows) refuse("the rows are out of order");
      csv_.append(row - 1 - std::exchange(rows_, row), '\n');
      next_column_ = commas_ = 0;
    } else if (name == "dimension") {
      first_column_ = column_of(attributes["ref"]);
    } else if (name == "rPh") {
      skip_element();
    }
  }

  void close(std::string_view name, const std::string& text) override {
    if (name == "v" || name == "t") cell_.value += text;
    if (name == "f") cell_.has_formula = true;
    if (name == "c") add_cell();
    if (name != "row" || parent() != "sheetData") return;
    csv_ += '\n';
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(place_, rows_, cause);
  }

  std::string cell_text() const {
    const std::string& value = cell_.value;
    if (cell_.type == "s") {
      const std::uint64_t index = parse_count(value).value_or(tables_.strings.size());
      if (index >= tables_.strings.size()) refuse("a cell refers to a text that is not there");
      return without_escapes(std::string(tables_.strings[index]));
    }
    if (cell_.type == "b") return value == "0" ? "false" : "true";
    const bool is_number = cell_.type.empty() || cell_.type == "n";
    const std::optional<double> number = is_number ? parse_real(value) : std::nullopt;
    if (!number) return without_escapes(value);
    constexpr double kLastDay = 2'950'000;  // near the end of the year 9999
    const NumberLook look =
        cell_.style < tables_.looks.size() ? tables_.looks[cell_.style] : NumberLook::kPlain;
    if (look != NumberLook::kPlain && *number >= 0 && *number < kLastDay) {
      return as_time(*number, look, tables_.counts_from_1904);
    }
    return parse_number<std::int64_t>(value) ? value : format_exact(*number);
  }

  void add_cell() {
    const std::size_t column = cell_.reference.empty() ? next_column_ : column_of(cell_.reference);
    if (column < next_column_ || column >= kMostColumns) refuse("the cells are out of order");
    next_column_ = column + 1;
    if (cell_.value.empty() && cell_.has_formula && cell_.type != "str") {
      refuse("the formula in cell " + excerpt(cell_.reference) +
             " was never worked out; open the workbook in a spreadsheet program and save it");
    }
    if (cell_.value.empty()) return;
    if (column < first_column_ && rows_written_) refuse("a cell lies outside the sheet's range");
    first_column_ = std::min(first_column_, column);
    rows_written_ = true;
    csv_.append(column - first_column_ - commas_, ',');
    commas_ = column - first_column_;
    // In quotes, nothing can pass for a comment or a separator.
    const std::string text = cell_text();
    const bool is_special = text.find_first_of("\",\n\r") != std::string::npos || is_comment(text);
    csv_ += is_special ? in_double_quotes(trim(text)) : text;
    file_.check_unpacked_size(bytes_before_ + csv_.size());
  }

  const InputFile& file_;
  CellTables tables_;
  std::string place_;
  std::string csv_;
  std::uint64_t bytes_before_ = 0;
  std::uint64_t rows_ = 0;
  bool rows_written_ = false;
  std::size_t first_column_ = 0;
  std::size_t next_column_ = 0;
  std::size_t commas_ = 0;
  Cell cell_;
};

}  // namespace

std::unique_ptr<ByteStream> sheet_as_csv(Contents xml, CellTables tables, std::string place) {
  const InputFile& file = *xml.file;
  return std::make_unique<SheetStream>(file, std::move(xml), std::move(tables), std::move(place));
}

}  // namespace weft
