// The engine searches from the first sources one at a time, and hands over each vertex's distance,
// paths and dependency. A level's values never change once it is done, so the steps uncover them
// level by level.

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "engine/centrality/stages.h"
#include "engine/trace/story.h"

namespace weft {
namespace {

enum Line : unsigned { kEach, kStart, kOutwards, kPaths, kInwards, kDependency, kAdd, kEnd };

/// One source's search.
struct SourceSearch {
  Vertex source;
  Metric metric;
  std::vector<double> distances;  ///< NaN where it does not reach.
  std::vector<double> paths;
  std::vector<double> dependencies;
  std::map<double, std::vector<Vertex>> levels;
};

class BrandesStory : public Story, public SourceObserver {
 public:
  explicit BrandesStory(const Setting& given)
      : Story(given, "Brandes's betweenness",
              {"for each source s:", "  paths[s] = 1", "  level by level, outwards:",
               "    paths[w] = Σ paths[v]\n    over each v just before w",
               "  level by level, inwards:",
               "    δ[v] = Σ (1 + δ[w]) × paths[v]\n    / paths[w] over each w just after",
               "  add δ to the totals", "return the totals, scaled"}),
        arcs_(given.graph.host_arcs().view()),
        totals_(vertex_count) {
    trace.uses_direction = true;
  }

  std::vector<Vertex> take_sources(std::vector<Vertex>& waiting) override {
    constexpr std::size_t kLargeSteps = 10;
    if (done_ == 0) {
      sources_ = waiting.size();
      auto first = std::ranges::find(waiting, setting.focus);
      if (first == waiting.end()) {
        first =
            std::ranges::find_if(waiting, [&](Vertex source) { return arcs_.degree(source) != 0; });
      }
      if (first != waiting.end()) std::rotate(waiting.begin(), first, first + 1);
    }
    const std::size_t count = done_ == 0 || trace.detailed
                                  ? 1
                                  : std::min(waiting.size(), divide_up(sources_, kLargeSteps));
    std::vector<Vertex> taken(waiting.begin(), waiting.begin() + count);
    waiting.erase(waiting.begin(), waiting.begin() + count);
    return taken;
  }

  void searched(const std::vector<Vertex>& sources, Metric metric, const PathSums& sums) override {
    const std::vector<double> added = download(setting.context, sums.dependencies);
    if (done_ == 0) note_edges(metric);
    if (done_ < (trace.detailed ? 2 : 1)) {
      const SourceSearch search = read_search(sources[0], metric, sums);
      tell_outwards(search);
      tell_inwards(search);
    }
    done_ += sources.size();
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) totals_[vertex] += added[vertex];
    const Vertex top = leader();
    TraceStep& told = tell_totals(
        kAdd, "total",
        "The dependencies of " + std::string(sources.size() == 1 ? "source " : "") +
            names(sources, "more sources") + " are added: after " + format_count(done_) + " of " +
            counted(sources_, "source") + ", " +
            (totals_[top] == 0 ? "all totals are 0."
                               : name(top) + " leads with " + figure(totals_[top]) + '.'));
    if (sources.size() == 1) accent(told, sources, Role::kActive);
  }

  void scaled(double factor) override { factor_ = factor; }

 private:
  SourceSearch read_search(Vertex source, Metric metric, const PathSums& sums) const {
    SourceSearch search{source,
                        metric,
                        {},
                        download(setting.context, sums.paths),
                        download(setting.context, sums.dependencies),
                        {}};
    for (const Arrivals& arrival : download(setting.context, sums.arrivals)) {
      search.distances.push_back(arrival.sources != 0 ? arrival.distance : NAN);
    }
    search.distances[source] = 0;
    search.paths[source] = 1;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      if (!std::isnan(search.distances[vertex]))
        search.levels[search.distances[vertex]].push_back(vertex);
    }
    return search;
  }

  /// The arcs that lie on shortest paths, if the trace is detailed.
  std::vector<Link> tight_arcs(const SourceSearch& search) const {
    std::vector<Link> links;
    for (Vertex from = 0; trace.detailed && from < vertex_count; ++from) {
      for (const Offset arc : arcs_.arcs(from)) {
        const double length =
            search.metric == Metric::kHops ? 1 : length_of(arcs_, arc, search.metric);
        if (is_tight(search.distances[from], length, search.distances[arcs_.targets[arc]])) {
          links.push_back({from, arcs_.targets[arc], Role::kFound});
        }
      }
    }
    return links;
  }

  static Vertex highest(const std::vector<Vertex>& level, const std::vector<double>& values) {
    return std::ranges::max(level, {}, [&](Vertex vertex) { return values[vertex]; });
  }

