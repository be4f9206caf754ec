#include "engine/io/column_parser.h"

#include <algorithm>
#include <ranges>

#include "engine/exec/cpu/primitives.h"
#include "engine/io/cell_text.h"
#include "engine/io/id_index.h"
#include "engine/io/input/input_options.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

bool is_true(std::string_view text) { return text == "1" || equals_ignoring_case(text, "true"); }
bool is_boolean(std::string_view text) {
  return is_true(text) || text == "0" || equals_ignoring_case(text, "false");
}

/// With a `decimal_mark`, as a table may spell it.
std::optional<double> real_in(std::string_view text, std::optional<char> decimal_mark) {
  const std::optional<double> number =
      decimal_mark ? parse_cell_number(text, *decimal_mark) : parse_real(text);
  return number ? number : parse_infinity(text);
}

/// What all the cells so far could be.
struct Evidence {
  bool has_values = false;
  bool has_gap_marks = false;
  bool has_codes = false;
  bool has_finite = false;
  bool has_commas = false;
  bool has_unmarked = false;  ///< A number with neither a point nor a comma.
  bool integers = true;
  bool point_reals = true;  ///< By their decimal mark.
  bool comma_reals = true;
  bool booleans = true;
  bool times = true;
  std::optional<TimeStyle> time_style{};

  bool reals() const { return point_reals || comma_reals; }

  void add_real(std::string_view text, const CellRules& rules) {
    // Between commas, "1,5" is more often a list.
    comma_reals = comma_reals &&
                  (rules.separator.value_or(',') != ',' || rules.decimal_mark == ',') &&
                  real_in(text, ',');
    point_reals = point_reals && real_in(text, rules.separator ? std::optional('.') : std::nullopt);
    has_finite = has_finite || !parse_infinity(text);
    has_commas = has_commas || text.find(',') != std::string::npos;
    has_unmarked = has_unmarked || text.find_first_of(".,") == std::string::npos;
  }

  /// Nothing if the numbers can be read with either, and then differ.
  std::optional<char> decimal_mark(const CellRules& rules) const {
    if (point_reals != comma_reals) return point_reals ? '.' : ',';
    if (rules.decimal_mark) return rules.decimal_mark;
    if (!has_commas) return '.';
    if (rules.separator == ';') return ',';
    // 950 beside 1,250: a program that writes three decimals writes them for all.
    return has_unmarked ? std::optional('.') : std::nullopt;
  }

  void add_style(const TimeStyle& style) {
    time_style = time_style ? time_style->with(style) : style;
    times = times && time_style.has_value();
  }

  void add(std::string_view text, const CellRules& rules) {
    if (text.empty()) return;
    if (rules.separator && marks_a_gap(text)) {
      has_gap_marks = true;
      return;
    }
    has_values = true;
    booleans = booleans && is_boolean(text);
    integers = integers && parse_number<std::int64_t>(text);
    if (integers) has_finite = has_unmarked = true;
    if (reals() && !integers) add_real(text, rules);
    has_codes = has_codes || (reals() && is_code(text) && !parse_infinity(text));
    const std::optional<Time> time = times ? parse_time(text) : std::nullopt;
    times = time.has_value();
    if (time) add_style(time->style);
  }

  void add(const Evidence& other) {
    has_values = has_values || other.has_values;
    has_gap_marks = has_gap_marks || other.has_gap_marks;
    has_codes = has_codes || other.has_codes;
    has_finite = has_finite || other.has_finite;
    has_unmarked = has_unmarked || other.has_unmarked;
    has_commas = has_commas || other.has_commas;
    integers = integers && other.integers;
    point_reals = point_reals && other.point_reals;
    comma_reals = comma_reals && other.comma_reals;
    booleans = booleans && other.booleans;
    times = times && other.times;
    if (times && other.time_style) add_style(*other.time_style);
  }

  ValueType type(std::optional<ValueType> declared) const {
    if (!has_values) return has_gap_marks ? ValueType::kText : declared.value_or(ValueType::kText);
    if (declared == ValueType::kBoolean && booleans) return ValueType::kBoolean;
    if (reals() && (declared || (has_finite && !has_codes))) {
      return integers && declared != ValueType::kReal ? ValueType::kInteger : ValueType::kReal;
    }
    if (booleans) return ValueType::kBoolean;
    return times ? ValueType::kTime : ValueType::kText;
  }
};

Evidence examine(Context& host, const RawCells& cells, const CellRules& rules) {
  std::vector<Evidence> pieces(cells.piece_count());
  cpu::for_each_chunk(host, pieces.size(), 1, [&](std::size_t piece, std::size_t, unsigned) {
    Evidence own;
    cells.for_each_in(piece, [&](std::size_t, std::string_view text) { own.add(text, rules); });
    pieces[piece] = own;
  });
  Evidence all;
  for (const Evidence& piece : pieces) all.add(piece);
  return all;
}

/// Gathers the bitmap while the cells are converted.
class Converter {
 public:
  Converter(const RawCells& cells, bool has_gap_marks)
      : cells_(cells),
        has_gap_marks_(has_gap_marks),
        validity_(divide_up<std::size_t>(cells.size(), 8), 0xFF) {}

