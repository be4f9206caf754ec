#include "engine/community/small_levels.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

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
  std::uint32_t operator[](Vertex label) const { return sums_[label]; }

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
  SmallLevel level{Labels(graph.size(), kNoVertex)};
  Labels waiting;
  for (Vertex first = 0; first < graph.size(); ++first) {
    if (level.part_of[first] != kNoVertex) continue;
    level.part_of[first] = level.part_count++;
    for (waiting.push_back(first); !waiting.empty();) {
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      for (Offset arc = graph.offsets[vertex]; arc < graph.offsets[vertex + 1]; ++arc) {
        const Vertex other = graph.targets[arc];
        if (level.part_of[other] != kNoVertex || communities[other] != communities[first]) continue;
        level.part_of[other] = level.part_of[first];
        waiting.push_back(other);
      }
    }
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

/// For each part, the label that its members share.
Labels labels_of_parts(const SmallLevel& level, const Labels& labels) {
  Labels of_parts(labels.empty() ? 0 : level.part_count);
  for (std::size_t vertex = 0; vertex < labels.size(); ++vertex)
    of_parts[level.part_of[vertex]] = labels[vertex];
  return of_parts;
}

class Climber {
 public:
  Climber(const SmallGraph& base, double resolution, std::uint64_t seed,
          CommunityObserver* observer = nullptr)
      : base_(base),
        observer_(observer),
        resolution_(resolution),
        seed_(seed),
        total_(std::accumulate(base.strengths.begin(), base.strengths.end(), 0.0)) {}

  const std::vector<SmallLevel>& levels() const { return levels_; }
  double modularity() const { return modularity_of(graph(levels_.size()), resolution_); }

  /// If there are `bounds`, no part crosses them, and they are the last level unless that is worse.
  void climb(Labels bounds) {
    for (;;) {
      const SmallGraph& top = graph(levels_.size());
      Labels communities = each_alone(top.size());
      move(top, communities, bounds);
      if (!add_level(communities)) break;
      bounds = labels_of_parts(levels_.back(), bounds);
    }
    if (!bounds.empty()) add_level(bounds);
  }

  /// The base's communities, after the vertices of each level have had their chance to move again.
  SmallLevel refine() {
    Labels communities = each_alone(graph(levels_.size()).size());
    for (std::size_t depth = levels_.size(); depth-- > 0;) {
      Labels finer = levels_[depth].part_of;
      for (Vertex& community : finer) community = communities[community];
      communities = std::move(finer);
      if (depth + 1 == levels_.size()) continue;
      if (observer_ != nullptr) observer_->unfolded(communities);
      move(graph(depth), communities, {});
    }
    SmallLevel refined = connected_parts(base_, communities);
    refined.modularity = modularity_of(contract(base_, refined), resolution_);
    return refined;
  }

  void move(const SmallGraph& graph, Labels& communities, const Labels& bounds) {
    constexpr unsigned kMostSweeps = 8;
    std::vector<double> totals(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
      totals[communities[vertex]] += graph.strengths[vertex];
    const Labels order = shuffled_vertices(graph);
    std::vector<std::uint8_t> awake(graph.size(), 1);
    WeightSums sums(graph.size());
    bool moved = true;
    for (unsigned sweep = 0; sweep < kMostSweeps && std::exchange(moved, false); ++sweep) {
      for (const Vertex vertex : order) {
        if (std::exchange(awake[vertex], 0) == 0) continue;
        const Vertex own = communities[vertex];
        const double cost = resolution_ / total_ * graph.strengths[vertex];
        for (Offset arc = graph.offsets[vertex]; arc < graph.offsets[vertex + 1]; ++arc) {
          sums.add(communities[graph.targets[arc]], graph.weights[arc]);
        }
        totals[own] -= graph.strengths[vertex];
        Vertex best = own;
        const double staying = sums[own] - cost * totals[own];
        double best_score = staying;
        sums.drain([&](Vertex community, std::uint32_t weight) {
          const double score = weight - cost * totals[community];
          if (score < best_score || (score == best_score && (best == own || best < community)))
            return;
          // Within bounds, a community is named after a vertex that shares them.
          if (!bounds.empty() && bounds[community] != bounds[vertex]) return;
          best = community;
          best_score = score;
        });
        totals[best] += graph.strengths[vertex];
        if (best == own) continue;
        if (observer_ != nullptr) observer_->moved({{vertex, best, best_score - staying}});
        communities[vertex] = best;
        moved = true;
        for (Offset arc = graph.offsets[vertex]; arc < graph.offsets[vertex + 1]; ++arc) {
          awake[graph.targets[arc]] |= communities[graph.targets[arc]] != best ? 1 : 0;
        }
      }
    }
  }

 private:
  const SmallGraph& graph(std::size_t depth) const {
    return depth == 0 ? base_ : graphs_[depth - 1];
  }

  bool add_level(const Labels& communities) {
    const SmallGraph& top = graph(levels_.size());
    SmallLevel level = connected_parts(top, communities);
    if (level.part_count == top.size()) return false;
    SmallGraph coarse = contract(top, level);
    level.modularity = modularity_of(coarse, resolution_);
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
  double resolution_;
  std::uint64_t seed_;
  double total_;
  std::uint64_t draws_ = 0;
  std::vector<SmallLevel> levels_;
  std::deque<SmallGraph> graphs_;  // what each level contracts to
};

}  // namespace

double modularity_of(const SmallGraph& graph, double resolution) {
  const double total = std::accumulate(graph.strengths.begin(), graph.strengths.end(), 0.0);
  double expected = 0;
  for (const std::uint32_t strength : graph.strengths)
    expected += strength / total * (strength / total);
  return 1 - std::accumulate(graph.weights.begin(), graph.weights.end(), 0.0) / total -
         resolution * expected;
}

SmallLevel find_small_communities(const SmallGraph& graph, double resolution, std::uint64_t seed,
                                  CommunityObserver* observer) {
  constexpr std::size_t kArcsInAllTries = 1 << 14;
  const std::size_t tries =
      std::clamp<std::size_t>(kArcsInAllTries / (graph.targets.size() + graph.size()), 1, 4);
  const auto attempt = [&](std::size_t number, CommunityObserver* onlooker) {
    Climber climber(graph, resolution, random_bits(seed, number), onlooker);
    climber.climb({});
    return climber.refine();
  };
  SmallLevel best = attempt(0, nullptr);
  std::size_t best_try = 0;
  for (std::size_t tried = 1; tried < tries; ++tried) {
    SmallLevel refined = attempt(tried, nullptr);
    if (refined.modularity <= best.modularity + kLeastLevelGain) continue;
    best = std::move(refined);
    best_try = tried;
  }
  return observer != nullptr ? attempt(best_try, observer) : best;
}

std::vector<SmallLevel> climb_to(const SmallGraph& graph, std::vector<Vertex> communities,
                                 double resolution, std::uint64_t seed) {
  Climber climber(graph, resolution, seed);
  climber.move(graph, communities, {});
  climber.climb(std::move(communities));
  climber.climb({});
  return climber.levels();
}

}  // namespace weft
