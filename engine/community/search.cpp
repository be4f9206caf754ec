#include "engine/community/search.h"

#include <cmath>
#include <utility>

#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {

Buffer<Vertex> CommunitySearch::move(const MoveTask& task, Buffer<Vertex> start) const {
  if (!options.move_elsewhere) return move_locally(context, task, std::move(start));
  if (start.empty()) start = sequence<Vertex>(context, task.graph.shape.vertex_count);
  options.move_elsewhere(task, start.data());
  return start;
}

MoveTask CommunitySearch::begin_level(const LevelGraph& level, std::size_t depth) const {
  // The first level takes most of the time, and each later one far less than the one before.
  context.progress().begin_phase(phase + std::to_string(depth + 1),
                                 std::lerp(to, from, std::pow(0.3, depth)),
                                 std::lerp(to, from, std::pow(0.3, depth + 1)));
  return task(level, random_bits(seed, depth));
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

Buffer<Vertex> named_by_members(Context& context, const Buffer<Vertex>& labels, Vertex count) {
  auto firsts = filled(context, count, kNoVertex);
  Vertex* const first_with = firsts.data();
  const std::span<const Vertex> label_of = labels;
  for_each(context, labels.size(), [=] WEFT_DEVICE(Vertex vertex) {
    Vertex* const first = first_with + label_of[vertex];
    if (vertex < atomic_load(first)) atomic_min(first, vertex);
  });
  return compose(context, labels, firsts);
}

void add_level(Context& context, Hierarchy& hierarchy, Partition coarser, double modularity) {
  if (!hierarchy.empty())
    coarser.part_of = compose(context, hierarchy.back().partition.part_of, coarser.part_of);
  hierarchy.push_back({std::move(coarser), modularity});
}

}  // namespace weft::WEFT_BACKEND
