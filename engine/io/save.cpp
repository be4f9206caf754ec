#include "engine/io/save.h"

#include "engine/core/text.h"
#include "engine/io/result_tables.h"

namespace weft {

std::vector<std::string> write_graph(Progress& progress, const Graph& graph, const Format& format,
                                     OutputFile& output, const SaveOptions& options) {
  std::vector<std::string> warnings;
  Graph written = graph;
  Table edge_columns = options.edge_columns;
  if (options.merged || !format.holds_repeats) written.reversed = {};
  const bool writes_edges = options.table != TableContent::kVertices || !format.table_separator;
  if (graph.rows && writes_edges) {
    const std::shared_ptr<Context> host = create_host_context(options.threads);
    if (options.merged || !format.holds_repeats) {
      written.edge_attributes = first_values_of_edges(*host, graph, graph.edge_attributes,
                                                      graph.edge_count() + graph.self_loops.size());
      written.rows.reset();
      if (!options.merged && graph.row_count() > written.row_count()) {
        warnings.push_back("This format holds an edge once, so " +
                           counted(graph.row_count(), "row") + " became " +
                           format_count(written.row_count()) + ". CSV and GraphML keep them all.");
      }
    } else {
      written.weighted = graph.rows->has_weights();
      if (!edge_columns.empty())
        edge_columns = picked(edge_columns, edge_of_each_row(*host, graph));
    }
  }
  if (writes_edges && written.weighted && graph.weight_rule.meaning == WeightMeaning::kLength) {
    warnings.emplace_back(
        "The saved file does not say that its weights are lengths. Read it with --weight-as "
        "length.");
  }
  const Writing writing{progress,
                        output,
                        written,
                        options.vertex_columns,
                        warnings,
                        edge_columns,
                        options.order ? &*options.order : nullptr};
  if (!format.table_separator || options.table == TableContent::kGraph) {
    format.write(writing);
  } else if (options.table == TableContent::kEdges) {
    write_edge_table(writing, *format.table_separator);
  } else {
    write_vertex_table(writing, *format.table_separator);
  }
  return warnings;
}

std::vector<std::string> save_graph(Progress& progress, const Graph& graph, const std::string& path,
                                    const SaveOptions& options) {
  const Format& format = format_for_writing(path);
  OutputFile output(path);
  std::vector<std::string> warnings = write_graph(progress, graph, format, output, options);
  output.commit();
  return warnings;
}

}  // namespace weft
