// DOT, the language of Graphviz (Gansner and North).

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/entities.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/dot_tokens.h"
#include "engine/io/words.h"

namespace weft {
namespace {

bool is_dot(const TextInput& input) {
  std::string_view text = trim_front(input.head());
  while (text.starts_with("/*") || text.starts_with("//") || text.starts_with('#')) {
    const std::string_view ending = text.starts_with("/*") ? "*/" : "\n";
    const std::size_t end = text.find(ending);
    if (end == std::string::npos) return false;
    text = trim_front(text.substr(end + ending.size()));
  }
  const std::size_t brace = text.find('{');
  if (brace == std::string::npos) return false;
  const Words words = split_words(text.substr(0, std::min(brace, text.find_first_of("\"/"))));
  const std::size_t first = !words.empty() && lower_case(words[0]) == "strict" ? 1 : 0;
  if (words.size() <= first || words.size() > first + 2) return false;
  const std::string keyword = lower_case(words[first]);
  return (keyword == "graph" || keyword == "digraph") &&
         words.back().find('[') == std::string::npos;
}

std::string without_tags(std::string_view html) {
  std::string text;
  bool in_tag = false;
  for (const char character : html) {
    if (character == '<' || character == '>') {
      in_tag = character == '<';
    } else if (!in_tag) {
      text += character;
    }
  }
  return decode_entities(trim(text));
}

/// A doubled backslash is one. A label also has line ends, and `\N` for its node's id.
std::string unescape(std::string_view text, std::optional<std::string_view> label_of = {}) {
  std::string plain;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char escaped = text[place] == '\\' && place + 1 < text.size() ? text[place + 1] : '\0';
    if (escaped == '\\') {
      plain += '\\';
    } else if (label_of && (escaped == 'n' || escaped == 'l' || escaped == 'r')) {
      plain += '\n';
    } else if (label_of && escaped == 'N') {
      plain += *label_of;
    } else {
      plain += text[place];
      continue;
    }
    ++place;
  }
  return plain;
}

/// `name=value` as the file spells it.
struct Setting {
  std::string name;
  DotToken value;
};

/// In the order of their first mention. A later value replaces an earlier one.
class Settings {
 public:
  void set(const Setting& setting) {
    const auto [place, is_new] = places_.try_emplace(setting.name, list_.size());
    if (is_new) list_.emplace_back();
    list_[place->second] = setting;
  }
  bool has(const std::string& name) const { return places_.contains(name); }
  const std::vector<Setting>& list() const { return list_; }

 private:
  std::vector<Setting> list_;
  std::unordered_map<std::string, std::size_t> places_;
};

/// The graph or a subgraph. Its defaults hold for what is first named after them. As in Graphviz,
/// a subgraph's name is known only within the one around it.
struct Scope {
  Scope* outer = nullptr;
  std::size_t depth = 0;
  Settings node_defaults{};
  Settings edge_defaults{};
  std::set<Vertex> members{};  ///< Left empty for the whole graph.
  std::map<std::string, std::shared_ptr<Scope>> subgraphs{};

  void add_member(Vertex node) {
    if (outer != nullptr && members.insert(node).second) outer->add_member(node);
  }

  /// Its own and those that it inherits.
  Settings all(Settings Scope::* defaults) const {
    Settings merged = outer != nullptr ? outer->all(defaults) : Settings();
    for (const Setting& setting : (this->*defaults).list()) merged.set(setting);
    return merged;
  }
};

void add_position(std::string_view text, NamedValues& values) {
  if (text.ends_with('!')) text.remove_suffix(1);
  for (const char* axis : {"x", "y", "z"}) {
    const std::size_t size = std::min(text.find(','), text.size());
    if (const std::optional<double> number = parse_real(trim(text.substr(0, size)))) {
      values.push_back(real_value(axis, *number));
    }
    text.remove_prefix(std::min(size + 1, text.size()));
  }
}

/// `node_id` is empty for an edge, whose `pos` is a spline and is left out.
NamedValues values_of(const Settings& settings, std::string_view node_id) {
  const bool is_filled = settings.has("fillcolor");
  NamedValues values;
  for (const auto& [name, value] : settings.list()) {
    if (value.kind == DotToken::Kind::kHtml) {
      values.push_back({name, without_tags(value.text)});
    } else if (name == "label") {
      values.push_back({name, value.text == "\\N" ? "" : unescape(value.text, node_id)});
    } else if (name == "pos") {
      if (!node_id.empty()) add_position(value.text, values);
    } else if (name == "color" || name == "fillcolor") {
      if (name == "fillcolor" || !is_filled) values.push_back(color_value(unescape(value.text)));
    } else {
      values.push_back({name, unescape(value.text)});
    }
  }
  return values;
}

class DotReader {
 public:
  explicit DotReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        tokens_(reading.input, reading.host.progress()),
        graph_(reading, {}) {}

