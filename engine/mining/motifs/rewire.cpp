#include "engine/mining/motifs/rewire.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/core/hash.h"

namespace weft {
namespace {

/// A swap leaves each list its length, and each place in a list its ways. Only the neighbours
/// change, and so fall out of order.
class Rewiring {
 public:
  Rewiring(const WayLists& graph, std::uint64_t seed, const Progress& progress)
      : graph_(graph),
        lists_(graph.lists.view()),
        targets_(graph.lists.targets.begin(), graph.lists.targets.end()),
        hashed_(std::bit_ceil(8 * lists_.arc_count + 2)),
        seed_(seed),
        progress_(progress) {}

  WayLists run() && {
    std::vector<Link> two_way;
    std::vector<Link> one_way;
    std::vector<Offset> mirrors(lists_.offsets, lists_.offsets + lists_.vertex_count);
    for (Vertex source = 0; source < lists_.vertex_count; ++source) {
      progress_.throw_if_cancelled();
      for (const Offset arc : lists_.arcs(source)) {
        const Vertex target = targets_[arc];
        const Link link{{source, arc}, {target, mirrors[target]++}};
        const Ways ways = graph_.ways.empty() ? kBothWays : graph_.ways[arc];
        if (source < target) ++hashed(source, target);
        if (ways == kForward) one_way.push_back(link);
        if (ways == kBothWays && source < target) two_way.push_back(link);
      }
    }
    shuffle(two_way, true);
    shuffle(one_way, false);
    return sorted();
  }

 private:
  struct End {
    Vertex vertex;
    Offset arc;  // in that vertex's list
  };
  struct Link {
    End tail;
    End head;
  };

  /// How many edges have the same hash. Mostly none, which saves reading a list.
  std::uint8_t& hashed(Vertex a, Vertex b) {
    const std::uint64_t key = std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
    return hashed_[mix(key) & (hashed_.size() - 1)];
  }

  bool joined(Vertex a, Vertex b) {
    if (hashed(a, b) == 0) return false;
    if (lists_.degree(a) > lists_.degree(b)) std::swap(a, b);
    return std::count(&targets_[lists_.begin(a)], targets_.data() + lists_.end(a), b) != 0;
  }

  void shuffle(std::vector<Link>& links, bool may_turn) {
    constexpr std::uint64_t kTriesPerEdge = 10;
    const std::uint64_t count = links.size();
    for (std::uint64_t attempt = 0; attempt < kTriesPerEdge * count; ++attempt) {
      progress_.throw_if_cancelled();
      Link& first = links[random_bits(seed_, draws_++) % count];
      const Offset second_end = random_bits(seed_, draws_++) % (2 * count);
      Link& second = links[second_end / 2];
      if (may_turn && second_end % 2 == 1) std::swap(second.tail, second.head);
      if (first.tail.vertex == second.head.vertex || second.tail.vertex == first.head.vertex ||
          joined(first.tail.vertex, second.head.vertex) ||
          joined(second.tail.vertex, first.head.vertex)) {
        continue;
      }
      for (const Link* link : {&first, &second}) --hashed(link->tail.vertex, link->head.vertex);
      std::swap(first.head, second.head);
      for (const Link* link : {&first, &second}) {
        ++hashed(link->tail.vertex, link->head.vertex);
        targets_[link->tail.arc] = link->head.vertex;
        targets_[link->head.arc] = link->tail.vertex;
      }
    }
  }

  /// Transposing puts each list in order.
  WayLists sorted() const {
    std::vector<Vertex> targets(targets_.size());
    std::vector<Ways> ways(graph_.ways.size());
    std::vector<Offset> next(lists_.offsets, lists_.offsets + lists_.vertex_count);
    for (Vertex source = 0; source < lists_.vertex_count; ++source) {
      progress_.throw_if_cancelled();
      for (const Offset arc : lists_.arcs(source)) {
        const Offset mirror = next[targets_[arc]]++;
        targets[mirror] = source;
        if (!ways.empty()) ways[mirror] = turned(graph_.ways[arc]);
      }
    }
    return {{graph_.lists.offsets, std::move(targets)}, std::move(ways)};
  }

  const WayLists& graph_;
  GraphView lists_;
  std::vector<Vertex> targets_;
  std::vector<std::uint8_t> hashed_;
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
  const Progress& progress_;
};

}  // namespace

WayLists rewired(const WayLists& graph, std::uint64_t seed, const Progress& progress) {
  return Rewiring(graph, seed, progress).run();
}

}  // namespace weft
