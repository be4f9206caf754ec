#include <algorithm>

#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/mining/frequent/growth.h"
#include "engine/mining/frequent/images.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

std::string as_json(const Exhibit& exhibit) {
  const NamedPattern& pattern = exhibit.pattern;
  std::vector<std::string> labels;
  std::vector<std::string> edges;
  std::vector<std::string> edge_labels;
  labels.reserve(pattern.shape.size());
  for (const Label label : pattern.shape.labels) {
    labels.push_back(json_string(pattern.label_names.empty() ? "" : pattern.label_names[label]));
  }
  for (const auto& [from, to, label] : pattern.shape.edges) {
    edges.push_back(json_array({digits_of(from), digits_of(to)}));
    if (!pattern.edge_label_names.empty()) {
      edge_labels.push_back(json_string(pattern.edge_label_names[label]));
    }
  }
  JsonMembers members{{"labels", json_array(labels)},
                      {"edges", json_array(edges)},
                      {"support", digits_of(exhibit.amount)}};
  if (!edge_labels.empty()) members.emplace_back("edge_labels", json_array(edge_labels));
  return json_object(members);
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  constexpr Vertex kVerticesPerDefaultSupport = 20;
  constexpr std::size_t kMostInSummary = 50;
  const Arguments& arguments = request.arguments;
  const Vertex support = arguments.has("support")
                             ? arguments.integer("support")
                             : std::max(2U, graph.vertex_count() / kVerticesPerDefaultSupport);
  const auto most_edges = static_cast<unsigned>(arguments.integer("max-edges"));
  std::string source = arguments.text("label");
  if (source.empty() && find_column(graph.host().attributes, "label") != nullptr) source = "label";
  const Stopwatch numbering;
  const auto labels = std::make_shared<const Labels>(
      choose_labels(graph.host(), request.known_columns,
                    arguments.flag("ignore-labels") ? "" : source, arguments.text("edge-label")));
  const double numbering_seconds = numbering.seconds();

  const bool lists = arguments.flag("levels") && !request.inspected;
  const Span span{0, lists ? 0.3 : 1};
  const FrequentPatterns found =
      find_frequent_patterns(context, graph, labels, support, most_edges, span);
  Mined mined = start_mining({.growth = Growth::kEdgeSets,
                              .depth = most_edges + 1,
                              .labels = labels,
                              .lattice = found.lattice},
                             request);
  Result result;
  std::vector<std::string> patterns;
  SummaryTable table{{"Pattern", "Edges", "Support"}};
  for (std::size_t id = 0; id < found.supports.size(); ++id) {
    const Pattern& shape = found.lattice->patterns[id];
    if (shape.edges.empty()) continue;
    const NamedPattern named = with_label_names(*labels, shape);
    const Exhibit& exhibit =
        mined.gallery.emplace_back(Exhibit{pattern_text(named), named, found.supports[id]});
    patterns.push_back(as_json(exhibit));
    if (patterns.size() <= kMostInSummary) {
      table.push_back(
          {exhibit.name, digits_of(shape.edges.size()), format_count(found.supports[id])});
    }
  }
  if (patterns.size() > kMostInSummary) {
    table.push_back(
        {"and " + format_count(patterns.size() - kMostInSummary) + " more, in --json", "", ""});
  }
  if (!patterns.empty()) result.tables.push_back(std::move(table));
  if (patterns.empty() && labels->vertices.category_count() > graph.vertex_count() / 2) {
    result.warnings.emplace_back(
        "Most vertices have a label of their own, so no pattern repeats. "
        "Choose other labels, or ignore them.");
  }
  result.facts = {{"Frequent patterns", format_count(patterns.size())},
                  {"Least support", format_count(support)}};
  result.definition = "Connected patterns of up to " + counted(most_edges, "edge") +
                      ", not induced, each of whose vertices can be mapped to at least " +
                      counted(support, "vertex", "vertices") + " (minimum-image support)." +
                      describe_labels(*labels);

  JsonMembers json{{"patterns", json_array(patterns)}};
  Counter counter(context, graph);
  if (lists) {
    mined.listing = std::make_shared<const Listing>(
        build_listing(context, graph, counter, mined.query, mined.options, {span.to, 1}));
    report_levels(*mined.listing, json, result);
  }
  finish_mining(std::move(mined), counter, json, request, result);
  result.prepare_seconds += numbering_seconds;
  return result;
}

}  // namespace

Analysis frequent_analysis() {
  return {
      "frequent",
      "Frequent patterns",
      "Find the labelled patterns that occur in many places",
      "Minimum-image support: Bringmann and Nijssen 2008, tested as in GraMi (Elseidy et al. 2014)",
      with_list_parameters(
          {{.name = "support",
            .label = "Least support",
            .help = "How many different vertices each vertex of a pattern must be mapped to",
            .minimum = 1,
            .maximum = kNoVertex,
            .unset_meaning = "5% of the vertices"},
           {.name = "max-edges",
            .label = "Most edges",
            .help = "The size of the largest patterns",
            .default_value = "3",
            .minimum = 1,
            .maximum = kMostFrequentEdges},
           vertex_label_parameter(),
           edge_label_parameter(),
           ignore_labels_parameter()},
          Growth::kEdgeSets),
      compute};
}

}  // namespace weft
