// Threads draw a few sources at a time. A search lists each vertex's successors as it goes, so the
// way back reads only the arcs that lie on shortest paths.

#include <optional>

#include "engine/centrality/cpu/group_search.h"
#include "engine/centrality/path_count.h"
#include "engine/centrality/sources.h"
#include "engine/exec/cpu/workers.h"
#include "engine/exec/portable.h"
#include "engine/traversal/dijkstra.h"

namespace weft::cpu {
namespace {

constexpr Vertex kUnreached = kNoVertex;

/// One thread's working memory. Counts and successors go by place in the order of the search.
class Searcher {
 public:
  Searcher(Context& context, GraphView graph, Metric metric, Offset most_successors,
           const PathSums& wanted)
      : progress_(&context.progress()),
        graph_(graph),
        metric_(metric),
        distances_(filled(context, metric == Metric::kHops ? 0 : graph.vertex_count, HUGE_VAL)),
        place_of_(filled(context, graph.vertex_count, kUnreached)),
        order_(context, graph.vertex_count),
        first_successor_(context, std::size_t{graph.vertex_count} + 1),
        successors_(context, most_successors + 1),
        counts_(context, graph.vertex_count),
        wide_counts_(context, graph.vertex_count),
        sums_(zeros_like(context, wanted)) {}

  static std::size_t bytes_needed(GraphView graph, Offset most_successors, const PathSums& wanted) {
    return graph.vertex_count *
               (2 * sizeof(Vertex) + sizeof(Offset) + sizeof(WideNumber) + 2 * sizeof(double)) +
           most_successors * sizeof(Vertex) + wanted.dependencies.bytes() + wanted.flows.bytes() +
           wanted.arrivals.bytes();
  }

  void search_in_groups(Context& context) { group_search_.emplace(context, graph_, sums_); }

  void add_paths_from(std::span<const Vertex> sources) {
    // A graph on which groups fail is mostly like that all over.
    if (group_search_ && failures_ <= 1 + successes_) {
      if (group_search_->add_paths_from(sources, sums_)) {
        ++successes_;
        return;
      }
      ++failures_;
    }
    for (const Vertex source : sources) add_paths_from(source);
  }

  const PathSums& sums() const { return sums_; }

 private:
  double weight_at(Vertex place) const {
    return sums_.stands_for.empty() ? 1 : sums_.stands_for[order_.data()[place]];
  }

  void add_paths_from(Vertex source) {
    const Vertex reached =
        metric_ == Metric::kHops ? search_by_hops(source) : search_by_length(source);
    if (!sums_.dependencies.empty() && !accumulate(reached, counts_.data())) {
      accumulate(reached, wide_counts_.data());
    }
    for (Vertex place = 0; place < reached; ++place) {
      place_of_.data()[order_.data()[place]] = kUnreached;
    }
  }

  void arrive(Vertex vertex, double distance) {
    if (sums_.arrivals.empty() || distance == 0) return;
    sums_.arrivals.data()[vertex] += {1, distance, 1 / distance};
  }

  Vertex search_by_hops(Vertex source) {
    const std::span<Vertex> place_of = place_of_;
    const std::span<Vertex> order = order_;
    const std::span<Vertex> successors = successors_;
    order[0] = source;
    place_of[source] = 0;
    Vertex reached = 1;
    Vertex level = 0;
    Vertex next_level = 1;
    Offset listed = 0;
    for (Vertex place = 0; place < reached; ++place) {
      progress_->throw_if_cancelled();
      if (place == next_level) {
        next_level = reached;
        ++level;
      }
      arrive(order[place], level);
      first_successor_.data()[place] = listed;
      const Vertex* const end = graph_.targets + graph_.end(order[place]);
      for (const Vertex* other = graph_.targets + graph_.begin(order[place]); other != end;
           ++other) {
        Vertex found = place_of[*other];
        if (found == kUnreached) {
          found = place_of[*other] = reached;
          order[reached++] = *other;
        }
        successors[listed] = found;
        listed += found >= next_level ? 1 : 0;
      }
    }
    first_successor_.data()[reached] = listed;
    return reached;
  }

  Vertex search_by_length(Vertex source) {
    double* const distance_to = distances_.data();
    Vertex reached = 0;
    visit_by_distance(graph_, source, metric_, distance_to, [&](Vertex vertex) {
      progress_->throw_if_cancelled();
      arrive(vertex, distance_to[vertex]);
      place_of_.data()[vertex] = reached;
      order_.data()[reached++] = vertex;
    });
    Offset listed = 0;
    for (Vertex place = 0; place < reached; ++place) {
      progress_->throw_if_cancelled();
      const Vertex vertex = order_.data()[place];
      first_successor_.data()[place] = listed;
      for (const Offset arc : graph_.arcs(vertex)) {
        const Vertex other = graph_.targets[arc];
        if (is_tight(distance_to[vertex], length_of(graph_, arc, metric_), distance_to[other])) {
          successors_.data()[listed++] = place_of_.data()[other];
        }
      }
    }
    first_successor_.data()[reached] = listed;
    for (Vertex place = 0; place < reached; ++place) distance_to[order_.data()[place]] = HUGE_VAL;
    return reached;
  }

