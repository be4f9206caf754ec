#include "engine/table/expression/operand.h"

#include <algorithm>

#include "engine/core/text.h"

namespace weft::expression {

using enum ValueType;

bool holds_plain_numbers(const Operand& text) {
  for (std::size_t entry = 0; entry < text.dictionary->size(); ++entry) {
    if (!parse_real((*text.dictionary)[entry]) || is_code((*text.dictionary)[entry])) return false;
  }
  return true;
}

std::string Assembler::describe(const Operand& operand) {
  const Node& node = *operand.node;
  const std::string kind = is_numeric(operand.type)   ? "a number"
                           : operand.type == kBoolean ? "true or false"
                           : operand.type == kTime    ? "a time"
                                                      : "text";
  return (node.kind == Node::Kind::kCall ? "the result of " : "") + excerpt(node.text) + " is " +
         kind;
}

Operand Assembler::constant(const Node& node, ValueType type, Value value) {
  constants_.push_back(value);
  return {&node,
          type,
          {{Operation::kConstant, false, static_cast<std::uint32_t>(constants_.size() - 1)}}};
}

Operand Assembler::text(const Node& node, std::string_view text) {
  const auto dictionary = std::make_shared<Texts>();
  dictionary->push_back(text);
  Operand operand = constant(node, kText, whole_value(0));
  operand.dictionary = dictionary;
  return operand;
}

Operand Assembler::column(const Node& node, const Column& column) {
  const Cells& cells = column.cells();
  Operand operand{&node,
                  cells.type != kCategory ? cells.type
                  : cells.dictionary      ? kText
                                          : kInteger,
                  {{Operation::kLoad, false, static_cast<std::uint32_t>(columns_.size())}},
                  cells.dictionary ? cells.dictionary : std::make_shared<Texts>(),
                  cells.time_style.offset()};
  columns_.push_back(column);
  return operand;
}

Operand Assembler::apply(const Node& node, ValueType type, Instruction step,
                         const std::vector<Operand>& operands) {
  Operand result{&node, type, {}, operands.back().dictionary, operands.back().clock_offset};
  for (const Operand& operand : operands) {
    result.code.insert(result.code.end(), operand.code.begin(), operand.code.end());
  }
  step.on_reals = operands.back().type == kReal;
  result.code.push_back(step);
  return result;
}

Operand Assembler::look_up(const Operand& text, ValueType type,
                           const std::function<Value(std::string_view)>& value_for) {
  const Texts& entries = *text.dictionary;
  if (text.is_constant())
    return constant(*text.node, type, value_for(entries[value_of(text).whole]));
  const auto first = static_cast<std::uint32_t>(constants_.size());
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    constants_.push_back(value_for(entries[entry]));
  }
  return apply(*text.node, type, {Operation::kLookUp, false, first}, {text});
}

Operand Assembler::is_among(const Node& node, const Operand& sought, std::vector<Value> values) {
  std::ranges::sort(values, [&](Value a, Value b) {
    return sought.type == kReal ? a.real < b.real : a.whole < b.whole;
  });
  const Instruction step{Operation::kIsAmong, false, static_cast<std::uint32_t>(constants_.size()),
                         static_cast<std::uint32_t>(values.size())};
  constants_.insert(constants_.end(), values.begin(), values.end());
  return apply(node, kBoolean, step, {sought});
}

Operand Assembler::as_number(const Operand& operand) {
  if (is_numeric(operand.type)) return operand;
  if (operand.type == kBoolean) return {operand.node, kInteger, operand.code};
  if (operand.type == kTime) refuse(*operand.node, describe(operand) + ", not a number");
  bool all_whole = true;
  bool spares = false;
  for (std::size_t entry = 0; entry < operand.dictionary->size(); ++entry) {
    all_whole = all_whole && parse_number<std::int64_t>((*operand.dictionary)[entry]);
    spares = spares || (spares_rows_ && parse_real((*operand.dictionary)[entry]));
  }
  return look_up(operand, all_whole ? kInteger : kReal, [&](std::string_view text) {
    const std::optional<double> real = parse_real(text);
    if (!real && spares) return no_value();
    if (!real) {
      refuse(*operand.node, describe(operand) +
                                (operand.is_constant() ? "" : ", such as " + excerpt(text)) +
                                ", not a number");
    }
    return all_whole ? whole_value(parse_number<std::int64_t>(text).value_or(0))
                     : real_value(*real);
  });
}

