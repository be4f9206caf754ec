#pragma once

// A triangle u > v > w is found from its middle vertex v, the pivot. For each arc u -> v, the part
// of u's list that comes before v is tested against v's list. That looks at each pair in a list
// just once, and v's list, held as a bitmap, serves all the arcs into v.

#include <cstdint>

#include "engine/exec/portable.h"
#include "engine/triangles/orientation.h"

namespace weft::WEFT_BACKEND {

/// The arc `end`, and the arcs from `begin` up to it, which leave the same vertex.
struct alignas(8) Fan {
  Arc begin;
  Arc end;
};

/// In arcs looked at.
inline constexpr std::uint64_t kWorkToStartFan = 32;

/// The fans of a range of arcs, grouped by pivot. A GPU needs that only for hubs, so without any it
/// leaves them unsorted and has no `work_before`.
struct Wedges {
  Buffer<Fan> fans;
  Buffer<Vertex> pivots;              ///< For each fan, ascending.
  Buffer<std::uint64_t> work_before;  ///< For each fan and the end, an estimate of the work so far.
};

Wedges gather_wedges(Context& context, const OrientedGraph& graph, Arc first_arc, Arc last_arc);

/// The fans that end in `arcs`, if the lists from that of `first_source` on begin at `list_starts`.
Wedges group_fans(Context& context, const OrientedGraph& graph, Buffer<Arc> arcs,
                  const Arc* list_starts, Vertex first_source);

/// Counts the wedges that an arc closes. Unless `per_rank` is null, it adds each triangle to its
/// three vertices there. Each back end has its own.
std::uint64_t close_wedges(Context& context, const OrientedGraph& graph, const Wedges& wedges,
                           std::uint64_t* per_rank);

/// Adds each closed wedge to its three arcs. Each back end has its own.
void close_wedges_on_arcs(Context& context, const OrientedGraph& graph, const Wedges& wedges,
                          std::uint32_t* per_arc);

Buffer<std::uint64_t> by_own_numbers(Context& context, const OrientedGraph& graph,
                                     const Buffer<std::uint64_t>& by_rank);

}  // namespace weft::WEFT_BACKEND
