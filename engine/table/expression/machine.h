#pragma once

// The stack machine. As in SQL, what is computed from a missing value is missing, but for `and`,
// `or` and `is null`. So is what has no finite result.

#include <chrono>

#include "engine/core/search.h"
#include "engine/table/expression/program.h"

namespace weft::expression {
namespace machine {

using enum Operation;

__extension__ using Wide = __int128;

WEFT_HOST_DEVICE inline Value narrowed(Wide whole) {
  const auto narrow = static_cast<std::int64_t>(whole);
  return narrow == whole ? whole_value(narrow) : no_value();
}

WEFT_HOST_DEVICE inline std::int64_t calendar_part(Operation part, std::int64_t microseconds) {
  namespace chrono = std::chrono;
  const chrono::sys_time<chrono::microseconds> time{chrono::microseconds(microseconds)};
  const chrono::sys_days day = chrono::floor<chrono::days>(time);
  const std::int64_t minutes = chrono::floor<chrono::minutes>(time - day).count();
  if (part == kHour || part == kMinute) return part == kHour ? minutes / 60 : minutes % 60;
  if (part == kWeekday) return chrono::weekday(day).iso_encoding();
  const chrono::year_month_day date(day);
  if (part == kYear) return static_cast<int>(date.year());
  return part == kMonth ? static_cast<unsigned>(date.month()) : static_cast<unsigned>(date.day());
}

WEFT_HOST_DEVICE inline bool is_less(Value a, Value b, bool on_reals) {
  return on_reals ? a.real < b.real : a.whole < b.whole;
}

WEFT_HOST_DEVICE inline Value apply(Instruction step, Value a, const Value* constants) {
  if (step.operation == kIsNull) return whole_value(!a.is_known);
  if (!a.is_known) return a;
  const Value* const own = constants + step.first;
  switch (step.operation) {
    case kLookUp:
      return own[a.whole];
    case kIsAmong: {
      const std::uint32_t at = first_index_where(0U, step.count, [&](std::uint32_t index) {
        return !is_less(own[index], a, step.on_reals);
      });
      return whole_value(at < step.count && !is_less(a, own[at], step.on_reals));
    }
    case kNot:
      return whole_value(a.whole == 0);
    case kToReal:
      return real_value(static_cast<double>(a.whole));
    case kAbsolute:
      return step.on_reals ? real_value(std::abs(a.real))
                           : narrowed(a.whole < 0 ? -Wide{a.whole} : a.whole);
    case kLog:
      return real_value(std::log(a.real));
    case kLog10:
      return real_value(std::log10(a.real));
    case kExp:
      return real_value(std::exp(a.real));
    case kSquareRoot:
      return real_value(std::sqrt(a.real));
    case kFloor:
      return real_value(std::floor(a.real));
    case kCeiling:
      return real_value(std::ceil(a.real));
    case kRound:
      return real_value(std::round(a.real));
    default:
      return whole_value(calendar_part(step.operation, a.whole));
  }
}

WEFT_HOST_DEVICE inline Value apply(Instruction step, Value a, Value b) {
  if (step.operation == kAnd || step.operation == kOr) {
    const std::int64_t decisive = step.operation == kOr ? 1 : 0;
    if ((a.is_known && a.whole == decisive) || (b.is_known && b.whole == decisive)) {
      return whole_value(decisive);
    }
  }
  if (!a.is_known || !b.is_known) return no_value();
  const bool on_reals = step.on_reals;
  switch (step.operation) {
    case kCompare:
      return whole_value(step.first >> (is_less(a, b, on_reals)   ? 0
                                        : is_less(b, a, on_reals) ? 2
                                                                  : 1) &
                         1);
    case kAdd:
      return on_reals ? real_value(a.real + b.real) : narrowed(Wide{a.whole} + b.whole);
    case kSubtract:
      return on_reals ? real_value(a.real - b.real) : narrowed(Wide{a.whole} - b.whole);
    case kMultiply:
      return on_reals ? real_value(a.real * b.real) : narrowed(Wide{a.whole} * b.whole);
    case kDivide:
      return real_value(a.real / b.real);
    case kRemainder:
      if (on_reals) return real_value(std::fmod(a.real, b.real));
      return b.whole == 0 ? no_value() : whole_value(b.whole == -1 ? 0 : a.whole % b.whole);
    case kLeast:
      return is_less(b, a, on_reals) ? b : a;
    case kGreatest:
      return is_less(a, b, on_reals) ? b : a;
    default:
      return a;  // `and` or `or` of two that agree
  }
}

struct Machine {
  const Instruction* code;
  std::uint32_t length;
  const Value* constants;
  const CellsView* columns;

  WEFT_HOST_DEVICE static Value load(const CellsView& column, RowNumber row) {
    const RowNumber at = column.place(row);
    if (at == kNoRow) return no_value();
    return column.reals != nullptr ? real_value(column.reals[at]) : whole_value(column.whole(at));
  }

  /// row_of(index) is the row to read in the column of that index.
  template <class RowOf>
  WEFT_HOST_DEVICE Value run(RowOf row_of) const {
    // The top of the stack stays in registers.
    Value below[kStackSize];
    unsigned depth = 0;
    Value top = no_value();
    for (std::uint32_t next = 0; next < length; ++next) {
      const Instruction step = code[next];
      switch (operand_count(step.operation)) {
        case 0:
          below[depth++] = top;
          top = step.operation == kConstant ? constants[step.first]
                                            : load(columns[step.first], row_of(step.first));
          break;
        case 1:
          top = apply(step, top, constants);
          break;
        case 2:
          top = apply(step, below[--depth], top);
          break;
        default:
          depth -= 2;
          if (below[depth].is_known && below[depth].whole != 0) top = below[depth + 1];
      }
    }
    return top;
  }
};

}  // namespace machine

using machine::Machine;

}  // namespace weft::expression
