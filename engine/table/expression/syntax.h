#pragma once

// Conditions as they are written. docs/filters.md describes the language.

#include <string>
#include <string_view>
#include <vector>

namespace weft::expression {

struct Node {
  enum class Kind {
    kNumber,
    kText,
    kBoolean,
    kNull,
    kColumn,
    kCall,  ///< Of a function or an operator. `in` takes what is sought, then the list.
  };

  Kind kind;
  std::string text;   ///< Without quotes. Operators, keywords and functions are in lower case.
  std::size_t place;  ///< In bytes from the start.
  std::vector<Node> operands{};
  unsigned depth = 1;
};

/// Throws UsageError with the place and the cause.
Node parse(std::string_view source);

/// Throws UsageError: "the condition is wrong at its end: a quote is still open".
[[noreturn]] void refuse(std::string_view source, std::size_t place, const std::string& cause);

/// The columns that it names.
std::vector<std::string> columns_in(const Node& node);

/// Text that reads as the same condition.
std::string spell(const Node& node);

/// A column's name, in quotes if it needs them.
std::string quote_name(std::string_view name);
std::string quote_text(std::string_view text);

/// "; did you mean 'airline'?", or the choices if none is near.
std::string suggest(std::string_view wrong, const std::vector<std::string>& choices);

}  // namespace weft::expression
