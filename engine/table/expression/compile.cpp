// From a condition's syntax to its program: names, types and operators.

#include <algorithm>
#include <map>
#include <set>

#include "engine/core/text.h"
#include "engine/table/column_builder.h"
#include "engine/table/expression/formula.h"
#include "engine/table/expression/operand.h"

namespace weft {
namespace expression {
namespace {

using enum ValueType;

constexpr std::uint32_t kLess = 1;
constexpr std::uint32_t kEqual = 2;
constexpr std::uint32_t kGreater = 4;

template <class T, class Member>
std::vector<T> known_values(const std::vector<Value>& values, Member member) {
  std::vector<T> known(values.size());
  std::ranges::transform(values, known.begin(), [&](Value value) {
    return value.is_known ? static_cast<T>(value.*member) : T{};
  });
  return known;
}

class Compiler {
 public:
  Compiler(Context& context, Residence& residence, std::string_view source, const Scope& scope,
           bool is_formula = false)
      : context_(context), residence_(residence), scope_(scope), assembler_(source, is_formula) {}

  Cells formula(const Node& root) {
    const Operand operand = compile(root);
    const std::vector<Value> values = download(
        context_, run_formula(context_, residence_, assembler_.program(operand), scope_.rows));
    Cells cells{.type = operand.type, .size = static_cast<RowNumber>(values.size())};
    cells.validity =
        validity_of(values.size(), [&](std::size_t row) { return values[row].is_known; });
    if (operand.type == kReal) {
      cells.reals = known_values<double>(values, &Value::real);
    } else if (operand.type == kInteger || operand.type == kTime) {
      cells.integers = known_values<std::int64_t>(values, &Value::whole);
      cells.time_style.precision = TimeStyle::kSecond;
    } else {
      cells.codes = known_values<std::uint32_t>(values, &Value::whole);
    }
    if (operand.type == kText) cells.dictionary = operand.dictionary;
    return cells;
  }

  Program condition(const Node& root) {
    return assembler_.program(assembler_.as_truth(compile(root)));
  }

 private:
  Operand compile(const Node& node) {
    switch (node.kind) {
      case Node::Kind::kNumber:
        return number(node, node.text);
      case Node::Kind::kText:
        return assembler_.text(node, node.text);
      case Node::Kind::kBoolean:
        return assembler_.constant(node, kBoolean, whole_value(node.text == "true" ? 1 : 0));
      case Node::Kind::kNull:
        return assembler_.constant(node, kInteger, no_value());
      case Node::Kind::kColumn:
        return column(node);
      case Node::Kind::kCall:
        break;
    }
    std::vector<Operand> operands;
    operands.reserve(node.operands.size());
    for (const Node& operand : node.operands) operands.push_back(compile(operand));
    return call(node, std::move(operands));
  }

  Operand number(const Node& node, const std::string& digits) {
    if (const auto whole = parse_number<std::int64_t>(digits)) {
      return assembler_.constant(node, kInteger, whole_value(*whole));
    }
    const std::optional<double> real = parse_real(digits);
    if (!real) assembler_.refuse(node, "the number is too large");
    return assembler_.constant(node, kReal, real_value(*real));
  }

  Operand column(const Node& node) {
    auto known = columns_.find(node.text);
    if (known == columns_.end()) known = columns_.emplace(node.text, scope_.find(node.text)).first;
    if (const std::optional<Column>& found = known->second) return assembler_.column(node, *found);
    assembler_.refuse(node, scope_.noun + " have no column " + excerpt(node.text) +
                                " (text goes in single quotes)" + suggest(node.text, scope_.names));
  }

