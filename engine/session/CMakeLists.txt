weft_add_layer(session HOST
  apply.cpp attributes.cpp export.cpp finding.cpp look.cpp periods.cpp places.cpp stage.cpp state.cpp steps.cpp)
