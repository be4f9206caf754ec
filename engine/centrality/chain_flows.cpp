// A path from within a chain leaves it by one of its two ends, and goes on as one from there does.
// So a search from each end serves all the chain's sources: a target only has to be told how many
// come by which. The flow then changes along a chain by the paths that each of its vertices sends
// either way.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <map>
#include <ranges>

#include "engine/centrality/chains.h"
#include "engine/centrality/path_count.h"
#include "engine/centrality/sources.h"
#include "engine/exec/cpu/workers.h"
#include "engine/traversal/dijkstra.h"

namespace weft {
namespace {

using Chain = Chains::Chain;

constexpr unsigned kJunctionsAtOnce = 24;
constexpr std::size_t kMostSearches = 48;

/// The vertices that lie at `position`, but for rounding in a path of about `scale`.
inline std::pair<std::size_t, std::size_t> locate(const Stretch& stretch, double position,
                                                  double scale) {
  if (stretch.is_in_hops) {
    const auto halves = static_cast<std::int64_t>(2 * position);
    const auto size = static_cast<std::int64_t>(stretch.size());
    return {std::clamp<std::int64_t>((halves - 1) >> 1, 0, size),
            std::clamp<std::int64_t>(halves >> 1, 0, size)};
  }
  const double slack = kLengthTolerance * scale / 2;
  const std::span<const double> all = stretch.positions;
  const std::size_t first = std::ranges::lower_bound(all, position - slack) - all.begin();
  std::size_t end = first;
  while (end < all.size() && all[end] <= position + slack) ++end;
  return {first, end};
}

/// The shortest paths from one junction to a place.
struct Way {
  double distance;
  double paths;
};

/// A ring of buckets for whole distances (Dial 1969), each a linked list.
struct Ring {
  struct Entry {
    Vertex junction;
    std::uint32_t next;  ///< 0 ends the list.
  };

  std::vector<std::uint32_t> firsts;
  std::vector<Entry> entries;
};

class JunctionSearch {
 public:
  /// `ring` is room that it uses only within start_at().
  JunctionSearch(const Chains& chains, Ring& ring)
      : chains_(chains),
        graph_(chains.lists.view()),
        ring_(&ring),
        ways_in_(chains.chains.size() + 1),
        turns_(chains.chains.size()) {}

  /// False if the paths are too many.
  bool start_at(Vertex source) {
    distances_.assign(graph_.vertex_count, HUGE_VAL);
    paths_.assign(graph_.vertex_count, 0);
    demands_.assign(graph_.vertex_count, 0);
    paths_[source] = 1;
    way_count_ = 0;
    // With few junctions on long chains, most buckets would be empty.
    if (chains_.is_in_hops && chains_.longest <= graph_.vertex_count) {
      search_by_buckets(source);
    } else {
      visit_by_distance(graph_, source, Metric::kWeight, distances_.data(),
                        [&](Vertex junction) { count_paths(junction); });
    }
    for (std::size_t index = 0; const Chain& chain : chains_.chains) {
      const double farthest = (distances_[chain.start] + distances_[chain.end] + chain.length) / 2;
      turns_[index++] =
          locate(chains_.stretch(chain), farthest - distances_[chain.start], farthest);
    }
    return std::ranges::none_of(paths_, [](double paths) { return outgrown(paths); });
  }

  Way to(Vertex junction) const { return {distances_[junction], paths_[junction]}; }
  /// The vertices of a chain that are as near by its start as by its end.
  std::pair<Vertex, Vertex> turn(std::size_t chain) const { return turns_[chain]; }
  /// So many pairs' paths run from the source to this junction, and end or go into a chain there.
  void demand(Vertex junction, double pairs) { demands_[junction] += pairs; }

