#include "engine/session/finding.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <ranges>

#include "engine/mining/mined.h"
#include "engine/mining/pattern/notation.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

bool reads_labels(const Analysis& analysis) {
  return std::ranges::any_of(analysis.parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::kLabels || parameter.kind == ParameterKind::kEdgeLabels;
  });
}

/// A new column changes no result, unless its name is one that analyses look for.
bool keeps_values(const Table& before, Table now) {
  std::erase_if(now, [&](const Column& column) {
    return find_column(before, column.name) == nullptr && column.name != "label" &&
           column.name != kGraphColumn && column.name != kDegreeColumn;
  });
  return same_values(before, now);
}

bool still_holds(const Finding& finding, const GraphVersion& version) {
  const Graph& before = *finding.scope->graph;
  const Graph& now = *version.graph;
  if (!same_structure(*finding.scope, version)) return false;
  if (!finding.every().empty() && before.row_count() != now.row_count()) return false;
  const auto meaning_in = [&](const Graph& graph) {
    return meaning_for(*finding.analysis, finding.request, graph);
  };
  const bool weighs = meaning_in(before) != WeightMeaning::kIgnored;
  if (meaning_in(before) != meaning_in(now) ||
      (weighs && (before.row_count() != now.row_count() || !same_weights(before, now)))) {
    return false;
  }
  return !reads_labels(*finding.analysis) ||
         (keeps_values(before.attributes, now.attributes) &&
          keeps_values(before.edge_attributes, now.edge_attributes));
}

bool has_condition_on(const Finding& finding, const Column& column) {
  return std::ranges::any_of(finding.analysis->parameters, [&](const Parameter& parameter) {
    const std::string& text = finding.request.arguments.text(parameter.name);
    return parameter.kind == ParameterKind::kCondition && !text.empty() &&
           std::ranges::any_of(
               expression::columns_in(expression::parse(text)),
               [&](const std::string& name) { return name.ends_with('.' + column.name); });
  });
}

bool takes_as_labels(const Finding& finding, const Column& column) {
  return has_condition_on(finding, column) ||
         std::ranges::any_of(finding.analysis->parameters, [&](const Parameter& parameter) {
           // It may name two, with a comma between them.
           const std::string& text = finding.request.arguments.text(parameter.name);
           return parameter.kind == ParameterKind::kLabels &&
                  (text == column.name || text.starts_with(column.name + ',') ||
                   text.ends_with(',' + column.name));
         });
}

void name_levels(Result& result) {
  if (result.columns.empty()) return;
  const Column& first = result.columns[0];
  for (std::size_t level = 0; level < result.hierarchy.size(); ++level) {
    Column& column = result.hierarchy[level].column;
    const bool last = level + 1 == result.hierarchy.size();
    column.name = last && column.summary().category_sizes == first.summary().category_sizes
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
    const bool is_idle = parameter.name == "ignore-direction" && scope && !scope->graph->directed;
    if (value == parameter.default_value || is_idle) continue;
    add(value == "true" ? parameter.name : parameter.name + " " + value);
  }
  if (request.seed != analysis->default_request().seed) add("seed " + std::to_string(request.seed));
  if (!every().empty()) add("every " + every());
  return details.empty() ? analysis->title : analysis->title + " (" + details + ")";
}

std::string Finding::marked_title() const {
  constexpr std::size_t kLongest = 48;
  std::string under;
  for (const Filter& filter : filters()) {
    const std::string words =
        filter.kind == Filter::Kind::kCondition && !filter.is_negated && !filter.is_alternative
            ? filter.condition
            : describe(filter);
    under += (under.empty() ? " – " : "; ") + (words.size() <= kLongest ? words : "a filter");
  }
  return title() + under + (result.is_estimate ? " – estimate" : "") + (stale ? " – stale" : "");
}

AnalysisStep step_for(const Analysis& analysis, const Request& request) {
  AnalysisStep step{analysis.name, {}, request.seed, request.inspected};
  for (const Parameter& parameter : analysis.parameters) {
    if (!request.arguments.has(parameter.name)) continue;
    step.arguments[parameter.name] = request.arguments.text(parameter.name);
  }
  step.wants_details = request.wants_details;
  return step;
}

Finding ask(const Analysis& analysis, Request request, const TracedGraph& graph,
            const Findings& earlier) {
  AnalysisStep step = step_for(analysis, request);
  Finding finding{&analysis, std::move(request), {}, graph.version};
  finding.request.known_columns = label_columns(earlier);
  std::vector<Origin> inputs{graph.origin};
  for (const std::shared_ptr<const Finding>& other : earlier) {
    const auto is_taken = [&](const Column& column) { return takes_as_labels(finding, column); };
    bool is_read = std::ranges::any_of(label_columns({other}), is_taken);
    // A condition may also read amounts. To it, the degree is the graph's own.
    for (const Column& column : other->result.columns) {
      if (column.name == kDegreeColumn || !has_condition_on(finding, column)) continue;
      is_read = true;
      if (!find_column(finding.request.known_columns, column.name))
        finding.request.known_columns.push_back(column);
    }
    if (is_read) inputs.push_back(other->origin);
  }
  finding.origin = record_step(std::move(step), std::move(inputs));
  return finding;
}

