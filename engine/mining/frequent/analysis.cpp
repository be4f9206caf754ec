#include <algorithm>
#include <ranges>

#include "engine/analysis/flag_parameter.h"
#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/mining/frequent/growth.h"
#include "engine/mining/gallery_tables.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

std::string as_json(const Exhibit& exhibit) {
  const NamedPattern& pattern = exhibit.pattern;
  std::vector<std::string> labels(pattern.shape.size());
  std::vector<std::string> edges;
  std::vector<std::string> edge_labels;
  for (unsigned vertex = 0; vertex < labels.size(); ++vertex) {
    labels[vertex] = json_string(choice_text(pattern.labels_of(vertex)));
  }
  for (const PatternEdge& edge : pattern.shape.edges) {
    std::vector ends{digits_of(edge.from), digits_of(edge.to)};
    if (edge.way == kBackward) std::swap(ends[0], ends[1]);
    edges.push_back(json_array(ends));
    if (!pattern.edge_label_names.empty()) {
      edge_labels.push_back(json_string(choice_text(pattern.labels_of(edge))));
    }
  }
  JsonMembers members{{"labels", json_array(labels)},
                      {"edges", json_array(edges)},
                      {"support", digits_of(exhibit.amount)}};
  if (!edge_labels.empty()) members.emplace_back("edge_labels", json_array(edge_labels));
  members.emplace_back("pattern", json_string(exhibit.name));
  return json_object(members);
}

Labels labels_for(const Graph& graph, const Request& request, bool is_set) {
  const Arguments& arguments = request.arguments;
  const auto source = [&](const char* name, const Table& attributes, bool has_default) {
    const bool by_default =
        has_default && !arguments.has(name) && find_column(attributes, "label") != nullptr;
    return by_default ? "label" : arguments.text(name);
  };
  return choose_labels(
      graph, request.known_columns,
      arguments.flag("ignore-labels") ? "" : source("label", graph.attributes, true),
      arguments.flag("ignore-edge-labels") ? ""
                                           : source("edge-label", graph.edge_attributes, is_set),
      arguments.flag("ignore-direction") ? Arrows::kIgnored : Arrows::kApart);
}

/// Supports only fall as a pattern grows, so it is enough to look one edge further.
void choose_places(FrequentPatterns& found, bool closed, bool maximal) {
  Lattice& lattice = found.lattice;
  lattice.places.resize(lattice.patterns.size());
  for (const Transition& step : lattice.transitions) {
    const std::uint32_t parent = step.key.parent;
    if (parent == Transition::kNoPattern) {
      lattice.places[step.child] = Transition::kNoPattern;
    } else if (maximal || (closed && found.supports[step.child] == found.supports[parent])) {
      lattice.places[parent] = Transition::kNoPattern;
    }
  }
  std::uint32_t next = 0;
  for (std::uint32_t& place : lattice.places) {
    if (place != Transition::kNoPattern) place = next++;
  }
}

/// Returns each pattern's JSON.
std::vector<std::string> fill_gallery(Context& context, FrequentPatterns& found, Mined& mined) {
  const Lattice& lattice = *mined.query.lattice;
  mined.gallery.resize(lattice.places.size() -
                       std::ranges::count(lattice.places, Transition::kNoPattern));
  std::vector<std::string> patterns(mined.gallery.size());
  const std::shared_ptr<Context> host = create_host_context(context.backend().host_threads());
  host->report_with(context);
  cpu::for_each_chunk(
      *host, lattice.places.size(), 64, [&](std::size_t first, std::size_t end, unsigned) {
        for (std::size_t id = first; id < end; ++id) {
          const std::uint32_t place = lattice.places[id];
          if (place == Transition::kNoPattern) continue;
          Exhibit& exhibit = mined.gallery[place];
          exhibit.pattern = with_label_names(*mined.query.labels, lattice.patterns[id]);
          exhibit.name = pattern_text(exhibit.pattern);
          exhibit.amount = found.supports[id];
          exhibit.graphs = std::move(found.graphs[id]);
          patterns[place] = as_json(exhibit);
        }
      });
  return patterns;
}

