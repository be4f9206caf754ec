#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/explore/filter.h"
#include "engine/table/dates.h"

namespace weft {

/// One change to a whole attribute.
struct ColumnEdit {
  enum class Kind {
    kDefine,  ///< Adds it. `value` is a formula.
    kRename,
    kRetype,  ///< `value` is one of kTypeWords.
    kDelete,
  };

  Kind kind = Kind::kDefine;
  Element element = Element::kVertex;
  std::string column{};
  std::string value{};
};

/// The last two are times too, from dates with that order.
inline constexpr std::array<std::string_view, 6> kTypeWords{"number", "text",      "category",
                                                            "time",   "day-first", "month-first"};

/// The one of those that reads dates in that order.
std::string type_word_for(DateOrder order);

/// From "NAME = FORMULA". Throws UsageError.
ColumnEdit parse_definition(Element element, const std::string& text);

/// "add the column age".
std::string describe(const ColumnEdit& edit);

/// `host` is a CPU context, and a formula runs on `context`. It may name the `results`, whose names
/// no column may take. `notes` gets how many rows were left with no value.
GraphVersion apply_column_edit(Context& host, Context& context, const GraphVersion& version,
                               const ColumnEdit& edit, std::span<const ScopedColumn> results,
                               std::vector<std::string>& notes);

}  // namespace weft
