#include <algorithm>
#include <cmath>

#include "engine/trace/story.h"
#include "engine/traversal/edge_lengths.h"
#include "engine/traversal/observers.h"

namespace weft {
namespace {

enum Line : unsigned { kStart, kWhile, kLook, kSet, kEnd };

std::vector<std::string> pseudocode_for(Metric metric) {
  if (metric == Metric::kHops) {
    return {"distance[source] = 0",
            "while the frontier has vertices:", "  look along all their edges",
            "  new vertices get distance + 1\n  and are the next frontier", "return the distances"};
  }
  return {"distance[source] = 0",
          "while the frontier has vertices:", "  offer distance + length\n  along all their edges",
          "  those with a better offer take it\n  and are the next frontier",
          "return the distances"};
}

class DistancesStory : public Story, public FrontierObserver {
 public:
  DistancesStory(const Setting& given, Metric metric)
      : Story(given, metric == Metric::kHops ? "Breadth-first search" : "Shortest paths",
              pseudocode_for(metric)),
        metric_(metric),
        arcs_(given.graph.host_arcs().view()) {
    trace.uses_direction = true;
    note_edges(metric);
  }

  void stepped(FrontierStep step, const std::function<std::vector<double>()>& values) override {
    if (round_++ == 0) begin(step.active[0]);
    if (!has_room() && !step.activated.empty()) return;
    const std::vector<double> after = values();
    if (trace.detailed) tell_looking(step, after);
    TraceStep& told = tell(kSet, outcome(step, after));
    shade(told, "distance", after);
    accent(told, step.activated, Role::kFound);
    if (!trace.detailed) return;
    for (const Link& link : trace.steps[trace.steps.size() - 2].links) {
      if (link.role == Role::kFound) told.links.push_back({link.from, link.to, link.role});
    }
    told.table = frontier_table(step.activated, after);
  }

 private:
  void begin(Vertex source) {
    source_ = source;
    TraceStep& told = tell(kStart, "The search starts from " + name(source) +
                                       ", at distance 0, and all other distances are unknown.");
    std::vector<double> distances(vertex_count, NAN);
    distances[source] = 0;
    told.table = frontier_table({source}, distances);
    shade(told, "distance", std::move(distances));
    accent(told, {source}, Role::kFound);
  }

  SummaryTable frontier_table(std::vector<Vertex> vertices,
                              const std::vector<double>& distances) const {
    std::ranges::sort(vertices);
    SummaryTable table{{"Frontier", "Distance"}};
    for (const Vertex vertex : vertices) table.push_back({name(vertex), figure(distances[vertex])});
    return table;
  }

  void tell_looking(const FrontierStep& step, const std::vector<double>& after) {
    const std::vector<double> before = trace.steps.back().shading->values;
    const bool by_hops = metric_ == Metric::kHops;
    std::vector<Link> links;
    std::size_t useful = 0;
    for (const Vertex from : step.active) {
      for (const Offset arc : arcs_.arcs(from)) {
        const Vertex to = arcs_.targets[arc];
        const double offer = before[from] + (by_hops ? 1 : length_of(arcs_, arc, metric_));
        const bool taken = offer == after[to] && after[to] != before[to];
        useful += taken ? 1 : 0;
        links.push_back({from, to, taken ? Role::kFound : Role::kRejected, taken,
                         taken && !by_hops ? figure(offer) : ""});
      }
    }
    TraceStep& told = tell(
        kLook, "The frontier (" + names(step.active) +
                   (by_hops ? ") looks along " : ") sends offers along ") +
                   counted(links.size(), graph.directed ? "arc" : "edge") + ", of which " +
                   (useful == 0 ? "none" : format_count(useful)) +
                   (by_hops ? agreeing(std::max<std::size_t>(useful, 1), " leads somewhere new.",
                                       " lead somewhere new.")
                            : agreeing(std::max<std::size_t>(useful, 1),
                                       " brings a better distance.", " bring a better distance.")));
    told.links = std::move(links);
    told.table = frontier_table(step.active, before);
    accent(told, step.active, Role::kActive);
  }

  std::string outcome(const FrontierStep& step, const std::vector<double>& after) const {
    const std::string round =
        (metric_ == Metric::kHops ? "Level " : "Round ") + format_count(round_) + ": ";
    const std::size_t count = step.activated.size();
    if (count == 0) return round + "nothing changes, so the frontier is empty.";
    const std::string distance = metric_ == Metric::kHops || count == 1
                                     ? "distance " + figure(after[step.activated[0]])
                                     : "a better distance";
    return round + names(step.activated) + agreeing(count, " gets ", " get ") + distance +
           agreeing(count, " and is", " and are") + " the next frontier.";
  }

  void conclude(const Result& result) override {
    std::size_t reached = 0;
    double farthest = 0;
    for (const double distance : trace.steps.back().shading->values) {
      reached += std::isnan(distance) ? 0 : 1;
      farthest = distance > farthest ? distance : farthest;
    }
    std::string sentence = "From " + name(source_) + " the search reached " +
                           format_count(reached) + " of " +
                           counted(vertex_count, "vertex", "vertices") +
                           ", the farthest at distance " + figure(farthest);
    if (!result.lit.edges.empty())
      sentence += "; the shortest paths to " + name(result.lit.ends.back()) + " are lit";
    TraceStep& told = tell(kEnd, sentence + '.');
    told.table = ranking(*told.shading);
    accent(told, result.lit.ends, Role::kActive);
    for (const auto& [from, to] : result.lit.edges) told.links.push_back({from, to, Role::kFound});
  }

  Metric metric_;
  GraphView arcs_;
  Vertex source_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace

std::unique_ptr<Story> distances_story(const Setting& setting) {
  return std::make_unique<DistancesStory>(
      setting, choose_edge_lengths(setting.context, setting.graph, PathUse::kMeasured).metric);
}

}  // namespace weft
