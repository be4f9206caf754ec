// The functions that a condition may call.

#include <unicase.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

#include "engine/core/text.h"
#include "engine/table/expression/formula.h"
#include "engine/table/expression/operand.h"

namespace weft::expression {
namespace {

using enum ValueType;

struct Call {
  Assembler& assembler;
  const Node& node;
  std::vector<Operand> operands;
  const std::function<std::vector<Value>(const Operand&)>& values_of;
};

struct Function {
  std::size_t operands;
  Operand (*compile)(Call& call);
};

template <Operation kOperation>
Operand on_real(Call& call) {
  return Assembler::apply(call.node, kReal, {kOperation},
                          {call.assembler.as_real(call.operands[0])});
}

Operand absolute(Call& call) {
  const Operand number = call.assembler.as_number(call.operands[0]);
  return Assembler::apply(call.node, number.type, {Operation::kAbsolute}, {number});
}

template <Operation kOperation>
Operand one_of(Call& call) {
  call.assembler.unify(call.operands);
  return Assembler::apply(call.node, call.operands[0].type, {kOperation}, call.operands);
}

Operand choose(Call& call) {
  std::vector<Operand> branches{call.operands[1], call.operands[2]};
  call.assembler.unify(branches);
  return Assembler::apply(call.node, branches[0].type, {Operation::kChoose},
                          {call.assembler.as_truth(call.operands[0]), branches[0], branches[1]});
}

template <Operation kPart>
Operand calendar_part(Call& call) {
  const Operand time = call.assembler.as_time(call.operands[0]);
  const Operand ahead =
      call.assembler.constant(call.node, kInteger, whole_value(time.clock_offset));
  return Assembler::apply(call.node, kInteger, {kPart},
                          {Assembler::apply(call.node, kTime, {Operation::kAdd}, {time, ahead})});
}

template <auto kChange>
Operand change_case(Call& call) {
  Operand text = call.assembler.as_text(call.operands[0]);
  const auto changed = std::make_shared<Texts>();
  for (std::size_t entry = 0; entry < text.dictionary->size(); ++entry) {
    const std::string_view before = (*text.dictionary)[entry];
    std::size_t size = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> after(
        kChange(reinterpret_cast<const std::uint8_t*>(before.data()), before.size(), nullptr,
                nullptr, nullptr, &size),
        std::free);
    if (!after) throw std::bad_alloc();
    changed->push_back({reinterpret_cast<const char*>(after.get()), size});
  }
  return {&call.node, kText, text.code, changed};
}

Operand length(Call& call) {
  Operand size = call.assembler.look_up(
      call.assembler.as_text(call.operands[0]), kInteger,
      [](std::string_view text) { return whole_value(count_characters(text)); });
  size.node = &call.node;
  return size;
}

template <bool (*kHolds)(std::string_view text, std::string_view part)>
Operand search(Call& call) {
  Assembler& assembler = call.assembler;
  const Operand sought = assembler.as_text(call.operands[1]);
  if (!sought.is_constant())
    assembler.refuse(*sought.node, "what is sought must be a text in single quotes");
  const std::string_view part = (*sought.dictionary)[assembler.value_of(sought).whole];
  Operand found = assembler.look_up(
      assembler.as_text(call.operands[0]), kBoolean,
      [&](std::string_view text) { return whole_value(kHolds(text, part) ? 1 : 0); });
  found.node = &call.node;
  return found;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string::npos;
}
bool starts_with(std::string_view text, std::string_view part) { return text.starts_with(part); }
bool ends_with(std::string_view text, std::string_view part) { return text.ends_with(part); }

/// 1 for the largest. Equal values share the best of their ranks.
Operand rank(Call& call) {
  const Operand& given = call.operands[0];
  const Operand ranked = given.type == kTime ? given : call.assembler.as_number(given);
  const std::vector<Value> values = call.values_of(ranked);
  const auto is_larger = [&](RowNumber a, RowNumber b) {
    return ranked.type == kReal ? values[a].real > values[b].real
                                : values[a].whole > values[b].whole;
  };
  std::vector<RowNumber> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](RowNumber row) { return !values[row].is_known; });
  std::ranges::sort(order, is_larger);
  std::vector<double> ranks(values.size(), NAN);
  for (std::size_t place = 0; place < order.size(); ++place) {
    const bool ties = place != 0 && !is_larger(order[place - 1], order[place]);
    ranks[order[place]] = ties ? ranks[order[place - 1]] : place + 1.0;
  }
  return call.assembler.column(call.node, Column::of_reals({}, std::move(ranks)));
}

const std::map<std::string, Function>& functions() {
  using enum Operation;
  static const std::map<std::string, Function> all{{"abs", {1, absolute}},
                                                   {"ceil", {1, on_real<kCeiling>}},
                                                   {"contains", {2, search<contains>}},
                                                   {"day", {1, calendar_part<kDay>}},
                                                   {"ends_with", {2, search<ends_with>}},
                                                   {"exp", {1, on_real<kExp>}},
                                                   {"floor", {1, on_real<kFloor>}},
                                                   {"hour", {1, calendar_part<kHour>}},
                                                   {"if", {3, choose}},
                                                   {"length", {1, length}},
                                                   {"log", {1, on_real<kLog>}},
                                                   {"log10", {1, on_real<kLog10>}},
                                                   {"lower", {1, change_case<u8_tolower>}},
                                                   {"max", {2, one_of<kGreatest>}},
                                                   {"min", {2, one_of<kLeast>}},
                                                   {"minute", {1, calendar_part<kMinute>}},
                                                   {"month", {1, calendar_part<kMonth>}},
                                                   {"rank", {1, rank}},
                                                   {"round", {1, on_real<kRound>}},
                                                   {"sqrt", {1, on_real<kSquareRoot>}},
                                                   {"starts_with", {2, search<starts_with>}},
                                                   {"upper", {1, change_case<u8_toupper>}},
                                                   {"weekday", {1, calendar_part<kWeekday>}},
                                                   {"year", {1, calendar_part<kYear>}}};
  return all;
}

}  // namespace

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const auto& [name, function] : functions()) names.push_back(name);
  return names;
}

Operand call_function(Assembler& assembler, const Node& node, std::vector<Operand> operands,
                      const std::function<std::vector<Value>(const Operand&)>& values_of) {
  const auto found = functions().find(node.text);
  if (found == functions().end()) {
    assembler.refuse(
        node, "there is no function " + excerpt(node.text) + suggest(node.text, function_names()));
  }
  if (operands.size() != found->second.operands) {
    assembler.refuse(node, excerpt(node.text) + " takes " +
                               counted(found->second.operands, "value") + ", not " +
                               format_count(operands.size()));
  }
  Call call{assembler, node, std::move(operands), values_of};
  return found->second.compile(call);
}

}  // namespace weft::expression
