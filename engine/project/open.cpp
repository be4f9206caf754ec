#include "engine/project/open.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "engine/core/text.h"
#include "engine/explore/time_axis.h"
#include "engine/graph/builder.h"
#include "engine/project/archive.h"
#include "engine/project/project_file.h"
#include "engine/session/apply.h"

namespace weft {
namespace {

/// Takes the attribute out of `edges`.
void take_weights(EdgeList& edges, const std::string& path, const std::string& name) {
  const auto column = std::ranges::find(edges.edge_attributes, name, &Column::name);
  if (column == edges.edge_attributes.end()) {
    throw InputError(path,
                     "the edges have no attribute " + excerpt(name) + " to take weights from");
  }
  edges.weights = column->numbers();
  for (std::size_t row = 0; row < edges.weights.size(); ++row) {
    if (!column->has(row)) edges.weights[row] = kNoWeight;
    if (std::isnan(edges.weights[row])) {
      throw InputError(path, "the weight " + excerpt(column->text(row)) + " is not a number");
    }
  }
  edges.name_weights(name);
  edges.edge_attributes.erase(column);
}

/// The graph with the direction and the weights that `options` ask for.
GivenStep reread(Context& host, const Graph& graph, const std::string& path,
                 const LoadOptions& options) {
  const EdgeRows rows = copy_rows(rows_of(graph));
  EdgeList edges{
      {},
      graph.attributes,
      {rows.sources.begin(), rows.sources.end()},
      {rows.targets.begin(), rows.targets.end()},
      {rows.weights.begin(), options.unweighted ? rows.weights.begin() : rows.weights.end()},
      graph.edge_attributes,
      graph.weight_rule.meaning,
      options.directed.value_or(graph.directed),
      {rows.two_way.begin(), rows.two_way.end()}};
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
    edges.ids.push_back(graph.ids[vertex]);
  edges.weight_name = graph.weight_name;
  const std::string& column = options.weight_column;
  if (!column.empty() &&
      (rows.weights.empty() || (column != kWeightColumn && column != graph.weight_name)))
    take_weights(edges, path, column);
  WeightRule rule{edges.weights_are, graph.weight_rule.chosen_merge};
  if (options.unweighted || !column.empty()) rule.chosen_merge.reset();
  const auto made = std::make_shared<Graph>(build_graph(host, std::move(edges), rule).graph);
  return {std::make_shared<GraphVersion>(first_version(made)),
          std::filesystem::path(path).filename()};
}

/// It prepares no stage, which only the last needs.
void take_step(const Resources& resources, const Step& step, State& state,
               std::vector<std::string>& notes) {
  StepReport report;
  state = apply({resources.host, resources.context}, state, step, &report);
  std::ranges::move(report.notes, std::back_inserter(notes));
}

/// With an order, all the dates are read. Else only those that a range or a period needs.
std::vector<ColumnEdit> readings_of_dates(const Graph& graph, const OpenOptions& options) {
  Table dates = unread_dates(graph.edge_attributes);
  const Column* const named = find_column(graph.edge_attributes, options.time_column);
  if (named != nullptr && find_column(dates, named->name) == nullptr &&
      (named->type() == ValueType::kText || holds_date_numbers(*named)))
    dates.push_back(*named);
  const std::string type =
      options.date_order.empty() ? type_word_for(date_order_among(dates)) : options.date_order;
  std::string start = options.time_column;
  if (start.empty()) {
    const std::optional<TimeAxis> axis = TimeAxis::find(graph);
    const auto opening = std::ranges::find_if(dates, [&](const Column& column) {
      return end_of_intervals(dates, column.name) != nullptr;
    });
    start = axis                     ? axis->column()
            : opening != dates.end() ? opening->name
            : dates.empty()          ? kStartColumn
                                     : dates[0].name;
  }
  std::vector<ColumnEdit> edits;
  for (const auto& [element, table] :
       {std::pair(Element::kEdge, dates), {Element::kVertex, unread_dates(graph.attributes)}}) {
    for (const Column& column : table) {
      if (!options.date_order.empty() || column.name == start ||
          &column == end_of_intervals(table, start))
        edits.push_back({ColumnEdit::Kind::kRetype, element, column.name, type});
    }
  }
  return edits;
}

/// Says which columns were taken, where there is a choice.
void note_times(const Graph& graph, const TimeAxis& axis, std::vector<std::string>& notes) {
  const Column* const end = end_of_intervals(graph.edge_attributes, axis.column());
  if (end != nullptr) {
    notes.push_back("Each row lasts from its " + excerpt(axis.column()) + " to its " +
                    excerpt(end->name) + '.');
  } else if (std::ranges::count(graph.edge_attributes, ValueType::kTime, &Column::type) > 1) {
    notes.push_back("Took each row's time from " + excerpt(axis.column()) + '.');
  }
}

}  // namespace

bool opens_as_project(const std::string& source, const LoadOptions& options) {
  return !options.directed && !options.unweighted && options.weight_column.empty() &&
         options.format.empty() && is_project_file(source);
}

bool changes_project(const OpenOptions& options) {
  return options.weight_as || options.merge || !options.vertex_table.empty() ||
         !options.filters.empty() || !options.edge_table.empty() || !options.definitions.empty() ||
         !options.from.empty() || !options.to.empty() || !options.date_order.empty() ||
         options.projection.side != 0;
}

void follow_options(const Resources& resources, const OpenOptions& options, bool joins_vertices,
                    State& state, std::vector<std::string>& notes) {
  const auto take = [&](const Step& step) { take_step(resources, step, state, notes); };
  if (!options.joined_columns.empty() && options.vertex_table.empty() == options.edge_table.empty())
    throw UsageError("--join-columns goes with either --vertices or --edge-table");
  if (joins_vertices && !options.vertex_table.empty())
    take(JoinStep{full_path(options.vertex_table),
                  options.join_options(false),
                  {},
                  Element::kVertex,
                  options.joined_columns});
  if (!options.edge_table.empty())
    take(JoinStep{full_path(options.edge_table),
                  options.join_options(true),
                  {},
                  Element::kEdge,
                  options.joined_columns});

  const bool has_range = !options.from.empty() || !options.to.empty();
  const bool needs_times = has_range || !options.every.empty() || !options.time_column.empty() ||
                           !options.date_order.empty();
  if (!options.every.empty() && options.projection.side != 0)
    throw UsageError(
        "--every does not go with --project; project each period with --from and --to");
  if (needs_times)
    std::ranges::for_each(readings_of_dates(*state.stage->whole.version->graph, options), take);
  std::ranges::for_each(options.definitions, take);

  FilterStep step{state.stage->filters()};
  if (has_range || !options.time_column.empty() || !options.every.empty()) {
    const TimeAxis axis =
        TimeAxis::require(*state.stage->whole.version->graph, options.time_column);
    note_times(*state.stage->whole.version->graph, axis, notes);
    if (has_range) {
      step.filters.push_back(
          axis.period(options.from.empty() ? -HUGE_VAL : axis.parse(options.from),
                      options.to.empty() ? HUGE_VAL : axis.parse(options.to)));
    }
  }
  step.filters.insert(step.filters.end(), options.filters.begin(), options.filters.end());
  if (step.filters != state.stage->filters()) take(step);
  if (options.projection.side == 0) return;
  take(options.projection);
  if (options.weight_as) take(WeighStep{{*options.weight_as}});
}

Project open_project(const Resources& resources, const std::string& source,
                     const OpenOptions& options, std::vector<std::string>& notes) {
  if (std::ranges::count(options.definitions, options.weight_column, &ColumnEdit::column) != 0)
    throw UsageError(
        "--weight reads a column of the file. Save the formula's column with convert first, and "
        "then read that");
  Project project;
  State& state = project.state;
  const auto take = [&](const Step& step) { take_step(resources, step, state, notes); };
  const bool is_project = options.format.empty() && is_project_file(source);
  const bool joins_later = is_project || !options.joined_columns.empty();
  if (!is_project) {
    ImportStep import{source, options};
    if (joins_later) import.options.vertex_table.clear();
    take(import);
  } else {
    project = read_project(resources.host, source);
    if (!opens_as_project(source, options)) {
      notes.emplace_back("Took the project's graph, without its results.");
      for (const Filter& filter : state.stage->filters())
        notes.push_back("Took only what its filter leaves: " + describe(filter) + '.');
      take(reread(resources.host, state.graph(), source, options));
      project = {state};
    }
    const WeightRule had = state.graph().weight_rule;
    WeightRule rule = weight_rule_for(options, had.meaning);
    if (!rule.chosen_merge) rule.chosen_merge = had.chosen_merge;
    if (rule != had) take(WeighStep{rule});
  }
  follow_options(resources, options, joins_later, state, notes);
  if (resources.prepare) state = attached(resources, state);
  return project;
}

}  // namespace weft
