#pragma once

// A condition as instructions for a small stack machine, which runs once for each row.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/exec/dispatch.h"
#include "engine/table/table.h"

namespace weft::expression {

inline constexpr unsigned kStackSize = 64;

/// A real, or else a whole number: also a truth, a time, or a text's code.
struct Value {
  union {
    std::int64_t whole;
    double real;
  };
  bool is_known;
};

WEFT_HOST_DEVICE inline Value no_value() { return {{0}, false}; }
WEFT_HOST_DEVICE inline Value whole_value(std::int64_t whole) { return {{whole}, true}; }
WEFT_HOST_DEVICE inline Value real_value(double real) {
  Value value{{0}, std::isfinite(real)};
  value.real = real;
  return value;
}

/// In the order of how many values they take off the stack: none, one, two and three.
enum class Operation : std::uint8_t {
  kConstant,  ///< constants[first]
  kLoad,      ///< From columns[first].

  kLookUp,   ///< constants[first + value]
  kIsAmong,  ///< Whether it is one of the `count` ascending constants from `first`.
  kIsNull,
  kNot,
  kToReal,
  kAbsolute,
  kLog,
  kLog10,
  kExp,
  kSquareRoot,
  kFloor,
  kCeiling,
  kRound,
  kYear,
  kMonth,
  kDay,
  kWeekday,
  kHour,
  kMinute,

  kAnd,
  kOr,
  kCompare,  ///< `first` has a bit for each outcome that passes: less, equal, greater.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kLeast,
  kGreatest,

  kChoose,
};

WEFT_HOST_DEVICE inline unsigned operand_count(Operation operation) {
  return operation <= Operation::kLoad    ? 0
         : operation < Operation::kAnd    ? 1
         : operation < Operation::kChoose ? 2
                                          : 3;
}

struct Instruction {
  Operation operation;
  bool on_reals = false;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

using Code = std::vector<Instruction>;

struct Program {
  Code code;
  std::vector<Value> constants;
  Table columns;
};

/// The rows that a condition is about, and their columns.
struct Scope {
  std::size_t rows;
  std::string noun;  ///< "the edges"
  std::vector<std::string> names;
  /// Nothing if there is none of that name.
  std::function<std::optional<Column>(const std::string& name)> find;
};

struct Node;

/// `node` is the syntax of `source`, or a part of it. Throws UsageError as rows_where() does.
Program compile_condition(Context& context, Residence& residence, std::string_view source,
                          const Node& node, const Scope& scope);

}  // namespace weft::expression

namespace weft {

/// For each row, 1 if it passes and else 0.
using Mask = Buffer<std::uint8_t>;

/// The rows for which a program's value is true. `residence` gets the columns that it reads.
WEFT_ON_EACH_BACKEND(run_condition, Mask(Context& context, Residence& residence,
                                         const expression::Program& program, std::size_t rows));

/// A program's value for each row.
WEFT_ON_EACH_BACKEND(run_formula, Buffer<expression::Value>(Context& context, Residence& residence,
                                                            const expression::Program& program,
                                                            std::size_t rows));

/// The rows of `scope` for which a condition holds. Throws UsageError, with the place and the
/// cause, for one that is wrong.
Mask rows_where(Context& context, Residence& residence, std::string_view condition,
                const expression::Scope& scope);

}  // namespace weft
