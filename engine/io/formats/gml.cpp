// The Graph Modelling Language (Himsolt 1997).

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/entities.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/gml_tokens.h"
#include "engine/io/id_index.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

bool is_gml(const TextInput& input) {
  const std::string lower = lower_case(input.head());
  for (std::string_view text = trim_front(lower); !text.empty();
       take_line(text), text = trim_front(text)) {
    std::string_view rest = text;
    if (rest.starts_with("creator")) {  // the graph may start on the same line
      const std::size_t quote = rest.find('"', rest.substr(0, rest.find('\n')).find('"') + 1);
      rest = trim_front(rest.substr(quote + 1));
    }
    if (!rest.starts_with("graph")) continue;
    rest = trim_front(rest.substr(5));
    if (!rest.starts_with('[')) continue;
    rest.remove_prefix(1);
    return rest.empty() || is_blank(rest[0]) || rest.starts_with("node") ||
           rest.starts_with("directed");
  }
  return false;
}

class GmlReader {
 public:
  explicit GmlReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        tokens_(reading.input, reading.host.progress()),
        graph_(reading, {.needs_declarations = true, .value_is_weight = true}) {}

  EdgeList read() && {
    std::uint64_t graphs = 0;
    for (GmlEntry entry; tokens_.next(entry, nullptr);) {
      const std::string said = lower_case(entry.key + ' ' + entry.value);
      y_points_down_ = y_points_down_ || said.starts_with("creator yfiles") ||
                       said.starts_with("creator cytoscape");
      if (!entry.is_list) continue;
      if (lower_case(entry.key) == "graph" && graphs++ == 0) {
        read_graph(entry);
      } else {
        tokens_.skip(entry);
      }
    }
    if (graphs == 0)
      throw InputError(input_.path(), "there is no 'graph [ ... ]' in this GML file");
    note_first_of_graphs(reading_, graphs);
    if (nested_graphs_ != 0) {
      reading_.notes.push_back("Flattened " + counted(nested_graphs_, "nested graph") + ".");
    }
    return std::move(graph_).finish(direction_);
  }

 private:
  void read_graph(const GmlEntry& graph) {
    for (GmlEntry entry; tokens_.next(entry, &graph);) {
      const std::string key = lower_case(entry.key);
      if (!entry.is_list) {
        if (key == "directed" && depth_ == 0)
          direction_ = direction_from_flag(entry.value, input_, entry.line);
      } else if (key == "node") {
        read_node(entry);
      } else if (key == "edge") {
        read_edge(entry);
      } else if (key == "graph") {
        read_nested_graph(entry);
      } else {
        tokens_.skip(entry);
      }
    }
  }

  void read_nested_graph(const GmlEntry& graph) {
    ++nested_graphs_;
    input_.check_nesting(++depth_, graph.line);
    read_graph(graph);
    --depth_;
  }

  void add_measure(const std::string& name, double number, FileRecord& record) const {
    record.appearance.push_back(real_value(name, name == "y" && y_points_down_ ? -number : number));
  }

  /// A key that comes again makes a list, which becomes one text. NetworkX marks a list of one.
  void add_value(const std::string& name, const GmlEntry& entry, FileRecord& record) const {
    const auto type = entry.is_quoted ? std::optional(ValueType::kText) : std::nullopt;
    if (entry.value == "_networkx_list_start") return;
    check_attribute_count(input_, record.values.size());
    const auto earlier = std::ranges::find(record.values, name, &NamedValue::name);
    if (earlier == record.values.end())
      return record.values.push_back(typed_value(name, entry.value, type));
    append_to_list(earlier->text, entry.value);
    earlier->type = ValueType::kText;
  }

  /// Its values are named by their keys, joined by dots.
  void read_nested_values(const GmlEntry& list, const std::string& name, FileRecord& record) {
    input_.check_nesting(++depth_, list.line);
    for (GmlEntry entry; tokens_.next(entry, &list);) {
      const std::string inner = name + '.' + entry.key;
      entry.is_list ? read_nested_values(entry, inner, record) : add_value(inner, entry, record);
    }
    --depth_;
  }

  /// A position may also be a list of its own.
  void read_centre(const GmlEntry& list, FileRecord& record) {
    for (GmlEntry entry; tokens_.next(entry, &list);) {
      const std::string axis = lower_case(entry.key);
      const std::optional<double> number = parse_real(entry.value);
      if (entry.is_list) {
        tokens_.skip(entry);
      } else if (number && (axis == "x" || axis == "y" || axis == "z")) {
        add_measure(axis, *number, record);
      }
    }
  }

