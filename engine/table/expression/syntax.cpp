#include "engine/table/expression/syntax.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <tao/pegtl.hpp>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace weft::expression {
namespace {

namespace peg = tao::pegtl;

/// Keeps the recursion over a tree within any thread's stack.
constexpr unsigned kDeepestNesting = 100;
constexpr unsigned kDeepestTree = 500;

// clang-format off
struct Blanks : peg::star<peg::space> {};
struct Letter : peg::sor<peg::alpha, peg::one<'_'>, peg::utf8::range<0x80, 0x10FFFF>> {};
struct NameCharacter : peg::sor<Letter, peg::digit> {};
template <class Spelling> struct Word : peg::seq<Spelling, peg::not_at<NameCharacter>> {};
using AndWord = Word<TAO_PEGTL_ISTRING("and")>;
using OrWord = Word<TAO_PEGTL_ISTRING("or")>;
using NotWord = Word<TAO_PEGTL_ISTRING("not")>;
using InWord = Word<TAO_PEGTL_ISTRING("in")>;
using IsWord = Word<TAO_PEGTL_ISTRING("is")>;
using NullWord = Word<TAO_PEGTL_ISTRING("null")>;
using BetweenWord = Word<TAO_PEGTL_ISTRING("between")>;
using TruthWord = peg::sor<Word<TAO_PEGTL_ISTRING("true")>, Word<TAO_PEGTL_ISTRING("false")>>;
struct Keyword : peg::sor<AndWord, OrWord, NotWord, InWord, IsWord, NullWord, BetweenWord, TruthWord> {};

template <char kQuote> struct QuoteEnd : peg::one<kQuote> {};
template <char kQuote> struct Quoted
    : peg::if_must<peg::one<kQuote>, peg::star<peg::sor<peg::two<kQuote>, peg::not_one<kQuote>>>, QuoteEnd<kQuote>> {};
struct Digits : peg::plus<peg::digit> {};
struct Number : peg::seq<peg::sor<peg::seq<Digits, peg::opt<peg::one<'.'>, peg::star<peg::digit>>>, peg::seq<peg::one<'.'>, Digits>>,
                         peg::opt<peg::one<'e', 'E'>, peg::opt<peg::one<'+', '-'>>, Digits>, peg::not_at<NameCharacter>> {};
struct Text : Quoted<'\''> {};
struct Truth : TruthWord {};
struct Null : NullWord {};
struct BareName : peg::seq<peg::not_at<Keyword>, Letter, peg::star<NameCharacter>> {};
struct ColumnName : peg::seq<peg::sor<BareName, Quoted<'"'>>,
                             peg::star<peg::one<'.'>, peg::sor<peg::plus<NameCharacter>, Quoted<'"'>>>> {};

// An operator opens a call on the value before it, or on none. Whatever is parsed until the call
// is done becomes its further operands.
template <class Sign> struct Infix : Sign {};
template <class Sign> struct Prefix : Sign {};
struct Done : peg::success {};
struct Negated : peg::success {};

struct Condition;
struct Signed;
struct Negation;
struct Open : peg::one<'('> {};
struct Close : peg::one<')'> {};
struct Bracketed : peg::if_must<Open, Blanks, Condition, Close> {};
struct List : peg::seq<peg::must<Open>, Blanks, peg::must<Condition>,
                       peg::star_must<peg::one<','>, Blanks, Condition>, peg::must<Close>, Blanks, Done> {};
struct Call : peg::seq<peg::at<BareName, Blanks, Open>, Prefix<BareName>, Blanks, List> {};
struct Value : peg::seq<peg::sor<Number, Text, Truth, Null, Bracketed, Call, ColumnName>, Blanks> {};
struct Signed : peg::sor<peg::if_must<Prefix<peg::one<'-'>>, Blanks, Signed, Done>, Value> {};
template <class Operand, class Sign> struct Chain
    : peg::seq<Operand, peg::star_must<Infix<Sign>, Blanks, Operand, Done>> {};
struct Product : Chain<Signed, peg::one<'*', '/', '%'>> {};
struct Sum : Chain<Product, peg::one<'+', '-'>> {};
using Comparator = peg::sor<peg::string<'<', '='>, peg::string<'>', '='>, peg::string<'<', '>'>, peg::string<'!', '='>,
                            peg::string<'=', '='>, peg::one<'=', '<', '>'>>;
struct BetweenAnd : AndWord {};
struct IsNull : NullWord {};
struct Membership : peg::sor<peg::seq<Infix<InWord>, Blanks, List>,
                             peg::if_must<Infix<BetweenWord>, Blanks, Sum, BetweenAnd, Blanks, Sum, Done>> {};
struct NullTest : peg::sor<peg::if_must<NotWord, Blanks, IsNull, Done, Negated>, peg::must<IsNull, Done>> {};
struct Test : peg::seq<Sum, peg::opt<peg::sor<peg::if_must<Infix<Comparator>, Blanks, Sum, Done>,
                                              peg::seq<Infix<IsWord>, Blanks, NullTest, Blanks>,
                                              peg::if_must<NotWord, Blanks, Membership, Negated>,
                                              Membership>>> {};
struct Negation : peg::sor<peg::if_must<Prefix<NotWord>, Blanks, Negation, Done>, Test> {};
struct Conjunction : Chain<Negation, AndWord> {};
struct Condition : Chain<Conjunction, OrWord> {};
struct Whole : peg::must<Blanks, Condition, peg::eof> {};

template <class Rule> constexpr const char* kWhatIsWrong = "a column, a number or a text in single quotes should be here";
template <> constexpr const char* kWhatIsWrong<peg::eof> = "an operator such as =, 'and' or 'or' should be here";
template <> constexpr const char* kWhatIsWrong<Open> = "a list in round brackets should be here";
template <> constexpr const char* kWhatIsWrong<Close> = "a closing bracket should be here";
template <> constexpr const char* kWhatIsWrong<IsNull> = "'is' goes with 'null' or 'not null'; values are compared with =";
template <> constexpr const char* kWhatIsWrong<BetweenAnd> = "'between' needs 'and' and an upper bound";
template <> constexpr const char* kWhatIsWrong<Membership> = "'in' or 'between' should be here";
template <char kQuote> constexpr const char* kWhatIsWrong<QuoteEnd<kQuote>> = "a quote is still open";
// clang-format on

/// Drops the quotes round each part, and halves those that are doubled.
std::string unquote(std::string_view spelled, char quote) {
  std::string plain;
  bool inside = false;
  for (std::size_t at = 0; at < spelled.size(); ++at) {
    if (spelled[at] != quote || (inside && at + 1 < spelled.size() && spelled[at + 1] == quote)) {
      plain += spelled[at];
      at += spelled[at] == quote ? 1 : 0;
    } else {
      inside = !inside;
    }
  }
  return plain;
}

std::string quote(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char character : text) quoted.append(character == mark ? 2 : 1, character);
  return quoted + mark;
}

