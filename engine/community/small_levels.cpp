#include "engine/community/small_levels.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "engine/community/dense_chooser.h"
#include "engine/core/hash.h"

namespace weft {
namespace {

using Labels = std::vector<Vertex>;

Labels each_alone(Vertex count) {
  Labels labels(count);
  std::iota(labels.begin(), labels.end(), Vertex{0});
  return labels;
}

/// Sums weights by label, and is empty again after drain().
class WeightSums {
 public:
  explicit WeightSums(Vertex labels) : sums_(labels), seen_(labels + 1) {}

  void add(Vertex label, std::uint32_t weight) {
    seen_[count_] = label;
    count_ += sums_[label] == 0 ? 1 : 0;
    sums_[label] += weight;
  }

  template <class Visit>
  void drain(Visit visit) {
    for (; count_ != 0; --count_)
      visit(seen_[count_ - 1], std::exchange(sums_[seen_[count_ - 1]], 0));
  }

 private:
  std::vector<std::uint32_t> sums_;
  Labels seen_;
  Vertex count_ = 0;
};

SmallLevel connected_parts(const SmallGraph& graph, const Labels& communities) {
  SmallLevel level{Labels(graph.size())};
  // With no branch on whether a neighbour is new, as that cannot be predicted.
  Labels unreached = communities;
  Labels queue(graph.size() + 1);
  std::size_t done = 0;
  std::size_t reached = 0;
  for (Vertex first = 0; first < graph.size(); ++first) {
    const Vertex community = std::exchange(unreached[first], kNoVertex);
    if (community == kNoVertex) continue;
    for (queue[reached++] = first; done < reached; ++done) {
      const Vertex vertex = queue[done];
      level.part_of[vertex] = level.part_count;
      for (Offset arc = graph.offsets[vertex]; arc < graph.offsets[vertex + 1]; ++arc) {
        const Vertex other = queue[reached] = graph.targets[arc];
        const Vertex is_new = unreached[other] == community ? 1 : 0;
        unreached[other] |= 0 - is_new;
        reached += is_new;
      }
    }
    ++level.part_count;
  }
  return level;
}

SmallGraph contract(const SmallGraph& graph, const SmallLevel& level) {
  Labels first_member(level.part_count, kNoVertex);
  Labels next_member(graph.size());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    next_member[vertex] = std::exchange(first_member[level.part_of[vertex]], vertex);
  }
  SmallGraph coarse;
  WeightSums sums(level.part_count);
  for (Vertex part = 0; part < level.part_count; ++part) {
    std::uint32_t& strength = coarse.strengths.emplace_back(0);
    for (Vertex member = first_member[part]; member != kNoVertex; member = next_member[member]) {
      strength += graph.strengths[member];
      for (Offset arc = graph.offsets[member]; arc < graph.offsets[member + 1]; ++arc) {
        sums.add(level.part_of[graph.targets[arc]], graph.weights[arc]);
      }
    }
    sums.drain([&](Vertex other, std::uint32_t weight) {
      if (other == part) return;
      coarse.targets.push_back(other);
      coarse.weights.push_back(weight);
    });
    coarse.offsets.push_back(coarse.targets.size());
  }
  return coarse;
}

/// The communities of a level's parts, each named after its first.
Labels communities_of_parts(const SmallLevel& level, const Labels& communities) {
  Labels of_parts(level.part_count);
  Labels first_with(communities.size(), kNoVertex);
  for (std::size_t vertex = 0; vertex < communities.size(); ++vertex) {
    Vertex& first = first_with[communities[vertex]];
    first = std::min(first, level.part_of[vertex]);
    of_parts[level.part_of[vertex]] = first;
  }
  return of_parts;
}

/// What modularity takes from beyond the graph at hand.
struct ModularityTerms {
  ModularityTerms(const SmallGraph& whole, double given_resolution)
      : resolution(given_resolution),
        total(static_cast<double>(
            std::accumulate(whole.strengths.begin(), whole.strengths.end(), std::uint64_t{0}))) {}

  /// With each vertex as a community.
  double modularity_of(const SmallGraph& graph) const {
    std::uint64_t squares = squares_left_out;
    for (const std::uint64_t strength : graph.strengths) squares += strength * strength;
    const auto between =
        std::accumulate(graph.weights.begin(), graph.weights.end(), std::uint64_t{0});
    return 1 - (static_cast<double>(between) + resolution * static_cast<double>(squares) / total) /
                   total;
  }

