#pragma once

// A row of a vertex's bit matrix is just the closed wedges of one fan, so the triangle kernels
// write the matrices.

#include "engine/mining/cliques/cuda/bit_matrices.cuh"
#include "engine/triangles/cuda/wedge_kernels.cuh"

namespace weft::cuda {

struct RowSink : WedgeSink {
  static constexpr bool kWantsWholeWords = true;

  BitMatrices matrices;
  std::uint32_t* row = nullptr;

  __device__ bool wants(Fan fan) {
    const Vertex vertex = matrices.graph.sources[fan.end];
    if (matrices.graph.end(vertex) - fan.begin < matrices.least_degree) return false;
    row = matrices.of(vertex) + word_position(fan.end - fan.begin, 0);
    return true;
  }

  __device__ void word(Fan /*fan*/, unsigned index, std::uint32_t bits) const {
    if (bits != 0) row[index * kTileSize] = bits;
  }
};

}  // namespace weft::cuda
