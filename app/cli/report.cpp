#include "app/cli/report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/text.h"
#include "engine/project/finding.h"

namespace weft::cli {
namespace {

using Table = SummaryTable;

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// An empty line, then the rows: the first column flush left, the others flush right.
std::string align(const Table& table) {
  if (table.empty()) return "";
  std::vector<std::size_t> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  std::string text = "\n";
  for (const auto& row : table) {
    text.append("  ").append(row[0]).append(widths[0] - width_of(row[0]), ' ');
    for (std::size_t column = 1; column < row.size(); ++column) {
      text.append(2 + widths[column] - width_of(row[column]), ' ').append(row[column]);
    }
    text += '\n';
  }
  return text;
}

std::string format_seconds(double seconds) {
  return seconds < 1 ? format_fixed(1000 * seconds, 1) + " ms" : format_fixed(seconds, 2) + " s";
}

std::string describe_graph(const Graph& graph) {
  return counted(graph.vertex_count(), "vertex", "vertices") + ", " +
         counted(graph.edge_count(), graph.directed ? "arc" : "edge") +
         (graph.directed ? ", directed" : ", undirected") +
         (graph.weighted ? ", weighted" : ", unweighted");
}

Table top_table(const Graph& graph, const Column& column) {
  if (column.top.empty() || column.top[0].value <= 0) return {};
  const bool whole = std::ranges::all_of(column.top, [](const RankedVertex& ranked) {
    return ranked.value == std::trunc(ranked.value);
  });
  const int decimals = whole ? 0 : (column.top[0].value < 1 ? 6 : 2);
  Table table{{"Top vertices", column.name}};
  for (const RankedVertex& ranked : column.top) {
    std::string name(graph.display_name(ranked.vertex));
    if (name != graph.ids[ranked.vertex]) name.append(" (").append(graph.ids[ranked.vertex]) += ')';
    std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
    table.push_back({name, format_fixed(ranked.value, decimals)});
  }
  return table;
}

}  // namespace

void describe_replay(const Sheet& sheet, Report& report) {
  std::string results;
  for (const SavedResult& saved : sheet.results) {
    const Finding finding = finding_from(saved);
    const std::vector<Fact>& facts = saved.result.facts;
    report.result.facts.push_back(
        {finding.title(), facts.empty() ? "" : facts[0].label + ": " + facts[0].value});
    results.append(results.empty() ? "" : ",")
        .append(R"({"command":")" + finding.analysis->name + R"(","result":)")
        .append(saved.result.json + '}');
  }
  report.result.json = R"({"results":[)" + results + "]}";
}

std::string as_json(const Report& report) {
  const Graph& graph = *report.graph;
  const nlohmann::ordered_json json{{"command", report.command},
                                    {"backend", report.backend},
                                    {"graph",
                                     {{"vertices", graph.vertex_count()},
                                      {"edges", graph.edge_count()},
                                      {"self_loops", graph.self_loops.size()},
                                      {"directed", graph.directed},
                                      {"weighted", graph.weighted}}},
                                    {"seconds",
                                     {{"load", report.load_seconds},
                                      {"upload", report.upload_seconds},
                                      {"compute", report.result.compute_seconds},
                                      {"prepare", report.result.prepare_seconds}}},
                                    {"peak_bytes", report.peak_bytes}};
  // The result goes in as text: its counts may have more digits than a parser keeps.
  std::string text = json.dump();
  text.pop_back();
  return text + ",\"result\":" + report.result.json + "}\n";
}

std::string as_summary(const Report& report) {
  const Result& result = report.result;
  std::string text = report.source + ": " + describe_graph(*report.graph) + '\n';
  Table facts;
  for (const Fact& fact : result.facts) facts.push_back({fact.label, fact.value});
  text += align(facts);
  for (const SummaryTable& table : result.tables) text += align(table);
  if (!result.columns.empty()) text += align(top_table(*report.graph, result.columns[0]));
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
