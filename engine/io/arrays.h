#pragma once

// A graph from a caller's arrays instead of a file.

#include <cstdint>
#include <span>

#include "engine/io/load.h"

namespace weft {

struct EndArrays {
  std::span<const std::int64_t> sources;
  std::span<const std::int64_t> targets;
  std::span<const std::int64_t> vertices{};  ///< These come first, and need no edge.
  const Texts* names = nullptr;              ///< If set, the numbers are places in it.
};

/// The ids and the ends. Vertices are numbered as they first appear, as in a file. `host` is a CPU
/// context.
EdgeList list_edges(Context& host, const EndArrays& ends);

/// NaN stands for no weight. Throws InputError for an infinite one.
void weigh_edges(EdgeList& edges, const std::string& name, std::span<const double> weights);

/// Unlike build_graph(), it keeps even bare rows in their order, so that they line up with the
/// caller's. Only undirected rows that all have mirrors are folded.
LoadedGraph build_in_order(Context& host, EdgeList edges, const LoadOptions& options);

}  // namespace weft