Operand Assembler::as_real(const Operand& operand) {
  Operand number = as_number(operand);
  if (number.type == kReal) return number;
  if (!number.is_constant()) return apply(*number.node, kReal, {Operation::kToReal}, {number});
  const Value value = value_of(number);
  return constant(*number.node, kReal,
                  value.is_known ? real_value(static_cast<double>(value.whole)) : value);
}

Operand Assembler::as_truth(const Operand& operand) {
  if (operand.type == kBoolean) return operand;
  if (operand.is_null()) return constant(*operand.node, kBoolean, no_value());
  const auto refuse_it = [&] {
    refuse(*operand.node, describe(operand) + ", not true or false; compare it with something");
  };
  if (operand.type != kText) refuse_it();
  return look_up(operand, kBoolean, [&](std::string_view text) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") refuse_it();
    return whole_value(word == "true" ? 1 : 0);
  });
}

Operand Assembler::as_time(const Operand& operand, std::int64_t clock_offset) {
  if (operand.type == kTime) return operand;
  const auto refuse_it = [&](const std::string& what) {
    refuse(*operand.node, what + " not a time such as '2010-12-09' or '2010-12-09 14:30'");
  };
  if (operand.type != kText) refuse_it(describe(operand) + ',');
  Operand time = look_up(operand, kTime, [&](std::string_view text) {
    const std::optional<Time> found = parse_time(text);
    if (!found && spares_rows_ && !operand.is_constant()) return no_value();
    if (!found) refuse_it(excerpt(text) + " is");
    return whole_value(found ? found->microseconds - (found->style.zone.empty() ? clock_offset : 0)
                             : 0);
  });
  time.clock_offset = clock_offset;
  return time;
}

Operand Assembler::as_text(const Operand& operand) {
  if (operand.type == kText) return operand;
  const Node& node = *operand.node;
  if (node.kind == Node::Kind::kNumber || node.kind == Node::Kind::kBoolean)
    return text(node, node.text);
  refuse(node, describe(operand) + ", not text");
}

void Assembler::share_dictionary(std::vector<Operand>& texts) {
  std::vector<std::string_view> all;
  const std::vector<Operand> own = texts;  // their dictionaries hold the letters
  for (const Operand& text : own) {
    for (std::size_t entry = 0; entry < text.dictionary->size(); ++entry) {
      all.push_back((*text.dictionary)[entry]);
    }
  }
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  const auto shared = std::make_shared<Texts>();
  for (const std::string_view entry : all) shared->push_back(entry);
  for (Operand& text : texts) {
    if (!text.is_null()) {
      text = look_up(text, kText, [&](std::string_view entry) {
        return whole_value(std::ranges::lower_bound(all, entry) - all.begin());
      });
    }
    text.dictionary = shared;
  }
}

void Assembler::unify(std::vector<Operand>& operands) {
  const auto any_is = [&](ValueType type) {
    return std::ranges::any_of(
        operands, [&](const Operand& one) { return one.type == type && !one.is_null(); });
  };
  const auto convert_all = [&](ValueType type, const auto& convert) {
    for (Operand& operand : operands) {
      operand = operand.is_null()
                    ? Operand{operand.node, type, operand.code, std::make_shared<Texts>()}
                    : convert(operand);
    }
  };
  if (any_is(kTime)) {
    const std::int64_t clock = std::ranges::find(operands, kTime, &Operand::type)->clock_offset;
    convert_all(kTime, [&](const Operand& operand) { return as_time(operand, clock); });
  } else if (any_is(kInteger) || any_is(kReal)) {
    convert_all(kInteger, [&](const Operand& operand) { return as_number(operand); });
    if (any_is(kReal)) convert_all(kReal, [&](const Operand& operand) { return as_real(operand); });
  } else if (any_is(kBoolean)) {
    convert_all(kBoolean, [&](const Operand& operand) { return as_truth(operand); });
  } else {
    convert_all(kText, std::identity());
    share_dictionary(operands);
  }
}

Program Assembler::program(const Operand& operand) const {
  unsigned depth = 0;
  for (const Instruction& step : operand.code) {
    depth += 1 - operand_count(step.operation);
    if (depth > kStackSize) refuse(*operand.node, "the brackets nest too deeply");
  }
  return {operand.code, constants_, columns_};
}

}  // namespace weft::expression