struct TreeBuilder {
  std::string_view source;
  std::vector<Node> values{};
  std::vector<std::pair<Node, std::size_t>> open_calls{};  // each with its first operand's place
  unsigned nesting = 0;

  template <class Input>
  Node node(Node::Kind kind, std::string text, const Input& input) const {
    return {kind, std::move(text), static_cast<std::size_t>(input.begin() - source.data())};
  }

  void close(Node call, std::size_t first) {
    std::move(values.begin() + first, values.end(), std::back_inserter(call.operands));
    values.erase(values.begin() + first, values.end());
    call.depth = 1 + std::ranges::max_element(call.operands, {}, &Node::depth)->depth;
    if (call.depth > kDeepestTree) {
      refuse(source, call.place,
             "there are too many operators in a row; 'in' takes a list of any length");
    }
    values.push_back(std::move(call));
  }
};

template <class Rule>
struct Action {};

template <Node::Kind kKind>
struct AddValue {
  template <class Input>
  static void apply(const Input& input, TreeBuilder& tree) {
    const std::string text = kKind == Node::Kind::kText     ? unquote(input.string_view(), '\'')
                             : kKind == Node::Kind::kColumn ? unquote(input.string_view(), '"')
                                                            : lower_case(input.string_view());
    tree.values.push_back(tree.node(kKind, text, input));
  }
};

template <std::size_t kOperandsBefore>
struct OpenCall {
  template <class Input>
  static void apply(const Input& input, TreeBuilder& tree) {
    std::string name = lower_case(input.string_view());
    if (name == "==" || name == "<>") name = name == "==" ? "=" : "!=";
    tree.open_calls.emplace_back(tree.node(Node::Kind::kCall, name, input),
                                 tree.values.size() - kOperandsBefore);
  }
};

// clang-format off
template <> struct Action<Number> : AddValue<Node::Kind::kNumber> {};
template <> struct Action<Text> : AddValue<Node::Kind::kText> {};
template <> struct Action<Truth> : AddValue<Node::Kind::kBoolean> {};
template <> struct Action<Null> : AddValue<Node::Kind::kNull> {};
template <> struct Action<ColumnName> : AddValue<Node::Kind::kColumn> {};
template <class Sign> struct Action<Infix<Sign>> : OpenCall<1> {};
template <class Sign> struct Action<Prefix<Sign>> : OpenCall<0> {};
// clang-format on

template <>
struct Action<Done> {
  static void apply0(TreeBuilder& tree) {
    tree.close(std::move(tree.open_calls.back().first), tree.open_calls.back().second);
    tree.open_calls.pop_back();
  }
};

template <>
struct Action<Negated> {
  static void apply0(TreeBuilder& tree) {
    tree.close({Node::Kind::kCall, "not", tree.values.back().place}, tree.values.size() - 1);
  }
};