  Operand call(const Node& node, std::vector<Operand> operands) {
    static const std::map<std::string, std::uint32_t> comparisons{
        {"<", kLess},    {"<=", kLess | kEqual},    {"=", kEqual},
        {">", kGreater}, {">=", kGreater | kEqual}, {"!=", kLess | kGreater}};
    static const std::map<std::string, Operation> arithmetic{{"+", Operation::kAdd},
                                                             {"-", Operation::kSubtract},
                                                             {"*", Operation::kMultiply},
                                                             {"/", Operation::kDivide},
                                                             {"%", Operation::kRemainder}};
    const std::string& name = node.text;
    if (name == "not") return logic(node, Operation::kNot, operands);
    if (name == "and") return logic(node, Operation::kAnd, operands);
    if (name == "or") return logic(node, Operation::kOr, operands);
    if (name == "is") return Assembler::apply(node, kBoolean, {Operation::kIsNull}, operands);
    if (name == "in") return is_among(node, std::move(operands));
    if (name == "between") {
      return logic(node, Operation::kAnd,
                   {compare(node, kGreater | kEqual, {operands[0], operands[1]}),
                    compare(node, kLess | kEqual, {operands[0], operands[2]})});
    }
    if (comparisons.contains(name)) return compare(node, comparisons.at(name), std::move(operands));
    if (name == "-" && operands.size() == 1) return negate(node, operands[0]);
    if (arithmetic.contains(name)) return calculate(node, arithmetic.at(name), std::move(operands));
    return call_function(assembler_, node, std::move(operands), [this](const Operand& operand) {
      return download(context_,
                      run_formula(context_, residence_, assembler_.program(operand), scope_.rows));
    });
  }

  Operand logic(const Node& node, Operation operation, std::vector<Operand> operands) {
    for (Operand& operand : operands) operand = assembler_.as_truth(operand);
    return Assembler::apply(node, kBoolean, {operation}, operands);
  }

  Operand negate(const Node& node, const Operand& operand) {
    if (operand.node->kind != Node::Kind::kNumber) {
      return calculate(node, Operation::kSubtract,
                       {assembler_.constant(node, kInteger, whole_value(0)), operand});
    }
    const std::string& digits = operand.node->text;
    const Node& negative = *negatives_.emplace_back(std::make_unique<Node>(
        Node{Node::Kind::kNumber, digits[0] == '-' ? digits.substr(1) : '-' + digits, node.place}));
    return number(negative, negative.text);
  }

  Operand calculate(const Node& node, Operation operation, std::vector<Operand> operands) {
    if (operation == Operation::kSubtract &&
        (operands[0].type == kTime || operands[1].type == kTime)) {
      assembler_.unify(operands);
      return calculate(node, Operation::kDivide,
                       {Assembler::apply(node, kInteger, {operation}, operands),
                        assembler_.constant(node, kInteger, whole_value(kMicrosecondsPerSecond))});
    }
    for (Operand& operand : operands) {
      operand = operation == Operation::kDivide ? assembler_.as_real(operand)
                                                : assembler_.as_number(operand);
    }
    assembler_.unify(operands);
    return Assembler::apply(node, operands[0].type, {operation}, operands);
  }

  void refuse_nulls(const std::vector<Operand>& operands) const {
    const auto null = std::ranges::find_if(operands, &Operand::is_null);
    if (null == operands.end()) return;
    assembler_.refuse(*null->node,
                      "nothing equals null or differs from it; write 'is null' or 'is not null'");
  }

  /// Ids and codes are text, and `id = 7` means the one that is spelled so.
  static bool goes_by_spelling(const Operand& text, const Operand& constant) {
    return text.type == kText && constant.is_constant() &&
           (constant.type == kText || !holds_plain_numbers(text));
  }

  std::string_view spelling_of(const Operand& constant) {
    const Operand& text = spellings_.emplace_back(assembler_.as_text(constant));
    return (*text.dictionary)[assembler_.value_of(text).whole];
  }

  Operand test_texts(const Node& node, const Operand& text,
                     const std::function<bool(std::string_view)>& passes) {
    Operand result = assembler_.look_up(
        text, kBoolean, [&](std::string_view entry) { return whole_value(passes(entry) ? 1 : 0); });
    result.node = &node;
    return result;
  }

