#include "engine/community/search.h"

#include <cmath>
#include <utility>

#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {

MoveTask begin_level(const CommunitySearch& search, const LevelGraph& level, std::size_t depth) {
  // The first level takes most of the time, and each later one far less than the one before.
  const Span part = search.span.part(1 - std::pow(0.3, depth), 1 - std::pow(0.3, depth + 1));
  search.context.progress().begin_phase(search.phase + std::to_string(depth + 1), part.from,
                                        part.to);
  return search.task(level, random_bits(search.seed, depth));
}

Buffer<Vertex> move_vertices(const CommunitySearch& search, const MoveTask& task,
                             Buffer<Vertex> start) {
  if (!search.options.move_elsewhere) return move_locally(search.context, task, std::move(start));
  if (start.empty()) start = sequence<Vertex>(search.context, task.graph.shape.vertex_count);
  search.options.move_elsewhere(task, start.data());
  return start;
}

Buffer<Vertex> compose(Context& context, const Buffer<Vertex>& inner, const Buffer<Vertex>& outer) {
  const std::span<const Vertex> first = inner;
  const std::span<const Vertex> second = outer;
  return tabulate<Vertex>(context, inner.size(),
                          [=] WEFT_DEVICE(Vertex index) { return second[first[index]]; });
}

Buffer<Vertex> labels_of_groups(Context& context, const Partition& groups,
                                const Buffer<Vertex>& labels) {
  auto result = filled(context, groups.part_count, kNoVertex);
  Vertex* const of_group = result.data();
  const std::span<const Vertex> group_of = groups.part_of;
  const std::span<const Vertex> label_of = labels;
  for_each(context, labels.size(), [=] WEFT_DEVICE(Vertex vertex) {
    Vertex* const label = of_group + group_of[vertex];
    if (atomic_load(label) == kNoVertex) atomic_store(label, label_of[vertex]);
  });
  return result;
}

void add_level(Context& context, Hierarchy& hierarchy, Partition coarser, double modularity) {
  if (!hierarchy.empty())
    coarser.part_of = compose(context, hierarchy.back().partition.part_of, coarser.part_of);
  hierarchy.push_back({std::move(coarser), modularity});
}

}  // namespace weft::WEFT_BACKEND
