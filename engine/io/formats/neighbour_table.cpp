// A row for each vertex, with its neighbours after it, as NetworkX and Gephi write them.

#include "engine/io/formats/table_readers.h"
#include "engine/io/graph_collector.h"

namespace weft {

EdgeList read_neighbour_table(const Reading& reading, const TableLayout& layout) {
  TextInput& input = reading.input;
  GraphCollector graph(reading, {});
  TableRow row(layout.separator);
  for (std::string_view line; input.next_line(line);) {
    if (layout.separator == kWhitespace) line = line.substr(0, line.find(" #"));
    if (line.starts_with('#')) continue;
    row.read_or_fail(line, input);
    if (row.size() == 0) continue;
    const std::uint64_t number = input.line_number();
    const Vertex source = graph.vertex(row[0], number);
    for (std::size_t column = 1; column < row.size(); ++column) {
      if (row[column].empty()) continue;
      graph.add_edge(source, graph.vertex(row[column], number), Direction::kUnstated, {}, number);
    }
  }
  return std::move(graph).finish(Direction::kUndirected);
}

}  // namespace weft
