#include "engine/mining/pattern/notation.h"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/core/bits.h"
#include "engine/core/error.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::string_view kSigns = "-,;:[]<>!|\" \t\r\n";

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  NamedPattern parse() {
    do {
      read_chain();
    } while ((take(',') || take(';')) && !at_end());
    if (!at_end()) fail("a dash or a comma");
    for (std::size_t vertex = 0; vertex < labels_.size(); ++vertex) {
      pattern_.shape.labels[vertex] = number_of(pattern_.label_names, labels_[vertex]);
    }
    for (std::vector<LabelChoice>* names : {&pattern_.label_names, &pattern_.edge_label_names}) {
      if (names->size() == 1 && names->front().empty()) names->clear();
    }
    return pattern_;
  }

 private:
  struct Link {
    bool is_forbidden = false;
    Ways way = kEitherWay;
    LabelChoice labels{};
  };

  void read_chain() {
    unsigned from = read_vertex();
    while (const std::optional<Link> link = read_link()) {
      const unsigned to = read_vertex();
      if (from == to) throw UsageError("the pattern joins " + name_of(from) + " to itself");
      link->is_forbidden ? add_gap(from, to, *link) : add_edge(from, to, *link);
      from = to;
    }
  }

  std::optional<Link> read_link() {
    Link link{take('!')};
    if (take('<')) link.way = kBackward;
    if (!take('-')) {
      if (link.is_forbidden || link.way != kEitherWay) fail("a dash");
      return std::nullopt;
    }
    if (take('[')) {
      link.labels = read_choice("an edge label");
      if (!take(']') || !take('-')) fail("]-");
    } else {
      take('-');  // DOT's spelling
    }
    if (take('>')) link.way |= kForward;
    return link;
  }

  void add_edge(unsigned from, unsigned to, const Link& link) {
    Pattern& shape = pattern_.shape;
    const Label label = number_of(pattern_.edge_label_names, link.labels);
    if (const PatternEdge* const any = shape.edge(from, to);
        any != nullptr && (any->way == kEitherWay) != (link.way == kEitherWay)) {
      refuse_edge(from, to, "is given both with and without an arrow");
    }
    for (const Ways way : {kForward, kBackward}) {
      if (link.way == turned(way)) continue;
      const PatternEdge* const earlier = shape.edge(from, to, link.way & way);
      if (earlier != nullptr && earlier->label != label) refuse_edge(from, to, "has two labels");
    }
    shape.join(from, to, label, link.way);
  }

  void add_gap(unsigned from, unsigned to, const Link& link) {
    if (!link.labels.empty()) refuse_edge(from, to, "is forbidden, and so takes no label");
    if (link.way == kBothWays) refuse_edge(from, to, "can be forbidden one way, or with !- both");
    pattern_.shape.forbid(from, to, link.way == kEitherWay ? kBothWays : link.way);
  }

  std::string name_of(unsigned vertex) const { return excerpt(pattern_.vertex_names[vertex]); }

  [[noreturn]] void refuse_edge(unsigned from, unsigned to, const std::string& cause) const {
    throw UsageError("in the pattern, the edge from " + name_of(from) + " to " + name_of(to) + ' ' +
                     cause);
  }

  unsigned read_vertex() {
    const std::string name = read_word("the name of a vertex");
    const unsigned vertex = number_of(pattern_.vertex_names, name);
    if (vertex == kMaxPatternSize) {
      throw UsageError("the pattern has more than " + std::to_string(kMaxPatternSize) +
                       " vertices, which is the most that Weft can match");
    }
    labels_.resize(pattern_.vertex_names.size());
    pattern_.shape.labels.resize(labels_.size());
    if (take(':')) {
      const LabelChoice choice = read_choice("a label");
      if (!labels_[vertex].empty() && labels_[vertex] != choice) {
        throw UsageError("in the pattern, " + excerpt(name) + " has two labels");
      }
      labels_[vertex] = choice;
    }
    return vertex;
  }

  LabelChoice read_choice(const std::string& meaning) {
    std::set<std::string> names{read_word(meaning)};
    while (take('|')) names.insert(read_word(meaning));
    return {names.begin(), names.end()};
  }

  std::string read_word(const std::string& meaning) {
    if (take('"')) return read_quoted();
    const std::size_t end = std::min(text_.find_first_of(kSigns, position_), text_.size());
    if (end == position_) fail(meaning);
    const std::string_view word = text_.substr(position_, end - position_);
    position_ = end;
    return std::string(word);
  }

  /// Two quotes in a row stand for one.
  std::string read_quoted() {
    for (std::string word;; word += text_[position_++]) {
      const std::size_t end = text_.find('"', position_);
      if (end == std::string_view::npos) fail("a closing quote");
      word += text_.substr(position_, end - position_);
      position_ = end + 1;
      if (!text_.substr(position_).starts_with('"')) return word;
    }
  }

  bool at_end() {
    position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
    return position_ == text_.size();
  }

  bool take(char sign) {
    if (at_end() || text_[position_] != sign) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void fail(const std::string& wanted) {
    throw UsageError("the pattern needs " + wanted +
                     (at_end() ? " at its end" : " before " + excerpt(text_.substr(position_))));
  }

  std::string_view text_;
  std::size_t position_ = 0;
  NamedPattern pattern_;
  std::vector<LabelChoice> labels_;
};

