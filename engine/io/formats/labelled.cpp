// Labelled graphs as mining programs keep them: `t` starts a graph, `v id label` is a vertex and
// `e source target label` an edge. gSpan and GraMi write `t # 0`. Subgraph matchers write
// `t vertices edges`, and a degree after each vertex's label.

#include <utility>

#include "engine/core/text.h"
#include "engine/io/format_list.h"
#include "engine/io/graph_collector.h"
#include "engine/io/line_fields.h"

namespace weft {
namespace {

constexpr std::string_view kCommentMarks = "#%";

bool is_labelled_graph(const TextInput& input) {
  const std::vector<Words> rows = first_rows(input.head(), 3, kCommentMarks);
  const auto is_vertex = [](const Words& row) {
    return row.size() >= 3 && row[0] == "v" && parse_count(row[1]);
  };
  if (rows.size() < 2 || !is_vertex(rows[1])) return false;
  if (rows.size() == 2) return rows[0][0] == "t" && rows[0].size() > 2;
  return (rows[0][0] == "t" || is_vertex(rows[0])) && (is_vertex(rows[2]) || rows[2][0] == "e");
}

class LabelledReader {
 public:
  explicit LabelledReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        fields_(reading, kCommentMarks),
        graph_(reading, {.needs_declarations = true}) {}

  EdgeList read() && {
    while (fields_.next_filled_line()) {
      const std::string_view kind = fields_.word();
      if (kind == "t") {
        if (graph_.vertex_count() != 0) {
          skip_other_graphs();
          break;
        }
        promised_vertices_ = parse_count(fields_.word());
        promised_edges_ = parse_count(fields_.word());
      } else if (kind == "v") {
        const Vertex vertex = graph_.declare(fields_.word(), input_.line_number());
        graph_.set_values(vertex, take_label());
      } else if (kind == "e") {
        read_edge();
      } else {
        input_.fail("a line starts with t, v or e, not with " + excerpt(kind));
      }
    }
    check_counts();
    return std::move(graph_).finish(Direction::kUndirected);
  }

 private:
  const NamedValues& take_label() {
    label_[0].text = fields_.text();
    return label_;
  }

  void read_edge() {
    const std::string_view source = fields_.word();
    const std::string_view target = fields_.word();
    if (target.empty()) input_.fail("the edge has no target");
    const std::uint64_t line = input_.line_number();
    const Vertex from = graph_.mention(source, line);
    graph_.add_edge(from, graph_.mention(target, line), Direction::kUnstated, take_label(), line);
  }

  void skip_other_graphs() {
    std::uint64_t graphs = 1;
    for (bool starts_graph = true; fields_.next_filled_line();) {
      const bool is_title = fields_.word() == "t";
      if (std::exchange(starts_graph, is_title) && !is_title) ++graphs;
    }
    note_first_of_graphs(reading_, graphs);
  }

  void check_counts() const {
    if (!promised_vertices_ || !promised_edges_) return;
    const bool has_all_vertices = *promised_vertices_ == graph_.vertex_count();
    if (has_all_vertices && *promised_edges_ == graph_.edge_count()) return;
    // Some matchers write `t number vertices` instead.
    if (*promised_edges_ == graph_.vertex_count() && *promised_vertices_ < 2) return;
    input_.fail("the t line promises " + counted(*promised_vertices_, "vertex", "vertices") +
                " and " + counted(*promised_edges_, "edge") + ", but the file holds " +
                format_count(graph_.vertex_count()) + " and " + format_count(graph_.edge_count()));
  }

  const Reading& reading_;
  TextInput& input_;
  LineFields fields_;
  GraphCollector graph_;
  NamedValues label_{{"label", ""}};
  std::optional<std::uint64_t> promised_vertices_;
  std::optional<std::uint64_t> promised_edges_;
};

/// Miners need a label on every line, so where there is none it is 0.
std::string label_in(const Column& labels, std::size_t row) {
  const std::string label = labels.text(row);
  if (label.empty()) return "0";
  std::string quoted = in_quotes(label);
  const bool is_word = quoted.size() == label.size() + 2 && label.find(' ') == std::string::npos;
  return is_word ? label : quoted;
}

void write_labelled(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  Table vertex_fields = writing.vertex_fields();
  Table edge_fields = writing.edge_fields();
  const Column vertex_labels = take_field(vertex_fields, "label").value_or(Column());
  const Column edge_labels = take_field(edge_fields, "label").value_or(Column());
  output << "t # 0\n";
  writing.for_each_vertex([&](Vertex vertex) {
    output << "v " << std::to_string(vertex) << ' ' << label_in(vertex_labels, vertex) << '\n';
  });
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << "e " << std::to_string(edge.source) << ' ' << std::to_string(edge.target) << ' '
           << label_in(edge_labels, edge.number) << '\n';
  });
  if (graph.directed) {
    writing.warnings.emplace_back("An .lg file cannot declare direction: read it with --directed.");
  }
  if (graph.weighted) writing.warnings.emplace_back("An .lg file has no place for the weights.");
  writing.warn_of_lost_ids("An .lg file", 0);
  writing.warn_of_lost_fields(vertex_fields, edge_fields);
}

}  // namespace

Format labelled_format() {
  return {.name = "lg",
          .title = "Labelled graph",
          .extensions = {".lg"},
          .recognise = is_labelled_graph,
          .read = [](const Reading& reading) { return LabelledReader(reading).read(); },
          .write = write_labelled};
}

}  // namespace weft
