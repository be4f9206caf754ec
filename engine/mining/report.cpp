#include "engine/mining/report.h"

#include <numeric>
#include <span>

#include "engine/core/text.h"
#include "engine/mining/explain.h"

namespace weft {

std::vector<Parameter> with_list_parameters(std::vector<Parameter> own, Growth growth) {
  const auto add_flag = [&](const char* name, const char* label, const char* help) -> Parameter& {
    return own.emplace_back(Parameter{name, label, help, ParameterKind::kFlag, "false"});
  };
  add_flag("levels", "Build the list",
           "Build the embedding list, and report each level's candidates and valid rows")
      .in_form = false;
  if (growth != Growth::kEdgeSets) {
    own.push_back(
        {.name = "order",
         .label = "Vertex order",
         .help = "The order in which the list breaks symmetry: the file's, or by rising degree",
         .kind = ParameterKind::kChoice,
         .default_value = "file",
         .choices = {"file", "degree"}});
  }
  if (growth == Growth::kPattern) {
    add_flag("prune", "Prune early",
             "In the list, reject vertices of too low a degree, and take candidates from the "
             "shortest list of neighbours");
  }
  if (growth != Growth::kEdgeSets) {
    add_flag("compact", "Drop dead branches",
             "Remove the rows that lead to no embedding from the list");
  }
  own.push_back({.name = "max-rows",
                 .label = "Most rows a level",
                 .help = "A longer level is counted but not kept",
                 .minimum = 1,
                 .maximum = 1e15,
                 .unset_meaning = "As many as fit"});
  return own;
}

Mined start_mining(Query query, const Request& request) {
  // Pinning the memory for more would keep a person waiting.
  constexpr Offset kMostRowsInWindow = 500'000'000;
  const Arguments& arguments = request.arguments;
  ListOptions options{.seed = request.seed,
                      .inspected = request.inspected,
                      .counts_vertices = request.wants_details && query.growth == Growth::kPattern,
                      .thorough = arguments.flag("levels") && !request.inspected};
  if (arguments.has("max-rows")) {
    options.most_rows = arguments.integer("max-rows");
  } else if (!options.thorough) {
    options.most_rows = request.inspected ? kMostRowsInWindow : 0;
  }
  if (query.growth != Growth::kEdgeSets) {
    query.by_degree = arguments.text("order") == "degree";
    options.compacts = arguments.flag("compact");
  }
  query.prunes = query.growth == Growth::kPattern && arguments.flag("prune");
  return {std::move(query), options};
}

Parameter by_graph_parameter() {
  return {.name = "by-graph",
          .label = "By graph",
          .help = "In a set of graphs, make --out a table with a row for each graph",
          .kind = ParameterKind::kFlag,
          .default_value = "false",
          .in_form = false};
}

std::shared_ptr<const GraphSet> set_for(const Graph& graph, const Arguments& arguments) {
  if (std::optional<GraphSet> set = graph_set_of(graph))
    return std::make_shared<GraphSet>(std::move(*set));
  if (arguments.flag("by-graph"))
    throw UsageError("--by-graph is for a set of graphs, and this is one graph");
  return nullptr;
}

std::string direction_note(const Graph& graph) {
  return graph.directed ? " Direction is ignored." : "";
}

void report_levels(const Listing& listing, JsonMembers& json, Result& result) {
  std::vector<std::string> levels;
  SummaryTable reasons{{"Rejected for", "Level", "Candidates"}};
  SummaryTable& table = result.tables.emplace_back();
  table.push_back({"Level", "Candidates", "Valid", "Kept", "Memory"});
  for (unsigned number = 1; number <= listing.levels.size(); ++number) {
    const Level& level = listing.levels[number - 1];
    JsonMembers rejected;
    JsonMembers by_condition;
    if (level.funnel) {
      const std::span<const std::uint64_t> counts = level.funnel->counts;
      for (unsigned verdict = 1; verdict < kFirstCondition; ++verdict) {
        rejected.emplace_back(kVerdictNames[verdict], digits_of(counts[verdict]));
      }
      rejected.emplace_back(kVerdictNames[kFirstCondition],
                            digits_of(std::reduce(counts.begin() + kFirstCondition, counts.end())));
      for (unsigned verdict = 1; verdict < kVerdictCount; ++verdict) {
        if (counts[verdict] == 0) continue;
        const std::string name = verdict_name(listing.query, static_cast<Verdict>(verdict));
        if (verdict >= kFirstCondition) by_condition.emplace_back(name, digits_of(counts[verdict]));
        reasons.push_back({name, digits_of(number), format_count(counts[verdict])});
      }
    }
    const bool kept = listing.keeps(number);
    const Offset rows = kept ? listing.list.levels[number - 1].size() : 0;
    const Footprint bytes = kept ? listing.list.footprint(number) : Footprint();
    levels.push_back(
        json_object({{"level", digits_of(number)},
                     {"candidates", level.funnel ? digits_of(level.funnel->candidates()) : "null"},
                     {"valid", level.is_estimate ? "null" : digits_of(level.valid)},
                     {"rejected", level.funnel ? json_object(rejected) : "null"},
                     {"conditions", level.funnel ? json_object(by_condition) : "null"},
                     {"kept", digits_of(rows)},
                     {"bytes", digits_of(bytes.resident + bytes.spilled)},
                     {"spilled_bytes", digits_of(bytes.spilled)}}));
    table.push_back({digits_of(number),
                     level.funnel ? format_count(level.funnel->candidates()) : "unknown",
                     (level.is_estimate ? "about " : "") + format_wide_count(level.valid),
                     format_count(rows), format_bytes(bytes.resident + bytes.spilled)});
    if (bytes.spilled != 0) table.back().back() += " (" + format_bytes(bytes.spilled) + " spilled)";
  }
  json.emplace_back("levels", json_array(levels));
  if (listing.query.has_demands() && !listing.options.inspected) result.tables.push_back(reasons);
  if (!listing.keeps(listing.query.depth) && !listing.options.inspected) {
    const std::size_t first_lost = listing.list.levels.size();
    result.warnings.push_back(
        "The " + format_wide_count(listing.levels[first_lost].valid) + " rows of level " +
        std::to_string(first_lost + 1) +
        " are too many to keep, so the list stops before it. The counts are exact.");
  }
}

void report_check(const MatchCheck& check, JsonMembers& json, Result& result) {
  constexpr unsigned kMostOfEachFault = 5;
  std::vector<std::string> examples;
  SummaryTable table{{"Fault", "Line", "Ids", "Cause"}};
  unsigned shown[std::size(kFaultNames)] = {};
  for (const FaultyRow& row : check.examples) {
    const auto fault = static_cast<unsigned>(row.fault);
    std::vector<std::string> ids;
    std::string spaced;
    for (const std::string& id : row.ids) {
      ids.push_back(json_string(id));
      spaced.append(spaced.empty() ? "" : " ").append(id);
    }
    examples.push_back(json_object({{"fault", json_string(kFaultNames[fault])},
                                    {"line", row.line != 0 ? digits_of(row.line) : "null"},
                                    {"ids", json_array(ids)},
                                    {"cause", json_string(row.cause)}}));
    if (shown[fault]++ < kMostOfEachFault) {
      table.push_back(
          {kFaultNames[fault], row.line != 0 ? format_count(row.line) : "", spaced, row.cause});
    }
  }
  JsonMembers members;
  const std::tuple<const char*, const char*, Count> figures[] = {
      {"rows", "Rows checked", check.rows},
      {"valid", "Valid", check.valid},
      {"reordered", "Valid in another order", check.reordered},
      {"invalid", "Invalid", check.invalid},
      {"repeated", "Repeated", check.repeated},
      {"missing", "Missing", check.missing}};
  for (const auto& [key, label, figure] : figures) {
    members.emplace_back(key, digits_of(figure));
    result.facts.push_back({label, format_wide_count(figure)});
  }
  result.found_faults = check.faults() != 0;
  members.emplace_back("faults", json_array(examples));
  json.emplace_back("check", json_object(members));
  if (table.size() > 1) result.tables.push_back(std::move(table));
}

void finish_mining(Mined mined, const Counter& counter, const JsonMembers& json,
                   const Request& request, Result& result) {
  result.json = json_object(json);
  result.prepare_seconds = counter.prepare_seconds();
  if (!counter.warning().empty()) result.warnings.push_back(counter.warning());
  if (request.wants_details || mined.listing) {
    result.mined = std::make_shared<const Mined>(std::move(mined));
  }
}

}  // namespace weft
