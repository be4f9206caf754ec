#include "engine/io/words.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/matching.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"
#include "engine/table/readings.h"

namespace weft {
namespace {

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Arguments& arguments = request.arguments;
  const bool induced = arguments.flag("induced");
  std::string vertex_source = arguments.text("label");
  std::string edge_source = arguments.text("edge-label");
  NamedPattern pattern = read_pattern(arguments.text("pattern"), vertex_source, edge_source);

  std::vector<std::string> warnings;
  // Looked up before anything is set aside, so that a misspelt name is always an error.
  Labels labels = choose_labels(graph.host(), request.known_columns, vertex_source, edge_source);
  if (pattern.label_names.empty() || arguments.flag("ignore-labels")) {
    if (pattern.label_names.empty() && !vertex_source.empty()) {
      warnings.push_back("The pattern has no labels, so " + excerpt(vertex_source) +
                         " plays no part. A labelled pattern is written a:red-b:blue.");
    }
    labels.vertices = {};
  } else if (vertex_source.empty()) {
    const Column* const own = find_column(graph.host().attributes, "label");
    if (own == nullptr) {
      throw UsageError(
          "the pattern has labels and the graph has no attribute 'label': name one "
          "with --label, or give --ignore-labels");
    }
    labels.vertices = as_labels(*own);
  }
  if (pattern.edge_label_names.empty() != edge_source.empty()) {
    warnings.emplace_back(
        "Edge labels play no part: they need both --edge-label and a pattern that "
        "has them, written a-[likes]-b.");
    labels.arcs = {};
    labels.lists = {};
  }

  const std::string label_note = describe_labels(labels);
  Query query =
      pattern_query(std::move(pattern), induced, std::make_shared<const Labels>(std::move(labels)));
  constexpr std::size_t kLongestWorthQuoting = 60;
  const std::string text = pattern_text(query.pattern);
  Result result = mine_pattern(context, graph, request, std::move(query), "matches", true);
  result.definition = std::string(induced ? "Induced copies of " : "Copies of ") +
                      (text.size() <= kLongestWorthQuoting ? text : "the pattern") +
                      (induced ? ": their vertices have no other edges among them."
                               : ", not induced: their vertices may have other edges among them.") +
                      " Each subgraph has one mapping for each symmetry." + label_note;
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace

Analysis match_analysis() {
  return {"match",
          "Match a pattern",
          "Count and list the copies of a small connected pattern",
          "Symmetry breaking: Grochow and Kellis 2007. The embedding list: GAMMA (pkumod)",
          with_list_parameters(
              {{.name = "pattern",
                .label = "Pattern",
                .help = "Edges such as a-b,b-c,c-a or, with labels, a:red-b:blue; a name such as "
                        "diamond or 6-cycle; or a graph file",
                .kind = ParameterKind::kPattern,
                .required = true},
               {"induced", "Induced", "Allow no other edges among a match's vertices",
                ParameterKind::kFlag, "false"},
               vertex_label_parameter(),
               edge_label_parameter(),
               ignore_labels_parameter(),
               check_parameter()},
              Growth::kPattern),
          compute};
}

}  // namespace weft
