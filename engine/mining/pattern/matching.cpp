#include "engine/mining/pattern/matching.h"

#include "engine/core/text.h"
#include "engine/io/output_file.h"
#include "engine/io/tables/row.h"
#include "engine/mining/check.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {
namespace {

/// A match adds one to the participation of each of its `size` vertices, all in one graph.
void report_graphs(const GraphSet& set, const Column& participation, unsigned size, bool as_table,
                   JsonMembers& json, Result& result) {
  std::vector<double> sums(set.size());
  const std::vector<double> per_vertex = participation.numbers();
  for (Vertex vertex = 0; vertex < per_vertex.size(); ++vertex)
    sums[set.graph_of[vertex]] += per_vertex[vertex];
  JsonMembers all;
  JsonMembers holding;
  for (std::uint32_t graph = 0; graph < set.size(); ++graph) {
    all.emplace_back(set.names[graph], digits_of(static_cast<Count>(sums[graph] / size)));
    if (sums[graph] != 0) holding.push_back(all.back());
  }
  json.emplace_back("graphs", digits_of(holding.size()));
  json.emplace_back("by_graph", json_object(holding));
  result.facts.push_back({"Graphs with a match", format_count(holding.size())});
  if (!as_table) return;
  result.write_table = [all](OutputFile& output, char separator, Context&) {
    output << kGraphColumn << separator << "matches\n";
    for (const auto& [name, count] : all)
      output << as_field(name, separator) << separator << count << '\n';
  };
}

/// Rivals are each a mapping, and so are counted again without the rule that keeps one of them.
Count count_maps_of(Query query, Count subgraphs, Counter& counter, Span span) {
  if (!query.plan.ties.empty()) {
    query.plan.ties.clear();
    subgraphs = counter.matches(query, span);
  }
  return exact(multiply_counts(subgraphs, query.plan.automorphisms), "mappings");
}

}  // namespace

Parameter check_parameter() {
  return {.name = "check",
          .label = "Matches to check",
          .help =
              "A file of another miner's matches, a row of ids each: report the invalid, "
              "repeated and missing ones",
          .kind = ParameterKind::kFile,
          .in_form = false};
}

Result mine_pattern(Context& context, const ResidentGraph& graph, const Request& request,
                    Query query, const std::string& noun, bool reports_maps) {
  Mined mined = start_mining(std::move(query), request);
  const unsigned size = mined.query.depth;
  const bool checks = request.arguments.has("check");
  const bool shows_list = request.inspected || request.arguments.flag("levels");
  const bool has_formula = mined.query.is_plain_clique() && size >= 3;
  const std::shared_ptr<const GraphSet> set =
      reports_maps ? set_for(graph.host(), request.arguments) : nullptr;
  mined.options.counts_vertices |= set != nullptr;
  const bool per_vertex = mined.options.counts_vertices;
  const double share = mined.query.plan.ties.empty() ? 1 : 0.5;
  const Span counting{0, checks ? 0.3 : 1};
  const Span span = counting.part(0, share);
  Counter counter(context, graph);
  Result result;

  std::optional<Listing> listing;
  std::optional<Column> participation;
  if (shows_list || (per_vertex && !has_formula)) {
    listing = build_listing(context, graph, counter, mined.query, mined.options, span.part(0, 0.9));
    participation = listing->levels.back().participation;
  }
  if (per_vertex && has_formula && !participation) {
    if (auto counts = counter.cliques_per_vertex(size, span.part(listing ? 0.9 : 0, 1))) {
      participation = quantity_column(context, "level " + std::to_string(size) + " embeddings",
                                      std::move(*counts));
      if (listing) listing->levels.back().participation = participation;
    } else if (!listing) {
      listing = build_listing(context, graph, counter, mined.query, mined.options, span);
      participation = listing->levels.back().participation;
    }
  }
  const Count count =
      exact(listing ? listing->levels.back().valid : counter.matches(mined.query, span), noun);
  if (participation) {
    participation->name = noun;
    result.columns.push_back(*participation);
  } else if (request.wants_details) {
    result.warnings.emplace_back("There are too many embeddings to count them for each vertex.");
  }

  JsonMembers json{{"count", digits_of(count)}};
  result.facts = {{reports_maps ? "Subgraphs" : noun, format_wide_count(count)}};
  if (reports_maps) {
    const Count symmetries = mined.query.conditions ? count_symmetries(mined.query.pattern.shape)
                                                    : mined.query.plan.automorphisms;
    const Count maps = count_maps_of(mined.query, count, counter, counting.part(share, 1));
    json.emplace_back("embeddings", digits_of(maps));
    json.emplace_back("automorphisms", digits_of(symmetries));
    result.facts.push_back({"Symmetries", format_wide_count(symmetries)});
    result.facts.push_back({"Mappings", format_wide_count(maps)});
  }
  if (set && participation) {
    report_graphs(*set, *participation, size, request.arguments.flag("by-graph"), json, result);
  } else if (set && request.arguments.flag("by-graph")) {
    throw ResourceError("there are too many matches to count them for each graph");
  }
  if (listing && shows_list) {
    report_levels(*listing, json, result);
    mined.listing = std::make_shared<const Listing>(std::move(*listing));
  }
  if (checks) {
    report_check(check_matches(context, graph, mined.query, count, request.arguments.text("check"),
                               {counting.to, 1}),
                 json, result);
  }
  finish_mining(std::move(mined), counter, json, request, result);
  return result;
}

}  // namespace weft
