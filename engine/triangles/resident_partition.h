#pragma once

// For portable files. The kernels see an ordinary oriented graph, whose arcs are those of a batch
// of lists followed by those of a partition. Its offsets describe only the partition, since only
// pivots are looked up.

#include "engine/triangles/partitions.h"
#include "engine/triangles/wedges.h"

namespace weft::WEFT_BACKEND {

/// Keeps positions within 32 bits.
inline constexpr std::size_t kMostPartitionBytes = std::size_t{8} << 30;
/// A target, a source, and a fan with its pivot, its work and the copies that sorting makes.
inline constexpr std::size_t kBytesPerBatchArc = 40;

/// Points the offsets at a partition whose targets follow the batch's.
void index_partition(Context& context, ListBatch partition, OrientedGraph& graph);

/// Copies a batch in, and gathers its fans whose pivots are in the partition.
Wedges gather_batch(Context& context, ListBatch batch, VertexRange partition, OrientedGraph& graph);

}  // namespace weft::WEFT_BACKEND
