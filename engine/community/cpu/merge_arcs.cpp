// The vertices are sorted by part and their arcs cut into equal shares. A thread takes a share and
// sums each part's arcs in it by the part at their other end. A part that spans several shares, as
// a giant community does, then has those sums summed again.

#include <numeric>

#include "engine/community/cpu/community_sums.h"

namespace weft::cpu {
namespace {

class ArcMerger {
 public:
  ArcMerger(Context& context, LevelView graph, const Partition& partition)
      : graph_(graph),
        partition_(&partition),
        parts_(clone(context, partition.part_of)),
        members_(sequence<Vertex>(context, graph.shape.vertex_count)),
        first_member_(context, partition.part_count + std::size_t{1}),
        lengths_(zeros<Vertex>(context, members_.size() + 1)),
        targets_(context, graph.shape.arc_count),
        weights_(context, graph.shape.arc_count) {
    sort_pairs(context, parts_, members_, bits_for(partition.part_count));
    // No part is empty, so one pass does what offsets_from_keys() needs a search for each part for.
    for_each(context, parts_.size(), [&](Vertex member) {
      const Vertex part = parts_.data()[member];
      if (member == 0 || parts_.data()[member - 1] != part) first_member_.data()[part] = member;
    });
    first_member_.data()[partition.part_count] = graph.shape.vertex_count;
    arcs_before_ = offsets_from_sizes<Offset>(context, members_.size(), [&](Vertex member) {
      return graph.shape.degree(members_.data()[member]);
    });
  }

  Vertex first_member_from(Offset arc) const {
    return first_at_least(arcs_before_.data(), Vertex{0}, graph_.shape.vertex_count, arc);
  }

  void sum_share(Vertex begin, Vertex end, CommunitySums& sums) {
    std::vector<Vertex> others;
    while (begin < end) {
      const Vertex stop = std::min(end, end_of_part(begin));
      sums.begin(arcs_before_.data()[stop] - arcs_before_.data()[begin], partition_->part_count);
      for (Vertex member = begin; member < stop; ++member) {
        const Vertex vertex = members_.data()[member];
        const std::size_t degree = graph_.shape.degree(vertex);
        prefetch_lists(graph_, members_.data() + member, members_.data() + end);
        if (others.size() < degree) others.resize(2 * degree);
        look_up_neighbours(graph_.shape, vertex, partition_->part_of.data(), others.data());
        sums.add({others.data(), degree}, weights_from(graph_, vertex));
      }
      store(std::exchange(begin, stop), sums);
    }
  }

  /// Finishes the part that starts in this share and runs past its end, if there is one.
  void join_shares(Vertex begin, Vertex end, CommunitySums& sums) {
    if (begin == end || end_of_part(end - 1) == end) return;
    const Vertex first = first_member_.data()[parts_.data()[end - 1]];
    if (first < begin) return;
    const Vertex* const lengths = lengths_.data();
    const Vertex stop = end_of_part(first);
    sums.begin(std::accumulate(lengths + first, lengths + stop, std::size_t{0}),
               partition_->part_count);
    for (Vertex member = first; member < stop; ++member) {
      if (lengths[member] == 0) continue;
      const Offset start = arcs_before_.data()[member];
      sums.add({targets_.data() + start, lengths[member]}, weights_.data() + start);
    }
    store(first, sums);
  }

  WeightedArcs pack(Context& context) const {
    const Vertex count = partition_->part_count;
    const Vertex* const first_member = first_member_.data();
    WeightedArcs merged;
    merged.offsets = offsets_from_sizes<Offset>(
        context, count, [&](Vertex part) { return lengths_.data()[first_member[part]]; });
    merged.targets = Buffer<Vertex>(context, read_last(context, merged.offsets));
    merged.weights = Buffer<Weight>(context, merged.targets.size());
    const Offset* const offsets = merged.offsets.data();
    for_each_in_segments(
        context, offsets, count, merged.targets.size(), [&](Vertex part, Offset arc) {
          const Offset from = arcs_before_.data()[first_member[part]] + arc - offsets[part];
          merged.targets.data()[arc] = targets_.data()[from];
          merged.weights.data()[arc] = weights_.data()[from];
        });
    return merged;
  }

 private:
  Vertex end_of_part(Vertex member) const {
    return first_member_.data()[parts_.data()[member] + 1];
  }

  /// Writes the sums where the arcs of `member` and its followers would go, so they always fit.
  void store(Vertex member, CommunitySums& sums) {
    Offset arc = arcs_before_.data()[member];
    sums.take(parts_.data()[member]);  // the self-loop
    sums.drain([&](CommunitySums::Entry entry) {
      if (entry.weight == 0) return;
      targets_.data()[arc] = entry.community;
      weights_.data()[arc++] = entry.weight;
    });
    lengths_.data()[member] = static_cast<Vertex>(arc - arcs_before_.data()[member]);
  }

  LevelView graph_;
  const Partition* partition_;
  // A member is a place in the order by part.
  Buffer<Vertex> parts_;
  Buffer<Vertex> members_;
  Buffer<Vertex> first_member_;
  Buffer<Offset> arcs_before_;
  Buffer<Vertex> lengths_;  // of the sums stored at each member
  Buffer<Vertex> targets_;
  Buffer<Weight> weights_;
};

}  // namespace

WeightedArcs merge_arcs(Context& context, LevelView graph, const Partition& partition) {
  const Offset arcs = graph.shape.arc_count;
  const Offset share =
      std::clamp<Offset>(arcs / (4 * Offset{thread_count(context)}), 1 << 12, 1 << 18);
  ArcMerger merger(context, graph, partition);
  std::vector<CommunitySums> sums(thread_count(context));
  for (const auto step : {&ArcMerger::sum_share, &ArcMerger::join_shares}) {
    for_each_chunk(context, arcs, share, [&](Offset begin, Offset end, unsigned thread) {
      (merger.*step)(merger.first_member_from(begin), merger.first_member_from(end), sums[thread]);
    });
  }
  return merger.pack(context);
}

}  // namespace weft::cpu
