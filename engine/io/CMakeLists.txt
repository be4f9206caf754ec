find_package(LibArchive 3.4 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

weft_add_layer(io HOST
  appearance.cpp arrays.cpp attribute_collector.cpp build_notes.cpp cell_text.cpp column_parser.cpp
  edge_collector.cpp
  entities.cpp format.cpp graph_collector.cpp history.cpp id_index.cpp line_fields.cpp load.cpp
  matrix_cells.cpp output_file.cpp parallel_lines.cpp result_tables.cpp save.cpp sides.cpp
  unread_formats.cpp vertex_table.cpp words.cpp writing.cpp

  input/contents.cpp input/encoding.cpp input/input_file.cpp input/sheet.cpp input/text_input.cpp
  input/unpacker.cpp input/workbook.cpp

  tables/all_pairs.cpp tables/counts_line.cpp tables/ends.cpp tables/header.cpp tables/ids.cpp
  tables/layout.cpp tables/matrix_layout.cpp tables/preview.cpp tables/profile.cpp tables/roles.cpp
  tables/row.cpp tables/sample.cpp tables/vocabulary.cpp tables/weights.cpp

  formats/adjacency_matrix.cpp formats/dimacs.cpp formats/dot.cpp formats/dot_tokens.cpp
  formats/edge_table.cpp formats/gdf.cpp formats/gexf.cpp formats/gml.cpp formats/gml_tokens.cpp
  formats/graphml.cpp formats/json.cpp formats/json_graph.cpp formats/labelled.cpp
  formats/matrix_market.cpp formats/metis.cpp formats/neighbour_table.cpp formats/networkx.cpp
  formats/pajek.cpp formats/sif.cpp formats/tables.cpp formats/tu.cpp formats/ucinet.cpp formats/xml.cpp)
target_link_libraries(weft_io PUBLIC ZLIB::ZLIB PRIVATE EXPAT::EXPAT LibArchive::LibArchive ICU::uc)
