#pragma once

// Counting the triangles of a graph that is too large for the back end's memory, or that several
// devices share.

#include <vector>

#include "engine/graph/list_stream.h"
#include "engine/jobs/pace.h"
#include "engine/triangles/triangles.h"

namespace weft {

/// An OrientedGraph on the host, with no limit on its arcs and no list of their sources.
struct OrientedLists {
  Buffer<Vertex> rank_of;
  Buffer<Offset> offsets;
  Buffer<Vertex> targets;
  Vertex hub_count = 0;

  GraphView view() const {
    return {static_cast<Vertex>(rank_of.size()), targets.size(), offsets.data(), targets.data()};
  }
};

/// `side` is a CPU context, and `graph` is on the host.
OrientedLists orient_on_host(Context& side, GraphView graph);

/// Cuts the ranks into ranges of about equal estimated work.
std::vector<VertexRange> share_out_lists(const OrientedLists& lists, std::size_t shares);

/// Counts the triangles whose highest rank is in `range`. It holds a partition of the lists at a
/// time, and streams those of the range past it (after Hu, Tao and Chung 2013).
WEFT_ON_EACH_BACKEND(count_triangles_in_partitions,
                     TriangleCounts(Context& context, const OrientedLists& lists, VertexRange range,
                                    bool per_vertex, Span span));

}  // namespace weft
