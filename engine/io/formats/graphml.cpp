// GraphML (Brandes, Eiglsperger and Lerner), with what yEd and Gephi say of the picture.

#include <algorithm>
#include <map>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/xml.h"
#include "engine/io/words.h"

namespace weft {
namespace {

/// Gephi writes a colour as the three values r, g and b.
void gather_color(NamedValues& values, NamedValues& appearance) {
  const auto text_of = [&](std::string_view name) {
    const NamedValue* const value = find_value(values, name);
    return value != nullptr ? std::string_view(value->text) : std::string_view();
  };
  if (const std::optional<Rgb> color = parse_color(text_of("r"), text_of("g"), text_of("b"))) {
    appearance.push_back(color_value(*color));
  }
}

class GraphmlReader : XmlReader {
 public:
  explicit GraphmlReader(const Reading& reading)
      : XmlReader(reading.input), reading_(reading), graph_(reading, {}) {}

  EdgeList read() && {
    parse("graphml");
    note_first_of_graphs(reading_, graphs_);
    if (nested_graphs_ != 0) {
      reading_.notes.push_back("Flattened " + counted(nested_graphs_, "nested graph") + ".");
    }
    if (hyperedges_ != 0)
      reading_.notes.push_back("Skipped " + counted(hyperedges_, "hyperedge") + ".");
    return std::move(graph_).finish(usual_);
  }

 private:
  struct Key {
    std::string name;
    std::optional<ValueType> type;
    std::string domain;
    bool is_graphics = false;
  };

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (data_key_ != nullptr) {
      open_graphics(name, attributes);
    } else if (name == "data" && (parent() == "node" || parent() == "edge")) {
      const std::string id(required(attributes, "key"));
      data_key_ = &keys_.try_emplace(id, Key{id, std::nullopt, ""}).first->second;
    } else if (name == "node" && parent() == "graph") {
      records_.push_back({graph_.declare(required(attributes, "id"), line())});
    } else if (name == "edge" && parent() == "graph") {
      open_edge(attributes);
    } else if (name == "graph" && (!records_.empty() || graphs_++ == 0)) {
      open_graph(attributes);
    } else if (name == "key") {
      open_key(attributes);
    } else if (!parent().empty() && (name != "default" || parent() != "key")) {
      if (name == "hyperedge") ++hyperedges_;
      skip_element();
    }
  }

  void close(std::string_view name, const std::string& text) override {
    if (data_key_ != nullptr) {
      close_within_data(name, text);
    } else if (name == "node" || name == "edge") {
      close_record();
    } else if (name == "graph") {
      directions_.pop_back();
    } else if (name == "default") {
      const NamedValue value = typed_value(last_key_->name, text, last_key_->type);
      const std::string& domain = last_key_->domain;
      const bool for_all = domain.empty() || domain == "all";
      if (for_all || domain == "node") graph_.set_vertex_default(value);
      if (for_all || domain == "edge") graph_.set_edge_default(value, line());
    }
  }

  void open_key(const XmlAttributes& attributes) {
    const std::string id(required(attributes, "id"));
    Key& key = keys_[id];
    key = {attributes["attr.name"].empty() ? id : std::string(attributes["attr.name"]),
           std::nullopt, std::string(attributes["for"]), !attributes["yfiles.type"].empty()};
    if (!attributes["attr.type"].empty()) key.type = xml_type(attributes["attr.type"]);
    last_key_ = &key;
  }

  void open_graph(const XmlAttributes& attributes) {
    const std::string_view word = attributes["edgedefault"];
    Direction direction = direction_named(word);
    if (direction == Direction::kUnstated) {
      if (!word.empty()) fail("edgedefault is directed or undirected, not " + excerpt(word));
      direction = directions_.empty() ? Direction::kUndirected : directions_.back();
    }
    if (directions_.empty()) {
      usual_ = direction;
    } else {
      ++nested_graphs_;
    }
    directions_.push_back(direction);
  }

  void open_edge(const XmlAttributes& attributes) {
    FileRecord edge{.direction = directions_.back(), .line = line()};
    edge.source = graph_.mention(required(attributes, "source"), edge.line);
    edge.target = graph_.mention(required(attributes, "target"), edge.line);
    if (const std::string_view word = attributes["directed"]; !word.empty()) {
      edge.direction = direction_from_flag(word, reading_.input, edge.line);
    }
    records_.push_back(std::move(edge));
  }

  void close_record() {
    FileRecord& record = records_.back();
    if (find_value(record.appearance, "color") == nullptr) {
      gather_color(record.values, record.appearance);
    }
    graph_.add(std::move(record));
    records_.pop_back();
  }