  Operand compare(const Node& node, std::uint32_t outcomes, std::vector<Operand> operands) {
    refuse_nulls(operands);
    if (operands[0].is_constant()) {
      std::swap(operands[0], operands[1]);
      outcomes = (outcomes & kEqual) | (outcomes & kLess) << 2 | (outcomes & kGreater) >> 2;
    }
    const bool orders = ((outcomes & kLess) != 0) != ((outcomes & kGreater) != 0);
    // As text, 03/01/2024 would come before any 2020-01-01.
    if (orders && operands[1].is_constant() && operands[1].type == kText &&
        parse_time(spelling_of(operands[1]))) {
      operands[0] = assembler_.as_time(operands[0], 0);
    }
    if ((!orders || operands[1].type == kText) && goes_by_spelling(operands[0], operands[1])) {
      return test_texts(
          node, operands[0], [&, other = spelling_of(operands[1])](std::string_view entry) {
            return (outcomes & (entry < other ? kLess : entry == other ? kEqual : kGreater)) != 0;
          });
    }
    // The ids 1 and 2 are in the order of their numbers, and so are 9 and 10.
    if (orders && std::ranges::all_of(operands, [](const Operand& operand) {
          return operand.type == kText && holds_plain_numbers(operand);
        })) {
      operands[0] = assembler_.as_number(operands[0]);
    }
    assembler_.unify(operands);
    return Assembler::apply(node, kBoolean, {Operation::kCompare, false, outcomes}, operands);
  }

  Operand is_among(const Node& node, std::vector<Operand> operands) {
    refuse_nulls(operands);
    const std::span list = std::span(operands).subspan(1);
    for (const Operand& item : list) {
      if (!item.is_constant()) {
        assembler_.refuse(*item.node, "a list takes only numbers, and texts in single quotes");
      }
    }
    const auto text = std::ranges::find(list, kText, &Operand::type);
    if (goes_by_spelling(operands[0], text != list.end() ? *text : list[0])) {
      std::set<std::string_view> sought;
      for (const Operand& item : list) sought.insert(spelling_of(item));
      return test_texts(node, operands[0],
                        [&](std::string_view entry) { return sought.contains(entry); });
    }
    assembler_.unify(operands);
    std::vector<Value> values;
    for (const Operand& item : list) values.push_back(assembler_.value_of(item));
    return assembler_.is_among(node, operands[0], std::move(values));
  }

  Context& context_;
  Residence& residence_;
  const Scope& scope_;
  Assembler assembler_;
  std::map<std::string, std::optional<Column>> columns_;
  // Operands point into these.
  std::vector<std::unique_ptr<Node>> negatives_;
  std::vector<Operand> spellings_;
};

}  // namespace

Program compile_condition(Context& context, Residence& residence, std::string_view source,
                          const Node& node, const Scope& scope) {
  return Compiler(context, residence, source, scope).condition(node);
}

}  // namespace expression

Column formula_column(Context& context, std::string name, std::string_view formula,
                      const expression::Scope& scope) try {
  Residence residence;
  const Column column(std::move(name),
                      expression::Compiler(context, residence, formula, scope, true)
                          .formula(expression::parse(formula)));
  // `lower` may have made two entries of the dictionary alike.
  return column.type() == ValueType::kText ? as_text(column) : column;
} catch (const UsageError& error) {
  constexpr std::string_view kSubject = "the condition";
  const std::string_view cause = error.what();
  if (!cause.starts_with(kSubject)) throw;
  throw UsageError(std::string("the formula").append(cause.substr(kSubject.size())));
}

Mask rows_where(Context& context, Residence& residence, std::string_view condition,
                const expression::Scope& scope) {
  const expression::Node root = expression::parse(condition);
  const expression::Program program =
      expression::compile_condition(context, residence, condition, root, scope);
  return run_condition(context, residence, program, scope.rows);
}

}  // namespace weft