template <class Rule>
struct Control : peg::normal<Rule> {
  static constexpr bool kNests = std::is_same_v<Rule, Signed> || std::is_same_v<Rule, Negation>;

  template <class Input>
  static void start(const Input& input, TreeBuilder& tree) {
    if (kNests && ++tree.nesting > kDeepestNesting) {
      refuse(tree.source, input.byte(), "the brackets nest too deeply");
    }
  }
  template <class Input>
  static void success(const Input& /*input*/, TreeBuilder& tree) {
    tree.nesting -= kNests ? 1 : 0;
  }
  template <class Input>
  static void failure(const Input& input, TreeBuilder& tree) {
    success(input, tree);
  }
  template <class Input>
  [[noreturn]] static void raise(const Input& input, TreeBuilder& tree) {
    refuse(tree.source, input.byte(), kWhatIsWrong<Rule>);
  }
};

/// The fewest insertions, deletions and changes that make one from the other (Levenshtein 1966).
std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector<std::size_t> costs(other.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : one) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t at = 1; at < costs.size(); ++at) {
      const std::size_t changed = diagonal + (letter != other[at - 1] ? 1 : 0);
      diagonal = std::exchange(costs[at], std::min({changed, costs[at] + 1, costs[at - 1] + 1}));
    }
  }
  return costs.back();
}

}  // namespace

Node parse(std::string_view source) {
  TreeBuilder tree{source};
  peg::memory_input input(source, "");
  peg::parse<Whole, Action, Control>(input, tree);
  return std::move(tree.values.back());
}

void refuse(std::string_view source, std::size_t place, const std::string& cause) {
  const auto characters = count_characters(source.substr(0, place));
  const std::string where =
      place >= source.size()
          ? "at its end"
          : "at character " + format_count(characters + 1) + ", " + excerpt(source.substr(place));
  throw UsageError("the condition is wrong " + where + ": " + cause);
}

std::vector<std::string> columns_in(const Node& node) {
  if (node.kind == Node::Kind::kColumn) return {node.text};
  std::vector<std::string> names;
  for (const Node& operand : node.operands) {
    std::ranges::move(columns_in(operand), std::back_inserter(names));
  }
  return names;
}

std::string spell(const Node& node) {
  if (node.kind == Node::Kind::kText) return quote_text(node.text);
  if (node.kind == Node::Kind::kColumn) {
    const std::size_t dot = node.text.find('.');
    return dot == std::string::npos
               ? quote_name(node.text)
               : quote_name(node.text.substr(0, dot)) + '.' + quote_name(node.text.substr(dot + 1));
  }
  if (node.kind != Node::Kind::kCall) return node.text;
  // How tightly it binds.
  const auto grip = [](const Node& part) {
    static const std::map<std::string, int> grips{
        {"or", 1}, {"and", 2}, {"not", 3}, {"is", 4}, {"in", 4}, {"between", 4},
        {"=", 4},  {"!=", 4},  {"<", 4},   {"<=", 4}, {">", 4},  {">=", 4},
        {"+", 5},  {"-", 5},   {"*", 6},   {"/", 6},  {"%", 6}};
    const auto found = grips.find(part.text);
    return part.kind == Node::Kind::kCall && found != grips.end() ? found->second : 0;
  };
  const auto operand = [&](std::size_t index) {
    const Node& part = node.operands[index];
    const bool is_loose = grip(part) != 0 && grip(part) <= grip(node);
    return is_loose ? '(' + spell(part) + ')' : spell(part);
  };
  if (grip(node) == 0 || node.text == "in") {
    std::string list;
    for (const Node& item : std::span(node.operands).subspan(grip(node) == 0 ? 0 : 1)) {
      append_to_list(list, spell(item));
    }
    return (grip(node) == 0 ? node.text : operand(0) + " in ") + '(' + list + ')';
  }
  if (node.text == "is") return operand(0) + " is null";
  if (node.operands.size() == 1) return (node.text == "not" ? "not " : node.text) + operand(0);
  return operand(0) + ' ' + node.text + ' ' + operand(1) +
         (node.text == "between" ? " and " + operand(2) : "");
}

std::string quote_name(std::string_view name) {
  peg::memory_input input(name, "");
  return peg::parse<peg::seq<BareName, peg::eof>>(input) ? std::string(name) : quote(name, '"');
}

std::string quote_text(std::string_view text) { return quote(text, '\''); }

std::string suggest(std::string_view wrong, const std::vector<std::string>& choices) {
  constexpr std::size_t kLongestCompared = 200;
  const std::string sought = lower_case(wrong.substr(0, kLongestCompared));
  const auto distance = [&](const std::string& choice) {
    return edit_distance(sought, lower_case(choice.substr(0, kLongestCompared)));
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest != choices.end() && distance(*nearest) <= (sought.size() + 1) / 2) {
    return "; did you mean " + excerpt(*nearest) + '?';
  }
  return "; there are " + list_some(choices);
}

}  // namespace weft::expression
