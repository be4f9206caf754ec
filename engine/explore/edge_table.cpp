#include "engine/explore/edge_table.h"

#include <unordered_map>

#include "engine/core/text.h"
#include "engine/graph/graph_columns.h"
#include "engine/graph/sides.h"
#include "engine/io/load.h"
#include "engine/table/column_builder.h"

namespace weft {

JoinedTable join_edge_table(Context& host, const Graph& graph, const std::string& path,
                            const JoinOptions& options) {
  LoadOptions reading;
  reading.directed = true;
  reading.two_mode = false;
  reading.input = options.input;
  reading.decimal_mark = options.decimal_mark;
  const std::shared_ptr<const Graph> table = load_graph(host, path, reading).graph;
  const ShownRows& offered = rows_of(*table);
  Table columns = table->edge_attributes;
  if (offered.has_weights()) {
    columns.push_back(row_weight_column(*table));
    if (!table->weight_name.empty()) columns.back().name = table->weight_name;
  }

  std::unordered_map<std::string_view, Vertex> vertices;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
    vertices.emplace(graph.ids[vertex], vertex);
  const std::string mark(sides_share_ids(graph) ? kSecondSideMark : "");
  const auto ends_key = [&](Vertex source, Vertex target) {
    if (!graph.directed && target < source) std::swap(source, target);
    return std::to_string(std::uint64_t{source} << 32 | target);
  };
  std::vector<std::string> shared;  // the columns that tell the rows of one edge apart
  const auto key_of = [&](std::string key, const Table& values, RowNumber row) {
    for (const std::string& name : shared)
      key.append(1, '\0').append(find_column(values, name)->text(row));
    return key;
  };
  std::unordered_map<std::string, RowNumber> row_for;
  const auto index_rows = [&] {
    row_for.clear();
    std::size_t repeated = 0;
    for (RowNumber row = 0; row < offered.size(); ++row) {
      const auto source = vertices.find(table->ids[offered[row].source]);
      auto target = vertices.find(table->ids.text(offered[row].target) + mark);
      if (target == vertices.end()) target = vertices.find(table->ids[offered[row].target]);
      if (source == vertices.end() || target == vertices.end()) continue;
      repeated +=
          row_for.emplace(key_of(ends_key(source->second, target->second), columns, row), row)
                  .second
              ? 0
              : 1;
    }
    return repeated;
  };
  std::size_t repeats = index_rows();
  for (const Column& column : columns) {
    if (repeats != 0 && find_column(graph.edge_attributes, column.name) != nullptr)
      shared.push_back(column.name);
  }
  if (!shared.empty()) repeats = index_rows();
  const ShownRows& own = rows_of(graph);
  std::vector<RowNumber> picks(own.size(), kNoRow);
  std::vector<bool> is_used(offered.size());
  std::size_t matched = 0;
  for (RowNumber row = 0; row < picks.size(); ++row) {
    const auto found = row_for.find(
        key_of(ends_key(own[row].source, own[row].target), graph.edge_attributes, row));
    if (found == row_for.end()) continue;
    is_used[picks[row] = found->second] = true;
    ++matched;
  }
  if (matched == 0) throw InputError(path, "no row names the two ends of an edge of the graph");

  JoinedTable joined{picked(columns, std::move(picks)), {}, 0, {}};
  for (Column& column : joined.attributes) column = compacted(column);
  joined.notes.push_back("Joined the table onto " + format_count(matched) + " of " +
                         counted(own.size(), "edge row") +
                         (shared.empty() ? "." : ", by their ends and " + list_some(shared) + '.'));
  if (offered.has_weights())
    joined.notes.push_back("Its " + excerpt(columns.back().name) +
                           " is an attribute, and not the edges' weight.");
  if (const std::size_t unused = std::ranges::count(is_used, false) - repeats; unused != 0)
    joined.notes.push_back("Skipped " + counted(unused, "row") +
                           " of the table that matched no edge.");
  if (repeats != 0)
    joined.notes.push_back("Skipped " + counted(repeats, "row") +
                           " of the table that repeated an edge.");
  return joined;
}

JoinPreview preview_edge_join(Context& host, const Graph& graph, const std::string& path,
                              const JoinOptions& options) {
  constexpr RowNumber kRowsShown = 30;
  JoinPreview preview;
  try {
    JoinedTable table = join_edge_table(host, graph, path, options);
    preview.joined = names_of(table.attributes);
    preview.columns = {"source", "target"};
    preview.columns.insert(preview.columns.end(), preview.joined.begin(), preview.joined.end());
    for (RowNumber row = 0; row < std::min<Offset>(rows_of(graph).size(), kRowsShown); ++row) {
      const EdgeRow edge = rows_of(graph)[row];
      preview.rows.push_back({graph.ids.text(edge.source), graph.ids.text(edge.target)});
      for (const Column& column : table.attributes) preview.rows.back().push_back(column.text(row));
    }
    preview.notes = std::move(table.notes);
    preview.unmatched = std::move(table.unmatched);
  } catch (const InputError& error) {
    preview.problem = error.what();
  }
  return preview;
}

}  // namespace weft
