// Graphs in JSON: lists of nodes and of links, as D3, NetworkX, graphology, vis.js and the JSON
// Graph Format keep them, and Cytoscape's elements.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/json_graph.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::array kEdgeLists{"edges",     "links",         "arcs", "connections",
                                "relations", "relationships", "rels"};

bool is_json(const TextInput& input) {
  const std::string_view text = trim_front(input.head());
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  return trim_front(text.substr(1)).find_first_of("\"{}[]") == 0;
}

/// The file's characters one by one. A default one is the end.
class Characters {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Characters() = default;
  explicit Characters(TextInput& input) : input_(&input) {}

  char operator*() const { return rest_[0]; }
  Characters& operator++() {
    rest_.remove_prefix(1);
    return *this;
  }
  /// The next line is fetched only here, so that the input's line is that of the last character.
  bool operator==(const Characters& /*end*/) const {
    return rest_.empty() && !input_->next_piece(rest_);
  }

 private:
  TextInput* input_ = nullptr;
  mutable std::string_view rest_;
};

/// Finds the lists in the stream of events, and flattens each of their entries into named values.
class JsonReader : public nlohmann::json::json_sax_t {
 public:
  explicit JsonReader(const Reading& reading)
      : reading_(reading), input_(reading.input), graph_(reading) {}

