// GEXF, Gephi's format. Versions 1.1 to 1.3 are read, and 1.2, which most programs know, is
// written.

#include <algorithm>
#include <map>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/xml.h"
#include "engine/io/history.h"
#include "engine/io/words.h"

namespace weft {
namespace {

Spell spell_of(const XmlAttributes& attributes) {
  const auto first_of = [&](Names names) {
    for (const std::string_view name : names) {
      if (!attributes[name].empty()) return std::string(attributes[name]);
    }
    return std::string();
  };
  return {first_of({"start", "startopen", "timestamp"}), first_of({"end", "endopen", "timestamp"})};
}

class GexfReader : XmlReader {
 public:
  explicit GexfReader(const Reading& reading)
      : XmlReader(reading.input), reading_(reading), graph_(reading, {}) {}

  EdgeList read() && {
    parse("gexf");
    note_first_of_graphs(reading_, graphs_);
    return std::move(graph_).finish(usual_);
  }

 private:
  struct Declaration {
    std::string title;
    std::optional<ValueType> type;
  };
  using Declarations = std::map<std::string, Declaration, std::less<>>;

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "node") {
      open_record({graph_.declare(required(attributes, "id"), line())}, attributes);
    } else if (name == "edge") {
      open_edge(attributes);
    } else if (name == "attvalue" && !records_.empty()) {
      add_value(attributes);
    } else if ((name == "spell" || name == "slice") && !records_.empty()) {
      histories_.back().add_spell(spell_of(attributes));
    } else if (name == "attributes") {
      declares_edges_ = attributes["class"] == "edge";
      if (attributes["class"] == "graph") skip_element();
    } else if (name == "attribute") {
      declare(attributes);
    } else if (name == "graph") {
      open_graph(attributes);
    } else if (parent() == "node" || parent() == "edge") {
      add_picture(name, attributes);
    }
  }

  void close(std::string_view name, const std::string& text) override {
    if (name == "node" || name == "edge") {
      histories_.back().add_to(records_.back().values);
      histories_.pop_back();
      graph_.add(std::move(records_.back()));
      records_.pop_back();
    } else if (name == "default" && parent() == "attribute") {
      const NamedValue value = typed_value(last_declared_.title, text, last_declared_.type);
      if (declares_edges_) {
        graph_.set_edge_default(value, line());
      } else {
        graph_.set_vertex_default(value);
      }
    }
  }

  Direction parse_direction(std::string_view word) const {
    const Direction direction = direction_named(word);
    if (direction == Direction::kUnstated && !word.empty()) {
      fail("an edge's type is directed, undirected or mutual, not " + excerpt(word));
    }
    return direction;
  }

  void open_graph(const XmlAttributes& attributes) {
    if (graphs_++ != 0) {
      skip_element();
      return;
    }
    const std::string_view type = attributes["defaultedgetype"];
    if (type != "mixed" && parse_direction(type) == Direction::kDirected) {
      usual_ = Direction::kDirected;
    }
    if (attributes["mode"] == "dynamic") {
      reading_.notes.emplace_back(
          "The graph changes over time. Read all that it ever holds, with its times as columns.");
    }
  }

  void declare(const XmlAttributes& attributes) {
    const std::string_view id = required(attributes, "id");
    last_declared_ = {std::string(attributes["title"].empty() ? id : attributes["title"]),
                      xml_type(attributes["type"])};
    (declares_edges_ ? of_edges_ : of_nodes_)[std::string(id)] = last_declared_;
  }

  void open_record(FileRecord record, const XmlAttributes& attributes) {
    if (const std::string_view label = attributes["label"]; !label.empty()) {
      record.appearance.push_back({"label", std::string(label), ValueType::kText});
    }
    records_.push_back(std::move(record));
    History& history = histories_.emplace_back();
    history.add_spell(spell_of(attributes));
    // Version 1.3 may list them, as <[1, 2]; [5, 7]> or <[1, 2, 5]>.
    for (const std::string_view interval : split_list(attributes["intervals"], "<[(;)]>")) {
      const Words ends = split_list(interval, ",");
      if (ends.size() == 2) history.add_spell({std::string(ends[0]), std::string(ends[1])});
    }
    for (const std::string_view time : split_list(attributes["timestamps"], "<[,]>")) {
      history.add_spell({std::string(time), std::string(time)});
    }
  }

  void open_edge(const XmlAttributes& attributes) {
    FileRecord edge{.direction = parse_direction(attributes["type"]), .line = line()};
    edge.source = graph_.mention(required(attributes, "source"), edge.line);
    edge.target = graph_.mention(required(attributes, "target"), edge.line);
    for (const char* name : {"weight", "kind"}) {
      if (!attributes[name].empty()) edge.values.push_back({name, std::string(attributes[name])});
    }
    open_record(std::move(edge), attributes);
  }

  void add_value(const XmlAttributes& attributes) {
    FileRecord& record = records_.back();
    // Early versions say `id` for `for`.
    const bool is_early = attributes["for"].empty() && !attributes["id"].empty();
    const std::string_view id = required(attributes, is_early ? "id" : "for");
    const Declarations& declarations = record.is_edge() ? of_edges_ : of_nodes_;
    const auto found = declarations.find(id);
    const Declaration declared =
        found != declarations.end() ? found->second : Declaration{std::string(id), std::nullopt};
    const NamedValue value = typed_value(declared.title, attributes["value"], declared.type);
    const Spell spell = spell_of(attributes);
    spell.is_timeless() ? record.values.push_back(value)
                        : histories_.back().add_value(value, spell);
  }

