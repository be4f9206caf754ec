#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <future>
#include <memory>
#include <vector>

#include "engine/exec/buffer.h"
#include "engine/graph/csr.h"

namespace weft {

/// The vertices from `first` up to `last`.
struct VertexRange {
  Vertex first;
  Vertex last;

  WEFT_HOST_DEVICE Vertex size() const { return last - first; }
};

/// The lists of a range of vertices, in a back end's memory.
struct ListBatch {
  VertexRange range;
  Offset arc_count;
  const Offset* offsets;  ///< The whole graph's, for the range and its end.
  const Vertex* targets;
  const std::uint32_t* weights;

  /// Where any vertex's list starts in `targets`, if those outside the batch count as empty.
  WEFT_HOST_DEVICE Offset start_of(Vertex vertex) const {
    return offsets[std::clamp(vertex, range.first, range.last) - range.first] - offsets[0];
  }
};

/// What a batch may take, and what its user needs for each of its vertices and arcs.
struct BatchBudget {
  std::size_t bytes;
  std::size_t bytes_per_vertex;
  std::size_t bytes_per_arc;
};

/// Fails at once, naming the size, if the limit leaves less than `bytes`. Failing at the first
/// buffer that does not fit would name too little.
void require_room(Context& context, std::size_t bytes);

/// `lists` is on the host. A list is never cut, so one that is over the budget by itself is a batch
/// of its own.
std::vector<VertexRange> cut_into_batches(GraphView lists, VertexRange range, BatchBudget budget);

/// Passes lists that stay on the host through a back end. A GPU is sent the next batch, on a stream
/// of its own, while it works on this one. The CPU reads the lists where they are.
class ListStream {
 public:
  /// `weights` has one for each arc, or is null. The stream's own memory comes out of the budget.
  ListStream(Context& context, GraphView lists, const std::uint32_t* weights, VertexRange range,
             BatchBudget budget);

  const std::vector<VertexRange>& batches() const { return batches_; }
  Offset most_arcs() const { return most_arcs_; }

  /// Waits for the work on the batch before, which is then gone.
  ListBatch load(std::size_t index);

 private:
  struct Slot {
    Buffer<Offset> offsets;
    Buffer<Vertex> targets;
    Buffer<std::uint32_t> weights;
    Vertex first = kNoVertex;  ///< Of the batch that it holds.
  };

  ListBatch on_host(std::size_t index) const;
  ListBatch send(std::size_t index);

  Context* context_;
  GraphView lists_;
  const std::uint32_t* weights_;
  std::vector<VertexRange> batches_;
  Offset most_arcs_ = 0;
  std::array<Slot, 2> slots_;
  std::shared_ptr<Context> sender_;
  std::future<ListBatch> sending_;  // last, so that it ends before what it uses
};

}  // namespace weft
