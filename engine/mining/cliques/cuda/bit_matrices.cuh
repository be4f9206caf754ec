#pragma once

// For each vertex of a batch, the edges among its list as a lower-triangular bit matrix: row i has
// bit j < i set if the list's vertices i and j are joined. A matrix is stored in tiles of 32 rows
// by 32 bits, so a warp reads one word of 32 rows in one access.

#include <functional>

#include "engine/exec/portable.h"
#include "engine/triangles/orientation.h"

namespace weft::cuda {

inline constexpr unsigned kTileSize = 32;
inline constexpr std::size_t kTileBytes = kTileSize * sizeof(std::uint32_t);

/// Of the matrix of a list. Band b of 32 rows has b + 1 of them.
__host__ __device__ inline Offset tiles_of(Vertex degree, Vertex least_degree) {
  const Offset bands = degree < least_degree ? 0 : divide_up(degree, kTileSize);
  return bands * (bands + 1) / 2;
}

/// Where word `word` of row `row` is, from the start of its matrix.
__device__ inline unsigned word_position(unsigned row, unsigned word) {
  const unsigned band = row / kTileSize;
  return (band * (band + 1) / 2 + word) * kTileSize + row % kTileSize;
}

struct BitMatrices {
  OrientedView graph;
  Arc first_arc;
  Arc last_arc;
  Vertex least_degree;  ///< A shorter list holds no clique, and has no matrix.
  Vertex most_degree;
  const Offset* tiles_before;  ///< For each vertex of the whole graph.
  Offset tiles_before_batch;
  std::uint32_t* words;

  __device__ std::uint32_t* of(Vertex vertex) const {
    return words + (tiles_before[vertex] - tiles_before_batch) * kTileSize;
  }
};

/// Counts the cliques of `size` vertices, 3 or more, in all the matrices. Calls report() with the
/// share that is done.
std::uint64_t search_matrices(Context& context, const BitMatrices& matrices, unsigned size,
                              const std::function<void(double)>& report);

}  // namespace weft::cuda
