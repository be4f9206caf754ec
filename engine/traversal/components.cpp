// A lock-free union-find, in the order of Afforest (Sutton, Ben-Nun and Barak 2018): a couple of
// edges a vertex join most of each component, after which the lists of its largest piece need not
// be read at all.

#include "engine/traversal/components.h"

#include "engine/exec/portable.h"
#include "engine/traversal/observers.h"

namespace weft::WEFT_BACKEND {
namespace {

/// A forest in which parents are smaller than their children, so each root is its tree's least.
struct Forest {
  Vertex* parents;

  /// It may be out of date, since a former parent is still an ancestor. That lets each of a GPU's
  /// multiprocessors cache the roots, which all threads read.
  WEFT_DEVICE Vertex parent_of(Vertex vertex) const {
#ifdef __CUDA_ARCH__
    return __ldca(parents + vertex);
#else
    return atomic_load(parents + vertex);
#endif
  }

  WEFT_DEVICE Vertex root(Vertex vertex) const {
    Vertex parent = parent_of(vertex);
    while (parent != vertex) {
      const Vertex grandparent = parent_of(parent);
      if (grandparent != parent) atomic_store(parents + vertex, grandparent);
      vertex = parent;
      parent = grandparent;
    }
    return vertex;
  }

  WEFT_DEVICE void join(Vertex a, Vertex b) const {
    for (;;) {
      a = root(a);
      b = root(b);
      if (a == b) return;
      const Vertex larger = std::max(a, b);
      b = std::min(a, b);
      a = atomic_compare_swap(parents + larger, larger, b);
      if (a == larger) return;
    }
  }
};

/// Hanging each vertex from its least neighbour makes the first joins with no atomic operation (as
/// ECL-CC: Jaiganesh and Burtscher 2018).
Buffer<Vertex> least_neighbours(Context& context, GraphView graph) {
  return tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return graph.degree(vertex) == 0 ? vertex
                                     : std::min(vertex, graph.targets[graph.begin(vertex)]);
  });
}

Buffer<Vertex> roots_of(Context& context, Forest forest, Vertex count) {
  return tabulate<Vertex>(context, count,
                          [=] WEFT_DEVICE(Vertex vertex) { return forest.root(vertex); });
}

void join_first_neighbours(Context& context, GraphView graph, const Vertex* groups, Forest forest,
                           Vertex first, Vertex count) {
  constexpr Offset kArcsSampled = 32;
  constexpr int kJoinsSampled = 2;
  for_each(context, count, [=] WEFT_DEVICE(Vertex index) {
    const Vertex vertex = first + index;
    const Offset end = std::min(graph.end(vertex), graph.begin(vertex) + kArcsSampled);
    int joins = 0;
    for (Offset arc = graph.begin(vertex); arc < end && joins < kJoinsSampled; ++arc) {
      const Vertex other = graph.targets[arc];
      if (groups != nullptr && groups[other] != groups[vertex]) continue;
      forest.join(vertex, other);
      ++joins;
    }
  });
}

/// For each group, the root of the piece with its busiest vertex, in the low half of a word.
Buffer<std::uint64_t> heaviest_pieces(Context& context, GraphView graph, const Vertex* groups,
                                      const Vertex* root_of) {
  constexpr std::uint64_t kNoClaim = ~std::uint64_t{0};
  const auto claim_of = [=] WEFT_DEVICE(Vertex vertex) {
    return std::uint64_t{~graph.degree(vertex)} << 32 | root_of[vertex];
  };
  if (groups == nullptr) {
    Buffer<std::uint64_t> piece(context, 1);
    reduce_into(
        context, graph.vertex_count, kNoClaim, claim_of,
        [] WEFT_DEVICE(std::uint64_t a, std::uint64_t b) { return std::min(a, b); }, piece.data());
    return piece;
  }
  auto pieces = filled(context, graph.vertex_count, kNoClaim);
  std::uint64_t* const of_group = pieces.data();
  for_each(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    const std::uint64_t claim = claim_of(vertex);
    std::uint64_t* const best = of_group + groups[vertex];
    if (claim < atomic_load(best)) atomic_min(best, claim);
  });
  return pieces;
}

void join_along_all_edges(Context& context, GraphView graph, const Vertex* groups, Forest forest) {
  for_each_in_segments(context, graph.offsets, graph.vertex_count, graph.arc_count,
                       [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
                         const Vertex other = graph.targets[arc];
                         if ((other < vertex) & (groups[other] == groups[vertex]))
                           forest.join(vertex, other);
                       });
}

}  // namespace

Partition connected_components(Context& context, GraphView graph, const Vertex* groups) {
  const Vertex count = graph.vertex_count;
  auto* const observer = context.progress().observer<ForestObserver>();
  auto parents = groups == nullptr && observer == nullptr ? least_neighbours(context, graph)
                                                          : sequence<Vertex>(context, count);
  const Forest forest{parents.data()};
  // Within groups, few lists would be spared unless they are long.
  if (groups != nullptr && !is_dense(graph)) {
    join_along_all_edges(context, graph, groups, forest);
    return number_parts(context, roots_of(context, forest, count));
  }
  const Vertex at_once = observer != nullptr ? observer->vertices_at_once() : count;
  for (Vertex first = 0; first < count; first += at_once) {
    join_first_neighbours(context, graph, groups, forest, first, std::min(at_once, count - first));
    if (observer != nullptr) observer->sampled(first, download(context, parents));
  }
  const Buffer<Vertex> sampled = roots_of(context, forest, count);
  const Vertex* const sampled_root = sampled.data();
  // An edge between two pieces has an end outside its group's main one, and is found from there.
  const Buffer<std::uint64_t> main_pieces = heaviest_pieces(context, graph, groups, sampled_root);
  const std::uint64_t* const main_piece = main_pieces.data();
  const auto arcs_before =
      offsets_from_sizes<Offset>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
        const auto main_root =
            static_cast<Vertex>(main_piece[groups != nullptr ? groups[vertex] : 0]);
        return sampled_root[vertex] == main_root ? 0 : graph.degree(vertex);
      });
  const Offset* const before = arcs_before.data();
  for_each_in_segments(context, before, count, read_last(context, arcs_before),
                       [=] WEFT_DEVICE(Vertex vertex, Offset index) {
                         const Vertex other =
                             graph.targets[graph.begin(vertex) + index - before[vertex]];
                         if (groups != nullptr && groups[other] != groups[vertex]) return;
                         if (sampled_root[other] != sampled_root[vertex])
                           forest.join(vertex, other);
                       });

  if (observer != nullptr) {
    observer->completed(read_last(context, arcs_before), download(context, parents));
  }
  return number_parts(context, roots_of(context, forest, count));
}

Partition number_parts(Context& context, Buffer<Vertex> leaders) {
  const std::size_t count = leaders.size();
  Vertex* const part_of = leaders.data();
  const auto numbers = offsets_from_sizes<Vertex>(
      context, count, [=] WEFT_DEVICE(Vertex vertex) { return part_of[vertex] == vertex; });
  const Vertex* const number_of = numbers.data();
  for_each(context, count,
           [=] WEFT_DEVICE(Vertex vertex) { part_of[vertex] = number_of[part_of[vertex]]; });
  return {std::move(leaders), read_last(context, numbers)};
}

}  // namespace weft::WEFT_BACKEND
