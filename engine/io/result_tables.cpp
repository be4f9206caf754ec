#include "engine/io/result_tables.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/io/tables/row.h"

namespace weft {
namespace {

void end_header(OutputFile& output, const Table& fields, char separator) {
  for (const Column& field : fields) output << separator << as_field(field.name, separator);
  output << '\n';
}

void end_row(OutputFile& output, const Table& fields, std::size_t row, char separator) {
  for (const Column& field : fields) {
    output << separator
           << (is_bare(field) ? field.text(row) : as_field(field.text(row), separator));
  }
  output << '\n';
}

}  // namespace

void write_vertex_table(const Writing& writing, char separator) {
  const Table fields = writing.vertex_fields({"id"});
  end_header(writing.output << "id", fields, separator);
  writing.for_each_vertex([&](Vertex vertex) {
    writing.output << as_field(writing.graph.ids[vertex], separator);
    end_row(writing.output, fields, vertex, separator);
  });
}

void write_edge_table(const Writing& writing, char separator) {
  const bool has_header = separator != kWhitespace;
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  const Texts ids = as_fields(graph.ids, separator, writing.progress);
  // Gephi looks for the direction under Type. If the edges have a type of their own, that stays.
  const bool has_type = std::ranges::any_of(writing.edge_fields(), [](const Column& field) {
    return equals_ignoring_case(field.name, "type");
  });
  const std::string_view direction = has_type ? "Direction" : "Type";
  const Table fields =
      has_header ? writing.edge_fields({"source", "target", "weight", direction}) : Table();
  if (has_header) {
    output << "Source" << separator << "Target" << separator;
    if (graph.weighted) output << "Weight" << separator;
    end_header(output << direction, fields, separator);
  }
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << ids[edge.source] << separator << ids[edge.target];
    if (graph.weighted && (has_header || writing.has_weight(edge))) output << separator;
    if (writing.has_weight(edge)) output << format_exact(edge.weight);
    if (has_header) output << separator << (graph.directed ? "Directed" : "Undirected");
    end_row(output, fields, edge.number, separator);
  });
}

void write_graph_as_table(const Writing& writing, char separator) {
  write_edge_table(writing, separator);
  const bool has_header = separator != kWhitespace;
  const Graph& graph = writing.graph;
  const Table edge_fields = writing.edge_fields();
  const std::string empty_cells(has_header ? (graph.weighted ? 3 : 2) + edge_fields.size() : 0,
                                separator);
  std::vector<bool> has_loop(graph.vertex_count());
  for (const SelfLoop& loop : graph.self_loops) has_loop[loop.vertex] = true;
  std::uint64_t isolated = 0;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    if (has_loop[vertex] || graph.undirected.view().degree(vertex) != 0) continue;
    writing.output << as_field(graph.ids[vertex], separator) << empty_cells << '\n';
    ++isolated;
  }

  if (isolated != 0) {
    writing.warnings.push_back("The file ends with " + counted(isolated, "row") +
                               " with no target, for isolated vertices. Other programs may reject "
                               "those; GraphML and Matrix Market need none.");
  }
  if (graph.directed && !has_header) {
    writing.warnings.emplace_back(
        "An edge list cannot declare direction: read it with --directed.");
  }
  writing.warn_of_lost_fields(writing.vertex_fields(), has_header ? Table() : edge_fields);
}

}  // namespace weft
