#include "engine/io/build_notes.h"

#include "engine/core/text.h"

namespace weft {
namespace {

std::string describe_merge(MergeRule rule) {
  switch (rule) {
    case MergeRule::kSum:
      return "adding their weights";
    case MergeRule::kMean:
      return "taking the mean weight";
    case MergeRule::kMin:
      return "keeping the least weight";
    case MergeRule::kMax:
      return "keeping the greatest weight";
    case MergeRule::kCount:
      return "counting them";
    case MergeRule::kFirst:
      break;
  }
  return "keeping the first weight";
}

}  // namespace

void describe_build(const BuiltGraph& built, std::vector<std::string>& notes) {
  const Graph& graph = built.graph;
  if (built.folded_mirrors) {
    notes.emplace_back("Every edge is listed in both directions; each pair became one edge.");
  }
  if (built.repeats != 0) {
    notes.push_back(
        counted(built.repeats, "row repeats", "rows repeat") +
        " an edge. All rows are kept, and analyses merge those of one edge" +
        (graph.weighted ? ", " + describe_merge(graph.weight_rule.merge()) : "") +
        (graph.weighted && graph.weight_rule == WeightRule() ? " unless those are lengths." : "."));
  }
  if (graph.weighted && graph.weight_rule.meaning == WeightMeaning::kLength) {
    notes.emplace_back("The weights are lengths: a larger one is a longer way, and a weaker tie.");
  }
  if (!graph.self_loops.empty()) {
    notes.push_back("Unless asked, analyses ignore the " +
                    counted(graph.self_loops.size(), "self-loop") + ".");
  }
}

}  // namespace weft