Finding for_each_period(Finding finding, const std::string& span, const std::string& time_column) {
  AnalysisStep step = *finding.origin->as<AnalysisStep>();
  step.every = span;
  step.time_column = time_column;
  finding.origin = record_step(std::move(step), finding.origin->inputs);
  return finding;
}

Request repeated_request(const Finding& finding) {
  Request request = finding.request;
  const std::string& pattern = finding.origin->as<AnalysisStep>()->pattern;
  if (!pattern.empty()) request.arguments.set("pattern", pattern);
  return request;
}

Finding finding_from(const AnalysisStep& step) {
  const Analysis& analysis = find_analysis(step.command);
  Finding finding{&analysis, analysis.default_request(), {}};
  for (const auto& [name, value] : step.arguments) finding.request.arguments.set(name, value);
  finding.request.seed = step.seed;
  finding.request.inspected = step.inspected;
  finding.request.wants_details = step.wants_details;
  return finding;
}

Table labels_taken_by(const Finding& finding) {
  Table labels = finding.request.known_columns;
  std::erase_if(labels, [&](const Column& column) { return !takes_as_labels(finding, column); });
  return labels;
}

bool is_read_by(const std::shared_ptr<const Finding>& finding, const std::vector<Filter>& filters) {
  return std::ranges::any_of(columns_of(finding), [&](const ListedColumn& column) {
    // To a filter, the degree is always the one in the graph that it gets.
    return column.name != kDegreeColumn && std::ranges::any_of(filters, [&](const Filter& filter) {
             return reads(filter, column.element, column.name);
           });
  });
}

std::vector<ListedColumn> columns_of(const std::shared_ptr<const Finding>& finding) {
  std::vector<ListedColumn> columns;
  const auto add = [&](const Column& column, Element element, ListedColumn::Origin origin) {
    if (find_column(columns, element, column.name) != nullptr) return;
    columns.emplace_back(column, element, origin);
    columns.back().stale = finding->stale;
    columns.back().estimate = finding->result.is_estimate;
  };
  using enum ListedColumn::Origin;
  const Result& result = finding->result;
  for (const Column& column : result.columns) add(column, Element::kVertex, kResult);
  for (const Column& column : result.edge_columns) add(column, Element::kEdge, kResult);
  for (const HierarchyLevel& level : result.hierarchy) {
    add(level.column, Element::kVertex, kHierarchy);
  }
  return columns;
}

std::vector<ScopedColumn> scoped_columns(const Findings& findings) {
  std::vector<ScopedColumn> columns;
  for (const std::shared_ptr<const Finding>& finding : findings) {
    for (const ListedColumn& column : columns_of(as_computed(finding)))
      columns.push_back({column, as_computed(finding)->scope});
  }
  return columns;
}

void append_columns(std::vector<ListedColumn>& columns, const Findings& findings) {
  for (const std::shared_ptr<const Finding>& finding : findings) {
    for (ListedColumn& column : columns_of(finding)) {
      if (find_column(columns, column.element, column.name) == nullptr) {
        columns.push_back(std::move(column));
      }
    }
  }
}

Table label_columns(const Findings& findings) {
  std::vector<ListedColumn> columns;
  append_columns(columns, findings);
  Table known;
  for (const ListedColumn& column : columns) {
    if (column.element == Element::kEdge || !column.is_category()) continue;
    const std::vector<Vertex>& sizes = column.summary().category_sizes;
    if (std::reduce(sizes.begin(), sizes.end()) == column.size()) known.push_back(column);
  }
  return known;
}

void name_columns(Finding& finding, const std::vector<ListedColumn>& taken) {
  const auto rename = [&](Column& column, Element element) {
    column.name = free_name(column.name, [&](const std::string& name) {
      // The computed degree is the built-in one over again.
      const ListedColumn* const other = find_column(taken, element, name);
      return other != nullptr && other->origin != ListedColumn::Origin::kStructure;
    });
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

std::shared_ptr<const Finding> carry_finding(const Resources& resources,
                                             const std::shared_ptr<const Finding>& finding,
                                             const std::shared_ptr<const GraphVersion>& scope) {
  if (finding->scope == scope) return finding;
  std::shared_ptr<const Finding> original = as_computed(finding);
  if (original->scope == scope) return original;
  Finding carried = *original;
  carried.original = original;
  carried.scope = scope;
  carried.stale = !still_holds(*original, *scope);
  if (!carried.stale) return resources.share(std::move(carried));

  Result& result = carried.result;
  result.mined = nullptr;
  result.write_table = nullptr;
  result.lit = {};
  const auto carry = [&](const Table& columns, Element element) {
    return carry_columns(resources.host, columns, element, *original->scope, *scope);
  };
  result.edge_columns = carry(result.edge_columns, Element::kEdge);
  for (const HierarchyLevel& level : result.hierarchy) result.columns.push_back(level.column);
  result.columns = carry(result.columns, Element::kVertex);
  for (HierarchyLevel& level : std::views::reverse(result.hierarchy)) {
    level.column = result.columns.back();
    result.columns.pop_back();
  }
  return resources.share(std::move(carried));
}

}  // namespace weft