std::string as_word(const std::string& text) {
  if (!text.empty() && text.find_first_of(kSigns) == std::string::npos) return text;
  std::string word = "\"";
  for (const char character : text) word.append(character == '"' ? 2 : 1, character);
  return word + '"';
}

std::string as_words(LabelChoice choice) {
  std::ranges::transform(choice, choice.begin(), as_word);
  return choice_text(choice);
}

std::string link_text(Ways way, const LabelChoice& labels) {
  std::string text = way == kBackward ? "<-" : "-";
  if (!labels.empty()) text.append("[").append(as_words(labels)).append("]-");
  if (way == kForward) text += '>';
  return text;
}

}  // namespace

NamedPattern parse_pattern(std::string_view text) { return Parser(text).parse(); }

std::string pattern_text(const NamedPattern& pattern) {
  const Pattern& shape = pattern.shape;
  std::string text;
  std::vector<bool> written(shape.size());
  const auto write_vertex = [&](unsigned vertex) {
    text += as_word(pattern.vertex_names[vertex]);
    if (!written[vertex] && !pattern.labels_of(vertex).empty()) {
      text.append(":").append(as_words(pattern.labels_of(vertex)));
    }
    written[vertex] = true;
  };
  std::vector<PatternEdge> left = shape.edges;
  for (unsigned start = 0; start < shape.size();) {
    unsigned vertex = start;
    const auto touches = [&](const PatternEdge& edge) {
      return edge.from == vertex || edge.to == vertex;
    };
    if (written[start] && std::none_of(left.begin(), left.end(), touches)) {
      ++start;
      continue;
    }
    if (!text.empty()) text += ", ";
    write_vertex(start);
    for (auto edge = left.begin();
         (edge = std::find_if(left.begin(), left.end(), touches)) != left.end(); left.erase(edge)) {
      text +=
          link_text(edge->from == vertex ? edge->way : turned(edge->way), pattern.labels_of(*edge));
      vertex = edge->from == vertex ? edge->to : edge->from;
      write_vertex(vertex);
    }
  }
  for (const PatternEdge& gap : shape.gaps) {
    text += ", ";
    write_vertex(gap.way == kBackward ? gap.to : gap.from);
    text += gap.way == kBothWays ? "!-" : "!->";
    write_vertex(gap.way == kBackward ? gap.from : gap.to);
  }
  return text;
}

std::string pattern_problem(const NamedPattern& pattern) {
  if (pattern.shape.size() == 0) return "the pattern has no vertices";
  const auto name_of = [&](unsigned vertex) { return excerpt(pattern.vertex_names[vertex]); };
  const std::vector<PlaceSet> neighbours = pattern.shape.neighbours();
  for (const auto& [from, to, label, ways] : pattern.shape.gaps) {
    if (has_bit(neighbours[from], to) &&
        (ways == kBothWays || (ways & pattern.shape.arcs(from, to)) != 0)) {
      return "the pattern both needs and forbids the edge between " + name_of(from) + " and " +
             name_of(to);
    }
    const PlaceSet piece = pattern.shape.first_piece();
    if (has_bit(piece, from) != has_bit(piece, to)) {
      const bool is_from = neighbours[from] == 0 || (has_bit(piece, to) && neighbours[to] != 0);
      return "in the pattern, " + name_of(is_from ? from : to) +
             " is tied to the rest only by forbidden edges; it needs an edge that must be there";
    }
  }
  if (pattern.shape.is_connected()) return "";
  return "the pattern is in several pieces; Weft matches connected patterns only";
}

}  // namespace weft