  /// Reads a list within a node or an edge.
  void read_inner_list(const GmlEntry& list, const GmlEntry& owner, FileRecord& record) {
    const std::string key = lower_case(list.key);
    if (key == "node" || key == "edge") {
      input_.fail_at(owner.line, "this " + owner.key + " has no closing ]");
    }
    if (key == "graph") return read_nested_graph(list);
    if (key != "graphics" && key != "labelgraphics")
      return read_nested_values(list, list.key, record);
    for (GmlEntry entry; tokens_.next(entry, &list);) {
      const std::string hint = lower_case(entry.key);
      const std::optional<double> number = parse_real(entry.value);
      if (entry.is_list && hint == "center") {
        read_centre(entry, record);
      } else if (entry.is_list) {
        tokens_.skip(entry);
      } else if (key != "graphics") {
        if (hint == "text") record.appearance.push_back({"label", entry.value, ValueType::kText});
      } else if (number && (hint == "x" || hint == "y" || hint == "z" || hint == "w")) {
        add_measure(hint == "w" ? "size" : hint, *number, record);
      } else if (hint == "fill") {
        record.appearance.push_back(color_value(entry.value));
      }
    }
  }

  /// Gives each plain value to `take`, and keeps it unless that returns true.
  template <class Take>
  void read_record(const GmlEntry& owner, FileRecord& record, Take take) {
    record.line = owner.line;
    for (GmlEntry entry; tokens_.next(entry, &owner);) {
      if (entry.is_list) {
        read_inner_list(entry, owner, record);
      } else if (!take(lower_case(entry.key), entry)) {
        add_value(entry.key, entry, record);
      }
    }
  }

  void read_node(const GmlEntry& owner) {
    FileRecord node;
    read_record(owner, node, [&](const std::string& key, const GmlEntry& entry) {
      if (key != "id" || node.source != kNoVertex) return false;
      node.source = graph_.declare(entry.value, entry.line);
      return true;
    });
    if (node.source == kNoVertex) input_.fail_at(owner.line, "this node has no id");
    graph_.add(std::move(node));
  }

  void read_edge(const GmlEntry& owner) {
    FileRecord edge;
    read_record(owner, edge, [&](const std::string& key, const GmlEntry& entry) {
      if (key == "directed" && !entry.is_quoted) {
        edge.direction = direction_from_flag(entry.value, input_, entry.line);
      } else if (key == "source" || key == "target") {
        (key == "source" ? edge.source : edge.target) = graph_.mention(entry.value, entry.line);
      } else {
        return false;
      }
      return true;
    });
    if (edge.source == kNoVertex) input_.fail_at(owner.line, "this edge has no source");
    if (edge.target == kNoVertex) input_.fail_at(owner.line, "this edge has no target");
    graph_.add(std::move(edge));
  }

  const Reading& reading_;
  TextInput& input_;
  GmlTokens tokens_;
  GraphCollector graph_;
  Direction direction_ = Direction::kUndirected;
  bool y_points_down_ = false;
  std::size_t depth_ = 0;
  std::uint64_t nested_graphs_ = 0;
};

/// A real must have a decimal point: readers type a column by its first value.
std::string gml_real(std::string text) {
  if (text.ends_with("inf")) return text[0] == '-' ? "-INF" : "+INF";
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find_first_of("eE"), text.size()), ".0");
  return text;
}

/// GML's integers have 32 bits. Larger ones are written as reals, or as text where that would
/// round.
Column within_gml_integers(const Column& field) {
  if (field.type() != ValueType::kInteger) return field;
  const std::vector<double> values = field.numbers();
  const auto reaches = [&](double bound) {
    return std::ranges::any_of(values, [&](double value) { return std::abs(value) >= bound; });
  };
  if (reaches(0x1p53)) return as_text(field);
  return reaches(0x1p31) ? Column::of_reals(field.name, values) : field;
}

