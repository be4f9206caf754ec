#include "engine/explore/pair_sums.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Pairs as keys, each with the arc whose weight it has.
struct PairKeys {
  Buffer<std::uint64_t> keys;
  Buffer<std::uint32_t> arcs;
  int bits;  ///< Of each half of a key.
};

/// With no `weights`, each counts 1.
std::vector<PairSum> add_up(Context& context, PairKeys pairs, const double* weights) {
  const int bits = pairs.bits;
  sort_pairs(context, pairs.keys, pairs.arcs, 2 * bits);
  const std::span<const std::uint64_t> keys = pairs.keys;
  const std::span<const std::uint32_t> arcs = pairs.arcs;
  const auto count = static_cast<std::uint32_t>(keys.size());
  const auto bounds = tabulate_where<std::uint32_t>(
      context, count + 1,
      [=]
      WEFT_DEVICE(std::uint32_t at) { return at == 0 || at == count || keys[at] != keys[at - 1]; },
      [] WEFT_DEVICE(std::uint32_t at) { return at; });
  const std::span<const std::uint32_t> starts = bounds;
  Buffer<PairSum> sums =
      tabulate<PairSum>(context, starts.size() - 1, [=] WEFT_DEVICE(std::size_t run) {
        const std::uint64_t key = keys[starts[run]];
        return PairSum{static_cast<Vertex>(key >> bits),
                       static_cast<Vertex>(key & ((std::uint64_t{1} << bits) - 1)),
                       static_cast<double>(starts[run + 1] - starts[run])};
      });
  const std::span<PairSum> sum_of = sums;
  for_each_team(
      context, weights != nullptr ? sums.size() : 0, [=] WEFT_DEVICE(Team team, std::size_t run) {
        double total = 0;
        for (Offset at = starts[run] + team.lane(); at < starts[run + 1]; at += Team::kSize)
          total += weights[arcs[at]];
        total = team.sum(total);
        if (team.lane() == 0) sum_of[run].sum = total;
      });
  return download(context, sums);
}

}  // namespace

std::vector<PairSum> sum_between_parts(Context& context, GraphView graph, bool directed,
                                       const std::vector<Vertex>& part_of, Vertex part_count) {
  if (graph.arc_count >= kNoVertex)
    throw ResourceError("an overview is limited to 2 billion edges");
  const Buffer<Vertex> parts = upload(context, part_of);
  const std::span<const Vertex> part = parts;
  auto offsets = zeros<std::uint32_t>(context, graph.arc_count + 1);
  const std::span<std::uint32_t> places = offsets;
  for_each_in_segments(context, graph.offsets, graph.vertex_count, graph.arc_count,
                       [=] WEFT_DEVICE(Vertex source, Offset arc) {
                         const Vertex other = part[graph.targets[arc]];
                         places[arc] = directed ? part[source] != other : part[source] < other;
                       });
  exclusive_scan(context, offsets);
  const std::size_t count = read_last(context, offsets);
  const int bits = bits_for(part_count);
  PairKeys pairs{{context, count}, {context, count}, bits};
  const std::span<std::uint64_t> keys = pairs.keys;
  const std::span<std::uint32_t> arcs = pairs.arcs;
  const std::span<const std::uint32_t> place_of = offsets;
  for_each_in_segments(context, graph.offsets, graph.vertex_count, graph.arc_count,
                       [=] WEFT_DEVICE(Vertex source, Offset arc) {
                         if (place_of[arc] == place_of[arc + 1]) return;
                         const std::uint64_t one = part[source];
                         const std::uint64_t other = part[graph.targets[arc]];
                         keys[place_of[arc]] =
                             one < other ? one << bits | other : other << bits | one;
                         arcs[place_of[arc]] = arc;
                       });
  offsets = {};
  return add_up(context, std::move(pairs), graph.weights);
}

std::vector<PairSum> count_shared_neighbours(Context& context, GraphView graph,
                                             const std::uint8_t* is_kept, Vertex begin,
                                             Vertex end) {
  const Offset first_arc = read_value(context, graph.offsets + begin);
  const Offset arc_count = read_value(context, graph.offsets + end) - first_arc;
  const auto owners = tabulate<Vertex>(context, arc_count, [=] WEFT_DEVICE(Offset arc) {
    return segment_holding(graph.offsets, graph.vertex_count, first_arc + arc);
  });
  const std::span<const Vertex> source_of = owners;
  // An arc to a neighbour leads on to the end of that one's list.
  const auto offsets = offsets_from_sizes<Offset>(context, arc_count, [=] WEFT_DEVICE(Offset arc) {
    const Vertex middle = graph.targets[first_arc + arc];
    if (is_kept[source_of[arc]] == 0 || is_kept[middle] != 0) return Offset{0};
    return graph.end(middle) -
           first_above(graph.targets, graph.begin(middle), graph.end(middle), source_of[arc]);
  });
  const std::span<const Offset> first_wedge = offsets;
  const Offset count = read_last(context, offsets);
  const int bits = bits_for(graph.vertex_count);
  PairKeys pairs{{context, count}, zeros<std::uint32_t>(context, count), bits};
  const std::span<std::uint64_t> keys = pairs.keys;
  for_each_in_segments(
      context, offsets.data(), arc_count, count, [=] WEFT_DEVICE(Offset arc, Offset wedge) {
        const Offset onward =
            graph.end(graph.targets[first_arc + arc]) - (first_wedge[arc + 1] - wedge);
        keys[wedge] = std::uint64_t{source_of[arc]} << bits | graph.targets[onward];
      });
  return add_up(context, std::move(pairs), nullptr);
}

}  // namespace weft::WEFT_BACKEND
