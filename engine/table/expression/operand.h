#pragma once

// The parts of a condition on their way to a program: each one's type, and the code for its value.
// Text is a code into a dictionary that is known beforehand, so whatever depends on its letters is
// worked out once for each entry, and looked up for each row.

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/table/expression/program.h"
#include "engine/table/expression/syntax.h"

namespace weft::expression {

struct Operand {
  const Node* node;
  ValueType type;  ///< Never kCategory.
  Code code;
  std::shared_ptr<const Texts> dictionary{};  ///< Of a text.
  std::int64_t clock_offset = 0;              ///< Of a time: what its zone is ahead of UTC.

  bool is_constant() const { return code.size() == 1 && code[0].operation == Operation::kConstant; }
  bool is_null() const { return node->kind == Node::Kind::kNull; }
};

/// Makes operands, and gathers the constants and the columns that their code refers to.
class Assembler {
 public:
  /// If it `spares_rows`, a text that is no number or time has no value, instead of being refused.
  Assembler(std::string_view source, bool spares_rows)
      : source_(source), spares_rows_(spares_rows) {}

  [[noreturn]] void refuse(const Node& node, const std::string& cause) const {
    expression::refuse(source_, node.place, cause);
  }
  /// "'age' is a number"
  static std::string describe(const Operand& operand);

  Operand constant(const Node& node, ValueType type, Value value);
  Operand text(const Node& node, std::string_view text);
  Operand column(const Node& node, const Column& column);
  Value value_of(const Operand& constant) const { return constants_[constant.code[0].first]; }

  /// The operation on these operands' values.
  static Operand apply(const Node& node, ValueType type, Instruction step,
                       const std::vector<Operand>& operands);
  /// Gives each row the value for its text.
  Operand look_up(const Operand& text, ValueType type,
                  const std::function<Value(std::string_view)>& value_for);
  Operand is_among(const Node& node, const Operand& sought, std::vector<Value> values);

  // These refuse an operand that cannot be read so.
  Operand as_number(const Operand& operand);
  Operand as_real(const Operand& operand);
  Operand as_truth(const Operand& operand);
  /// A text that names no zone is read on the given clock.
  Operand as_time(const Operand& operand, std::int64_t clock_offset = 0);
  Operand as_text(const Operand& operand);

  /// Brings them to one type. Texts get one dictionary, in the order of their bytes.
  void unify(std::vector<Operand>& operands);

  Program program(const Operand& operand) const;

 private:
  void share_dictionary(std::vector<Operand>& texts);

  std::string_view source_;
  bool spares_rows_;
  std::vector<Value> constants_;
  Table columns_;
};

/// Whether each text is a number, and none a code such as 007.
bool holds_plain_numbers(const Operand& text);

/// Applies a named function. `rank` runs its operand on the context.
Operand call_function(Assembler& assembler, const Node& node, std::vector<Operand> operands,
                      const std::function<std::vector<Value>(const Operand&)>& values_of);

}  // namespace weft::expression
