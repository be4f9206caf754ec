#include "engine/trace/trace.h"

#include <map>

#include "engine/trace/story.h"

namespace weft {
namespace {

const std::map<std::string, std::unique_ptr<Story> (*)(const Setting&)>& stories() {
  static const std::map<std::string, std::unique_ptr<Story> (*)(const Setting&)> by_analysis{
      {"distances", distances_story}, {"components", components_story},
      {"pagerank", pagerank_story},   {"betweenness", brandes_story},
      {"communities", louvain_story}, {"triangles", triangles_story},
      {"cores", cores_story},         {"cliques", mining_story},
      {"motifs", mining_story},       {"match", mining_story},
      {"frequent", mining_story}};
  return by_analysis;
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
      {"Frequent patterns", &find_analysis("frequent"), {{"max-edges", "2"}}}};
  return algorithms;
}

void require_traceable(const Analysis& analysis, const Request& request) {
  if (!stories().contains(analysis.name)) {
    throw UsageError("'" + analysis.name + "' cannot be stepped through");
  }
  if (analysis.name == "communities" && request.arguments.text("method") != "louvain") {
    throw UsageError("of the methods for communities, only Louvain can be stepped through");
  }
  if (analysis.name == "components" && request.arguments.flag("strong")) {
    throw UsageError("strong components cannot be stepped through");
  }
}

Trace trace_analysis(Context& context, const Analysis& analysis, const ResidentGraph& given,
                     Request request, Vertex focus) {
  require_traceable(analysis, request);
  const ResidentGraph graph(context, weighed_for(context, analysis, request, given.shared_host()));
  if (graph.vertex_count() == 0) throw InputError("the graph has no vertices");
  request.wants_details = request.inspected = true;
  request.wants_timeline = false;
  request.preview = {};
  const std::unique_ptr<Story> story =
      stories().at(analysis.name)({context, graph, analysis, request, focus});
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