  void add_picture(std::string_view name, const XmlAttributes& attributes) {
    NamedValues& appearance = records_.back().appearance;
    const auto add_number = [&](const char* meaning, const char* attribute) {
      if (const std::optional<double> number = parse_real(trim(attributes[attribute]))) {
        appearance.push_back(real_value(meaning, *number));
      }
    };
    if (name == "position") {
      for (const char* axis : {"x", "y", "z"}) add_number(axis, axis);
    } else if (name == "size" || name == "thickness") {
      add_number("size", "value");
    } else if (name == "color") {
      std::optional<Rgb> color = parse_color(attributes["hex"]);
      if (!color) color = parse_color(attributes["r"], attributes["g"], attributes["b"]);
      if (color) appearance.push_back(color_value(*color));
    }
  }

  const Reading& reading_;
  GraphCollector graph_;
  Declarations of_nodes_;
  Declarations of_edges_;
  Declaration last_declared_;
  bool declares_edges_ = false;
  std::vector<FileRecord> records_;  // nodes may nest
  std::vector<History> histories_;   // of each of them
  Direction usual_ = Direction::kUndirected;
  std::uint64_t graphs_ = 0;
};

/// The fields of the nodes or of the edges, sorted into what GEXF has a place of its own for.
class RecordWriter {
 public:
  RecordWriter(const Writing& writing, Table fields)
      : writing_(writing), output_(writing.output), fields_(std::move(fields)) {
    label_ = take_field(fields_, "label");
    const auto color = std::ranges::find(fields_, "color", &Column::name);
    if (color != fields_.end() && holds_colors(*color)) color_ = take_field(fields_, "color");
  }

  Table& fields() { return fields_; }

  void declare(std::string_view kind) const {
    if (fields_.empty()) return;
    output_ << "    <attributes class=\"" << kind << "\">\n";
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      output_ << "      <attribute id=\"" << std::to_string(index) << "\" title=\""
              << xml_text(writing_, fields_[index].name) << "\" type=\""
              << xml_type_name(fields_[index].type()) << "\"/>\n";
    }
    output_ << "    </attributes>\n";
  }

  /// Ends the opening tag, and writes the values and the colour.
  void write(std::size_t row) const {
    if (const std::string label = label_ ? label_->text(row) : ""; !label.empty()) {
      output_ << " label=\"" << xml_text(writing_, label) << '"';
    }
    output_ << '>';
    bool has_values = false;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      const std::string text = xml_value(fields_[index], row);
      if (text.empty()) continue;
      if (!std::exchange(has_values, true)) output_ << "<attvalues>";
      output_ << "<attvalue for=\"" << std::to_string(index) << "\" value=\""
              << xml_text(writing_, text) << "\"/>";
    }
    if (has_values) output_ << "</attvalues>";
    if (const std::optional<Rgb> color = color_ ? parse_color(color_->text(row)) : std::nullopt) {
      output_ << "<viz:color r=\"" << std::to_string((*color)[0]) << "\" g=\""
              << std::to_string((*color)[1]) << "\" b=\"" << std::to_string((*color)[2]) << "\"/>";
    }
  }

 private:
  static bool holds_colors(const Column& field) {
    if (field.type() != ValueType::kText) return false;
    for (std::size_t row = 0; row < field.size(); ++row) {
      const std::string_view text = field[row];
      if (!text.empty() && !(text.starts_with('#') && parse_color(text))) return false;
    }
    return true;
  }

  const Writing& writing_;
  OutputFile& output_;
  Table fields_;
  std::optional<Column> label_;
  std::optional<Column> color_;
};

void write_gexf(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  RecordWriter nodes(writing, writing.vertex_fields());
  const RecordWriter edges(writing, writing.edge_fields({"weight", "key"}));
  const std::size_t field_count = nodes.fields().size();
  const Positions positions(nodes.fields());
  const Column depth = nodes.fields().size() < field_count
                           ? take_numeric_field(nodes.fields(), "z").value_or(Column())
                           : Column();
  const Column size = take_numeric_field(nodes.fields(), "size").value_or(Column());

  output << kXmlDeclaration
         << "<gexf xmlns=\"http://www.gexf.net/1.2draft\" "
            "xmlns:viz=\"http://www.gexf.net/1.2draft/viz\" version=\"1.2\">\n"
         << "  <graph defaultedgetype=\"" << (graph.directed ? "directed" : "undirected")
         << "\">\n";
  nodes.declare("node");
  edges.declare("edge");
  output << "    <nodes>\n";
  Texts ids;
  writing.for_each_vertex([&](Vertex vertex) {
    ids.push_back(xml_text(writing, graph.ids[vertex]));
    output << "      <node id=\"" << ids[vertex] << '"';
    nodes.write(vertex);
    if (const auto position = positions[vertex]) {
      output << "<viz:position x=\"" << format_exact(position->x) << "\" y=\""
             << format_exact(position->y) << '"';
      output << " z=\"" << (depth.has(vertex) ? depth.text(vertex) : "0") << "\"/>";
    }
    if (size.has(vertex)) output << "<viz:size value=\"" << size.text(vertex) << "\"/>";
    output << "</node>\n";
  });
  output << "    </nodes>\n    <edges>\n";
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << "      <edge id=\"" << std::to_string(edge.number) << "\" source=\""
           << ids[edge.source] << "\" target=\"" << ids[edge.target] << '"';
    if (writing.has_weight(edge)) output << " weight=\"" << format_exact(edge.weight) << '"';
    edges.write(edge.number);
    output << "</edge>\n";
  });
  output << "    </edges>\n  </graph>\n</gexf>\n";
}

}  // namespace

Format gexf_format() {
  return {.name = "gexf",
          .title = "GEXF",
          .extensions = {".gexf"},
          .recognise = [](const TextInput& input) { return xml_root(input.head()) == "gexf"; },
          .read = [](const Reading& reading) { return GexfReader(reading).read(); },
          .write = write_gexf};
}

}  // namespace weft
