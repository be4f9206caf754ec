#pragma once

#include <vector>

#include "engine/graph/csr.h"
#include "engine/jobs/progress.h"

namespace weft {

/// Moves discs until none overlaps another. The `fixed` ones stay; the others, the largest first,
/// each take the first free place on a spiral around where they were.
void separate_discs(std::vector<Point>& centres, const std::vector<float>& radii,
                    const std::vector<Vertex>& fixed, const Progress& progress);

/// The same for vertices, as large as they are drawn when the graph fills a small window. With no
/// `sizes`, these follow the degree in `graph`, which is on the host.
void remove_overlaps(std::vector<Point>& positions, GraphView graph, std::vector<float> sizes,
                     const std::vector<Vertex>& fixed, const Progress& progress);

}  // namespace weft