/// Keys are ASCII words, and no two of a node or an edge may be the same.
Table with_gml_keys(const Writing& writing, Table fields, std::set<std::string> taken) {
  for (Column& field : fields) {
    field = within_gml_integers(field);
    std::string& name = field.name;
    const std::string before = name;
    std::ranges::replace_if(
        name,
        [](unsigned char character) { return character > 127 || std::isalnum(character) == 0; },
        '_');
    if (name.empty() || std::isalpha(name[0]) == 0) name.insert(name.begin(), 'x');
    while (!taken.insert(lower_case(name)).second) name += "_old";
    if (name != before) warn_of_new_name(writing.warnings, before, name);
  }
  return fields;
}

void write_values(OutputFile& output, const Table& fields, std::size_t row) {
  for (const Column& field : fields) {
    const std::string text = field.text(row);
    if (text.empty()) continue;
    output << ' ' << field.name << ' ';
    if (is_numeric(field.type())) {
      output << (field.type() == ValueType::kReal ? gml_real(text) : text);
    } else if (field.type() == ValueType::kBoolean) {
      output << (text == "true" ? '1' : '0');
    } else {
      output << '"' << encode_entities(text) << '"';
    }
  }
}

bool all_ids_are_integers(const Graph& graph) {
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const std::optional<std::int32_t> number = parse_number<std::int32_t>(graph.ids[vertex]);
    if (!number || std::to_string(*number) != graph.ids[vertex]) return false;
  }
  return true;
}

/// NetworkX knows a node by its label, so each needs one of its own. The id serves where it has
/// none.
Column distinct_labels(const Writing& writing, const Column& labels) {
  IdIndex taken;
  std::size_t repeats = 0;
  for (Vertex vertex = 0; vertex < labels.size(); ++vertex) {
    const std::string id(writing.graph.ids[vertex]);
    std::string label = labels.text(vertex).empty() ? id : labels.text(vertex);
    repeats += taken.find(label) != kNoVertex ? 1 : 0;
    while (taken.intern(label) != vertex) label += " (" + id + ')';
  }
  if (repeats != 0) {
    writing.warnings.push_back("GML's labels must differ, so " + format_count(repeats) +
                               " got the id after them. 'label_old' has them as they were.");
  }
  return Column::of_texts("label", std::move(taken).release());
}

void write_gml(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  const bool keeps_ids = all_ids_are_integers(graph);
  const auto id_of = [&](Vertex vertex) {
    return keeps_ids ? std::string(graph.ids[vertex]) : std::to_string(vertex);
  };

  Table fields = writing.vertex_fields();
  const auto labels = std::ranges::find(fields, "label", &Column::name);
  const bool has_labels = labels != fields.end();
  if (has_labels) {
    const Column own = std::exchange(*labels, distinct_labels(writing, *labels));
    if (!same_values({own}, {*labels})) fields.emplace_back(own).name = "label_old";
  }
  if (!keeps_ids || !has_labels) {
    fields.emplace_back(graph.ids).name = has_labels ? "name" : "label";
  }
  const Table vertex_fields = with_gml_keys(writing, fields, {"id", "graphics"});
  const Table edge_fields = with_gml_keys(
      writing, writing.edge_fields(),
      {"source", "target", "directed", "weight", "key", graph.weighted ? "weight" : "value"});
  const Positions positions(fields);
  if (!keeps_ids) {
    writing.warnings.push_back("GML's ids are numbers, so the graph's own ids are under '" +
                               vertex_fields.back().name + "'.");
  }

  output << "graph [\n  directed " << (graph.directed ? '1' : '0') << '\n';
  if (writing.has_parallel_edges()) output << "  multigraph 1\n";
  writing.for_each_vertex([&](Vertex vertex) {
    write_values(output << "  node [ id " << id_of(vertex), vertex_fields, vertex);
    // Drawing programs look here, and igraph only at the plain keys.
    if (const auto position = positions[vertex]) {
      output << " graphics [ x " << gml_real(format_exact(position->x)) << " y "
             << gml_real(format_exact(position->y)) << " ]";
    }
    output << " ]\n";
  });
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << "  edge [ source " << id_of(edge.source) << " target " << id_of(edge.target);
    if (writing.has_weight(edge)) output << " weight " << gml_real(format_exact(edge.weight));
    write_values(output, edge_fields, edge.number);
    output << " ]\n";
  });
  output << "]\n";
}

}  // namespace

Format gml_format() {
  return {.name = "gml",
          .title = "GML",
          .extensions = {".gml"},
          .recognise = is_gml,
          .read = [](const Reading& reading) { return GmlReader(reading).read(); },
          .write = write_gml};
}

}  // namespace weft
