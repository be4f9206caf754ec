// The edges in the fewest triangles are peeled off together, round by round (after Kabir and
// Madduri 2017). An edge goes by its arc from the lower end.

#include "engine/triangles/truss.h"

#include "engine/analysis/edge_values.h"
#include "engine/triangles/shared_neighbours.h"

namespace weft::WEFT_BACKEND {
namespace {

enum Stage : std::uint8_t { kPresent, kGoing, kGone };

struct Peeling {
  GraphView graph;
  Offset* edge_of;    // for each arc
  Vertex* triangles;  // that are left; an edge keeps the number with which it went
  std::uint8_t* stage;
  Offset* queue;
  Offset* queued;

  WEFT_DEVICE Vertex source_of(Offset arc) const {
    return segment_holding(graph.offsets, graph.vertex_count, arc);
  }

  WEFT_DEVICE void lose_triangle(Offset edge, Vertex level) const {
    for (Vertex before = atomic_load(triangles + edge); before > level;) {
      const Vertex seen = atomic_compare_swap(triangles + edge, before, before - 1);
      if (seen != before) {
        before = seen;
        continue;
      }
      if (before == level + 1) queue[atomic_add(queued, 1)] = edge;
      return;
    }
  }

  WEFT_DEVICE void peel(Team team, Offset edge, Vertex level) const {
    const Vertex a = source_of(edge);
    const Vertex b = graph.targets[edge];
    for_each_shared_neighbour(team, graph, a, b, [&](Offset of_a, Offset of_b) {
      const Offset sides[2] = {edge_of[of_a], edge_of[of_b]};
      for (unsigned side = 0; side < 2; ++side) {
        // Of two edges that go in one round, the first takes the triangle from the third.
        const Offset other = sides[1 - side];
        const bool is_mine = stage[other] == kPresent || (stage[other] == kGoing && edge < other);
        if (is_mine && stage[sides[side]] == kPresent) lose_triangle(sides[side], level);
      }
    });
  }
};

/// Returns the end of the queue, once no edge is left with `level` triangles.
Offset peel_level(Context& context, Peeling peeling, const Buffer<Offset>& queued, Offset done,
                  Vertex level, Pace& pace) {
  for_each(context, peeling.graph.arc_count, [=] WEFT_DEVICE(Offset edge) {
    if (peeling.stage[edge] == kPresent && peeling.triangles[edge] == level) {
      peeling.queue[atomic_add(peeling.queued, 1)] = edge;
    }
  });
  for (Offset end = 0; (end = read_last(context, queued)) != done; done = end) {
    const Offset* const going = peeling.queue + done;
    for_each(context, end - done,
             [=] WEFT_DEVICE(Offset index) { peeling.stage[going[index]] = kGoing; });
    if (level != 0) {
      for_each_team(context, end - done, [=] WEFT_DEVICE(Team team, Offset index) {
        peeling.peel(team, going[index], level);
      });
    }
    for_each(context, end - done,
             [=] WEFT_DEVICE(Offset index) { peeling.stage[going[index]] = kGone; });
    pace.advance(2.0 * end / peeling.graph.arc_count);
  }
  return done;
}

}  // namespace

Trusses find_trusses(Context& context, const ResidentGraph& graph, Pace& pace) {
  const GraphView lists = graph.undirected();
  const Offset edges = lists.arc_count / 2;
  Buffer<Vertex> triangles(context, lists.arc_count);
  Buffer<std::uint8_t> stages(context, lists.arc_count);
  Buffer<Offset> queue(context, edges);
  auto queued = zeros<Offset>(context, 1);
  Buffer<Offset> edges_of_arcs(context, lists.arc_count);
  const Peeling peeling{lists,         edges_of_arcs.data(), triangles.data(),
                        stages.data(), queue.data(),         queued.data()};
  for_each_in_segments(context, lists.offsets, lists.vertex_count, lists.arc_count,
                       [=] WEFT_DEVICE(Vertex source, Offset arc) {
                         const Vertex target = lists.targets[arc];
                         peeling.edge_of[arc] =
                             source < target ? arc
                                             : first_at_least(lists.targets, lists.begin(target),
                                                              lists.end(target), source);
                         peeling.stage[arc] = source < target ? kPresent : kGone;
                       });
  for_each_team(context, lists.arc_count, [=] WEFT_DEVICE(Team team, Offset arc) {
    if (peeling.stage[arc] == kGone) return;
    Vertex count = 0;
    for_each_shared_neighbour(team, lists, peeling.source_of(arc), lists.targets[arc],
                              [&](Offset, Offset) { ++count; });
    count = team.sum(count);
    if (team.lane() == 0) peeling.triangles[arc] = count;
  });
  Trusses trusses;
  for (Offset done = 0; done < edges;) {
    const auto level =
        minimum<Vertex>(context, lists.arc_count, kNoVertex, [=] WEFT_DEVICE(Offset edge) {
          return peeling.stage[edge] == kPresent ? peeling.triangles[edge] : kNoVertex;
        });
    trusses.highest = level + 2;
    trusses.edges_in_highest = edges - done;
    done = peel_level(context, peeling, queued, done, level, pace);
  }
  trusses.of_edges =
      tabulate_edges(context, graph, [=] WEFT_DEVICE(Vertex source, Vertex target, Offset) {
        const Offset arc =
            first_at_least(lists.targets, lists.begin(source), lists.end(source), target);
        return peeling.triangles[peeling.edge_of[arc]] + 2.0;
      });
  trusses.of_vertices =
      tabulate<double>(context, lists.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
        Vertex highest = 0;
        for (const Offset arc : lists.arcs(vertex)) {
          const Vertex own = peeling.triangles[peeling.edge_of[arc]] + 2;
          if (own > highest) highest = own;
        }
        return static_cast<double>(highest);
      });
  context.synchronize();
  return trusses;
}

}  // namespace weft::WEFT_BACKEND