  template <class T, class Parse>
  void convert_piece(std::size_t piece, std::vector<T>& values, Parse parse) {
    cells_.for_each_in(piece, [&](std::size_t row, std::string_view text) {
      if (text.empty() || (has_gap_marks_ && marks_a_gap(text))) {
        validity_[row / 8] &= ~(1U << row % 8);
      } else {
        values[row] = parse(text);
      }
    });
  }

  template <class T, class Parse>
  std::vector<T> convert(Context& host, Parse parse) {
    std::vector<T> values(cells_.size());
    cpu::for_each_chunk(
        host, cells_.piece_count(), 1,
        [&](std::size_t piece, std::size_t, unsigned) { convert_piece(piece, values, parse); });
    return values;
  }

  /// Empty if every cell has a value.
  std::vector<std::uint8_t> validity() && {
    if (std::ranges::count(validity_, 0xFF) == std::ssize(validity_)) return {};
    return std::move(validity_);
  }

 private:
  const RawCells& cells_;
  bool has_gap_marks_;
  std::vector<std::uint8_t> validity_;
};

/// Whether every format can hold a real that is spelled so. JSON is the strictest.
bool is_plain_number(std::string_view text) {
  const auto is_digit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  const std::size_t point = text.find('.');
  return is_digit(first) && !(text[first] == '0' && is_digit(first + 1)) &&
         (point == std::string_view::npos || is_digit(point + 1)) &&
         text.find_first_not_of("0123456789.eE+-") == std::string_view::npos;
}

/// For Cells::spellings.
std::shared_ptr<const Column> other_spellings(Context& host, const RawCells& cells,
                                              const Column& typed) {
  std::vector<std::vector<std::pair<RowNumber, std::string_view>>> found(cells.piece_count());
  cpu::for_each_chunk(host, found.size(), 1, [&](std::size_t piece, std::size_t, unsigned) {
    cells.for_each_in(piece, [&](std::size_t row, std::string_view text) {
      if (typed.has(row) && typed.text(row) != text &&
          (typed.type() == ValueType::kTime || is_plain_number(text))) {
        found[piece].emplace_back(row, text);
      }
    });
  });
  std::vector<RowNumber> rows;
  RawCells texts;
  for (const auto& [row, text] : std::views::join(found)) {
    rows.push_back(row);
    texts.push_back(text);
  }
  if (rows.empty()) return nullptr;
  return std::make_shared<Column>(
      spread_over(parse_column(host, {}, texts, {ValueType::kText}), rows, cells.size()));
}

}  // namespace

void RawCells::push_back(std::string_view text) {
  if (size_++ % kPieceSize == 0) {
    if (!pieces_.empty()) pieces_.back().shrink_to_fit();
    pieces_.emplace_back();
  }
  std::string& piece = pieces_.back();
  piece.append(text);
  std::replace(piece.end() - text.size(), piece.end(), kEnd, '?');
  piece += kEnd;
}

Column parse_column(Context& host, std::string name, const RawCells& cells,
                    const CellRules& rules) {
  const Evidence evidence =
      rules.declared != ValueType::kText ? examine(host, cells, rules) : Evidence();
  Cells typed{.type = evidence.type(rules.declared), .size = static_cast<RowNumber>(cells.size())};
  Converter converter(cells, evidence.has_gap_marks && typed.type != ValueType::kText);
  bool has_other_marks = false;
  if (typed.type == ValueType::kInteger) {
    typed.integers = converter.convert<std::int64_t>(
        host, [](std::string_view text) { return parse_number<std::int64_t>(text).value_or(0); });
  } else if (typed.type == ValueType::kReal) {
    const std::optional<char> mark = evidence.decimal_mark(rules);
    if (!mark)
      throw Question("the numbers in " + excerpt(name) + " may be in thousands or have decimals");
    has_other_marks = mark == ',';
    typed.reals = converter.convert<double>(
        host, [&](std::string_view text) { return real_in(text, mark).value_or(0); });
  } else if (typed.type == ValueType::kBoolean) {
    typed.codes = converter.convert<std::uint32_t>(host, is_true);
  } else if (typed.type == ValueType::kTime) {
    typed.time_style = evidence.time_style.value_or(TimeStyle());
    typed.integers = converter.convert<std::int64_t>(
        host, [](std::string_view text) { return parse_time(text).value_or(Time{}).microseconds; });
  } else {
    IdIndex dictionary;
    std::vector<std::uint32_t> codes(cells.size());
    for (std::size_t piece = 0; piece < cells.piece_count(); ++piece) {
      host.progress().throw_if_cancelled();
      converter.convert_piece(piece, codes,
                              [&](std::string_view text) { return dictionary.intern(text); });
    }
    typed.codes = std::move(codes);
    typed.dictionary = std::make_shared<Texts>(std::move(dictionary).release());
  }
  typed.validity = std::move(converter).validity();
  if ((typed.type == ValueType::kReal && !has_other_marks) || typed.type == ValueType::kTime)
    typed.spellings = other_spellings(host, cells, {{}, typed});
  return {std::move(name), std::move(typed)};
}

}  // namespace weft
