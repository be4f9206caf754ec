#include "engine/graph/graph_columns.h"
#include "engine/io/words.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/conditions.h"
#include "engine/mining/pattern/matching.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"

namespace weft {
namespace {

/// A pattern with labels takes them from `label`, unless another column is named.
std::string label_source(const Arguments& arguments, const std::string& option, bool is_needed,
                         const Table& attributes, const std::string& noun) {
  if (!is_needed || arguments.has(option)) return arguments.text(option);
  if (find_column(attributes, "label") != nullptr) return "label";
  throw UsageError("the pattern has " + noun + "labels and the graph has no " + noun +
                   "attribute 'label': name one with --" + option + ", or give --ignore-" + option +
                   's');
}

Labels labels_for(const NamedPattern& pattern, const Graph& graph, const Request& request,
                  std::vector<std::string>& warnings) {
  const Arguments& arguments = request.arguments;
  if (pattern.shape.has_arrows() && (!graph.directed || arguments.flag("ignore-direction"))) {
    throw UsageError(
        graph.directed ? "the pattern has arrows, and direction is to be ignored: write a-b"
                       : "the pattern has arrows, and the graph is undirected: write a-b, or read "
                         "the graph as directed. --ignore-direction drops a file's arrows");
  }
  const bool of_vertices = !pattern.label_names.empty() && !arguments.flag("ignore-labels");
  const bool of_edges = !pattern.edge_label_names.empty() && !arguments.flag("ignore-edge-labels");
  const std::string vertex_source =
      label_source(arguments, "label", of_vertices, graph.attributes, "");
  const std::string edge_source =
      label_source(arguments, "edge-label", of_edges, graph.edge_attributes, "edge ");
  // Looked up even if they play no part, so that a misspelt name is always an error.
  if (!edge_source.empty() && find_column(graph.edge_attributes, edge_source) == nullptr) {
    refuse_labels("edge", edge_source, graph.edge_attributes);
  }
  Labels labels =
      choose_labels(graph, request.known_columns, vertex_source, of_edges ? edge_source : "",
                    pattern.shape.has_arrows() ? Arrows::kByPair : Arrows::kIgnored);
  if (!of_vertices) labels.vertices = {};
  if (pattern.label_names.empty() && !vertex_source.empty()) {
    warnings.push_back("The pattern has no labels, so " + excerpt(vertex_source) +
                       " plays no part. A labelled pattern is written a:red-b:blue.");
  }
  if (pattern.edge_label_names.empty() && !edge_source.empty() &&
      !arguments.flag("ignore-edge-labels")) {
    warnings.push_back("The pattern has no edge labels, so " + excerpt(edge_source) +
                       " plays no part. A labelled edge is written a-[likes]-b.");
  }
  return labels;
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Arguments& arguments = request.arguments;
  const bool induced = arguments.flag("induced");
  NamedPattern pattern = read_pattern(arguments.text("pattern"), pattern_file_options(arguments));
  std::vector<std::string> warnings;
  const auto labels =
      std::make_shared<const Labels>(labels_for(pattern, graph.host(), request, warnings));
  std::vector<Condition> conditions =
      compile_conditions(arguments.text("having"), pattern, graph.host(), request.known_columns);
  Query query = pattern_query(std::move(pattern), induced, labels, std::move(conditions));
  const bool has_rivals = !query.plan.ties.empty();
  constexpr std::size_t kLongestWorthQuoting = 60;
  const std::string text = pattern_text(query.pattern);
  Result result = mine_pattern(context, graph, request, std::move(query), "matches", true);
  result.definition =
      std::string(induced ? "Induced copies of " : "Copies of ") +
      (text.size() <= kLongestWorthQuoting ? text : "the pattern") +
      (induced ? ": their vertices have no other edges among them."
               : ", not induced: their vertices may have other edges among them.") +
      (arguments.has("having") ? " Only mappings with " + arguments.text("having") + " count."
                               : "") +
      (has_rivals ? " A subgraph counts once, however many mappings it has."
                  : " Each subgraph has one mapping for each symmetry.") +
      describe_labels(*labels) + (labels->directed ? "" : direction_note(graph.host()));
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace

Analysis match_analysis() {
  return {
      "match",
      "Match a pattern",
      "Count and list the copies of a small connected pattern",
      "Symmetry breaking: Grochow and Kellis 2007. The embedding list: GAMMA (pkumod)",
      with_list_parameters(
          {{.name = "pattern",
            .label = "Pattern",
            .help = "Edges such as a-b,b-c,c-a, with arrows a->b, forbidden a!-c, with labels "
                    "a:red|blue-[likes]-b; a name such as "
                    "diamond or 6-cycle; or a graph file",
            .kind = ParameterKind::kPattern,
            .required = true},
           {.name = "having",
            .label = "Having",
            .help = "A condition on the columns of the pattern's vertices, such as a.age > b.age",
            .kind = ParameterKind::kCondition,
            .unset_meaning = "No condition"},
           {"induced", "Induced", "Allow no other edges among a match's vertices",
            ParameterKind::kFlag, "false"},
           vertex_label_parameter(),
           edge_label_parameter(),
           ignore_labels_parameter(),
           ignore_edge_labels_parameter(),
           ignore_direction_parameter(),
           by_graph_parameter(),
           check_parameter()},
          Growth::kPattern),
      compute};
}

}  // namespace weft
