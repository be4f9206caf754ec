// Prints the seconds of a traversal alone, which is the span that its peers time. An analysis goes
// on to rank the vertices or the components.

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "engine/core/stopwatch.h"
#include "engine/io/load.h"
#include "engine/traversal/components.h"
#include "engine/traversal/distances.h"

namespace weft {
namespace {

constexpr const char* kUsage =
    "usage: weft_traversal_alone components|hops|lengths GRAPH cuda|THREADS SOURCE\n"
    "SOURCE counts the vertices from 0.";

double time_traversal(const std::vector<std::string>& words) {
  if (words.size() != 4) throw UsageError(kUsage);
  const std::string& task = words[0];
  if (task != "components" && task != "hops" && task != "lengths") throw UsageError(kUsage);
  BackendOptions options{BackendChoice::kCuda};
  if (words[2] != "cuda")
    options = {BackendChoice::kCpu, static_cast<unsigned>(std::stoul(words[2]))};
  const auto context = open_backend(options)->create_context(Priority::kNormal);
  LoadOptions undirected;
  undirected.directed = false;
  const ResidentGraph graph(*context,
                            load_graph(*create_host_context(), words[1], undirected).graph);
  const auto source = static_cast<Vertex>(std::stoul(words[3]));
  if (source >= graph.vertex_count()) throw UsageError("there is no such source");
  if (task == "lengths" && !graph.host().weighted) throw UsageError("the graph has no weights");

  const Stopwatch running;
  if (task == "components") {
    connected_components(*context, graph.undirected(), nullptr);
  } else {
    distances_from(*context, graph, source, task == "hops" ? Metric::kHops : Metric::kWeight);
  }
  context->synchronize();
  return running.seconds();
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  try {
    std::printf("%.9f\n", weft::time_traversal({argv + 1, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
