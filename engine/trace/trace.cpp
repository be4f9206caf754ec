#include "engine/trace/trace.h"

#include <map>

#include "engine/trace/parallel/parallel_story.h"

namespace weft {
namespace {

using Stories = std::map<std::string, std::unique_ptr<Story> (*)(const Setting&)>;

const Stories& stories(bool is_parallel) {
  static const Stories in_parallel{{"degree", csr_story},        {"distances", frontier_story},
                                   {"triangles", warp_story},    {"cliques", list_story},
                                   {"match", list_story},        {"motifs", list_story},
                                   {"communities", rounds_story}};
  static const Stories by_analysis{{"distances", distances_story}, {"components", components_story},
                                   {"pagerank", pagerank_story},   {"betweenness", brandes_story},
                                   {"communities", louvain_story}, {"triangles", triangles_story},
                                   {"cores", cores_story},         {"cliques", mining_story},
                                   {"motifs", mining_story},       {"match", mining_story},
                                   {"frequent", mining_story}};
  return is_parallel ? in_parallel : by_analysis;
}

}  // namespace

const std::vector<Algorithm>& traceable_algorithms() {
  static const std::vector<Algorithm> algorithms{
      {"Breadth-first search", &find_analysis("distances"), {{"weight-as", "ignore"}}},
      {"Shortest paths", &find_analysis("distances")},
      {"Components", &find_analysis("components")},
      {"PageRank", &find_analysis("pagerank")},
      {"Brandes's betweenness", &find_analysis("betweenness")},
      {"Louvain's communities", &find_analysis("communities")},
      {"Triangles", &find_analysis("triangles")},
      {"Core peeling", &find_analysis("cores")},
      {"Cliques", &find_analysis("cliques")},
      {"Motifs", &find_analysis("motifs"), {{"size", "3"}}},
      {"Matching a pattern", &find_analysis("match")},
      {"Frequent patterns", &find_analysis("frequent"), {{"max-edges", "2"}}},
      {"In parallel: building the lists", &find_analysis("degree"), {}, true},
      {"In parallel: a frontier", &find_analysis("distances"), {{"weight-as", "ignore"}}, true},
      {"In parallel: triangles", &find_analysis("triangles"), {}, true},
      {"In parallel: the embedding list", &find_analysis("cliques"), {}, true},
      {"In parallel: Louvain's moves", &find_analysis("communities"), {}, true}};
  return algorithms;
}

void require_traceable(const Analysis& analysis, const Request& request, bool is_parallel) {
  if (!stories(is_parallel).contains(analysis.name)) {
    throw UsageError("'" + analysis.name +
                     (is_parallel ? "' has no parallel view" : "' cannot be stepped through"));
  }
  if (analysis.name == "communities" && request.arguments.text("method") != "louvain") {
    throw UsageError("of the methods for communities, only Louvain can be stepped through");
  }
  if (analysis.name == "components" && request.arguments.flag("strong")) {
    throw UsageError("strong components cannot be stepped through");
  }
}

Trace trace_analysis(Context& context, const Analysis& analysis, const ResidentGraph& given,
                     Request request, Vertex focus, bool is_parallel) {
  require_traceable(analysis, request, is_parallel);
  const ResidentGraph graph(context, weighed_for(context, analysis, request, given.shared_host()));
  if (graph.vertex_count() == 0) throw InputError("the graph has no vertices");
  request.wants_details = request.inspected = true;
  request.wants_timeline = false;
  request.preview = {};
  const std::unique_ptr<Story> story =
      stories(is_parallel).at(analysis.name)({context, graph, analysis, request, focus});
  const Result result = [&] {
    const Observation observation(context.progress(), *story);
    return run_analysis(context, analysis, graph, request);
  }();
  try {
    return story->finish(result);
  } catch (...) {
    context.synchronize();  // as in run_analysis()
    throw;
  }
}

}  // namespace weft
