#include "engine/io/tables/weights.h"

#include <algorithm>

#include "engine/io/cell_text.h"

namespace weft {

TableWeights::Mark TableWeights::mark_in(std::string_view field) const {
  const auto mark = std::ranges::find_if(
      field, [](char character) { return character == '.' || character == ','; });
  if (mark == field.end() || decimal_mark_) return kNone;
  const bool in_thousands = separates_thousands(field, *mark);
  if (*mark == '.') return in_thousands ? kPointInThousands : kPoint;
  return in_thousands ? kCommaInThousands : kComma;
}

std::optional<double> TableWeights::parse(std::string_view field) const {
  if (decimal_mark_) return parse_cell_number(field, *decimal_mark_);
  if (field.find(',') == std::string::npos) return parse_cell_number(field, '.');
  return field.find('.') == std::string::npos ? parse_cell_number(field, ',') : std::nullopt;
}

std::optional<double> TableWeights::read_if_ordinary(std::string_view field) const {
  const Mark mark = mark_in(field);
  return mark == kNone || has(mark) ? parse(field) : std::nullopt;
}

void TableWeights::ask(std::uint64_t line, const std::string& cause) const {
  input_.ask_at(line, cause + decimal_mark_advice(input_));
}

double TableWeights::read(std::string_view field, std::uint64_t line) {
  const std::optional<double> weight = parse(field);
  if (!weight && parse_cell_number(field)) {
    ask(line, "the weight " + excerpt(field) + " does not have the others' decimal mark");
  }
  if (!weight) {
    input_.fail_at(line, "the weight " + excerpt(field) + " is not a finite number" +
                             input_.advice("--unweighted ignores this column, and --weight picks "
                                           "another",
                                           "give its column another role as you import it"));
  }
  if (const Mark mark = mark_in(field); !has(mark)) first_[mark] = {std::string(field), line};
  if (has_decimal_comma() && (has(kPoint) || has(kPointInThousands))) {
    ask(line, "some weights have a comma and some a point, so " + excerpt(field) + " is ambiguous");
  }
  return *weight;
}

void TableWeights::check_for_ambiguity() const {
  // Semicolons separate fields where the comma is the decimal mark.
  const Mark doubtful = separator_ == ';' ? kPointInThousands : kCommaInThousands;
  if (!has(doubtful) || has(kPoint) || has(kComma)) return;
  ask(first_[doubtful].line,
      "the weight " + excerpt(first_[doubtful].text) + " may be in thousands or have decimals");
}

}  // namespace weft
