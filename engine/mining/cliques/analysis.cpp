#include <algorithm>

#include "engine/analysis/flag_parameter.h"
#include "engine/core/text.h"
#include "engine/mining/cliques/maximal_list.h"
#include "engine/mining/pattern/matching.h"

namespace weft {
namespace {

void report_sizes(const std::vector<std::uint64_t>& of_size, JsonMembers& json, Result& result) {
  JsonMembers sizes;
  SummaryTable table{{"Size", "Cliques"}};
  std::uint64_t count = 0;
  for (std::size_t size = 0; size < of_size.size(); ++size) {
    if (of_size[size] == 0) continue;
    count += of_size[size];
    sizes.emplace_back(digits_of(size), digits_of(of_size[size]));
    table.push_back({digits_of(size), format_count(of_size[size])});
  }
  json = {{"count", digits_of(count)}, {"sizes", json_object(sizes)}};
  result.facts = {{"Maximal cliques", format_count(count)}};
  if (count != 0) result.tables.push_back(std::move(table));
}

Result compute_maximal(Context& context, const ResidentGraph& graph, const Request& request) {
  const Arguments& arguments = request.arguments;
  const Graph& host = graph.host();
  const bool only_best = !arguments.flag("maximal");
  const bool checks = arguments.has("check");
  if (arguments.flag("levels") || (only_best ? checks : arguments.flag("maximum"))) {
    throw UsageError(
        "--maximal and --maximum do not go with each other or with --levels, and only --maximal "
        "goes with --check");
  }
  const Vertex least = arguments.has("size") ? arguments.integer("size") : 2;
  const bool lists = request.inspected && !only_best;
  const Span span{0, lists || checks ? 0.5 : 1};
  MaximalCliques found =
      search_maximal_cliques(context, graph, {least, only_best}, "Finding cliques", span);
  if (only_best && found.best.empty() && !arguments.has("size") && host.vertex_count() != 0)
    found.best = {0};

  Result result;
  JsonMembers json;
  if (!only_best) {
    report_sizes(found.of_size, json, result);
    result.columns.push_back(small_count_column(context, "largest_clique", found.largest_at));
  }
  std::vector<std::string> ids;
  for (const Vertex member : found.best) {
    ids.push_back(json_string(std::string(host.ids[member])));
    for (const Vertex other : found.best) {
      if (other < member) result.lit.edges.emplace_back(other, member);
    }
  }
  result.lit.vertices = found.best;
  json.emplace_back("largest", digits_of(ids.size()));
  json.emplace_back("clique", json_array(ids));
  result.facts.push_back({"Largest clique", ids.empty()
                                                ? "none of " + format_count(least) + " or more"
                                                : format_count(ids.size())});
  if (checks) {
    report_check(check_maximal_cliques(context, graph, least, found.of_size,
                                       arguments.text("check"), {span.to, 1}),
                 json, result);
  }
  if (lists) {
    Mined mined;
    mined.cliques =
        std::make_shared<MaximalList>(context, graph, least, found.of_size, Span{span.to, 1});
    result.mined = std::make_shared<const Mined>(std::move(mined));
  }
  result.json = json_object(json);
  result.definition = (only_best ? "One of the largest sets of vertices that are all joined."
                                 : "Sets of " + format_count(least) +
                                       " or more vertices that are all joined, and that no other "
                                       "vertex is joined to all of.") +
                      direction_note(host);
  result.write_table = [shared = graph.shared_host(), best = found.best, of_size = found.of_size,
                        least, only_best](OutputFile& output, char separator, Context& own) {
    if (only_best) return write_clique(output, separator, own, *shared, best);
    const ResidentGraph resident(own, shared, Placement::kCopiedIfRoomy);
    MaximalList(own, resident, least, of_size).write(output, separator, own, resident);
  };
  return result;
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  constexpr unsigned kUsualSize = 4;
  const Arguments& arguments = request.arguments;
  if (arguments.flag("maximal") || arguments.flag("maximum"))
    return compute_maximal(context, graph, request);
  const unsigned size = arguments.has("size") ? arguments.integer("size") : kUsualSize;
  if (size < 3 || size > kMaxPatternSize) {
    throw UsageError("--size must be from 3 to " + std::to_string(kMaxPatternSize) +
                     ", except with --maximal or --maximum");
  }
  Result result = mine_pattern(context, graph, request,
                               pattern_query(with_letters(complete_pattern(size)), false),
                               std::to_string(size) + "-cliques", false);
  result.definition = "Sets of " + std::to_string(size) +
                      " vertices that are all joined, each counted once, maximal or not." +
                      direction_note(graph.host());
  return result;
}

}  // namespace

Analysis cliques_analysis() {
  return {"cliques",
          "Cliques",
          "Count and list the sets of vertices that are all joined to each other",
          "Clique polynomials: Hoede and Li 1994. Maximal cliques: Bron and Kerbosch 1973. The "
          "embedding list: GAMMA (pkumod)",
          with_list_parameters(
              {{.name = "size",
                .label = "Size",
                .help = "The number of vertices in a clique, from 3 to 32. For maximal cliques: "
                        "the least number",
                .minimum = 2,
                .maximum = kNoVertex,
                .unset_meaning = "4; if maximal, any"},
               flag_parameter("maximal", "Maximal",
                              "Find the cliques that no vertex can be added to, by size"),
               flag_parameter("maximum", "Only the largest", "Find one clique of the largest size"),
               check_parameter()},
              Growth::kPattern),
          compute};
}

}  // namespace weft