  double resolution;
  double total;
  std::uint64_t squares_left_out = 0;  ///< Of the strengths of vertices that were set aside.
};

/// A graph without its isolated vertices, which are often nearly all, and never move.
class LinkedPart {
 public:
  LinkedPart(const SmallGraph& whole, double resolution)
      : graph{{0}, whole.targets, whole.weights},
        terms(whole, resolution),
        place_of_(whole.size(), kNoVertex) {
    for (Vertex vertex = 0; vertex < whole.size(); ++vertex) {
      const std::uint32_t strength = whole.strengths[vertex];
      if (whole.offsets[vertex] == whole.offsets[vertex + 1]) {
        terms.squares_left_out += std::uint64_t{strength} * strength;
        continue;
      }
      place_of_[vertex] = graph.size();
      graph.offsets.push_back(whole.offsets[vertex + 1]);
      graph.strengths.push_back(strength);
    }
    for (Vertex& target : graph.targets) target = place_of_[target];
  }

  /// The same communities among the linked vertices, each named after its first.
  Labels narrow(const Labels& communities) const {
    Labels first_with(communities.size(), kNoVertex);
    Labels narrowed;
    for (std::size_t vertex = 0; vertex < communities.size(); ++vertex) {
      if (place_of_[vertex] == kNoVertex) continue;
      Vertex& first = first_with[communities[vertex]];
      first = std::min(first, place_of_[vertex]);
      narrowed.push_back(first);
    }
    return narrowed;
  }

  /// Gives each isolated vertex a part, and is then ready for the level after this one. Parts stay
  /// in the order of their first members.
  SmallLevel widen(const SmallLevel& level) {
    SmallLevel wide{Labels(place_of_.size()), 0, level.modularity};
    Labels number_of(level.part_count, kNoVertex);
    for (std::size_t vertex = 0; vertex < wide.part_of.size(); ++vertex) {
      const Vertex part =
          place_of_[vertex] != kNoVertex ? level.part_of[place_of_[vertex]] : kNoVertex;
      if (part != kNoVertex && number_of[part] != kNoVertex) {
        wide.part_of[vertex] = number_of[part];
        continue;
      }
      if (part != kNoVertex) number_of[part] = wide.part_count;
      place_of_[wide.part_count] = part;
      wide.part_of[vertex] = wide.part_count++;
    }
    place_of_.resize(wide.part_count);
    return wide;
  }

  SmallGraph graph;
  ModularityTerms terms;

 private:
  Labels place_of_;
};

class Climber {
 public:
  Climber(const SmallGraph& base, ModularityTerms terms, std::uint64_t seed,
          CommunityObserver* observer = nullptr)
      : base_(base), observer_(observer), terms_(terms), seed_(seed) {}

  const std::vector<SmallLevel>& levels() const { return levels_; }
  double modularity() const { return terms_.modularity_of(top()); }

  /// Adds levels for as long as they raise the modularity.
  void climb() {
    while (add_level(gather({}))) {
    }
  }

  /// Adds levels that lead up to these communities, which are the last unless that is worse. The
  /// vertices of each new level may change community, as in Leiden. `groups` are the first level,
  /// if one is known.
  void climb_within(Labels communities, Labels groups) {
    for (; add_level(groups.empty() ? gather(communities) : groups); groups.clear()) {
      communities = communities_of_parts(levels_.back(), communities);
      move(top(), communities, {});
    }
    add_level(communities);
  }

  /// The base's communities, after the vertices of each level have had their chance to move again.
  SmallLevel refine() {
    Labels communities = each_alone(top().size());
    for (std::size_t depth = levels_.size(); depth-- > 0;) {
      Labels finer = levels_[depth].part_of;
      for (Vertex& community : finer) community = communities[community];
      communities = std::move(finer);
      if (depth + 1 == levels_.size()) continue;
      if (observer_ != nullptr) observer_->unfolded(communities);
      move(graph(depth), communities, {});
    }
    SmallLevel refined = connected_parts(base_, communities);
    refined.modularity = terms_.modularity_of(contract(base_, refined));
    return refined;
  }

  void move(const SmallGraph& graph, Labels& communities, const Labels& bounds) {
    // Within bounds the goal is known, and only the levels on the way to it are sought.
    const unsigned most_sweeps = bounds.empty() ? 8 : 2;
    constexpr double kLeastSweepGain = 2e-5;
    const double penalty = terms_.resolution / terms_.total;
    const Vertex out_of_bounds = graph.size();
    std::vector<std::uint32_t> totals(out_of_bounds + 1);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
      totals[communities[vertex]] += graph.strengths[vertex];
    const Labels order = shuffled_vertices(graph);
    std::vector<std::uint8_t> awake(graph.size(), 1);
    std::vector<std::uint32_t> weight_to(out_of_bounds + 1);
    std::vector<double> scores(graph.size());
    Labels around(graph.size());
    for (unsigned sweep = 0; sweep < most_sweeps; ++sweep) {
      double gain = 0;
      for (const Vertex vertex : order) {
        if (std::exchange(awake[vertex], 0) == 0) continue;
        const Vertex own = communities[vertex];
        const double cost = penalty * graph.strengths[vertex];
        const Offset first = graph.offsets[vertex];
        const std::span<const Vertex> targets(&graph.targets[first],
                                              graph.offsets[vertex + 1] - first);
        const std::span<Vertex> theirs(around.data(), targets.size());
        std::ranges::transform(targets, theirs.begin(), [&](Vertex other) {
          const bool allowed = bounds.empty() || bounds[other] == bounds[vertex];
          return communities[other] + (out_of_bounds - communities[other]) * !allowed;
        });
        DenseChooser chooser(weight_to.data(), scores.data(), theirs, &graph.weights[first]);
        chooser.take(out_of_bounds);
        const std::uint32_t strength = graph.strengths[vertex];
        const double staying = chooser.take(own) - cost * (totals[own] - strength);
        const auto [score, best] = chooser.choose(cost, totals.data(), staying);
        if (best == kNoVertex) continue;
        if (observer_ != nullptr) observer_->moved({{vertex, best, score - staying}});
        totals[own] -= strength;
        totals[best] += strength;
        communities[vertex] = best;
        gain += score - staying;
        for (std::size_t arc = 0; arc < targets.size(); ++arc) {
          awake[targets[arc]] |= theirs[arc] != best ? 1 : 0;
        }
      }
      if (2 * gain <= kLeastSweepGain * terms_.total) break;
    }
  }

