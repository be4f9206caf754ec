#include <cmath>

#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/analysis/rankings.h"
#include "engine/centrality/pagerank.h"
#include "engine/centrality/reduction.h"
#include "engine/centrality/scores.h"
#include "engine/centrality/sources.h"
#include "engine/centrality/stages.h"
#include "engine/graph/weights.h"
#include "engine/traversal/edge_lengths.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

constexpr double kConfidence = 0.95;

struct Wanted {
  bool betweenness;
  bool edges;
  bool closeness;
};

/// The centralities that come from searching out of every vertex, or a sample of them.
class PathCentralities {
 public:
  PathCentralities(Context& context, const ResidentGraph& graph, const Request& request,
                   Wanted wanted)
      : context_(context),
        graph_(graph),
        request_(request),
        wanted_(wanted),
        count_(graph.vertex_count()),
        lengths_(choose_edge_lengths(context, graph, PathUse::kCounted)),
        sums_{zeros<double>(context, wanted.betweenness ? graph.vertex_count() : 0),
              zeros<double>(context, wanted.edges ? graph.outgoing().arc_count : 0),
              zeros<Arrivals>(context, wanted.closeness ? graph.vertex_count() : 0)} {}

  Result compute() {
    const Arguments& arguments = request_.arguments;
    const Vertex count = graph_.vertex_count();
    const auto samples =
        arguments.has("samples") ? static_cast<Vertex>(arguments.integer("samples")) : count;
    // With all edges alike, the far quicker search by hops finds the same paths.
    const Metric metric = lengths_.common_length != 0 ? Metric::kHops : lengths_.metric;
    context_.progress().begin_phase("Following shortest paths", 0, 1);
    if (auto* const observer = context_.progress().observer<SourceObserver>()) {
      add_path_sums_observed(context_, graph_, draw_sources(count, samples, request_.seed), metric,
                             sums_, *observer);
    } else if (const std::optional<Reduction> reduction = reduce(samples)) {
      // Estimates take about a fifth of the time, while it is long enough to need them.
      const auto shown = static_cast<Vertex>(count_ * reduction->share_of_work() / 8);
      const Span estimating{0, request_.preview && shown != 0 ? 0.2 : 0};
      if (estimating.to != 0) {
        search_in_stages(shown, metric, estimating);
        preview(shown);
      }
      reduction->set_path_sums(metric, sums_, {estimating.to, 1});
    } else if (request_.preview) {
      search_in_stages(samples, metric, {});
    } else {
      add_path_sums_on_all_devices(context_, graph_, draw_sources(count, samples, request_.seed),
                                   metric, sums_);
    }
    return describe(std::min(samples, count));
  }

 private:
  /// Nothing if it does not apply, or would save too little to be worth a second copy of the graph.
  std::optional<Reduction> reduce(Vertex samples) const {
    constexpr double kMostShare = 0.85;
    if (samples < graph_.vertex_count() || graph_.host().directed || wanted_.closeness)
      return std::nullopt;
    // A GPU is done with such a graph before the host has split it.
    constexpr Vertex kFewVertices = 20'000;
    if (context_.kind() == BackendKind::kCuda && graph_.vertex_count() < kFewVertices &&
        graph_.undirected().arc_count > Offset{8} * graph_.vertex_count()) {
      return std::nullopt;
    }
    Reduction reduction(context_, graph_.host(), wanted_.edges);
    if (reduction.share_of_work() > kMostShare) return std::nullopt;
    return reduction;
  }

  void search_in_stages(Vertex samples, Metric metric, Span span) {
    add_path_sums_in_stages(context_, graph_,
                            shuffle_sources(graph_.vertex_count(), samples, request_.seed), metric,
                            sums_, span, [this](std::size_t done) { preview(done); });
  }

  void preview(Vertex sources) const {
    Result estimate = describe(sources);
    context_.synchronize();
    request_.preview(std::move(estimate));
  }

  Result describe(Vertex sources) const {
    Result result;
    result.is_estimate = sources < graph_.vertex_count();
    result.facts = {
        {"Sources", result.is_estimate ? format_count(sources) + " (an estimate)" : "All (exact)"}};
    Json json{{"top", nullptr}, {"exact", !result.is_estimate}, {"sources", sources}};
    if (wanted_.betweenness) add_betweenness(sources, result, json);
    if (wanted_.closeness) add_closeness(sources, result, json);
    json["top"] = top_vertices(graph_.host(), result.columns[0]);
    result.json = json.dump();
    result.definition += lengths_.definition;
    if (result.is_estimate) {
      result.definition += " Estimated from " + counted(sources, "source") + " drawn with seed " +
                           std::to_string(request_.seed) + ".";
    }
    return result;
  }

  double scale_up(Vertex sources) const { return sources == 0 ? 1 : count_ / sources; }
  bool normalized() const { return request_.arguments.flag("normalize"); }

  /// The sums count an undirected pair from both its ends.
  double scale_for_pairs(double ordered_pairs) const {
    if (normalized() && ordered_pairs > 0) return 1 / ordered_pairs;
    return graph_.host().directed ? 1 : 0.5;
  }

