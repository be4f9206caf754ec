// Labelled graphs as mining programs keep them: `t` starts a graph, `v id label` is a vertex and
// `e source target label` an edge. gSpan and GraMi write `t # 0`. Subgraph matchers write
// `t vertices edges`, and a degree after each vertex's label. A file of several graphs is a set.

#include <set>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/graph_set.h"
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
        start_graph();
      } else if (kind == "v") {
        const Vertex vertex = graph_.declare(id_of(fields_.word()), input_.line_number());
        graph_.set_values(vertex, take_label());
      } else if (kind == "e") {
        read_edge();
      } else {
        input_.fail("a line starts with t, v or e, not with " + excerpt(kind));
      }
    }
    check_counts();
    ends_.push_back(graph_.vertex_count());
    number_graphs();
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
    const Vertex from = graph_.mention(id_of(source), line);
    graph_.add_edge(from, graph_.mention(id_of(target), line), Direction::kUnstated, take_label(),
                    line);
  }

  /// Each graph numbers its vertices anew, so from the second on an id starts with its graph.
  std::string id_of(std::string_view word) const {
    return ends_.empty() || word.empty() ? std::string(word)
                                         : std::to_string(ends_.size()).append(":").append(word);
  }

  void start_graph() {
    check_counts();
    if (std::exchange(has_begun_, true) || graph_.vertex_count() != 0)
      ends_.push_back(graph_.vertex_count());
    promised_vertices_ = parse_count(fields_.word());
    promised_edges_ = parse_count(fields_.word());
  }

  void check_counts() {
    const Vertex vertices = graph_.vertex_count() - (ends_.empty() ? 0 : ends_.back());
    const std::size_t edges =
        graph_.edge_count() - std::exchange(edges_before_, graph_.edge_count());
    if (!promised_vertices_ || !promised_edges_) return;
    if (*promised_vertices_ == vertices && *promised_edges_ == edges) return;
    // Some matchers write `t number vertices` instead.
    if (*promised_edges_ == vertices && *promised_vertices_ <= ends_.size() + 1) return;
    input_.fail("the t line promises " + counted(*promised_vertices_, "vertex", "vertices") +
                " and " + counted(*promised_edges_, "edge") + ", but its graph holds " +
                format_count(vertices) + " and " + format_count(edges));
  }

  /// One with no vertices keeps its number, so that the others stay in line with the file.
  void number_graphs() {
    std::set<Vertex> filled(ends_.begin(), ends_.end());
    filled.erase(0);
    if (filled.size() < 2) return;
    Vertex vertex = 0;
    for (std::size_t graph = 0; graph < ends_.size(); ++graph) {
      const NamedValues number{{kGraphColumn, std::to_string(graph)}};
      for (; vertex < ends_[graph]; ++vertex) graph_.set_values(vertex, number);
    }
    reading_.notes.push_back("Read a set of " + counted(filled.size(), "graph") + ".");
  }

  const Reading& reading_;
  TextInput& input_;
  LineFields fields_;
  GraphCollector graph_;
  NamedValues label_{{"label", ""}};
  std::vector<Vertex> ends_;  // of the graphs so far
  std::size_t edges_before_ = 0;
  bool has_begun_ = false;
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
  const std::optional<GraphSet> set = graph_set_of(graph);
  if (set) take_field(vertex_fields, kGraphColumn);
  // The lines of the first graph go straight to the file, so that a single one needs no memory.
  std::vector<std::string> waiting(set ? set->size() : 1);
  std::vector<Vertex> sizes(waiting.size());
  std::vector<Vertex> number_of(graph.vertex_count());
  const auto write = [&](Vertex vertex, const std::string& line) {
    if (set && set->graph_of[vertex] != 0) {
      waiting[set->graph_of[vertex]] += line;
    } else {
      output << line;
    }
  };
  output << "t # 0\n";
  writing.for_each_vertex([&](Vertex vertex) {
    number_of[vertex] = sizes[set ? set->graph_of[vertex] : 0]++;
    write(vertex,
          "v " + std::to_string(number_of[vertex]) + ' ' + label_in(vertex_labels, vertex) + '\n');
  });
  writing.for_each_edge([&](const WrittenEdge& edge) {
    write(edge.source, "e " + std::to_string(number_of[edge.source]) + ' ' +
                           std::to_string(number_of[edge.target]) + ' ' +
                           label_in(edge_labels, edge.number) + '\n');
  });
  for (std::size_t later = 1; later < waiting.size(); ++later) {
    output << "t # " << std::to_string(later) << '\n' << waiting[later];
  }
  if (graph.directed) {
    writing.warnings.emplace_back("An .lg file cannot declare direction: read it with --directed.");
  }
  if (graph.weighted) writing.warnings.emplace_back("An .lg file has no place for the weights.");
  if (set) {
    writing.warnings.emplace_back(
        "An .lg file numbers its graphs, and the vertices of each, from 0.");
  } else {
    writing.warn_of_lost_ids("An .lg file", 0);
  }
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
