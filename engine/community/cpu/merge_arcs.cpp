// The vertices are sorted by part and their arcs cut into equal shares. A thread takes a share and
// sums each part's arcs in it by the part at their other end. A part that spans several shares, as
// a giant community does, then has those sums summed again.

#include <vector>

#include "engine/community/cpu/prefetch.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

struct Entry {
  Vertex part;
  Weight weight;
};
using List = std::span<const Entry>;

/// Sums weights by part for one thread. How many sums there will be is not known, so it keeps them
/// in blocks.
class alignas(64) Worker {
 public:
  static constexpr std::size_t kBytesPerPart = sizeof(Weight) + sizeof(Vertex);

  Worker(Context& context, Vertex parts, std::size_t block_size)
      : context_(context), block_size_(block_size), sums_(context, parts), met_(context, parts) {}

  /// Adds term_at(index), an Entry, for each index below `terms`, unless it leads back to `own`.
  template <class TermAt>
  void add(Vertex own, std::size_t terms, TermAt term_at) {
    context_.progress().throw_if_cancelled();
    Weight* const sums = sums_.data();
    if (!std::exchange(is_cleared_, true)) std::fill_n(sums, sums_.size(), 0);
    Vertex* next = met_.data() + met_count_;
    sums[own] = 1;  // so that it is never listed
    for (std::size_t index = 0; index < terms; ++index) {
      const auto [part, weight] = term_at(index);
      *next = part;
      next += std::exchange(sums[part], sums[part] + weight) == 0 && weight != 0 ? 1 : 0;
    }
    sums[own] = 0;
    met_count_ = next - met_.data();
  }

  List keep_sums() {
    const std::size_t count = std::exchange(met_count_, 0);
    if (count > room_.size()) room_ = blocks_.emplace_back(context_, std::max(block_size_, count));
    for (std::size_t index = 0; index < count; ++index)
      room_[index] = {met_.data()[index], std::exchange(sums_.data()[met_.data()[index]], 0)};
    return std::exchange(room_, room_.subspan(count)).first(count);
  }

 private:
  Context& context_;
  std::size_t block_size_;
  Buffer<Weight> sums_;
  bool is_cleared_ = false;
  Buffer<Vertex> met_;
  std::size_t met_count_ = 0;
  std::vector<Buffer<Entry>> blocks_;
  std::span<Entry> room_;
};

class ArcMerger {
 public:
  ArcMerger(Context& context, LevelView graph, const Partition& partition, Offset share_size)
      : context_(context),
        graph_(graph),
        part_of_(partition.part_of.data()),
        share_size_(share_size),
        parts_(clone(context, partition.part_of)),
        members_(sequence<Vertex>(context, parts_.size())),
        first_member_(paged_in<Vertex>(context, partition.part_count + std::size_t{1})),
        lists_(paged_in<List>(context, partition.part_count)),
        carried_over_(share_count()) {
    sort_pairs(context, parts_, members_, bits_for(partition.part_count));
    // No part is empty, so one pass does what offsets_from_keys() needs a search for each part for.
    for_each(context, parts_.size(), [&](Vertex member) {
      const Vertex part = parts_.data()[member];
      if (member != 0 && parts_.data()[member - 1] == part) return;
      first_member_.data()[part] = member;
      lists_.data()[part] = {};
    });
    first_member_.data()[partition.part_count] = graph.shape.vertex_count;
    arcs_before_ = offsets_from_sizes<Offset>(context, members_.size(), [&](Vertex member) {
      return graph.shape.degree(members_.data()[member]);
    });
  }

  std::size_t share_count() const { return divide_up(graph_.shape.arc_count, share_size_); }