std::string define(const Arguments& arguments, Vertex support, bool is_set) {
  std::string text =
      "Connected patterns of up to " + counted(arguments.integer("max-edges"), "edge") +
      ", not induced, " +
      (is_set ? "that are in at least " + counted(support, "graph") + "."
              : "each of whose vertices can be mapped to at least " +
                    counted(support, "vertex", "vertices") + " (minimum-image support).");
  if (arguments.flag("maximal"))
    return text + " Only those within no other such pattern are listed.";
  if (arguments.flag("closed"))
    text += " Only those within no other such pattern of the same support are listed.";
  return text;
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  constexpr Vertex kPerDefaultSupport = 20;
  constexpr std::size_t kMostInSummary = 50;
  const Arguments& arguments = request.arguments;
  const Stopwatch numbering;
  const std::shared_ptr<const GraphSet> set = set_for(graph.host(), arguments);
  const Vertex support =
      arguments.has("support")
          ? arguments.integer("support")
          : std::max(2U, (set ? set->size() : graph.vertex_count()) / kPerDefaultSupport);
  const auto most_edges = static_cast<unsigned>(arguments.integer("max-edges"));
  const auto labels =
      std::make_shared<const Labels>(labels_for(graph.host(), request, set != nullptr));
  const double numbering_seconds = numbering.seconds();

  const bool lists = arguments.flag("levels") && !request.inspected;
  const Span span{0, lists ? 0.3 : 1};
  FrequentPatterns found =
      find_frequent_patterns(context, graph, labels, set.get(), support, most_edges, span);
  choose_places(found, arguments.flag("closed"), arguments.flag("maximal"));
  const auto lattice = std::make_shared<const Lattice>(std::move(found.lattice));
  Mined mined = start_mining(
      {.growth = Growth::kEdgeSets, .depth = most_edges + 1, .labels = labels, .lattice = lattice},
      request);
  mined.set = set;
  Result result;
  const std::vector<std::string> patterns = fill_gallery(context, found, mined);
  SummaryTable table{{"Pattern", "Edges", "Support"}};
  for (const Exhibit& exhibit : mined.gallery | std::views::take(kMostInSummary)) {
    table.push_back({exhibit.name, digits_of(exhibit.pattern.shape.edges.size()),
                     format_wide_count(exhibit.amount)});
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
  result.definition = define(arguments, support, set != nullptr) + describe_labels(*labels) +
                      (labels->directed ? "" : direction_note(graph.host()));
  if (set && !patterns.empty() && lattice->patterns.back().edges.size() == most_edges) {
    result.facts.push_back({"Stopped at", counted(most_edges, "edge")});
  }
  if (arguments.flag("by-graph")) {
    result.write_table = [gallery = mined.gallery, set](OutputFile& output, char separator,
                                                        Context&) {
      write_patterns_by_graph(output, separator, gallery, *set);
    };
  }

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
            .help = "How many different vertices each vertex of a pattern must be mapped to. In a "
                    "set of graphs: how many graphs must hold it",
            .minimum = 1,
            .maximum = kNoVertex,
            .unset_meaning = "5% of the vertices, or graphs"},
           {.name = "max-edges",
            .label = "Most edges",
            .help = "The size of the largest patterns",
            .default_value = "3",
            .minimum = 1,
            .maximum = kMostFrequentEdges},
           vertex_label_parameter(),
           edge_label_parameter(),
           ignore_labels_parameter(),
           ignore_edge_labels_parameter(),
           ignore_direction_parameter(),
           flag_parameter("closed", "Closed only",
                          "Leave out a pattern if a larger one has the same support"),
           flag_parameter("maximal", "Maximal only",
                          "Leave out a pattern if a larger one is frequent"),
           by_graph_parameter()},
          Growth::kEdgeSets),
      compute};
}

}  // namespace weft
