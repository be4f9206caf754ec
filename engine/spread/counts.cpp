// Counts of cliques and of matches, in the portions that several devices would take.

#include <optional>

#include "engine/mining/cliques/enumerate.h"
#include "engine/mining/cliques/pivot.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/conditions.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"
#include "engine/mining/pattern/symmetry.h"
#include "engine/mining/report.h"
#include "engine/spread/spread.h"

namespace weft {
namespace {

bool is_match(const SpreadTask& task) { return task.analysis.name == "match"; }

/// Nothing if the options are wrong, which running the analysis whole will explain.
std::optional<Query> query_of(const SpreadTask& task) {
  const Arguments& arguments = task.request.arguments;
  if (!is_match(task)) {
    const std::int64_t size = arguments.has("size") ? arguments.integer("size") : 4;
    if (size < 3 || size > kMaxPatternSize) return std::nullopt;
    return pattern_query(with_letters(complete_pattern(size)), false);
  }
  const Graph& graph = task.graph.host();
  const Table& known = task.request.known_columns;
  NamedPattern pattern = read_pattern(arguments.text("pattern"), pattern_file_options(arguments));
  const bool has_arrows = pattern.shape.has_arrows();
  if (has_arrows && (!graph.directed || arguments.flag("ignore-direction"))) return std::nullopt;
  const auto source = [&](const std::string& option, bool is_labelled) -> std::string {
    if (!is_labelled || arguments.flag("ignore-" + option + 's')) return "";
    return arguments.has(option) ? arguments.text(option) : "label";
  };
  const auto labels = std::make_shared<const Labels>(
      choose_labels(graph, known, source("label", !pattern.label_names.empty()),
                    source("edge-label", !pattern.edge_label_names.empty()),
                    has_arrows ? Arrows::kByPair : Arrows::kIgnored));
  std::vector<Condition> conditions =
      compile_conditions(arguments.text("having"), pattern, graph, known);
  return pattern_query(std::move(pattern), arguments.flag("induced"), labels,
                       std::move(conditions));
}

Query sound_query_of(const SpreadTask& task) {
  std::optional<Query> query = query_of(task);
  if (!query) throw UsageError("these options give no pattern to count");
  return std::move(*query);
}

bool has_clique_search(const Query& query) { return query.is_plain_clique() && query.depth > 3; }

std::string obstacle(const SpreadTask& task) {
  const Arguments& arguments = task.request.arguments;
  if (!is_match(task) && (arguments.flag("maximal") || arguments.flag("maximum")))
    return "maximal cliques are found in one search";
  if (arguments.flag("levels") || arguments.has("check")) return "it needs the embeddings";
  if (is_match(task) && set_for(task.graph.host(), arguments))
    return "a set of graphs needs the embeddings";
  const std::optional<Query> query = query_of(task);
  if (!query) return "its options are wrong";
  if (has_clique_search(*query)) return "";
  if (query->is_plain() && query->depth <= kLargestMotif)
    return "this pattern is counted by a formula, which is quicker than any search";
  return query->first_twin_level() > 2 ? "" : "this pattern takes one pass over the edges";
}

Count count_cliques(const SpreadTask& task, unsigned size, Portion portion) {
  constexpr unsigned kLargestEnumerated = 5;
  Context& context = task.context;
  const ResidentGraph graph(context, task.graph.shared_host());
  const OrientedGraph oriented = orient(context, graph.undirected());
  Pace pace(context.progress(), "Counting cliques", {});
  if (size <= kLargestEnumerated) return enumerate_cliques(context, oriented, size, portion, pace);
  return count_cliques_by_pivots(context, oriented, size, false, portion, pace).total;
}

Count count_matches(const SpreadTask& task, Query query, Portion portion) {
  Context& context = task.context;
  query.prunes = true;
  const auto count = [&](const Search& search) {
    return count_levels(context, search, forecast_levels(context, search, 1), {}, portion).back();
  };
  if (query.labels || query.conditions) return count(Search(context, task.graph, query));
  const ResidentGraph graph(context, task.graph.shared_host());
  const RankedGraph hubs_first = make_ranked_graph(context, orient(context, graph.undirected()));
  return count(Search(context, graph, query, hubs_first.view(), false));
}

/// Two counts: the subgraphs, and the same with each of a subgraph's rival mappings.
Share work(const SpreadTask& task, Portion portion) {
  Query query = sound_query_of(task);
  const Count subgraphs = has_clique_search(query) ? count_cliques(task, query.depth, portion)
                                                   : count_matches(task, query, portion);
  if (query.plan.ties.empty()) return {{subgraphs, subgraphs}};
  query.plan.ties.clear();
  return {{subgraphs, count_matches(task, query, portion)}};
}

Result finish(const SpreadTask& task, const Share& whole) {
  Count sums[2] = {};
  for (std::size_t place = 0; place < whole.counts.size(); ++place)
    sums[place % 2] = add_counts(sums[place % 2], whole.counts[place]);
  const Query query = sound_query_of(task);
  Result result;
  JsonMembers json;
  const auto add = [&](const char* key, const char* label, Count count) {
    json.emplace_back(key, digits_of(exact(count, "matches")));
    result.facts.push_back({label, format_wide_count(count)});
  };
  add("count", "Subgraphs", sums[0]);
  if (is_match(task)) {
    add("embeddings", "Mappings", multiply_counts(sums[1], query.plan.automorphisms));
    add("automorphisms", "Symmetries",
        query.conditions ? count_symmetries(query.pattern.shape) : query.plan.automorphisms);
  }
  result.json = json_object(json);
  result.definition = std::string(query.induced ? "Induced copies of " : "Copies of ") +
                      pattern_text(query.pattern) + ", each counted once.";
  result.mined = std::make_shared<const Mined>(start_mining(query, task.request));
  return result;
}

}  // namespace

Spread count_spread() { return {obstacle, work, finish, true}; }

}  // namespace weft
