weft_add_layer(project HOST
  archive.cpp file_stamp.cpp graph_record.cpp inputs.cpp open.cpp project_file.cpp
  project_pattern.cpp record.cpp replay.cpp result_record.cpp settings_record.cpp table_record.cpp)
