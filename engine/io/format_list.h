#pragma once

// Each format's own file defines its entry for formats().

#include <vector>

#include "engine/io/format.h"

namespace weft {

Format adjacency_format();
Format dimacs_format();
Format dot_format();
Format gdf_format();
Format gexf_format();
Format gml_format();
Format graphml_format();
Format json_format();
Format labelled_format();
Format matrix_market_format();
Format metis_format();
Format networkx_format();
Format pajek_format();
Format sif_format();
Format tu_format();
Format ucinet_format();
std::vector<Format> table_formats();

}  // namespace weft
