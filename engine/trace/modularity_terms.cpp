#include "engine/trace/modularity_terms.h"

#include <numeric>

namespace weft {
namespace {

/// Calls visit(from, to, weight) for each arc, and for a loop that counts twice.
template <class Visit>
void for_each_arc(const Setting& setting, Visit visit) {
  const Graph& graph = setting.graph.host();
  const GraphView lists = graph.undirected.view();
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    for (const Offset arc : lists.arcs(vertex))
      visit(vertex, lists.targets[arc], lists.weight(arc));
  }
  if (!setting.request.arguments.flag("keep-loops")) return;
  for (const SelfLoop& loop : graph.self_loops) visit(loop.vertex, loop.vertex, 2 * loop.weight);
}

}  // namespace

double modularity_in(const Setting& setting, const std::vector<Vertex>& communities) {
  std::vector<double> strengths(communities.size());
  double inside = 0;
  for_each_arc(setting, [&](Vertex from, Vertex to, double weight) {
    strengths[communities[from]] += weight;
    if (communities[from] == communities[to]) inside += weight;
  });
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  if (total == 0) return 0;
  double expected = 0;
  for (const double strength : strengths) expected += strength / total * (strength / total);
  return inside / total - setting.request.arguments.real("resolution") * expected;
}

std::map<Vertex, Prospect> prospects_of(const Setting& setting,
                                        const std::vector<Vertex>& communities,
                                        const std::vector<Vertex>& holder_of, Vertex mover) {
  std::map<Vertex, Prospect> prospects;
  std::vector<double> strengths(communities.size());
  double own = 0;
  double total = 0;
  for_each_arc(setting, [&](Vertex from, Vertex to, double weight) {
    total += weight;
    (holder_of[from] == mover ? own : strengths[communities[from]]) += weight;
    if (holder_of[from] != mover) return;
    prospects.try_emplace(communities[from]);
    if (holder_of[to] != mover) prospects[communities[to]].weight += weight;
  });
  const double resolution = setting.request.arguments.real("resolution");
  for (auto& [community, prospect] : prospects) {
    prospect.strength = strengths[community];
    prospect.score = (prospect.weight - resolution * own * prospect.strength / total) * 2 / total;
  }
  return prospects;
}

}  // namespace weft