  /// The paths of so many sources at the junction itself.
  void demand_all(double sources) {
    for (Vertex junction = 0; junction < graph_.vertex_count; ++junction)
      demand(junction, sources * chains_.junction_weights[junction]);
    for (std::size_t index = 0; const Chain& chain : chains_.chains) {
      const Stretch targets = chains_.stretch(chain);
      const auto [tied, beyond] = turns_[index++];
      const double ties = targets.weight(tied, beyond) / (paths_[chain.start] + paths_[chain.end]);
      demand(chain.start, sources * (targets.weight(0, tied) + ties * paths_[chain.start]));
      demand(chain.end, sources * (targets.weight(beyond, chain.size) + ties * paths_[chain.end]));
    }
  }

  /// Adds the flows over whole chains.
  void carry_back(std::vector<double>& through) {
    for (const auto& [from, to, chain] :
         std::span(ways_in_).first(way_count_) | std::views::reverse) {
      const double flow = demands_[to] * (paths_[from] / paths_[to]);
      through[chain] += flow;
      demands_[from] += flow;
    }
  }

 private:
  struct WayIn {
    Vertex from;
    Vertex to;
    std::uint32_t chain;
  };

  // No arc's fate can be predicted, so these two write first and then decide whether it stays.

  void count_paths(Vertex junction) {
    const double here = distances_[junction];
    double paths = paths_[junction];
    std::size_t count = way_count_;
    for (const Offset arc : graph_.arcs(junction)) {
      const Vertex from = graph_.targets[arc];
      const unsigned tight = is_tight(distances_[from], graph_.weights[arc], here) ? 1 : 0;
      paths += paths_[from] * tight;
      ways_in_[count] = {from, junction, chains_.chain_of_arc[arc]};
      count += tight;
    }
    paths_[junction] = paths;
    way_count_ = count;
  }

  void search_by_buckets(Vertex source) {
    const std::size_t mask = std::bit_ceil(static_cast<std::size_t>(chains_.longest) + 1) - 1;
    auto& [firsts, entries] = *ring_;
    firsts.resize(mask + 1);
    entries.resize(graph_.arc_count + 3);
    entries[firsts[0] = 1] = {source, 0};
    distances_[source] = 0;
    std::uint32_t made = 2;
    for (std::int64_t distance = 0, taken = 1; taken != made; ++distance) {
      const auto here = static_cast<double>(distance);
      for (auto entry = std::exchange(firsts[distance & mask], 0); entry != 0;
           entry = entries[entry].next, ++taken) {
        const Vertex junction = entries[entry].junction;
        if (distances_[junction] < here) continue;
        count_paths(junction);
        for (const Offset arc : graph_.arcs(junction)) {
          const Vertex other = graph_.targets[arc];
          const double further = here + graph_.weights[arc];
          const std::uint32_t shorter = further < distances_[other] ? 1 : 0;
          distances_[other] = std::min(distances_[other], further);
          std::uint32_t& first = firsts[static_cast<std::int64_t>(further) & mask];
          entries[made] = {other, first};
          first += (made - first) * shorter;
          made += shorter;
        }
      }
    }
  }

  const Chains& chains_;
  GraphView graph_;
  Ring* ring_;
  std::vector<double> distances_;
  std::vector<double> paths_;
  std::vector<double> demands_;
  std::vector<WayIn> ways_in_;  // by the distance of `to`
  std::size_t way_count_ = 0;
  std::vector<std::pair<Vertex, Vertex>> turns_;
};

/// Sends the paths of one chain's vertices to all the others, by the searches from its ends.
class Routing {
 public:
  Routing(const Chains& chains, Stretch sources, JunctionSearch& start, JunctionSearch& end)
      : chains_(chains),
        sources_(sources),
        ends_{&start, &end},
        gathered_(chains.junction_weights),
        by_start_(sources.size() + 1) {}

  void reach_the_others(const Chain& own) {
    for (std::size_t index = 0; const Chain& chain : chains_.chains) {
      if (&chain != &own) reach(chain, ends_[0]->turn(index), ends_[1]->turn(index));
      ++index;
    }
    for (Vertex junction = 0; junction < gathered_.size(); ++junction) {
      const auto pairs = send(gathered_[junction], ends_[0]->to(junction), ends_[1]->to(junction));
      for (const unsigned end : {0, 1}) ends_[end]->demand(junction, pairs[end]);
    }
  }