  void add_betweenness(Vertex sources, Result& result, Json& json) const {
    const bool directed = graph_.host().directed;
    const double scale = scale_for_pairs((count_ - 1) * (count_ - 2));
    if (auto* const observer = context_.progress().observer<SourceObserver>()) {
      observer->scaled(scale * scale_up(sources));
    }
    result.columns.push_back(quantity_column(
        context_, "betweenness", vertex_betweenness(context_, sums_, scale * scale_up(sources))));
    result.definition = "The share of the shortest paths that pass through a vertex, summed over ";
    result.definition +=
        directed ? "all ordered pairs of other vertices" : "all pairs of other vertices";
    if (normalized()) {
      result.definition += directed ? " and divided by (n-1)(n-2)" : " and divided by (n-1)(n-2)/2";
    }
    result.definition += ".";

    if (result.is_estimate) {
      // A vertex's dependency on one source is from 0 to n - 2.
      const double bound = scale * count_ * (count_ - 2) *
                           bound_sampling_error(graph_.vertex_count(), sources, kConfidence);
      json["error_bound"] = bound;
      json["confidence"] = kConfidence;
      result.facts.push_back(
          {"Error, 95% sure", "At most " + format_fixed(bound, normalized() ? 4 : 0)});
    }
    if (!wanted_.edges) return;
    const double edge_scale = scale_for_pairs(count_ * (count_ - 1)) * scale_up(sources);
    json["top_edges"] =
        add_edge_column(result, graph_.host(),
                        quantity_column(context_, "betweenness",
                                        edge_betweenness(context_, graph_, sums_, edge_scale)),
                        normalized() ? 6 : 2);
    result.definition += " An edge's sum is over all pairs, its own ends included";
    result.definition += normalized() ? ", and divided by their number." : ".";
  }

  void add_closeness(Vertex sources, Result& result, Json& json) const {
    const double scale =
        scale_up(sources) / (lengths_.common_length != 0 ? lengths_.common_length : 1);
    const double per_other = normalized() && count_ > 1 ? 1 / (count_ - 1) : 1;
    result.columns.push_back(
        quantity_column(context_, "closeness", closeness(context_, sums_, scale)));
    result.columns.push_back(quantity_column(
        context_, "harmonic", harmonic_centrality(context_, sums_, scale * per_other)));
    json["top_harmonic"] = top_vertices(graph_.host(), result.columns.back());
    if (!result.definition.empty()) result.definition += " ";
    result.definition +=
        "Closeness is the share of the other vertices that reach a vertex, over their mean "
        "distance "
        "to it. Harmonic centrality sums 1 / distance";
    result.definition += normalized() ? " and divides by n-1." : ".";
  }

  Context& context_;
  const ResidentGraph& graph_;
  const Request& request_;
  Wanted wanted_;
  double count_;
  EdgeLengths lengths_;
  PathSums sums_;
};

Result compute_betweenness(Context& context, const ResidentGraph& graph, const Request& request) {
  const Wanted wanted{true, request.arguments.flag("edges"), request.arguments.flag("closeness")};
  return PathCentralities(context, graph, request, wanted).compute();
}

Result compute_closeness(Context& context, const ResidentGraph& graph, const Request& request) {
  return PathCentralities(context, graph, request, {false, false, true}).compute();
}

Result compute_pagerank(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  const double damping = request.arguments.real("damping");
  const bool keep_loops = request.arguments.flag("keep-loops");
  require_strengths(host, graph.host_arcs(), keep_loops, "PageRank");

  context.progress().begin_phase("Spreading rank", 0, 1);
  PageRank found = pagerank(context, graph, damping, keep_loops);
  Column column = quantity_column(context, "pagerank", std::move(found.ranks));

  Result result;
  result.json = Json{{"top", top_vertices(host, column)}, {"iterations", found.iterations}}.dump();
  result.facts = {{"Iterations", format_count(found.iterations)}};
  result.definition = "The share of its time that a walker spends at a vertex, if it follows " +
                      std::string(host.directed ? "an arc" : "an edge") + " with the chance " +
                      format_exact(damping) + ", and otherwise, or at a dead end, jumps anywhere.";
  if (host.weighted) result.definition += " It chooses in proportion to the weights.";
  result.definition += describe_self_loops(host, keep_loops, host.directed);
  result.columns.push_back(std::move(column));
  return result;
}

}  // namespace

std::vector<Analysis> centrality_analyses() {
  const Parameter samples{.name = "samples",
                          .label = "Sources",
                          .help = "Estimate from this many random sources, instead of using all",
                          .minimum = 1,
                          .maximum = 2147483647,
                          .unset_meaning = "All (exact)"};
  return {
      {"betweenness",
       "Betweenness",
       "Find the vertices that the most shortest paths pass through",
       "Brandes 2001",
       {samples, weight_as_parameter(),
        flag_parameter("normalize", "Normalise", "Divide by the number of pairs of other vertices"),
        flag_parameter("edges", "Of edges too", "Also find the betweenness of each edge"),
        flag_parameter("closeness", "Closeness too",
                       "Also find closeness and harmonic centrality, from the same paths")},
       compute_betweenness,
       true,
       Placement::kCopied,
       WeightUse::kAsTold},
      {"closeness",
       "Closeness",
       "Find the vertices that are nearest to all the others",
       "Wasserman and Faust 1994; harmonic: Marchiori and Latora 2000",
       {samples, weight_as_parameter(),
        flag_parameter("normalize", "Normalise",
                       "Divide harmonic centrality by the number of other vertices")},
       compute_closeness,
       true,
       Placement::kCopied,
       WeightUse::kAsTold},
      {"pagerank",
       "PageRank",
       "Find the vertices that a random walk visits most",
       "Brin and Page 1998",
       {{.name = "damping",
         .label = "Damping",
         .help = "The chance of following an edge instead of jumping anywhere",
         .kind = ParameterKind::kReal,
         .default_value = "0.85",
         .minimum = 0,
         .maximum = 0.999},
        flag_parameter("keep-loops", "Count self-loops",
                       "Let the walk follow self-loops, which count twice if undirected")},
       compute_pagerank,
       false,
       Placement::kCopied,
       WeightUse::kStrengths}};
}

}  // namespace weft