  EdgeList read() && {
    nlohmann::json::sax_parse(Characters(input_), Characters(), this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    if (!has_list_) {
      throw InputError(input_.path(), "this JSON has no list of nodes, links, edges or elements");
    }
    if (!unread_lists_.empty() && !graph_.has_edges()) {
      input_.fail_at(unread_line_, "Weft does not know what the list " + excerpt(unread_lists_[0]) +
                                       " holds; if those are the edges, name it 'edges'");
    }
    if (!unread_lists_.empty())
      reading_.notes.push_back("Skipped what is under " + list_some(unread_lists_) + '.');
    if (!graph_.has_edges()) reading_.notes.emplace_back("The file lists no edges.");
    note_first_of_graphs(reading_, graphs_);
    return std::move(graph_).finish(declared_.value_or(usual_));
  }

  bool null() override { return scalar("", std::nullopt); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false", std::nullopt); }
  bool number_integer(number_integer_t value) override {
    return scalar(std::to_string(value), std::nullopt);
  }
  bool number_unsigned(number_unsigned_t value) override {
    return scalar(std::to_string(value), std::nullopt);
  }
  // The library hands the text over with the locale's decimal mark.
  bool number_float(number_float_t /*value*/, const std::string& text) override {
    return scalar(with_decimal_point(text), std::nullopt);
  }
  bool string(std::string& text) override {
    input_.check_length(text.size(), input_.line_number());
    if (text.find('\0') != std::string::npos) input_.fail("a string holds the character U+0000");
    return scalar(std::move(text), ValueType::kText);
  }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(std::string& name) override {
    frames_.back().key = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& error) override {
    const std::string_view message = error.what();
    if (message.find("unexpected end of input") != std::string::npos ||
        message.find("missing closing quote") != std::string::npos) {
      input_.fail("the file is cut off");
    }
    // The library's own words come between its position and its copy of the text.
    const std::size_t dash = message.find(" - ");
    const std::string_view cause =
        dash == std::string::npos ? "a number out of range" : message.substr(dash + 3);
    const bool is_not_finite = token.ends_with('N') || token.ends_with('I');
    input_.fail("the JSON is wrong: " + std::string(cause.substr(0, cause.find("; last read"))) +
                (is_not_finite ? "; for NaN or Infinity, write null" : ""));
  }

 private:
  enum class ColumnRole {
    kGraph,
    kGraphs,
    kOptions,
    kList,
    kEntry,
    kWithinEntry,
    kUnknown,
    kIgnored
  };

  struct Frame {
    ColumnRole role;
    bool is_array;
    std::string key = {};  // of the member that is being read
  };

  ColumnRole open_list(JsonEntry::Kind kind) {
    has_list_ = true;
    list_kind_ = kind;
    return ColumnRole::kList;
  }

  ColumnRole role_within_graph(const std::string& key, bool is_array) {
    if (key == "nodes" || key == "vertices") return open_list(JsonEntry::Kind::kNode);
    // The JSON Graph Format has its lists within a graph, which is directed unless it says not.
    if (key == "edges" && frames_.size() > 1 && frames_[0].key.starts_with("graph"))
      usual_ = Direction::kDirected;
    if (std::ranges::count(kEdgeLists, key) != 0) return open_list(JsonEntry::Kind::kEdge);
    if (key == "elements" && is_array) return open_list(JsonEntry::Kind::kEither);
    if (key == "adjacency" && is_array) {
      input_.fail("this is NetworkX's adjacency data; save the graph with node_link_data");
    }
    if (key == "graphs" && is_array) return ColumnRole::kGraphs;
    if (key == "options") return ColumnRole::kOptions;
    return (key == "elements" || key == "graph") && !is_array     ? ColumnRole::kGraph
           : key == "metadata" || key == "data" || key == "style" ? ColumnRole::kIgnored
                                                                  : ColumnRole::kUnknown;
  }

  ColumnRole role_of_child(bool is_array) {
    if (frames_.empty()) return is_array ? open_list(JsonEntry::Kind::kEither) : ColumnRole::kGraph;
    switch (frames_.back().role) {
      case ColumnRole::kGraph:
        return role_within_graph(frames_.back().key, is_array);
      case ColumnRole::kGraphs:
        return graphs_++ == 0 ? ColumnRole::kGraph : ColumnRole::kIgnored;
      case ColumnRole::kList:
        begin_entry();
        return ColumnRole::kEntry;
      case ColumnRole::kEntry:
      case ColumnRole::kWithinEntry:
        return ColumnRole::kWithinEntry;
      case ColumnRole::kUnknown:
        // A list of objects or of lists may hold edges, as may an object of lists.
        if (!frames_.back().is_array && !is_array) return ColumnRole::kUnknown;
        note_unread_list();
        return ColumnRole::kIgnored;
      default:
        return ColumnRole::kIgnored;
    }
  }

  void note_unread_list() {
    const auto unknown = std::ranges::find(frames_, ColumnRole::kUnknown, &Frame::role);
    const std::string& key = (unknown - 1)->key;
    if (unread_lists_.empty()) unread_line_ = input_.line_number();
    if (unread_lists_.empty() || unread_lists_.back() != key) unread_lists_.push_back(key);
  }

  void begin_entry() {
    entry_.kind = list_kind_;
    entry_.line = input_.line_number();
    entry_.values.clear();
    entry_depth_ = frames_.size();
    // Nodes may be the members of an object, under their ids.
    if (!frames_.back().is_array) add_value("id", frames_.back().key, ValueType::kText);
  }

  bool open(bool is_array) {
    input_.check_nesting(frames_.size() + 1, input_.line_number());
    frames_.push_back({role_of_child(is_array), is_array});
    return true;
  }

  bool close() {
    if (frames_.back().role == ColumnRole::kEntry) graph_.add(entry_);
    frames_.pop_back();
    return true;
  }

  void add_value(std::string name, std::string text, std::optional<ValueType> type) {
    entry_.values.push_back({std::move(name), std::move(text), type});
  }

  /// An entry that is an array holds a source, a target and a weight. Elsewhere a value's name is
  /// its keys joined by dots, and an array's values are joined into one text.
  void add_to_entry(std::string text, std::optional<ValueType> type) {
    constexpr std::array kByPlace{"source", "target", "weight"};
    if (frames_.back().role == ColumnRole::kEntry && frames_.back().is_array) {
      if (entry_.values.size() >= kByPlace.size()) {
        input_.fail("an edge that is an array holds a source, a target and a weight at most");
      }
      add_value(kByPlace[entry_.values.size()], std::move(text), type);
      return;
    }
    std::string name;
    for (std::size_t depth = entry_depth_; depth < frames_.size(); ++depth) {
      if (!frames_[depth].is_array) name.append(name.empty() ? "" : ".").append(frames_[depth].key);
    }
    if (!frames_.back().is_array) {
      add_value(std::move(name), std::move(text), type);
    } else if (!entry_.values.empty() && entry_.values.back().name == name) {
      append_to_list(entry_.values.back().text, text);
    } else {
      add_value(std::move(name), std::move(text), ValueType::kText);
    }
  }

  bool scalar(std::string text, std::optional<ValueType> type) {
    if (frames_.empty()) return true;
    const Frame& frame = frames_.back();
    if (frame.role == ColumnRole::kEntry || frame.role == ColumnRole::kWithinEntry) {
      add_to_entry(std::move(text), type);
    } else if (frame.role == ColumnRole::kList && frame.is_array) {
      begin_entry();
      add_value("id", std::move(text), type);
      graph_.add(entry_);
    } else if (frame.role == ColumnRole::kGraph && frame.key == "directed" && !text.empty()) {
      declared_ = direction_from_flag(text, input_, input_.line_number());
    } else if (frame.role == ColumnRole::kOptions && frame.key == "type") {
      if (text == "directed" || text == "mixed") declared_ = Direction::kDirected;
    }
    return true;
  }

  const Reading& reading_;
  TextInput& input_;
  JsonGraph graph_;
  std::vector<Frame> frames_;
  JsonEntry entry_;
  JsonEntry::Kind list_kind_ = JsonEntry::Kind::kEither;
  std::size_t entry_depth_ = 0;
  bool has_list_ = false;
  std::uint64_t graphs_ = 0;
  std::vector<std::string> unread_lists_;
  std::uint64_t unread_line_ = 0;
  Direction usual_ = Direction::kUndirected;
  std::optional<Direction> declared_;
};

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Returns the fields with their names quoted.
Table with_json_names(const Writing& writing, Table fields) {
  for (Column& field : fields) {
    if (field.type() == ValueType::kReal &&
        std::ranges::any_of(field.numbers(), [](double value) { return std::isinf(value); })) {
      writing.warnings.push_back("JSON has no infinity, so those values of " + excerpt(field.name) +
                                 " were left out.");
    }
    field.name = json_string(field.name);
  }
  return fields;
}

void end_object(OutputFile& output, const Table& fields, std::size_t row) {
  for (const Column& field : fields) {
    const std::string text = field.text(row);
    if (text.empty() || (field.type() == ValueType::kReal && std::isinf(field.number(row))))
      continue;
    output << ", " << field.name << ": " << (is_bare(field) ? text : json_string(text));
  }
  output << '}';
}

void write_json(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  const Table vertex_fields = with_json_names(writing, writing.vertex_fields({"id"}));
  const Table edge_fields = with_json_names(
      writing, writing.edge_fields({"source", "target", "weight", "directed", "undirected", "key",
                                    graph.weighted ? "weight" : "value"}));
  output << R"({"directed": )" << (graph.directed ? "true" : "false")
         << ", \"multigraph\": " << (writing.has_parallel_edges() ? "true" : "false")
         << R"(, "graph": {},)" << "\n \"nodes\": [";
  Texts ids;
  writing.for_each_vertex([&](Vertex vertex) {
    ids.push_back(json_string(graph.ids[vertex]));
    output << (vertex == 0 ? "\n" : ",\n") << "  {\"id\": " << ids[vertex];
    end_object(output, vertex_fields, vertex);
  });
  output << "\n ],\n \"edges\": [";
  const char* before = "\n";
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << std::exchange(before, ",\n") << "  {\"source\": " << ids[edge.source]
           << ", \"target\": " << ids[edge.target];
    if (writing.has_weight(edge)) output << ", \"weight\": " << format_exact(edge.weight);
    end_object(output, edge_fields, edge.number);
  });
  output << "\n ]}\n";
}

}  // namespace

Format json_format() {
  return {.name = "json",
          .title = "JSON",
          .extensions = {".json", ".cyjs"},
          .recognise = is_json,
          .read = [](const Reading& reading) { return JsonReader(reading).read(); },
          .write = write_json};
}

}  // namespace weft
