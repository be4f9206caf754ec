#include "engine/centrality/cpu/group_search.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/centrality/path_count.h"

namespace weft::cpu {
namespace {

// With more levels for each vertex than this, a search for each source is as quick.
constexpr Offset kMostVisitsEach = 6;

Offset most_visits(GraphView graph) {
  return std::min<Offset>(kMostVisitsEach * graph.vertex_count, kNoVertex - 1);
}

Offset most_successors(GraphView graph, const PathSums& wanted) {
  return graph.vertex_count +
         (wanted.dependencies.empty() ? 0 : kMostVisitsEach / 2 * graph.arc_count);
}

}  // namespace

GroupSearch::GroupSearch(Context& context, GraphView graph, const PathSums& wanted)
    : progress_(&context.progress()),
      graph_(graph),
      reached_(zeros<Sources>(context, graph.vertex_count)),
      latest_visit_(zeros<Vertex>(context, graph.vertex_count)),
      visits_(context, most_visits(graph) + 1),
      numbers_(context, wanted.dependencies.empty() ? 0 : most_visits(graph)),
      successors_(context, most_successors(graph, wanted)) {}

std::size_t GroupSearch::bytes_needed(GraphView graph, const PathSums& wanted) {
  return graph.vertex_count * (sizeof(Sources) + sizeof(Vertex)) +
         (most_visits(graph) + 1) *
             (sizeof(Visit) + (wanted.dependencies.empty() ? 0 : sizeof(Lanes))) +
         most_successors(graph, wanted) * sizeof(Vertex);
}

GroupSearch::Lanes GroupSearch::ones_at(Sources sources) {
  static constexpr auto kQuarters = [] {
    std::array<std::array<double, 4>, 16> quarters{};
    for (unsigned cell = 0; cell < 64; ++cell)
      quarters[cell / 4][cell % 4] = cell / 4 >> cell % 4 & 1;
    return quarters;
  }();
  Lanes ones;
  for (unsigned lane = 0; lane < kSources; lane += 4)
    std::ranges::copy(kQuarters[sources >> lane & 15], ones.begin() + lane);
  return ones;
}

bool GroupSearch::add_paths_from(std::span<const Vertex> sources, PathSums& sums) {
  const bool fits = search(sources);
  if (fits && !sums.arrivals.empty()) add_arrivals(sums);
  if (fits && !numbers_.empty()) carry_back(sources, sums);
  for (const Visit& visit : std::span(visits_.data(), visit_count_)) {
    reached_.data()[visit.vertex] = 0;
    latest_visit_.data()[visit.vertex] = 0;
  }
  return fits;
}

bool GroupSearch::search(std::span<const Vertex> sources) {
  visit_count_ = 0;
  successor_count_ = 0;
  level_ends_.clear();
  for (const Vertex source : sources) {
    if (!numbers_.empty()) numbers_.data()[visit_count_].fill(1);
    visits_.data()[visit_count_] = {0, source, static_cast<Sources>(1U << visit_count_)};
    ++visit_count_;
  }
  for (Vertex first = 0; first < visit_count_; first = level_ends_.back()) {
    if (!close_level(first)) return false;
    const Vertex end = level_ends_.emplace_back(visit_count_);
    for (Vertex index = first; index < end; ++index) {
      progress_->throw_if_cancelled();
      if (!expand(index, end)) return false;
    }
  }
  visits_.data()[visit_count_].first_successor = successor_count_;
  return true;
}

/// A visit's numbers have been added up in every lane. Only those of its own sources count.
bool GroupSearch::close_level(Vertex first) {
  Lanes most{};
  for (Vertex index = first; index < visit_count_; ++index) {
    const Visit& visit = visits_.data()[index];
    reached_.data()[visit.vertex] |= visit.sources;
    if (numbers_.empty()) continue;
    Lanes& paths = numbers_.data()[index];
    const Lanes ones = ones_at(visit.sources);
    for (unsigned lane = 0; lane < kSources; ++lane) most[lane] += paths[lane] *= ones[lane];
  }
  return !outgrown(std::ranges::max(most));
}

Vertex GroupSearch::visit_of(Vertex vertex, Vertex level_end) {
  Vertex& latest = latest_visit_.data()[vertex];
  if (latest >= level_end) return latest;
  visits_.data()[visit_count_] = {0, vertex, 0};
  if (!numbers_.empty()) numbers_.data()[visit_count_] = {};
  return latest = visit_count_++;
}

bool GroupSearch::expand(Vertex index, Vertex level_end) {
  Visit& visit = visits_.data()[index];
  const Sources sources = visit.sources;
  const Sources* const reached = reached_.data();
  const Vertex degree = graph_.degree(visit.vertex);
  if (successor_count_ + degree > successors_.size()) return false;
  Vertex* const listed = successors_.data() + successor_count_;
  Vertex count = 0;
  for (const Vertex other : graph_.neighbours(visit.vertex)) {
    listed[count] = other;
    count += (sources & ~reached[other]) != 0 ? 1 : 0;
  }
  if (Offset{visit_count_} + count >= visits_.size()) return false;
  for (Vertex& successor : std::span(listed, count)) {
    const Sources fresh = sources & ~reached[successor];
    successor = visit_of(successor, level_end);
    visits_.data()[successor].sources |= fresh;
  }
  if (numbers_.empty()) return true;
  visit.first_successor = std::exchange(successor_count_, successor_count_ + count);
  const Lanes paths = numbers_.data()[index];
  for (const Vertex successor : std::span(listed, count)) {
    Lanes& onward = numbers_.data()[successor];
    for (unsigned lane = 0; lane < kSources; ++lane) onward[lane] += paths[lane];
  }
  return true;
}

void GroupSearch::add_arrivals(PathSums& sums) const {
  for (std::size_t level = 1; level < level_ends_.size(); ++level) {
    const auto distance = static_cast<double>(level);
    for (Vertex index = level_ends_[level - 1]; index < level_ends_[level]; ++index) {
      const Visit& visit = visits_.data()[index];
      const double sources = std::popcount(visit.sources);
      sums.arrivals.data()[visit.vertex] += {sources, sources * distance, sources / distance};
    }
  }
}

void GroupSearch::carry_back(std::span<const Vertex> sources, PathSums& sums) {
  const auto weight_of = [&](Vertex vertex) {
    return sums.stands_for.empty() ? 1 : sums.stands_for[vertex];
  };
  const auto dot = [](const Lanes& one, const Lanes& other) {
    std::array<double, 4> parts{};
    for (unsigned lane = 0; lane < kSources; ++lane) parts[lane % 4] += one[lane] * other[lane];
    return parts[0] + parts[1] + (parts[2] + parts[3]);
  };
  Lanes source_weights{};
  std::ranges::transform(sources, source_weights.begin(), weight_of);
  Lanes* const numbers = numbers_.data();
  for (Vertex index = visit_count_; index-- > 0;) {
    progress_->throw_if_cancelled();
    const Visit* const visit = visits_.data() + index;
    const std::span successors(successors_.data() + visit->first_successor,
                               successors_.data() + visit[1].first_successor);
    Lanes& own = numbers[index];
    Lanes carried{};
    for (const Vertex successor : successors) {
      for (unsigned lane = 0; lane < kSources; ++lane) carried[lane] += numbers[successor][lane];
    }
    // The successors are listed in the order of the arcs, so one walk along both pairs them up.
    Offset arc = graph_.begin(visit->vertex);
    for (const Vertex successor : successors.first(sums.flows.empty() ? 0 : successors.size())) {
      while (graph_.targets[arc] != visits_.data()[successor].vertex) ++arc;
      sums.flows.data()[arc] += dot(own, numbers[successor]);
    }
    if (index < sources.size()) continue;
    sums.dependencies.data()[visit->vertex] += dot(own, carried);
    const Lanes ones = ones_at(visit->sources);
    const double weight = weight_of(visit->vertex);
    for (unsigned lane = 0; lane < kSources; ++lane) {
      own[lane] = ones[lane] *
                  (carried[lane] + weight * source_weights[lane] / (own[lane] + (1 - ones[lane])));
    }
  }
}

}  // namespace weft::cpu
