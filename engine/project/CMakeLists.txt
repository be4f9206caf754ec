weft_sources(weft_engine HOST
  archive.cpp file_stamp.cpp filtering.cpp finding.cpp graph_record.cpp inputs.cpp project_file.cpp
  record.cpp replay.cpp result_record.cpp settings_record.cpp sheet.cpp steps.cpp)
