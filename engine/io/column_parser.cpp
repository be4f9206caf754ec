#include "engine/io/column_parser.h"

#include <algorithm>
#include <ranges>

#include "engine/exec/cpu/primitives.h"
#include "engine/io/id_index.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

bool is_true(std::string_view text) { return text == "1" || equals_ignoring_case(text, "true"); }
bool is_boolean(std::string_view text) {
  return is_true(text) || text == "0" || equals_ignoring_case(text, "false");
}

bool marks_a_gap(std::string_view text) {
  return text.size() <= 4 && (text[0] < '0' || text[0] > '9') &&
         std::ranges::any_of(std::array{"na", "n/a", "#n/a", "nan", "null"},
                             [&](const char* mark) { return equals_ignoring_case(text, mark); });
}

/// What all the cells so far could be.
struct Evidence {
  bool has_values = false;
  bool has_gap_marks = false;
  bool has_codes = false;
  bool has_points = false;
  bool has_commas = false;
  bool integers = true;
  bool reals = true;
  bool booleans = true;
  bool times = true;
  std::optional<TimeStyle> time_style{};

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
    if (reals && !integers) {
      const bool has_comma =
          rules.separator.value_or(',') != ',' && text.find(',') != std::string::npos;
      reals = (has_comma ? parse_real(with_decimal_point(text)) : parse_real(text)).has_value();
      has_commas = has_commas || has_comma;
      has_points = has_points || text.find('.') != std::string::npos;
    }
    has_codes = has_codes || (reals && is_code(text));
    const std::optional<Time> time = times ? parse_time(text) : std::nullopt;
    times = time.has_value();
    if (time) add_style(time->style);
  }

  void add(const Evidence& other) {
    has_values = has_values || other.has_values;
    has_gap_marks = has_gap_marks || other.has_gap_marks;
    has_codes = has_codes || other.has_codes;
    has_points = has_points || other.has_points;
    has_commas = has_commas || other.has_commas;
    integers = integers && other.integers;
    reals = reals && other.reals;
    booleans = booleans && other.booleans;
    times = times && other.times;
    if (times && other.time_style) add_style(*other.time_style);
  }

  ValueType type(std::optional<ValueType> declared) const {
    if (!has_values) return has_gap_marks ? ValueType::kText : declared.value_or(ValueType::kText);
    if (declared == ValueType::kBoolean && booleans) return ValueType::kBoolean;
    if (reals && (declared || !has_codes) && !(has_commas && has_points)) {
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
  if (typed.type == ValueType::kInteger) {
    typed.integers = converter.convert<std::int64_t>(
        host, [](std::string_view text) { return parse_number<std::int64_t>(text).value_or(0); });
  } else if (typed.type == ValueType::kReal) {
    typed.reals = converter.convert<double>(host, [&](std::string_view text) {
      return (evidence.has_commas ? parse_real(with_decimal_point(text)) : parse_real(text))
          .value_or(0);
    });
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
  if (typed.type == ValueType::kReal || typed.type == ValueType::kTime)
    typed.spellings = other_spellings(host, cells, {{}, typed});
  return {std::move(name), std::move(typed)};
}

}  // namespace weft