  SummaryTable level_table(const SourceSearch& search, const std::vector<Vertex>& level,
                           bool inwards) const {
    if (!trace.detailed) return {};
    SummaryTable table{{"Vertex", "Distance", "Paths", "Dependency"}};
    for (const Vertex vertex : level) {
      table.push_back({name(vertex), figure(search.distances[vertex]), figure(search.paths[vertex]),
                       inwards ? figure(search.dependencies[vertex]) : ""});
    }
    return table;
  }

  void tell_outwards(const SourceSearch& search) {
    const std::vector<Link> tight = tight_arcs(search);
    std::vector<double> shown(vertex_count, NAN);
    for (const auto& [distance, level] : search.levels) {
      for (const Vertex vertex : level) shown[vertex] = search.paths[vertex];
      if (distance != 0 && !has_room()) continue;
      const Vertex most = highest(level, search.paths);
      const std::string paths = figure(search.paths[most]) +
                                (search.paths[most] == 1 ? " shortest path" : " shortest paths");
      TraceStep& told =
          distance == 0
              ? tell(kStart,
                     "From source " + name(search.source) + " there is 1 shortest path to itself.")
              : tell(kPaths, "At distance " + figure(distance) + ", " + names(level) +
                                 (level.size() == 1
                                      ? " adds up the paths that arrive, and has " + paths + '.'
                                  : search.paths[most] == 1
                                      ? " have 1 shortest path each."
                                      : " add up the paths that arrive, and " + name(most) +
                                            " has the most: " + paths + '.'));
      shade(told, "shortest paths from " + name(search.source), shown);
      told.table = level_table(search, level, false);
      accent(told, level, Role::kFound);
      accent(told, {search.source}, Role::kActive);
      for (const Link& link : tight) {
        if (search.distances[link.to] == distance) told.links.push_back(link);
      }
    }
  }

  void tell_inwards(const SourceSearch& search) {
    constexpr std::size_t kMostAmountsWritten = 12;
    const std::vector<Link> tight = tight_arcs(search);
    std::vector<double> shown(vertex_count, NAN);
    for (const auto& [distance, level] : search.levels | std::views::reverse) {
      if (distance == 0) break;
      for (const Vertex vertex : level) shown[vertex] = search.dependencies[vertex];
      if (!has_room()) continue;
      const Vertex most = highest(level, search.dependencies);
      TraceStep& told =
          tell(kDependency, search.dependencies[most] == 0
                                ? "No shortest path goes on from distance " + figure(distance) +
                                      ", so the dependency of " + name(search.source) + " on " +
                                      names(level) + " is 0."
                                : "Dependencies flow back to distance " + figure(distance) +
                                      ", where " + name(most) +
                                      (level.size() == 1 ? " collects " : " collects the most: ") +
                                      figure(search.dependencies[most]) + '.');
      shade(told, "dependency of " + name(search.source) + " on it", shown);
      told.table = level_table(search, level, true);
      accent(told, level, Role::kFound);
      accent(told, {search.source}, Role::kActive);
      for (const Link& link : tight) {
        if (search.distances[link.from] != distance) continue;
        const double flow =
            search.paths[link.from] / search.paths[link.to] * (1 + search.dependencies[link.to]);
        told.links.push_back({link.to, link.from, Role::kActive, true, figure(flow)});
      }
      for (Link& link : told.links) {
        if (told.links.size() > kMostAmountsWritten && link.to != most) link.text.clear();
      }
    }
  }

  Vertex leader() const {
    return static_cast<Vertex>(std::ranges::max_element(totals_) - totals_.begin());
  }

  TraceStep& tell_totals(Line line, const char* caption, std::string sentence) {
    TraceStep& told = tell(line, std::move(sentence));
    shade(told, caption, totals_);
    told.table = ranking(*told.shading);
    return told;
  }

  void conclude(const Result& /*result*/) override {
    for (double& total : totals_) total *= factor_;
    const std::string reason =
        factor_ == 1 ? "The totals are the betweenness"
        : factor_ == 0.5 && !graph.directed && !setting.request.arguments.flag("normalize")
            ? "Each pair was counted from both its ends, so the totals are halved"
            : "The totals are multiplied by " + figure(factor_);
    tell_totals(kEnd, "betweenness",
                reason + ", and " + name(leader()) + " has the highest, " +
                    figure(totals_[leader()]) + '.');
  }

  GraphView arcs_;
  std::vector<double> totals_;
  std::size_t sources_ = 0;
  std::size_t done_ = 0;
  double factor_ = 1;
};

}  // namespace

std::unique_ptr<Story> brandes_story(const Setting& setting) {
  return std::make_unique<BrandesStory>(setting);
}

}  // namespace weft