  /// A group has a second picture for when it is folded, so the first of each value counts.
  void show(NamedValue value) {
    NamedValues& appearance = records_.back().appearance;
    if (!value.text.empty() && find_value(appearance, value.name) == nullptr) {
      appearance.push_back(std::move(value));
    }
  }

  void open_graphics(std::string_view name, const XmlAttributes& attributes) {
    ++graphics_depth_;
    if (name == "Geometry") {
      const auto centre = [&](const char* corner, const char* extent) {
        return parse_real(attributes[corner]).value_or(0) +
               parse_real(attributes[extent]).value_or(0) / 2;
      };
      show(real_value("x", centre("x", "width")));
      show(real_value("y", -centre("y", "height")));
    } else if (name == "Fill" || name == "LineStyle") {
      show(color_value(attributes["color"]));
    } else if (name == "Label") {
      show({"label", std::string(attributes["Text"]), ValueType::kText});
    }
  }

  void close_within_data(std::string_view name, const std::string& text) {
    if (graphics_depth_ != 0) {
      --graphics_depth_;
      if (name == "NodeLabel" || name == "EdgeLabel" || name == "Label.Text") {
        show({"label", std::string(trim(text)), ValueType::kText});
      }
      data_has_elements_ = true;
      return;
    }
    if (!std::exchange(data_has_elements_, false) && !data_key_->is_graphics) {
      records_.back().values.push_back(typed_value(data_key_->name, text, data_key_->type));
    }
    data_key_ = nullptr;
  }

  const Reading& reading_;
  GraphCollector graph_;
  std::map<std::string, Key> keys_;
  const Key* last_key_ = nullptr;
  const Key* data_key_ = nullptr;  // while a data element is open
  std::size_t graphics_depth_ = 0;
  bool data_has_elements_ = false;
  std::vector<FileRecord> records_;    // a node or an edge may hold a graph
  std::vector<Direction> directions_;  // of the open graphs
  Direction usual_ = Direction::kUndirected;
  std::uint64_t graphs_ = 0;
  std::uint64_t nested_graphs_ = 0;
  std::uint64_t hyperedges_ = 0;
};

/// The keys of one domain are its initial and a number.
void write_keys(const Writing& writing, const Table& fields, std::string_view domain) {
  for (std::size_t index = 0; index < fields.size(); ++index) {
    writing.output << "  <key id=\"" << domain[0] << std::to_string(index) << "\" for=\"" << domain
                   << "\" attr.name=\"" << xml_text(writing, fields[index].name)
                   << "\" attr.type=\"" << xml_type_name(fields[index].type()) << "\"/>\n";
  }
}

void write_data(const Writing& writing, const Table& fields, char initial, std::size_t row) {
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::string text = xml_value(fields[index], row);
    if (text.empty()) continue;
    writing.output << "<data key=\"" << initial << std::to_string(index) << "\">"
                   << xml_text(writing, text) << "</data>";
  }
}

void write_graphml(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  const Table vertex_fields = writing.vertex_fields();
  const Table edge_fields = writing.edge_fields({"weight"});
  output << kXmlDeclaration << "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  write_keys(writing, vertex_fields, "node");
  write_keys(writing, edge_fields, "edge");
  if (graph.weighted) {
    output << R"(  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>)" << '\n';
  }
  output << "  <graph edgedefault=\"" << (graph.directed ? "directed" : "undirected") << "\">\n";
  Texts ids;
  writing.for_each_vertex([&](Vertex vertex) {
    ids.push_back(xml_text(writing, graph.ids[vertex]));
    output << "    <node id=\"" << ids[vertex] << "\">";
    write_data(writing, vertex_fields, 'n', vertex);
    output << "</node>\n";
  });
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << "    <edge source=\"" << ids[edge.source] << "\" target=\"" << ids[edge.target]
           << "\">";
    if (writing.has_weight(edge))
      output << "<data key=\"weight\">" << format_exact(edge.weight) << "</data>";
    write_data(writing, edge_fields, 'e', edge.number);
    output << "</edge>\n";
  });
  output << "  </graph>\n</graphml>\n";
}

}  // namespace

Format graphml_format() {
  return {.name = "graphml",
          .title = "GraphML",
          .extensions = {".graphml"},
          .recognise = [](const TextInput& input) { return xml_root(input.head()) == "graphml"; },
          .read = [](const Reading& reading) { return GraphmlReader(reading).read(); },
          .write = write_graphml};
}

}  // namespace weft