  /// Fails, having added nothing, if the counts outgrow Number.
  template <class Number>
  bool accumulate(Vertex reached, Number* numbers) {
    const std::span<const Offset> first = first_successor_;
    const std::span<const Vertex> successors = successors_;
    std::fill_n(numbers, reached, Number(0));
    numbers[0] = Number(1);
    for (Vertex place = 0; place < reached; ++place) {
      const Number paths = numbers[place];
      if (outgrown(paths)) return false;
      for (Offset arc = first[place]; arc < first[place + 1]; ++arc)
        numbers[successors[arc]] += paths;
    }
    progress_->throw_if_cancelled();
    for (Vertex place = 0; !sums_.paths.empty() && place < reached; ++place) {
      sums_.paths.data()[order_.data()[place]] = product(numbers[place], Number(1));
    }
    for (Vertex place = reached - 1; place > 0; --place) {
      Number carried(0);
      for (Offset arc = first[place]; arc < first[place + 1]; ++arc) {
        carried += numbers[successors[arc]];
      }
      if (!sums_.flows.empty()) add_flows(place, numbers);
      sums_.dependencies.data()[order_.data()[place]] += product(numbers[place], carried);
      carried += share_of(weight_at(0) * weight_at(place), numbers[place]);
      numbers[place] = carried;
    }
    if (!sums_.flows.empty()) add_flows(0, numbers);
    return true;
  }

  /// The successors are listed in the order of the arcs, so one walk along both pairs them up.
  template <class Number>
  void add_flows(Vertex place, const Number* numbers) {
    const std::span<const Offset> first = first_successor_;
    Offset arc = graph_.begin(order_.data()[place]);
    for (Offset listed = first[place]; listed < first[place + 1]; ++listed) {
      const Vertex successor = successors_.data()[listed];
      while (graph_.targets[arc] != order_.data()[successor]) ++arc;
      sums_.flows.data()[arc] += product(numbers[place], numbers[successor]);
    }
  }

  const Progress* progress_;
  GraphView graph_;
  Metric metric_;
  Buffer<double> distances_;
  Buffer<Vertex> place_of_;
  Buffer<Vertex> order_;
  Buffer<Offset> first_successor_;
  Buffer<Vertex> successors_;
  Buffer<double> counts_;
  Buffer<WideNumber> wide_counts_;
  PathSums sums_;
  std::optional<GroupSearch> group_search_;
  std::size_t successes_ = 0;
  std::size_t failures_ = 0;
};

template <class T>
void add_up(Context& context, const std::vector<Searcher>& searchers, Buffer<T> PathSums::* which,
            PathSums& sums) {
  for_each(context, (sums.*which).size(), [&](std::size_t index) {
    for (const Searcher& searcher : searchers) {
      (sums.*which).data()[index] += (searcher.sums().*which).data()[index];
    }
  });
}

}  // namespace

void add_path_sums(Context& context, const ResidentGraph& graph, const std::vector<Vertex>& sources,
                   Metric metric, PathSums& sums) {
  const GraphView arcs = graph.outgoing();
  const Offset most_successors = graph.host().edge_count();
  const std::size_t affordable = context.backend().available_bytes() /
                                 (Searcher::bytes_needed(arcs, most_successors, sums) + 64);
  const std::size_t workers =
      std::clamp<std::size_t>(std::min(affordable, sources.size()), 1, thread_count(context));
  std::vector<Searcher> searchers;
  searchers.reserve(workers);
  while (searchers.size() < workers) {
    searchers.emplace_back(context, arcs, metric, most_successors, sums);
  }

  constexpr std::size_t kLeastGroup = 4;
  std::size_t group =
      std::min<std::size_t>(GroupSearch::kSources, divide_up(sources.size(), workers));
  if (metric != Metric::kHops || group < kLeastGroup ||
      workers * GroupSearch::bytes_needed(arcs, sums) > context.backend().available_bytes() / 2) {
    group = 1;
  }
  for (Searcher& searcher : searchers) {
    if (group != 1) searcher.search_in_groups(context);
  }

  const std::vector<Vertex> ordered =
      group_nearby_sources(context.progress(), arcs, sources, group);
  for_each_chunk_among(context, workers, ordered.size(), group,
                       [&](std::size_t first, std::size_t end, unsigned worker) {
                         context.progress().advance(static_cast<double>(first) /
                                                    static_cast<double>(ordered.size()));
                         searchers[worker].add_paths_from({&ordered[first], end - first});
                       });
  add_up(context, searchers, &PathSums::dependencies, sums);
  add_up(context, searchers, &PathSums::flows, sums);
  add_up(context, searchers, &PathSums::arrivals, sums);
  add_up(context, searchers, &PathSums::paths, sums);
}

}  // namespace weft::cpu
