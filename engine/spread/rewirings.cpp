// Each rewired graph has a seed of its own, so any process can make it and count its motifs.

#include <algorithm>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/mining/labels.h"
#include "engine/mining/motifs/directed_census.h"
#include "engine/mining/motifs/directed_shapes.h"
#include "engine/mining/motifs/significance.h"
#include "engine/spread/spread.h"

namespace weft {
namespace {

std::string obstacle(const SpreadTask& task) {
  const Arguments& arguments = task.request.arguments;
  if (!arguments.has("rewirings")) return "only rewirings are spread, and a census takes formulas";
  return arguments.flag("levels") || arguments.flag("per-vertex") ? "it needs the embeddings" : "";
}

std::vector<Count> census_of(const SpreadTask& task, const WayLists& lists, unsigned size,
                             bool directed) {
  Context& context = task.context;
  const auto graph = std::make_shared<Graph>();
  graph->ids = task.graph.host().ids;
  graph->undirected = lists.lists;
  const ResidentGraph resident(context, graph);
  if (!directed) return Counter(context, resident).census(size, {});
  const HubRows hubs = size == 4 ? make_hub_rows(context, resident.undirected()) : HubRows();
  Residence ways;
  LabelledGraph labelled{hubs.over(resident.undirected())};
  labelled.ways = ways.place(context, lists.ways);
  Pace pace(context.progress(), "Counting motifs", {});
  return directed_census(context, labelled, size, pace);
}

/// A census for each of the portion's rewirings.
Share work(const SpreadTask& task, Portion portion) {
  const Arguments& arguments = task.request.arguments;
  const Graph& graph = task.graph.host();
  const auto size = static_cast<unsigned>(arguments.integer("size"));
  const bool directed =
      graph.directed && !arguments.flag("ignore-direction") && size <= kLargestDirectedMotif;
  WayLists real{graph.undirected, {}};
  if (directed) real.ways = choose_labels(graph, {}, "", "", Arrows::kByPair).ways;

  const auto host = create_host_context(task.context.backend().host_threads());
  host->report_with(task.context);
  const Offset rewirings = arguments.integer("rewirings");
  Share share;
  for (Offset next = portion.begin(rewirings); next < portion.end(rewirings);) {
    std::vector<WayLists> others(
        std::min<Offset>(cpu::thread_count(*host), portion.end(rewirings) - next));
    cpu::for_each_chunk(*host, others.size(), 1, [&](std::size_t index, std::size_t, unsigned) {
      others[index] = rewired(real, random_bits(task.request.seed, next + index), host->progress());
    });
    for (const WayLists& other : others)
      std::ranges::copy(census_of(task, other, size, directed), std::back_inserter(share.counts));
    next += others.size();
  }
  return share;
}

Result count_real_graph(const SpreadTask& task) {
  Request request = task.analysis.default_request();
  for (const Parameter& parameter : task.analysis.parameters) {
    if (parameter.name != "rewirings" && task.request.arguments.has(parameter.name))
      request.arguments.set(parameter.name, task.request.arguments.text(parameter.name));
  }
  return run_analysis(task.context, task.analysis, task.graph, request);
}

Result finish(const SpreadTask& task, const Share& whole) {
  Result result = count_real_graph(task);
  Mined mined = *result.mined;
  const auto rewirings = static_cast<unsigned>(task.request.arguments.integer("rewirings"));
  if (whole.counts.size() != rewirings * mined.gallery.size())
    throw std::logic_error("the portions do not hold a census for each rewiring");

  SummaryTable table{{"Motif", "Count"}};
  for (const Exhibit& exhibit : mined.gallery)
    table.push_back({exhibit.title(), format_wide_count(exhibit.amount)});
  // The censuses are known, so an empty graph stands in for the one to rewire.
  auto next = whole.counts.begin();
  const auto recall = [&](const WayLists&, Span) {
    const auto first = std::exchange(next, next + mined.gallery.size());
    return std::vector(first, next);
  };
  JsonMembers scores;
  add_significance(task.context, {}, recall, rewirings, task.request.seed, {}, mined.gallery,
                   scores, table);
  result.json.back() = ',';
  result.json += json_object(scores).substr(1);
  result.tables = {table};
  result.definition += " z-scores are against " + counted(rewirings, "rewiring") + '.';
  result.mined = std::make_shared<const Mined>(std::move(mined));
  return result;
}

}  // namespace

Spread rewiring_spread() { return {obstacle, work, finish, false}; }

}  // namespace weft
