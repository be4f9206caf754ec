#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/column_parser.h"
#include "engine/io/format.h"

namespace weft {

/// A value under a name, as a vertex or an edge of the file has it.
struct NamedValue {
  std::string name;
  std::string text;
  std::optional<ValueType> type = std::nullopt;  ///< If the file says.
};

/// Throws ResourceError if vertices or edges would have more attributes than the limit.
void check_attribute_count(const TextInput& input, std::size_t count);

/// Gathers the values of vertices or of edges, in any order and with any gaps. A column has the
/// type that the file declares if its values bear that out, and else the type that they show.
class AttributeCollector {
 public:
  explicit AttributeCollector(const Reading& reading) : reading_(reading) {}

  /// The column of that name, which is added if it is new.
  std::size_t column(std::string_view name);
  /// A new column. If the name is taken, it gets a number after it.
  std::size_t add_column(std::string_view name);
  bool has_column(std::string_view name) const { return places_.contains(name); }

  /// See CellRules.
  void expect_table_cells(char separator, std::optional<char> decimal_mark) {
    separator_ = separator;
    decimal_mark_ = decimal_mark;
  }

  /// A later value for the same row replaces the earlier one.
  void set(std::size_t column, std::size_t row, std::string_view value);
  void set(std::string_view name, std::size_t row, std::string_view value) {
    if (!value.empty()) set(column(name), row, value);
  }

  void set(std::size_t row, const NamedValue& value) { set(column_for(value), row, value.text); }
  /// For the rows that are given no such value.
  void set_default(const NamedValue& value) { columns_[column_for(value)].fallback = value.text; }

  /// Columns with no value at all are left out. `Label` becomes `label`, and so for the other names
  /// that have a meaning, unless there are both.
  Table finish(std::size_t rows) &&;

 private:
  struct Gathered {
    std::string name;
    std::optional<ValueType> declared;
    std::string fallback;
    RawCells values;
    std::vector<RowNumber> rows;  // of each value; empty while those are 0, 1, 2, ...
  };

  /// Types that disagree give the wider one.
  std::size_t column_for(const NamedValue& value);
  void give_usual_names();
  Column parse(const Gathered& gathered) const;
  Column arrange(Gathered gathered, std::size_t rows) const;

  const Reading& reading_;
  std::vector<Gathered> columns_;
  std::map<std::string, std::size_t, std::less<>> places_;
  std::map<std::string, std::size_t, std::less<>> copies_;  // of each name
  std::optional<char> separator_;
  std::optional<char> decimal_mark_;
};

}  // namespace weft
