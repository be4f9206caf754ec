#pragma once

#include <cstdint>
#include <vector>

#include "engine/exec/buffer.h"
#include "engine/graph/builder.h"

namespace weft {

/// All the records of an edge list that join `vertex` and `neighbour`, in the file's order.
struct ArcRun {
  Vertex vertex;
  Vertex neighbour;
  std::size_t size;
  const std::uint64_t* keys;
  const double* weights;  ///< Null if the list is unweighted.

  /// Whether the record names `vertex` as its target. A self-loop does not count as that.
  bool is_incoming(std::size_t record) const { return (keys[record] & 1) != 0; }
};

/// Each edge as seen from both its ends, ordered by vertex, then neighbour, then place in the file.
///
/// One stable pass deals the arcs into buckets of consecutive vertices, each with about as many
/// arcs as can be radix sorted within a core's cache. No step depends on the number of threads.
class SortedArcs {
 public:
  /// Frees the sources, targets and weights of `edges` as soon as it has copied them.
  SortedArcs(Context& host, std::size_t vertices, EdgeList& edges);

  std::size_t bucket_count() const { return bounds_.size() - 1; }

  /// Calls visit(ArcRun) in order. A vertex's runs all lie in one bucket.
  template <class Visit>
  void for_each_run(std::size_t bucket, const Progress& progress, Visit visit) const {
    const std::uint64_t* const keys = keys_.data();
    const std::uint64_t neighbour_mask = (std::uint64_t{1} << vertex_bits_) - 1;
    const std::uint64_t first_vertex = first_vertices_[bucket];
    const Offset end = bounds_[bucket + 1];
    for (Offset first = bounds_[bucket], last = first; first < end; first = last) {
      progress.throw_if_cancelled();
      const std::uint64_t pair = keys[first] >> 1;
      while (last < end && keys[last] >> 1 == pair) ++last;
      visit(ArcRun{static_cast<Vertex>(first_vertex + (pair >> vertex_bits_)),
                   static_cast<Vertex>(pair & neighbour_mask), last - first, keys + first,
                   weights_.empty() ? nullptr : weights_.data() + first});
    }
  }

  /// Gives back the memory of buckets that will not be visited again.
  void release(std::size_t first_bucket, std::size_t end_bucket);

 private:
  void deal_into_buckets(Context& host, std::size_t vertices, EdgeList& edges);
  void sort_buckets(Context& host);

  int vertex_bits_;
  std::vector<std::uint64_t> first_vertices_;  // of each bucket, and then the end
  std::vector<Offset> bounds_;
  Buffer<std::uint64_t> keys_;  // from the top: vertex within its bucket, neighbour, is_incoming
  Buffer<double> weights_;
};

}  // namespace weft
