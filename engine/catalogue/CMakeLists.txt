weft_add_layer(catalogue HOST catalogue.cpp)