  /// Also sends the paths within the chain. Sets the flow on each of its edges, but for the paths
  /// that run over all of it.
  void finish(const Chain& own, std::span<double> flows) {
    const Way round = ends_[0]->to(own.end);
    const double half_way = (own.length + round.distance) / 2;
    const double tied_share = round.paths / (1 + round.paths);
    const std::size_t size = sources_.size();
    double outside = 0;
    double entering = 0;
    for (std::size_t point = size; point-- > 0;) {
      const double position = sources_.positions[point];
      const double weight = sources_.weight(point, point + 1);
      const auto [ahead, beyond] = locate(sources_, position + half_way, half_way);
      const auto [far_behind, behind] = locate(sources_, position - half_way, half_way);
      const double round_ahead =
          sources_.weight(beyond, size) + tied_share * sources_.weight(ahead, beyond);
      const double straight_behind =
          sources_.weight(behind, point) + (1 - tied_share) * sources_.weight(far_behind, behind);
      outside += by_start_[point + 1];
      ends_[0]->demand(own.end, 2 * weight * round_ahead);
      entering += 2 * weight * (outside + round_ahead);
      flows[point + 1] =
          2 * weight *
          (chains_.total_weight - weight - 2 * (outside + round_ahead + straight_behind));
    }
    flows[0] = entering;
    for (std::size_t edge = 1; edge <= size; ++edge)
      flows[edge] = without_rounding(flows[edge - 1] + flows[edge], std::abs(flows[edge]));
  }

 private:
  /// The pairs, with `targets` at one place, that leave by each end.
  std::array<double, 2> send(double targets, Way from_start, Way from_end) {
    const double both = sources_.length + from_end.distance + from_start.distance;
    const auto [tied, beyond] = locate(sources_, both / 2 - from_start.distance, both / 2);
    if (tied == beyond) {
      by_start_[tied] += targets;
      return {targets * sources_.weight(0, tied), targets * sources_.weight(tied, sources_.size())};
    }
    const double share = from_start.paths / (from_start.paths + from_end.paths);
    by_start_[tied] += targets * (1 - share);
    by_start_[beyond] += targets * share;
    const double ties = sources_.weight(tied, beyond);
    return {targets * (sources_.weight(0, tied) + share * ties),
            targets * (sources_.weight(beyond, sources_.size()) + (1 - share) * ties)};
  }

  /// The vertices that both searches enter by the same junction count as that junction.
  void reach(const Chain& chain, std::pair<Vertex, Vertex> one, std::pair<Vertex, Vertex> other) {
    const Stretch targets = chains_.stretch(chain);
    const std::size_t first = std::min(one.first, other.first);
    const std::size_t last = std::max(one.second, other.second);
    gathered_[chain.start] += targets.weight(0, first);
    gathered_[chain.end] += targets.weight(last, targets.size());
    for (std::size_t point = first; point < last; ++point)
      reach(chain, targets.positions[point], targets.weight(point, point + 1));
  }

  void reach(const Chain& chain, double position, double targets) {
    Way ways[2];
    double start_shares[2];
    for (const unsigned end : {0, 1}) {
      const Way start = ends_[end]->to(chain.start);
      const Way other = ends_[end]->to(chain.end);
      const double onward = chain.length - position;
      const double distance = std::min(start.distance + position, other.distance + onward);
      const double by_start = is_tight(start.distance, position, distance) ? start.paths : 0;
      ways[end] = {distance,
                   by_start + (is_tight(other.distance, onward, distance) ? other.paths : 0)};
      start_shares[end] = by_start / ways[end].paths;
    }
    const auto pairs = send(targets, ways[0], ways[1]);
    for (const unsigned end : {0, 1}) {
      ends_[end]->demand(chain.start, pairs[end] * start_shares[end]);
      ends_[end]->demand(chain.end, pairs[end] * (1 - start_shares[end]));
    }
  }

