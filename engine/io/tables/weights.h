#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/io/tables/layout.h"

namespace weft {

/// Reads a table's weights, and makes sure that it is clear what their commas and points mean.
class TableWeights {
 public:
  TableWeights(const Reading& reading, const TableLayout& layout)
      : input_(reading.input), separator_(layout.separator), decimal_mark_(layout.decimal_mark) {}

  /// Fails if the field is no number, or its decimal mark is not that of the others.
  double read(std::string_view field, std::uint64_t line);
  /// Nothing unless read() would take the field and learn nothing new from it.
  std::optional<double> read_if_ordinary(std::string_view field) const;

  /// Fails if all marks may as well separate thousands, and the separator suggests that they do.
  void check_for_ambiguity() const;
  bool has_decimal_comma() const {
    return decimal_mark_ == ',' || has(kComma) || has(kCommaInThousands);
  }

 private:
  enum Mark { kNone, kPoint, kPointInThousands, kComma, kCommaInThousands, kMarkCount };

  struct Example {
    std::string text;
    std::uint64_t line = 0;
  };

  Mark mark_in(std::string_view field) const;
  std::optional<double> parse(std::string_view field) const;
  [[noreturn]] void ask(std::uint64_t line, const std::string& cause) const;
  bool has(Mark mark) const { return first_[mark].line != 0; }

  const TextInput& input_;
  char separator_;
  std::optional<char> decimal_mark_;
  std::array<Example, kMarkCount> first_;
};

}  // namespace weft
