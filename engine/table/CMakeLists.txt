find_package(pegtl 3.2 REQUIRED)
find_library(WEFT_UNISTRING unistring REQUIRED)

weft_add_layer(table
  HOST categories.cpp column.cpp column_builder.cpp dates.cpp readings.cpp table.cpp time.cpp
       expression/compile.cpp expression/functions.cpp expression/operand.cpp expression/syntax.cpp
  PORTABLE computed.cpp expression/evaluate.cpp)
target_link_libraries(weft_table PRIVATE taocpp::pegtl ${WEFT_UNISTRING})
