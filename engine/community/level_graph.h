#pragma once

// The graph of one Louvain level. Its weights are whole numbers whose total fits 32 bits: their
// sums are then exact in any order, which makes a parallel run repeatable.

#include <cstdint>
#include <vector>

#include "engine/exec/portable.h"
#include "engine/graph/graph.h"
#include "engine/traversal/components.h"

namespace weft {

using Weight = std::uint32_t;

struct LevelView {
  GraphView shape;
  const Weight* weights;    ///< Null if every arc weighs 1.
  const Weight* strengths;  ///< Weighted degrees, with self-loops twice.

  WEFT_HOST_DEVICE Weight weight(Offset arc) const { return weights != nullptr ? weights[arc] : 1; }
};

/// Arcs between distinct vertices, in any order within a list.
struct WeightedArcs {
  Buffer<Offset> offsets;
  Buffer<Vertex> targets;
  Buffer<Weight> weights;
};

/// A vertex's self-loop is the part of its strength that its arcs do not account for.
struct LevelGraph {
  GraphView shape;    ///< Of `arcs`, or on the first level of the input.
  WeightedArcs arcs;  ///< On the first level, weights at most.
  Buffer<Weight> strengths;
  Weight total_strength = 0;
  bool is_first = false;  ///< Its lists are then in the same order on any back end.
  bool rounded = false;   ///< Whether the first level's weights are not simply the graph's.

  LevelView view() const { return {shape, arcs.weights.data(), strengths.data()}; }
};

inline Offset size_of(GraphView graph) { return graph.arc_count + graph.vertex_count; }

/// Up to this size, one thread is done with a level before a GPU or many threads have started.
inline constexpr Offset kMostSmallSize = 24'000;
inline bool is_small(GraphView graph) { return size_of(graph) <= kMostSmallSize; }

}  // namespace weft

namespace weft::WEFT_BACKEND {

/// From one context's memory to another's.
LevelGraph copy_level(Context& from, const LevelGraph& level, Context& to);

/// Scales and rounds the weights, if there are any.
LevelGraph first_level(Context& context, GraphView graph, const std::vector<SelfLoop>& self_loops);

Buffer<Weight> part_strengths(Context& context, LevelView graph, const Vertex* part_of,
                              Vertex part_count);

/// Makes each part a vertex. The edges within it become its self-loop.
LevelGraph coarsen(Context& context, const LevelGraph& graph, const Partition& partition);

/// The arcs between different parts, with parallel ones summed. Each back end has its own.
WeightedArcs merge_arcs(Context& context, LevelView graph, const Partition& partition);

}  // namespace weft::WEFT_BACKEND
