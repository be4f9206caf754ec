// Running an analysis, whole or in portions, and reading its result.

#include <algorithm>

#include "app/python/bridge.h"
#include "engine/graph/edge_numbers.h"
#include "engine/io/output_file.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"
#include "engine/project/project_pattern.h"
#include "engine/spread/spread.h"

namespace weft::python {
namespace {

Command command_of(const Call& call) {
  const Analysis& analysis = find_analysis(call["analysis"].get<std::string>());
  Request request = analysis.default_request();
  for (const auto& [name, value] : call["arguments"].items()) request.arguments.set(name, value);
  request.seed =
      call["seed"].is_null() ? call.graph().options().seed : call["seed"].get<std::uint64_t>();
  request.wants_details = call["details"];
  return {&analysis, request, call.arguments.value("every", "")};
}

/// The reply comes to hold the finding.
Json hand_over(const Call& call, Finding finding, double upload_seconds = 0) {
  const Result& result = finding.result;
  Json facts = Json::array();
  for (const Fact& fact : result.facts) facts.push_back(Json::array({fact.label, fact.value}));
  Json json{{"title", finding.marked_title()},
            {"json", result.json},
            {"facts", facts},
            {"definition", result.definition},
            {"warnings", result.warnings},
            {"seconds", {{"upload", upload_seconds}, {"compute", result.compute_seconds}}}};
  call.reply.object = std::make_shared<Finding>(std::move(finding));
  return json;
}

/// Calls use(spread, task, finding), where the finding has no result yet.
template <class Use>
Json with_task(const Call& call, Use use) {
  OpenGraph& open = call.graph();
  const Command command = command_of(call);
  const Analysis* const analysis = command.analysis;
  Finding finding = ask(*analysis, with_project_patterns(*analysis, command.request), open.state);
  const ResidentGraph graph = open.place(*analysis);
  return use(*find_spread(*analysis),
             SpreadTask{open.resources().context, graph, *analysis, finding.request}, finding);
}

}  // namespace

Json analyse(const Call& call) {
  OpenGraph& open = call.graph();
  const Command command = command_of(call);
  Finding finding = ask(*command.analysis, command.request, open.state);
  StepReport report;
  open.state = open.analyse(command, report);
  open.inputs.add_arguments(*command.analysis, command.request.arguments);
  finding.result = std::move(report.result);
  return hand_over(call, std::move(finding), report.upload_seconds);
}

Json recall_result(const Call& call) {
  return hand_over(call, *as_computed(call.graph().state.findings.at(call["number"])));
}

Json list_result_vertices(const Call& call) {
  const Finding& finding = call.object<Finding>("result");
  Table levels;
  for (const HierarchyLevel& level : finding.result.hierarchy) {
    levels.push_back(level.column);
    levels.back().name = "level_" + std::to_string(levels.size());
  }
  return {{"ids", describe_ids(call, *finding.scope->graph)},
          {"columns", describe(call, call["levels"] == true ? levels : finding.result.columns)}};
}

Json list_result_edges(const Call& call) {
  const Finding& finding = call.object<Finding>("result");
  const Graph& graph = *finding.scope->graph;
  std::vector<Vertex> sources;
  std::vector<Vertex> targets;
  for_each_edge(graph, *call.progress, [&](const NumberedEdge& edge) {
    if (edge.number >= graph.edge_count()) return;
    const auto [source, target] = graph.as_listed(edge.number, edge.source, edge.target);
    sources.push_back(source);
    targets.push_back(target);
  });
  return {{"ids", describe_ids(call, graph)},
          {"sources", call.lend(std::move(sources))},
          {"targets", call.lend(std::move(targets))},
          {"columns", describe(call, finding.result.edge_columns)}};
}

Json write_result_table(const Call& call) {
  const Finding& finding = call.object<Finding>("result");
  const auto is_by_graph = [&](const Parameter& parameter) {
    return parameter.name == "by-graph" && finding.request.arguments.flag(parameter.name);
  };
  if (!finding.result.write_table ||
      std::ranges::none_of(finding.analysis->parameters, is_by_graph))
    throw UsageError("only a result that was just computed with --by-graph has such a table");
  OutputFile output(call["path"]);
  finding.result.write_table(output, ',', call.graph().resources().context);
  output.commit();
  return {};
}

Json plan_portions(const Call& call) {
  return with_task(call, [&](const Spread& spread, const SpreadTask& task, const Finding&) {
    Json plan{{"obstacle", spread.obstacle(task)},
              {"needs_one_backend", spread.needs_one_backend},
              {"arguments", call["arguments"]},
              {"seed", task.request.seed}};
    // The workers may not see a pattern's file.
    const Arguments& arguments = task.request.arguments;
    if (call["arguments"].contains("pattern")) {
      plan["arguments"]["pattern"] =
          pattern_text(read_pattern(arguments.text("pattern"), pattern_file_options(arguments)));
    }
    return plan;
  });
}

Json work_on_portion(const Call& call) {
  return with_task(call, [&](const Spread& spread, const SpreadTask& task, const Finding&) {
    const Share share = spread.work(task, {call["index"], call["count"]});
    task.context.synchronize();
    std::vector<std::uint64_t> halves;
    for (const Count count : share.counts) {
      halves.push_back(count >> 64);
      halves.push_back(static_cast<std::uint64_t>(count));
    }
    return Json{{"counts", call.lend(std::move(halves))},
                {"columns", describe(call, share.columns)}};
  });
}

Json finish_portions(const Call& call) {
  Share whole;
  const std::span halves = array_of<std::uint64_t>(call["counts"]);
  for (std::size_t place = 0; place < halves.size(); place += 2)
    whole.counts.push_back(Count{halves[place]} << 64 | halves[place + 1]);
  for (const Json& column : call["columns"]) whole.columns.push_back(column_of(column, true));
  return with_task(call, [&](const Spread& spread, const SpreadTask& task, Finding& finding) {
    finding.result = spread.finish(task, whole);
    task.context.synchronize();
    finding.result.compute_seconds = call["seconds"];
    call.graph().state.add(call.graph().resources(), finding);
    return hand_over(call, finding);
  });
}

}  // namespace weft::python
