// Delta-stepping (Meyer and Sanders 2003). Vertices take their turn in bands of distance, and
// within a band those whose distance has just fallen relax their arcs, as in Bellman and Ford's
// method. Wider bands give more to do at once, but more of it is done again.

#include "engine/traversal/distances.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "engine/core/hash.h"
#include "engine/traversal/dijkstra.h"
#include "engine/traversal/hops.h"
#include "engine/traversal/scatter.h"

namespace weft::WEFT_BACKEND {
namespace {

/// About how many of a vertex's arcs are shorter than a band is wide. A GPU has threads to spare
/// for work that is done again, and gains by taking fewer steps: from 8 to 128, grids and roads
/// gain 1.5x or more there, while R-MAT and preferential graphs lose 1 to 3 ms.
constexpr double kArcsPerBand = Team::kSize == 1 ? 2 : 64;
/// Relaxing can take quadratic time. This many passes' worth is about what Dijkstra's method costs.
constexpr Offset kMostPasses = Team::kSize == 1 ? 8 : 64;
/// What even the smallest step costs, in arcs.
constexpr Offset kStepOverhead = Team::kSize == 1 ? 4 : 2048;

/// Doubles that are not negative order as their bits do.
WEFT_HOST_DEVICE Key key_of(double distance) {
  Key key = 0;
  memcpy(&key, &distance, sizeof key);
  return key;
}

WEFT_HOST_DEVICE double distance_of(Key key) {
  double distance = 0;
  memcpy(&distance, &key, sizeof key);
  return distance;
}

struct Relaxation {
  GraphView graph;
  Metric metric;
  double band;
  Key* distances;
  Key* offered_from;  ///< The same, or a copy from before the step.
  /// The complement of the last step that activated each vertex, so that later ones are less.
  std::uint32_t* stamps;

  WEFT_DEVICE Key key(Vertex vertex) const { return distances[vertex]; }
  WEFT_HOST_DEVICE Key bound_above(Key least, double stretch) const {
    return std::max(least + 1, key_of(distance_of(least) + band * stretch));
  }
  WEFT_DEVICE Fate scatter(Vertex from, Vertex to, Offset arc, const Step& step) const {
    const Key known = atomic_load(distances + to);
    const Key offer =
        key_of(distance_of(atomic_load(offered_from + from)) + length_of(graph, arc, metric));
    if (offer >= known) return Fate::kNone;
    const Key beaten = atomic_min(distances + to, offer);
    if (offer >= step.bound) return beaten == key_of(HUGE_VAL) ? Fate::kWaiting : Fate::kNone;
    const bool is_first = offer < beaten && atomic_min(stamps + to, ~step.number) != ~step.number;
    return is_first ? Fate::kActive : Fate::kNone;
  }
};

/// From the median over a sample of arcs, which a few extreme lengths do not move.
double choose_band(Context& context, GraphView graph, Metric metric) {
  constexpr Offset kSamples = 255;
  std::vector<double> gaps = download(
      context,
      tabulate<double>(context, std::min(kSamples, graph.arc_count), [=] WEFT_DEVICE(Offset index) {
        const Offset arc = random_bits(1, index) % graph.arc_count;
        return length_of(graph, arc, metric) / std::max(graph.degree(graph.targets[arc]), 1U);
      }));
  std::erase(gaps, 0);
  if (gaps.empty()) return HUGE_VAL;
  std::ranges::sort(gaps);
  return kArcsPerBand * gaps[gaps.size() / 2];
}

/// Teaches Bellman and Ford's method: there is one band, and a step's offers are made all at once.
void relax_observed(Context& context, Relaxation program, const Buffer<Key>& distances,
                    Vertex source, FrontierObserver& observer) {
  Buffer<Key> before(context, distances.size());
  program.band = HUGE_VAL;
  program.offered_from = before.data();
  Frontier frontier(context, program.graph, program, LaterKeys::kDropped);
  for (frontier.start(source, 1, 0); !frontier.done();) {
    context.copy(before.data(), distances.data(), before.bytes());
    frontier.advance(observer, values_of(context, distances, distance_of));
  }
}

/// Returns false if it proved too slow.
bool relax(Context& context, Relaxation program, Vertex source) {
  const GraphView graph = program.graph;
  const Offset most_work = kMostPasses * (graph.vertex_count + graph.arc_count);
  Frontier frontier(context, graph, program, LaterKeys::kKept);
  for (frontier.start(source, 1, 0); !frontier.done(); frontier.advance()) {
    if (frontier.next().work + kStepOverhead * frontier.next().number > most_work) return false;
  }
  return true;
}

Buffer<Key> lengths_from(Context& context, const ResidentGraph& resident, Vertex source,
                         Metric metric) {
  const GraphView graph = resident.outgoing();
  auto distances = tabulate<Key>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return key_of(vertex == source ? 0 : HUGE_VAL);
  });
  auto stamps = filled(context, graph.vertex_count, ~std::uint32_t{0});
  const Relaxation program{
      graph,        metric, choose_band(context, graph, metric), distances.data(), distances.data(),
      stamps.data()};
  if (auto* const observer = context.progress().observer<FrontierObserver>()) {
    relax_observed(context, program, distances, source, *observer);
  } else if (!relax(context, program, source)) {
    std::vector<double> on_host(graph.vertex_count, HUGE_VAL);
    visit_by_distance(resident.host_arcs().view(), source, metric, on_host.data(),
                      [&](Vertex) { context.progress().throw_if_cancelled(); });
    context.copy_from_host(distances.data(), on_host.data(), distances.bytes());
  }
  return distances;
}

/// distance_to() is infinite where there is no way.
template <class Distance>
Distances collect(Context& context, Vertex count, Distance distance_to) {
  Distances result{Buffer<double>(context, count)};
  double* const values = result.values.data();
  result.reached = sum<Vertex>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    const double distance = distance_to(vertex);
    values[vertex] = distance != HUGE_VAL ? distance : std::numeric_limits<double>::quiet_NaN();
    return distance != HUGE_VAL ? 1U : 0U;
  });
  return result;
}

}  // namespace

Distances distances_from(Context& context, const ResidentGraph& graph, Vertex source,
                         Metric metric) {
  if (metric == Metric::kHops) {
    const Buffer<Vertex> counts = count_hops(context, graph.outgoing(), graph.incoming(), source);
    const Vertex* const hops = counts.data();
    return collect(context, graph.vertex_count(), [=] WEFT_DEVICE(Vertex vertex) {
      return hops[vertex] == kNoVertex ? HUGE_VAL : hops[vertex];
    });
  }
  const Buffer<Key> lengths = lengths_from(context, graph, source, metric);
  const Key* const keys = lengths.data();
  return collect(context, graph.vertex_count(),
                 [=] WEFT_DEVICE(Vertex vertex) { return distance_of(keys[vertex]); });
}

}  // namespace weft::WEFT_BACKEND