  EdgeList read() && {
    is_strict_ = tokens_.peek().is_keyword("strict");
    if (is_strict_) tokens_.take();
    is_directed_ = tokens_.peek().is_keyword("digraph");
    if (!is_directed_ && !tokens_.peek().is_keyword("graph")) expected("'graph' or 'digraph'");
    tokens_.take();
    if (tokens_.peek().is_id()) take_id("a name");
    Scope root;
    read_body(root);
    skip_other_graphs();
    return std::move(graph_).finish(is_directed_ ? Direction::kDirected : Direction::kUndirected);
  }

 private:
  using Vertices = std::vector<Vertex>;

  [[noreturn]] void expected(const std::string& wanted) const {
    const DotToken& found = tokens_.peek();
    input_.fail_at(found.line, found.kind == DotToken::Kind::kEnd
                                   ? "the file is cut off where " + wanted + " should follow"
                                   : wanted + " was expected, not " + excerpt(found.text));
  }

  void expect(std::string_view symbol) {
    if (!tokens_.take_if(symbol)) expected(excerpt(symbol));
  }

  DotToken take_id(const char* meaning) {
    if (!tokens_.peek().is_id()) expected(meaning);
    DotToken id = tokens_.take();
    while (id.kind == DotToken::Kind::kQuoted && tokens_.take_if("+")) {
      if (tokens_.peek().kind != DotToken::Kind::kQuoted) expected("a quoted string");
      id.text += tokens_.take().text;
    }
    return id;
  }

  void skip_other_graphs() {
    std::uint64_t graphs = 1;
    while (tokens_.take_if(";")) {
    }
    const auto starts_graph = [](const DotToken& token) {
      return token.is_keyword("graph") || token.is_keyword("digraph");
    };
    const DotToken& next = tokens_.peek();
    if (next.kind != DotToken::Kind::kEnd && !starts_graph(next) && !next.is_keyword("strict")) {
      input_.fail_at(next.line, excerpt(next.text) + " follows the graph's closing }");
    }
    for (std::int64_t depth = 0; tokens_.peek().kind != DotToken::Kind::kEnd;) {
      const DotToken token = tokens_.take();
      depth += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
      if (depth == 0 && starts_graph(token)) ++graphs;
    }
    note_first_of_graphs(reading_, graphs);
  }

  /// Any number of lists in brackets.
  void read_settings(Settings& settings) {
    while (tokens_.take_if("[")) {
      while (!tokens_.take_if("]")) {
        Setting setting{unescape(take_id("an attribute or ']'").text),
                        {DotToken::Kind::kWord, "true"}};
        if (tokens_.take_if("=")) setting.value = take_id("a value");
        settings.set(setting);
        check_attribute_count(input_, settings.list().size());
        if (!tokens_.take_if(",")) tokens_.take_if(";");
      }
    }
  }

  void read_body(Scope& scope) {
    expect("{");
    while (!tokens_.take_if("}")) {
      if (!tokens_.take_if(";")) read_statement(scope);
    }
  }

  void read_statement(Scope& scope) {
    const DotToken& next = tokens_.peek();
    if (next.is_keyword("node") || next.is_keyword("edge") || next.is_keyword("graph")) {
      Settings ignored;
      Settings& defaults = next.is_keyword("node")   ? scope.node_defaults
                           : next.is_keyword("edge") ? scope.edge_defaults
                                                     : ignored;
      tokens_.take();
      if (!tokens_.peek().is("[")) expected("'['");
      read_settings(defaults);
    } else if (starts_subgraph()) {
      if (const auto inner = read_subgraph(scope); arrow_follows())
        read_edges(scope, members_of(*inner));
    } else if (const DotToken id = take_id("a statement or '}'"); tokens_.take_if("=")) {
      take_id("a value");
    } else if (const Vertices nodes = read_nodes(scope, id); arrow_follows()) {
      read_edges(scope, nodes);
    } else {
      Settings settings;
      read_settings(settings);
      for (const Vertex node : nodes) graph_.set_values(node, values_of(settings, graph_.id(node)));
    }
  }

  bool starts_subgraph() const {
    return tokens_.peek().is("{") || tokens_.peek().is_keyword("subgraph");
  }

  bool arrow_follows() const { return tokens_.peek().is("->") || tokens_.peek().is("--"); }

  static Vertices members_of(const Scope& scope) {
    return {scope.members.begin(), scope.members.end()};
  }

  /// A name that was used before opens that subgraph again.
  std::shared_ptr<Scope> read_subgraph(Scope& outer) {
    std::string name;
    if (tokens_.peek().is_keyword("subgraph")) {
      tokens_.take();
      if (tokens_.peek().is_id()) name = take_id("a name").text;
    }
    input_.check_nesting(outer.depth + 1, input_.line_number());
    auto scope = std::make_shared<Scope>(Scope{&outer, outer.depth + 1});
    if (!name.empty()) scope = outer.subgraphs.try_emplace(name, scope).first->second;
    if (name.empty() || tokens_.peek().is("{")) read_body(*scope);
    return scope;
  }

