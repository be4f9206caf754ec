weft_add_layer(analysis HOST analysis.cpp arguments.cpp table_writer.cpp)
