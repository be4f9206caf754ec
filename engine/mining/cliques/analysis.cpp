#include "engine/mining/pattern/matching.h"

namespace weft {
namespace {

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const auto size = static_cast<unsigned>(request.arguments.integer("size"));
  Result result = mine_pattern(context, graph, request,
                               pattern_query(with_letters(complete_pattern(size)), false),
                               std::to_string(size) + "-cliques", false);
  result.definition = "Sets of " + std::to_string(size) +
                      " vertices that are all joined, each counted once, maximal or not.";
  return result;
}

}  // namespace

Analysis cliques_analysis() {
  return {"cliques",
          "Cliques",
          "Count and list the sets of vertices that are all joined to each other",
          "Clique polynomials: Hoede and Li 1994. The embedding list: GAMMA (pkumod)",
          with_list_parameters({{.name = "size",
                                 .label = "Size",
                                 .help = "The number of vertices in a clique",
                                 .default_value = "4",
                                 .minimum = 3,
                                 .maximum = kMaxPatternSize},
                                check_parameter()},
                               Growth::kPattern),
          compute};
}

}  // namespace weft
