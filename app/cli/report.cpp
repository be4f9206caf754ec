#include "app/cli/report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/text.h"
#include "engine/graph/graph_set.h"

namespace weft::cli {
namespace {

/// An empty line, then the rows: the first column flush left, the others flush right.
std::string align(const SummaryTable& table) {
  if (table.empty()) return "";
  std::vector<std::size_t> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], count_characters(row[column]));
    }
  }
  std::string text = "\n";
  for (const auto& row : table) {
    text.append("  ").append(row[0]).append(widths[0] - count_characters(row[0]), ' ');
    for (std::size_t column = 1; column < row.size(); ++column) {
      text.append(2 + widths[column] - count_characters(row[column]), ' ').append(row[column]);
    }
    text += '\n';
  }
  return text;
}

std::string format_seconds(double seconds) {
  return seconds < 1 ? format_fixed(1000 * seconds, 1) + " ms" : format_fixed(seconds, 2) + " s";
}

std::string describe_graph(const Graph& graph) {
  const std::optional<GraphSet> set = graph_set_of(graph);
  return (set ? counted(set->size(), "graph") + ", " : "") +
         counted(graph.vertex_count(), "vertex", "vertices") + ", " +
         counted(graph.edge_count(), graph.directed ? "arc" : "edge") +
         (graph.has_repeats() ? " from " + counted(graph.row_count(), "row") : "") +
         (graph.directed ? ", directed" : ", undirected") +
         (graph.weighted ? ", weighted" : ", unweighted");
}

SummaryTable top_table(const Graph& graph, const Column& column) {
  const std::vector<RankedRow>& top = column.summary().top;
  if (top.empty() || top[0].value <= 0) return {};
  const bool whole = std::ranges::all_of(
      top, [](const RankedRow& ranked) { return ranked.value == std::trunc(ranked.value); });
  const int decimals = whole ? 0 : (top[0].value < 1 ? 6 : 2);
  SummaryTable table{{"Top vertices", column.name}};
  for (const RankedRow& ranked : top) {
    std::string name(graph.display_name(ranked.row));
    if (name != graph.ids[ranked.row]) name.append(" (").append(graph.ids[ranked.row]) += ')';
    std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
    table.push_back({name, format_fixed(ranked.value, decimals)});
  }
  return table;
}

}  // namespace

void describe_replay(const Findings& findings, Report& report) {
  std::string results;
  for (const std::shared_ptr<const Finding>& finding : findings) {
    const std::vector<Fact>& facts = finding->result.facts;
    report.result.facts.push_back(
        {finding->title(), facts.empty() ? "" : facts[0].label + ": " + facts[0].value});
    results.append(results.empty() ? "" : ",")
        .append(R"({"command":")" + finding->analysis->name + R"(","result":)")
        .append(finding->result.json + '}');
  }
  report.result.json = R"({"results":[)" + results + "]}";
}

std::string as_json(const Report& report) {
  const Graph& graph = report.stage->graph();
  nlohmann::ordered_json json{{"command", report.command},
                              {"backend", report.backend},
                              {"graph",
                               {{"vertices", graph.vertex_count()},
                                {"edges", graph.edge_count()},
                                {"self_loops", graph.self_loops.size()},
                                {"directed", graph.directed},
                                {"weighted", graph.weighted},
                                {"rows", graph.row_count()}}},
                              {"seconds",
                               {{"load", report.load_seconds},
                                {"upload", report.upload_seconds},
                                {"compute", report.result.compute_seconds},
                                {"prepare", report.result.prepare_seconds}}},
                              {"peak_bytes", report.peak_bytes}};
  if (const std::optional<GraphSet> set = graph_set_of(graph))
    json["graph"]["graphs"] = set->size();
  for (const Filter& filter : active_filters(report.stage->filters()))
    json["graph"]["filters"].push_back(describe(filter));
  // The result goes in as text: its counts may have more digits than a parser keeps.
  std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  text.pop_back();
  return text + ",\"result\":" + report.result.json + "}\n";
}

std::string as_summary(const Report& report) {
  const Result& result = report.result;
  std::string text = report.source + ": " + describe_graph(report.stage->graph()) + '\n';
  if (const std::string scope = report.stage->scope_note(); !scope.empty()) text += scope + '\n';
  SummaryTable facts;
  for (const Fact& fact : result.facts) facts.push_back({fact.label, fact.value});
  text += align(facts);
  for (const SummaryTable& table : result.tables) text += align(table);
  if (!result.columns.empty() && !report.is_by_period)
    text += align(top_table(report.stage->graph(), result.columns[0]));
  if (!report.device.empty()) {
    text += '\n';
    if (!result.definition.empty()) text += result.definition + '\n';
    text += "Loaded in " + format_seconds(report.load_seconds) + "; computed in " +
            format_seconds(result.compute_seconds) + " on " + report.backend + " (" +
            report.device + "), in at most " + format_bytes(report.peak_bytes) + ".\n";
  }
  for (const std::string& path : report.saved_to) text += "Saved " + path + '\n';
  return text;
}

}  // namespace weft::cli
