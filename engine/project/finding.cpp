#include "engine/project/finding.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "engine/mining/mined.h"
#include "engine/mining/pattern/notation.h"

namespace weft {
namespace {

bool reads_labels(const Analysis& analysis) {
  return std::ranges::any_of(analysis.parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::kLabels || parameter.kind == ParameterKind::kEdgeLabels;
  });
}

bool same_attributes(const std::vector<Attribute>& first, const std::vector<Attribute>& second) {
  return std::ranges::equal(first, second, [](const Attribute& one, const Attribute& other) {
    for (std::size_t row = 0; row < one.values.size(); ++row) {
      if (one.values[row] != other.values[row]) return false;
    }
    return true;
  });
}

bool still_holds(const Finding& finding, const GraphVersion& version) {
  const Graph& before = *finding.scope->graph;
  return same_structure(*finding.scope, version) &&
         (!reads_labels(*finding.analysis) ||
          (same_attributes(before.attributes, version.graph->attributes) &&
           same_attributes(before.edge_attributes, version.graph->edge_attributes)));
}

bool takes_as_labels(const Finding& finding, const Column& column) {
  return std::ranges::any_of(finding.analysis->parameters, [&](const Parameter& parameter) {
    return parameter.kind == ParameterKind::kLabels &&
           finding.request.arguments.text(parameter.name) == column.name;
  });
}

void name_levels(Result& result) {
  if (result.columns.empty()) return;
  const Column& first = result.columns[0];
  for (std::size_t level = 0; level < result.hierarchy.size(); ++level) {
    Column& column = result.hierarchy[level].column;
    const bool last = level + 1 == result.hierarchy.size();
    column.name = last && column.category_sizes == first.category_sizes
                      ? first.name
                      : first.name + "_level_" + std::to_string(level + 1);
  }
}

/// Adds what is known only of the finished result.
void complete_origin(Finding& finding) {
  AnalysisStep step = *finding.origin->as<AnalysisStep>();
  const Result& result = finding.result;
  step.column_names.clear();
  for (const Column& column : result.columns) step.column_names.push_back(column.name);
  for (const Column& column : result.edge_columns) step.column_names.push_back(column.name);
  std::error_code unreadable;
  if (result.mined && step.arguments.contains("pattern") &&
      std::filesystem::is_regular_file(step.arguments["pattern"], unreadable)) {
    step.pattern = pattern_text(result.mined->query.pattern);
  }
  finding.origin = record_step(std::move(step), finding.origin->inputs);
}

}  // namespace

std::string Finding::title() const {
  std::string details;
  const auto add = [&](const std::string& detail) {
    details += (details.empty() ? "" : ", ") + detail;
  };
  for (const Parameter& parameter : analysis->parameters) {
    const std::string& value = request.arguments.text(parameter.name);
    if (value == parameter.default_value) continue;
    add(value == "true" ? parameter.name : parameter.name + " " + value);
  }
  if (request.seed != analysis->default_request().seed) add("seed " + std::to_string(request.seed));
  return details.empty() ? analysis->title : analysis->title + " (" + details + ")";
}

std::string Finding::marked_title() const {
  return title() + (result.is_estimate ? " – estimate" : "") + (stale ? " – stale" : "");
}

Finding ask(const Analysis& analysis, Request request, const TracedGraph& graph,
            const Findings& earlier) {
  AnalysisStep step{analysis.name, {}, request.seed, request.inspected};
  for (const Parameter& parameter : analysis.parameters) {
    if (!request.arguments.has(parameter.name)) continue;
    step.arguments[parameter.name] = request.arguments.text(parameter.name);
  }
  Finding finding{&analysis, std::move(request), {}, graph.version};
  finding.request.known_columns = label_columns(earlier);
  std::vector<Origin> inputs{graph.origin};
  for (const std::shared_ptr<const Finding>& other : earlier) {
    const auto is_taken = [&](const Column& column) { return takes_as_labels(finding, column); };
    if (std::ranges::any_of(label_columns({other}), is_taken)) inputs.push_back(other->origin);
  }
  finding.origin = record_step(std::move(step), std::move(inputs));
  return finding;
}

Request repeated_request(const Finding& finding) {
  Request request = finding.request;
  const std::string& pattern = finding.origin->as<AnalysisStep>()->pattern;
  if (!pattern.empty()) request.arguments.set("pattern", pattern);
  return request;
}

