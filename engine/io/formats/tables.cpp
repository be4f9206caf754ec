// The formats that are tables. They share their readers, which the table's shape chooses among.

#include "engine/io/format_list.h"
#include "engine/io/formats/table_readers.h"
#include "engine/io/result_tables.h"
#include "engine/io/sides.h"

namespace weft {
namespace {

EdgeList read_table(const Reading& reading) {
  TableLayout layout;
  guess_table_layout(reading, sample_table(reading), layout);
  for (std::string_view line;
       reading.input.line_number() < layout.lines_to_skip && reading.input.next_line(line);) {
  }
  if (layout.shape == TableShape::kMatrix) return read_adjacency_matrix(reading, layout);
  EdgeList edges = layout.shape == TableShape::kEdges ? read_edge_table(reading, layout)
                                                      : read_neighbour_table(reading, layout);
  if (layout.is_two_mode) split_sides(reading, edges);
  return edges;
}

template <char Separator>
void write_table(const Writing& writing) {
  write_graph_as_table(writing, Separator);
}

}  // namespace

std::vector<Format> table_formats() {
  std::vector<Format> tables{
      {.name = "edgelist",
       .title = "Edge list",
       .extensions = {".txt", ".edges", ".edgelist", ".el", ".ncol"},
       .write = write_table<kWhitespace>},
      {.name = "csv",
       .title = "CSV edge table",
       .extensions = {".csv"},
       .write = write_table<','>,
       .table_separator = ','},
      {.name = "tsv",
       .title = "TSV edge table",
       .extensions = {".tsv"},
       .write = write_table<'\t'>,
       .table_separator = '\t'},
      {.name = "xlsx", .title = "Excel workbook", .extensions = {".xlsx", ".xlsm"}},
      {.name = "matrix", .title = "Adjacency matrix", .extensions = {}},
      {.name = "adjlist", .title = "Lists of neighbours", .extensions = {".adjlist"}}};
  for (Format& format : tables) {
    format.read = read_table;
    format.is_table = true;
  }
  return tables;
}

}  // namespace weft
