#include <algorithm>
#include <map>
#include <numeric>

#include "engine/mining/counting/fringe.h"

namespace weft {
namespace {

/// For each product of sets, ascending, its coefficient.
using Polynomial = std::map<std::vector<PlaceSet>, std::int64_t>;

std::vector<unsigned> members_of(PlaceSet set) {
  std::vector<unsigned> members;
  for (; set != 0; set &= set - 1) members.push_back(lowest_bit(set));
  return members;
}

/// The ways to give each vertex a different neighbour of its whole set. A new vertex has all of
/// those, less the ways in which it shares one with a block of the earlier vertices.
Polynomial distinct_choices(const std::vector<PlaceSet>& sets) {
  using Block = std::pair<PlaceSet, int>;  // the union of its sets, and their number
  std::map<std::vector<Block>, std::int64_t> partitions{{{}, 1}};
  for (const PlaceSet set : sets) {
    std::map<std::vector<Block>, std::int64_t> next;
    for (const auto& [blocks, coefficient] : partitions) {
      for (std::size_t joined = 0; joined <= blocks.size(); ++joined) {
        std::vector<Block> grown = blocks;
        if (joined == blocks.size()) grown.emplace_back(0, 0);
        const int factor = grown[joined].second == 0 ? 1 : -grown[joined].second;
        grown[joined].first |= set;
        ++grown[joined].second;
        std::ranges::sort(grown);
        next[grown] += coefficient * factor;
      }
    }
    partitions = std::move(next);
  }
  Polynomial polynomial;
  for (const auto& [blocks, coefficient] : partitions) {
    std::vector<PlaceSet> factors(blocks.size());
    std::ranges::transform(blocks, factors.begin(), &Block::first);
    polynomial[factors] += coefficient;
  }
  return polynomial;
}

Polynomial over_symmetries(const Pattern& core, const Polynomial& one_way) {
  Polynomial all;
  std::vector<unsigned> order(core.size());
  std::iota(order.begin(), order.end(), 0);
  do {
    if (core.reordered(order) != core) continue;
    for (const auto& [factors, coefficient] : one_way) {
      std::vector<PlaceSet> moved(factors.size());
      for (std::size_t index = 0; index < factors.size(); ++index) {
        for (const unsigned place : members_of(factors[index])) moved[index] |= 1U << order[place];
      }
      std::ranges::sort(moved);
      all[moved] += coefficient;
    }
  } while (std::ranges::next_permutation(order).found);
  return all;
}

FringePlan plan_with_core(const Pattern& pattern, PlaceSet core) {
  const std::vector<unsigned> members = members_of(core);
  FringePlan plan{pattern_query(with_letters(pattern.reordered(members)), false), {}};
  plan.core.prunes = true;
  const std::vector<unsigned>& order = plan.core.plan.order;
  std::vector<PlaceSet> sets;
  for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
    if (has_bit(core, vertex)) continue;
    PlaceSet& set = sets.emplace_back(0);
    for (unsigned place = 0; place < order.size(); ++place) {
      if (pattern.edge(vertex, members[order[place]]) != nullptr) set |= 1U << place;
    }
  }
  const Pattern ordered = plan.core.pattern.shape.reordered(order);
  for (const auto& [factors, coefficient] : over_symmetries(ordered, distinct_choices(sets))) {
    FringeTerm& term = plan.terms.emplace_back(
        FringeTerm{coefficient, static_cast<std::uint8_t>(factors.size()), {}});
    std::ranges::copy(factors, term.factors);
    for (const PlaceSet set : factors) {
      const bool is_edge =
          count_bits(set) == 2 && ordered.edge(lowest_bit(set), highest_bit(set)) != nullptr;
      plan.sets |= 1U << set;
      if (count_bits(set) > 1 && !is_edge) plan.searched_sets |= 1U << set;
    }
  }
  return plan;
}

}  // namespace

std::vector<FringePlan> plan_fringes(const Pattern& pattern) {
  if (pattern.size() > kLargestCore + kLargestFringe) return {};
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  const PlaceSet all = places_below(pattern.size());
  std::map<unsigned, std::pair<std::size_t, PlaceSet>> densest;  // by size: its edges, the core
  for (PlaceSet core = 1; core < all; ++core) {
    const unsigned size = count_bits(core);
    if (size < 2 || size > kLargestCore || pattern.size() - size > kLargestFringe ||
        std::ranges::any_of(members_of(all & ~core),
                            [&](unsigned vertex) { return (neighbours[vertex] & ~core) != 0; })) {
      continue;
    }
    const Pattern shape = pattern.reordered(members_of(core));
    if (shape.is_connected()) densest[size] = std::max(densest[size], {shape.edges.size(), core});
  }
  if (densest.empty()) return {};
  const auto [size, smallest] = *densest.begin();
  std::vector plans{plan_with_core(pattern, smallest.second)};
  // A vertex with three edges may well rule out more rows than it adds.
  if (const auto next = densest.find(size + 1); next != densest.end() &&
                                                next->second.first >= smallest.first + 3 &&
                                                smallest.first < size * (size - 1) / 2) {
    plans.push_back(plan_with_core(pattern, next->second.second));
  }
  return plans;
}

}  // namespace weft