  /// One node, or several with commas between them. Ports are passed over.
  Vertices read_nodes(Scope& scope, DotToken id) {
    Vertices nodes;
    for (;; id = take_id("a node")) {
      const Vertex known = graph_.vertex_count();
      const Vertex node =
          graph_.vertex(id.kind == DotToken::Kind::kHtml ? id.text : unescape(id.text), id.line);
      if (node == known)
        graph_.set_values(node, values_of(scope.all(&Scope::node_defaults), graph_.id(node)));
      scope.add_member(node);
      nodes.push_back(node);
      while (tokens_.take_if(":")) take_id("a port");
      if (!tokens_.take_if(",")) return nodes;
    }
  }

  /// The rest of a chain such as `a -> b -> {c d}`.
  void read_edges(Scope& scope, const Vertices& first) {
    const std::uint64_t line = tokens_.peek().line;
    std::vector<Vertices> chain{first};
    while (arrow_follows()) {
      if (!tokens_.take_if(is_directed_ ? "->" : "--")) {
        expected(is_directed_ ? "in a digraph, '->'" : "in an undirected graph, '--'");
      }
      chain.push_back(starts_subgraph() ? members_of(*read_subgraph(scope))
                                        : read_nodes(scope, take_id("a node")));
    }
    Settings settings = scope.all(&Scope::edge_defaults);
    read_settings(settings);
    const NamedValues values = values_of(settings, "");
    for (std::size_t link = 1; link < chain.size(); ++link) {
      require_room_for_graph(reading_.host, input_.path(), 0,
                             static_cast<double>(chain[link - 1].size()) * chain[link].size());
      for (const Vertex source : chain[link - 1]) {
        reading_.host.progress().throw_if_cancelled();
        for (const Vertex target : chain[link]) add_edge(source, target, values, line);
      }
    }
  }

  /// In a strict graph, naming an edge again changes its values and adds no weight.
  void add_edge(Vertex source, Vertex target, const NamedValues& values, std::uint64_t line) {
    if (is_strict_) {
      const bool swaps = !is_directed_ && target < source;
      const std::uint64_t pair =
          std::uint64_t{swaps ? target : source} << 32 | (swaps ? source : target);
      const auto [place, is_new] = strict_edges_.try_emplace(pair, graph_.edge_count());
      if (!is_new) return graph_.set_edge_values(place->second, values, line);
    }
    graph_.add_edge(source, target, Direction::kUnstated, values, line);
  }

  const Reading& reading_;
  TextInput& input_;
  DotTokens tokens_;
  GraphCollector graph_;
  bool is_strict_ = false;
  bool is_directed_ = false;
  std::unordered_map<std::uint64_t, std::size_t> strict_edges_;
};

std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + '"';
}

/// `settings` is the start of the list.
void end_statement(OutputFile& output, std::string settings, const Table& fields, std::size_t row) {
  for (const Column& field : fields) {
    const std::string text = field.text(row);
    if (text.empty()) continue;
    const bool is_plain =
        std::ranges::all_of(field.name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
    const bool is_keyword = field.name.ends_with("graph") || field.name == "node" ||
                            field.name == "edge" || field.name == "strict";
    const bool is_bare = is_plain && !is_keyword && !field.name.empty();
    append_to_list(settings,
                   (is_bare ? field.name : dot_string(field.name)) + '=' + dot_string(text));
  }
  if (!settings.empty()) output << " [" << settings << ']';
  output << ";\n";
}

void write_dot(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  Table vertex_fields = writing.vertex_fields({"pos"});
  const Table edge_fields = writing.edge_fields({"weight", "pos"});
  const Positions positions(vertex_fields);
  output << (graph.directed ? "digraph {\n" : "graph {\n");
  Texts ids;
  writing.for_each_vertex([&](Vertex vertex) {
    ids.push_back(dot_string(graph.ids[vertex]));
    std::string settings;
    if (const auto position = positions[vertex]) {
      settings = "pos=" + dot_string(format_exact(position->x) + ',' + format_exact(position->y));
    }
    end_statement(output << "  " << ids[vertex], settings, vertex_fields, vertex);
  });
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << "  " << ids[edge.source] << (graph.directed ? " -> " : " -- ") << ids[edge.target];
    end_statement(output,
                  writing.has_weight(edge) ? "weight=" + dot_string(format_exact(edge.weight)) : "",
                  edge_fields, edge.number);
  });
  output << "}\n";
}

}  // namespace

Format dot_format() {
  return {.name = "dot",
          .title = "DOT",
          .extensions = {".dot", ".gv"},
          .recognise = is_dot,
          .read = [](const Reading& reading) { return DotReader(reading).read(); },
          .write = write_dot};
}

}  // namespace weft
