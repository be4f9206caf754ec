#include "engine/io/load.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/generators.h"
#include "engine/io/format.h"
#include "engine/io/vertex_table.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr double kReadingShare = 0.7;

EdgeList read_file(Context& host, const std::string& path, const LoadOptions& options,
                   std::vector<std::string>& notes) {
  TextInput input(path, host.progress());
  const Reading reading{host, input, options, notes};
  const Format& format = format_for_reading(input, options);
  const auto is_in_path = [name = lower_case(path)](std::string_view extension) {
    return name.find(extension) != std::string::npos;
  };
  if (options.format.empty() && !format.is_table &&
      std::ranges::none_of(format.extensions, is_in_path)) {
    notes.push_back("Took the format from the content: " + std::string(format.title) + ".");
  }
  EdgeList edges = format.read(reading);
  if (edges.ids.size() == 0) throw InputError(input.path(), "the file holds no vertices or edges");
  note_encoding(reading);
  return edges;
}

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

}  // namespace

WeightRule weight_rule_for(const LoadOptions& options, WeightMeaning tells) {
  const bool counts = options.merge == MergeRule::kCount;
  return {options.weight_as.value_or(counts ? WeightMeaning::kStrength : tells), options.merge};
}

LoadedGraph load_graph(Context& host, const std::string& source, const LoadOptions& options) {
  const bool generated = names_a_generator(source);
  LoadedGraph loaded;
  host.progress().begin_phase(generated ? "Generating" : "Reading", 0, kReadingShare);
  EdgeList edges = generated ? generate_edges(host, source, options.seed)
                             : read_file(host, source, options, loaded.notes);
  if (options.directed) {
    edges.directed = *options.directed;
    edges.undirected_if_mirrored = false;
  }

  host.progress().begin_phase("Building the graph", kReadingShare, 1);
  BuiltGraph built;
  try {
    const WeightRule rule = weight_rule_for(options, edges.weights_are);
    built = build_graph(host, std::move(edges), rule);
  } catch (const InputError& error) {
    throw InputError(source, error.what());
  }
  if (!generated) describe_build(built, loaded.notes);
  if (!options.vertex_table.empty()) {
    host.progress().begin_phase("Joining the vertex table", 1, 1);
    JoinedTable joined = join_vertex_table(host, built.graph, options.vertex_table,
                                           {options.vertex_key, options.join_by});
    add_attributes(built.graph, joined, {});
    loaded.notes.insert(loaded.notes.end(), joined.notes.begin(), joined.notes.end());
  }
  loaded.graph = std::make_shared<const Graph>(std::move(built.graph));
  return loaded;
}

}  // namespace weft