  void sum_share(std::size_t share, Worker& worker) {
    const Vertex end = start_of_share(share + 1);
    for (Vertex begin = start_of_share(share), stop = 0; begin < end; begin = stop) {
      const Vertex part = parts_.data()[begin];
      stop = std::min(end, first_member_.data()[part + 1]);
      for (Vertex member = begin; member < stop; ++member) {
        prefetch_lists(graph_, members_.data() + member, members_.data() + end);
        const Offset first = graph_.shape.begin(members_.data()[member]);
        worker.add(part, graph_.shape.degree(members_.data()[member]),
                   [first, graph = graph_, part_of = part_of_](Offset index) {
                     return Entry{part_of[graph.shape.targets[first + index]],
                                  graph.weight(first + index)};
                   });
      }
      List& list = begin == first_member_.data()[part] ? lists_.data()[part] : carried_over_[share];
      list = worker.keep_sums();
    }
  }

  /// Finishes the part that starts in this share and runs past its end, if there is one.
  void join_shares(std::size_t share, Worker& worker) {
    const Vertex end = start_of_share(share + 1);
    if (end == start_of_share(share)) return;
    const Vertex part = parts_.data()[end - 1];
    const Vertex end_of_part = first_member_.data()[part + 1];
    if (first_member_.data()[part] < start_of_share(share) || end_of_part == end) return;
    const auto add = [&](List piece) {
      worker.add(part, piece.size(), [=](std::size_t index) { return piece[index]; });
    };
    add(lists_.data()[part]);
    for (++share; share < share_count() && start_of_share(share) < end_of_part; ++share)
      add(carried_over_[share]);
    lists_.data()[part] = worker.keep_sums();
  }

  WeightedArcs pack() const {
    const List* const lists = lists_.data();
    WeightedArcs merged;
    merged.offsets = offsets_from_sizes<Offset>(context_, lists_.size(),
                                                [=](Vertex part) { return lists[part].size(); });
    merged.targets = paged_in<Vertex>(context_, read_last(context_, merged.offsets));
    merged.weights = paged_in<Weight>(context_, merged.targets.size());
    const Offset* const offsets = merged.offsets.data();
    Vertex* const targets = merged.targets.data();
    Weight* const weights = merged.weights.data();
    for_each_in_segments(context_, offsets, lists_.size(), merged.targets.size(),
                         [=](Vertex part, Offset arc) {
                           const Entry entry = lists[part][arc - offsets[part]];
                           targets[arc] = entry.part;
                           weights[arc] = entry.weight;
                         });
    return merged;
  }

 private:
  Vertex start_of_share(std::size_t share) const {
    return first_at_least(arcs_before_.data(), Vertex{0}, graph_.shape.vertex_count,
                          std::min(share * share_size_, graph_.shape.arc_count));
  }

  Context& context_;
  LevelView graph_;
  const Vertex* part_of_;
  Offset share_size_;
  // A member is a place in the order by part.
  Buffer<Vertex> parts_;
  Buffer<Vertex> members_;
  Buffer<Vertex> first_member_;
  Buffer<Offset> arcs_before_;
  Buffer<List> lists_;              // each part's sums, at first only from the share it starts in
  std::vector<List> carried_over_;  // each share's sums for a part that started before it
};

}  // namespace

WeightedArcs merge_arcs(Context& context, LevelView graph, const Partition& partition) {
  const Offset arcs = graph.shape.arc_count;
  const Offset threads = thread_count(context);
  ArcMerger merger(context, graph, partition, std::max<Offset>(arcs / (4 * threads), 1 << 12));
  const Vertex parts = partition.part_count;
  const std::size_t block_size = std::clamp<Offset>(arcs / (4 * threads), 1 << 8, 1 << 18);
  const unsigned count =
      affordable_workers(context, Worker::kBytesPerPart * parts + block_size * sizeof(Entry));
  std::vector<Worker> workers;
  while (workers.size() < count) workers.emplace_back(context, parts, block_size);
  for (const auto step : {&ArcMerger::sum_share, &ArcMerger::join_shares}) {
    for_each_chunk_among(context, count, merger.share_count(), 1,
                         [&](std::size_t share, std::size_t, unsigned worker) {
                           (merger.*step)(share, workers[worker]);
                         });
  }
  return merger.pack();
}

}  // namespace weft::cpu