 private:
  const SmallGraph& graph(std::size_t depth) const {
    return depth == 0 ? base_ : graphs_[depth - 1];
  }
  const SmallGraph& top() const { return graph(levels_.size()); }

  Labels gather(const Labels& bounds) {
    Labels groups = each_alone(top().size());
    move(top(), groups, bounds);
    return groups;
  }

  bool add_level(const Labels& communities) {
    SmallLevel level = connected_parts(top(), communities);
    if (level.part_count == top().size()) return false;
    SmallGraph coarse = contract(top(), level);
    level.modularity = terms_.modularity_of(coarse);
    if (level.modularity < modularity() + kLeastLevelGain) return false;
    if (observer_ != nullptr) observer_->merged(level.part_of);
    levels_.push_back(std::move(level));
    graphs_.push_back(std::move(coarse));
    return true;
  }

  Labels shuffled_vertices(const SmallGraph& graph) {
    Labels order;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      if (graph.offsets[vertex] == graph.offsets[vertex + 1]) continue;
      order.push_back(vertex);
      std::swap(order.back(), order[random_bits(seed_, draws_++) % order.size()]);
    }
    return order;
  }

  const SmallGraph& base_;
  CommunityObserver* observer_;
  ModularityTerms terms_;
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
  std::vector<SmallLevel> levels_;
  std::deque<SmallGraph> graphs_;  // what each level contracts to
};

}  // namespace

SmallCommunities find_small_communities(const SmallGraph& graph, double resolution,
                                        std::size_t most_tries, std::uint64_t seed,
                                        CommunityObserver* observer) {
  constexpr std::size_t kArcsInAllTries = 1 << 14;
  LinkedPart linked(graph, resolution);
  const std::size_t tries = std::clamp<std::size_t>(
      kArcsInAllTries / (graph.targets.size() + linked.graph.size() + 1), 1, most_tries);
  const auto attempt = [&](const SmallGraph& base, ModularityTerms terms, std::size_t number,
                           CommunityObserver* onlooker) {
    Climber climber(base, terms, random_bits(seed, number), onlooker);
    climber.climb();
    const std::vector<SmallLevel>& levels = climber.levels();
    return SmallCommunities{climber.refine(), levels.empty() ? Labels() : levels[0].part_of};
  };
  SmallCommunities best = attempt(linked.graph, linked.terms, 0, nullptr);
  std::size_t best_try = 0;
  for (std::size_t tried = 1; tried < tries; ++tried) {
    SmallCommunities refined = attempt(linked.graph, linked.terms, tried, nullptr);
    if (refined.level.modularity <= best.level.modularity + kLeastLevelGain) continue;
    best = std::move(refined);
    best_try = tried;
  }
  // The same moves are made on the whole graph, whose numbers are those that an observer knows.
  if (observer != nullptr) attempt(graph, {graph, resolution}, best_try, observer);
  return {linked.widen(best.level), std::move(best.groups)};
}

std::vector<SmallLevel> climb_to(const SmallGraph& graph, const std::vector<Vertex>& communities,
                                 std::vector<Vertex> groups, double resolution,
                                 std::uint64_t seed) {
  LinkedPart linked(graph, resolution);
  Labels goal = linked.narrow(communities);
  Climber climber(linked.graph, linked.terms, seed);
  if (groups.empty()) climber.move(linked.graph, goal, {});
  // Refining has split some groups. A small graph's size squared fits a label.
  for (std::size_t vertex = 0; vertex < groups.size(); ++vertex)
    groups[vertex] += goal[vertex] * linked.graph.size();
  climber.climb_within(std::move(goal), std::move(groups));
  climber.climb();
  std::vector<SmallLevel> levels;
  for (const SmallLevel& level : climber.levels()) levels.push_back(linked.widen(level));
  return levels;
}

}  // namespace weft