  const Chains& chains_;
  Stretch sources_;
  std::array<JunctionSearch*, 2> ends_;
  std::vector<double> gathered_;  // the targets that go by each junction
  std::vector<double> by_start_;  // for each count, the targets that so many first sources reach so
};

/// Takes a group of neighbouring junctions at a time, whose chains share most of their ends.
class ChainWorker {
 public:
  explicit ChainWorker(const Chains& chains) : chains_(&chains), through_(chains.chains.size()) {}

  /// From the junctions and the chains that start there. `along` has a flow for each of their
  /// edges.
  bool add_paths_from(std::span<const Vertex> group, std::span<double> along) {
    for (const Vertex junction : group) {
      JunctionSearch* const own = search_from(junction);
      if (own == nullptr) return false;
      own->demand_all(chains_->junction_weights[junction]);
      for (const Chain& chain :
           std::ranges::equal_range(chains_->chains, junction, {}, &Chain::start)) {
        if (chain.size == 0) continue;
        if (sources_.size() == kMostSearches) carry_back(junction);
        JunctionSearch* const other = search_from(chain.end);
        if (other == nullptr) return false;
        Routing routing(*chains_, chains_->stretch(chain), *own, *other);
        routing.reach_the_others(chain);
        routing.finish(chain, along.subspan(chain.first_arc, chain.size + 1));
      }
      if (sources_.size() == kMostSearches) carry_back(kNoVertex);
    }
    carry_back(kNoVertex);
    return true;
  }

  /// For each chain, the paths that run over all of it.
  const std::vector<double>& through() const { return through_; }

 private:
  /// Null if the paths are too many.
  JunctionSearch* search_from(Vertex junction) {
    if (const auto found = sources_.find(junction); found != sources_.end()) return found->second;
    if (spare_.empty()) spare_.push_back(&searches_.emplace_back(*chains_, ring_));
    JunctionSearch* const search = sources_[junction] = spare_.back();
    spare_.pop_back();
    return search->start_at(junction) ? search : nullptr;
  }

  void carry_back(Vertex but_for) {
    for (const auto& [junction, search] : sources_) {
      if (junction == but_for) continue;
      search->carry_back(through_);
      spare_.push_back(search);
    }
    std::erase_if(sources_, [&](const auto& entry) { return entry.first != but_for; });
  }

  const Chains* chains_;
  std::vector<double> through_;
  Ring ring_;
  std::deque<JunctionSearch> searches_;
  std::map<Vertex, JunctionSearch*> sources_;
  std::vector<JunctionSearch*> spare_;
};

}  // namespace

bool add_chain_flows(Context& host, const Chains& chains, std::span<double> flows) {
  const std::size_t junctions = chains.junction_weights.size();
  const unsigned count = std::min<std::size_t>(cpu::thread_count(host), junctions);
  std::vector<ChainWorker> workers(count, ChainWorker(chains));
  const std::vector<Vertex> order =
      group_nearby_sources(host.progress(), chains.lists.view(),
                           draw_sources(junctions, junctions, 0), kJunctionsAtOnce);
  std::vector<double> along(chains.arcs.size());
  std::atomic<bool> fits = true;
  cpu::for_each_chunk_among(
      host, count, junctions, kJunctionsAtOnce,
      [&](std::size_t first, std::size_t end, unsigned worker) {
        host.progress().advance(static_cast<double>(first) / junctions);
        if (fits && !workers[worker].add_paths_from({&order[first], end - first}, along))
          fits = false;
      });
  for (std::size_t index = 0; fits && index < chains.chains.size(); ++index) {
    const Chain& chain = chains.chains[index];
    double through = 0;
    for (const ChainWorker& worker : workers) through += worker.through()[index];
    for (std::size_t edge = chain.first_arc; edge <= chain.first_arc + chain.size; ++edge)
      flows[chains.arcs[edge]] += through + along[edge];
  }
  return fits;
}

}  // namespace weft
