// The edge lists that NetworkX writes unless told otherwise: `a b {'weight': 2, 'color': 'red'}`.

#include <algorithm>
#include <utility>

#include "engine/io/cell_text.h"
#include "engine/io/format_list.h"
#include "engine/io/graph_collector.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::string_view kDelimiters = "\t;,| ";

/// Where the line's dictionary starts, or npos.
std::size_t find_dictionary(std::string_view line) {
  if (!trim(line).ends_with('}')) return std::string::npos;
  const std::size_t brace = std::min(line.find("{'"), line.find("{}"));
  const bool is_field = brace != std::string::npos && brace != 0 &&
                        kDelimiters.find(line[brace - 1]) != std::string::npos;
  return is_field ? brace : std::string::npos;
}

bool is_networkx(const TextInput& input) {
  std::string_view line;
  for (std::string_view head = input.head(); !head.empty() && (line.empty() || line[0] == '#');) {
    line = trim(take_line(head));
  }
  return find_dictionary(line) != std::string::npos;
}

/// At each `separator` that is outside Python's brackets and, in `literals`, its quotes.
Words split_outside_brackets(std::string_view text, char separator, bool literals) {
  Words parts;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (quote != 0) {
      at += character == '\\' ? 1 : 0;
      if (character == quote) quote = 0;
    } else if (literals && (character == '\'' || character == '"')) {
      quote = character;
    } else if (character == separator && depth == 0) {
      parts.push_back(trim(text.substr(start, at - start)));
      start = at + 1;
    } else {
      depth += std::ranges::count("([{", character) - std::ranges::count(")]}", character);
    }
  }
  parts.push_back(trim(text.substr(std::min(start, text.size()))));
  std::erase(parts, "");
  return parts;
}

bool is_string(std::string_view literal) {
  return literal.size() > 1 && (literal[0] == '\'' || literal[0] == '"') &&
         literal.back() == literal[0];
}

std::string string_value(std::string_view literal) {
  if (!is_string(literal)) return std::string(literal);
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    const char next = literal[at + 1];
    const std::size_t escape =
        literal[at] == '\\' ? std::string_view("nt\\'\"").find(next) : std::string::npos;
    text += escape == std::string::npos ? literal[at] : "\n\t\\'\""[escape];
    at += escape == std::string::npos ? 0 : 1;
  }
  return text;
}

NamedValue named_value(std::string_view key, std::string_view literal) {
  if (literal.starts_with("np.") && literal.ends_with(')')) {
    literal.remove_prefix(literal.find('(') + 1);
    literal.remove_suffix(1);
  }
  if (is_string(literal)) return {string_value(key), string_value(literal), ValueType::kText};
  return {string_value(key), std::string(marks_a_gap(literal) ? "" : literal)};
}

Words ends_in(std::string_view text, const TextInput& input) {
  for (const char delimiter : kDelimiters) {
    if (text.back() != delimiter && text.back() != ' ') continue;
    if (Words ends = split_outside_brackets(text, delimiter, false); ends.size() == 2) return ends;
  }
  input.fail("the two ids in " + excerpt(trim(text)) + " cannot be told apart");
}

EdgeList read_networkx(const Reading& reading) {
  TextInput& input = reading.input;
  GraphCollector graph(reading, {});
  for (std::string_view line; input.next_line(line);) {
    line = trim(line);
    const std::size_t brace = find_dictionary(line);
    if (line.empty() || (line[0] == '#' && brace == std::string::npos)) continue;
    if (brace == std::string::npos)
      input.fail("the line does not end in a dictionary, as the first does");
    NamedValues values;
    for (const std::string_view item :
         split_outside_brackets(line.substr(brace + 1, line.size() - brace - 2), ',', true)) {
      const Words pair = split_outside_brackets(item, ':', true);
      if (pair.size() != 2) input.fail(excerpt(item) + " is not a key and a value");
      values.push_back(named_value(pair[0], pair[1]));
    }
    const Words ends = ends_in(line.substr(0, brace), input);
    const std::uint64_t number = input.line_number();
    const Vertex source = graph.vertex(ends[0], number);
    graph.add_edge(source, graph.vertex(ends[1], number), Direction::kUnstated, values, number);
  }
  return std::move(graph).finish(Direction::kUndirected);
}

}  // namespace

Format networkx_format() {
  return {.name = "networkx",
          .title = "NetworkX edge list",
          .extensions = {},
          .recognise = is_networkx,
          .read = read_networkx};
}

}  // namespace weft