Finding finding_from(const SavedResult& saved) {
  const AnalysisStep& step = *saved.origin->as<AnalysisStep>();
  const Analysis& analysis = find_analysis(step.command);
  Finding finding{&analysis, analysis.default_request(), saved.result, saved.scope,
                  saved.scope_note};
  for (const auto& [name, value] : step.arguments) finding.request.arguments.set(name, value);
  finding.request.seed = step.seed;
  finding.request.inspected = step.inspected;
  finding.request.known_columns = saved.labels;
  finding.origin = saved.origin;
  if (saved.has_embeddings) finding.relisted = std::make_shared<std::shared_ptr<const Mined>>();
  return finding;
}

SavedResult saved_form(const Finding& finding) {
  const Finding& computed = finding.original ? *finding.original : finding;
  SavedResult saved{computed.origin, computed.result, computed.scope, computed.scope_note,
                    computed.result.mined || computed.relisted};
  for (const Column& column : computed.request.known_columns) {
    if (takes_as_labels(computed, column)) saved.labels.push_back(column);
  }
  return saved;
}

std::vector<DataColumn> columns_of(const std::shared_ptr<const Finding>& finding) {
  std::vector<DataColumn> columns;
  const auto add = [&](const Column& column, Element element, DataColumn::Origin origin) {
    if (find_column(columns, element, column.name) != nullptr) return;
    columns.push_back(result_column({finding, &column}, element));
    columns.back().origin = origin;
    columns.back().stale = finding->stale;
    columns.back().estimate = finding->result.is_estimate;
  };
  using enum DataColumn::Origin;
  const Result& result = finding->result;
  for (const Column& column : result.columns) add(column, Element::kVertex, kResult);
  for (const Column& column : result.edge_columns) add(column, Element::kEdge, kResult);
  for (const HierarchyLevel& level : result.hierarchy) {
    add(level.column, Element::kVertex, kHierarchy);
  }
  return columns;
}

void append_columns(std::vector<DataColumn>& columns, const Findings& findings) {
  for (const std::shared_ptr<const Finding>& finding : findings) {
    for (DataColumn& column : columns_of(finding)) {
      if (find_column(columns, column.element, column.name) == nullptr) {
        columns.push_back(std::move(column));
      }
    }
  }
}

std::vector<Column> label_columns(const Findings& findings) {
  std::vector<DataColumn> columns;
  append_columns(columns, findings);
  std::vector<Column> known;
  for (const DataColumn& column : columns) {
    if (column.element == Element::kEdge || !column.groups) continue;
    const std::vector<Vertex>& sizes = column.groups->category_sizes;
    if (std::reduce(sizes.begin(), sizes.end()) == column.groups->values->size()) {
      known.push_back(*column.groups);
    }
  }
  return known;
}

void name_columns(Finding& finding, const std::vector<DataColumn>& taken) {
  const auto rename = [&](Column& column, Element element) {
    const std::string wanted = column.name;
    for (int number = 2; const DataColumn* other = find_column(taken, element, column.name);
         ++number) {
      // The computed degree is the built-in one over again.
      if (other->origin == DataColumn::Origin::kStructure) break;
      column.name = wanted + '_' + std::to_string(number);
    }
  };
  Result& result = finding.result;
  for (Column& column : result.columns) rename(column, Element::kVertex);
  for (Column& column : result.edge_columns) rename(column, Element::kEdge);
  name_levels(result);
  complete_origin(finding);
}

void restore_column_names(Finding& finding) {
  const std::vector<std::string>& names = finding.origin->as<AnalysisStep>()->column_names;
  auto name = names.begin();
  for (std::vector<Column>* const columns :
       {&finding.result.columns, &finding.result.edge_columns}) {
    for (Column& column : *columns) {
      if (name != names.end()) column.name = *name++;
    }
  }
  name_levels(finding.result);
}

std::unique_ptr<Finding> carry_finding(Context& context,
                                       const std::shared_ptr<const Finding>& original,
                                       const std::shared_ptr<const GraphVersion>& scope) {
  auto finding = std::make_unique<Finding>(*original);
  finding->original = original;
  finding->scope = scope;
  if (still_holds(*original, *scope)) return finding;

  finding->stale = true;
  Result& result = finding->result;
  result.mined = nullptr;
  result.lit = {};
  Carrier carrier(context, *original->scope, *scope);
  for (Column& column : result.columns) column = carrier.carry(column, Element::kVertex);
  for (Column& column : result.edge_columns) column = carrier.carry(column, Element::kEdge);
  for (HierarchyLevel& level : result.hierarchy) {
    level.column = carrier.carry(level.column, Element::kVertex);
  }
  context.synchronize();
  return finding;
}

}  // namespace weft
