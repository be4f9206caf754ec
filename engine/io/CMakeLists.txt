weft_add_layer(io HOST
  appearance.cpp attribute_collector.cpp byte_source.cpp column_parser.cpp edge_collector.cpp
  encoding.cpp entities.cpp format.cpp graph_collector.cpp id_index.cpp line_fields.cpp load.cpp output_file.cpp
  parallel_lines.cpp result_tables.cpp save.cpp table_layout.cpp table_preview.cpp table_row.cpp
  table_sample.cpp table_weights.cpp text_input.cpp vertex_table.cpp words.cpp writing.cpp

  formats/adjacency_matrix.cpp formats/dimacs.cpp formats/dot.cpp formats/dot_tokens.cpp
  formats/edge_table.cpp formats/gexf.cpp formats/gml.cpp formats/gml_tokens.cpp formats/graphml.cpp
  formats/json.cpp formats/json_graph.cpp formats/labelled.cpp formats/matrix_market.cpp
  formats/metis.cpp formats/pajek.cpp formats/sif.cpp formats/xml.cpp)
target_link_libraries(weft_io PUBLIC ZLIB::ZLIB PRIVATE EXPAT::EXPAT zstd::libzstd_shared)
