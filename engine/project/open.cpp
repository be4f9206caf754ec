#include "engine/project/open.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "engine/core/text.h"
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

}  // namespace

bool opens_as_project(const std::string& source, const LoadOptions& options) {
  return !options.directed && !options.unweighted && options.weight_column.empty() &&
         options.format.empty() && is_project_file(source);
}

bool changes_project(const OpenOptions& options) {
  return options.weight_as || options.merge || !options.vertex_table.empty() ||
         !options.filters.empty();
}

Project open_project(const Resources& resources, const std::string& source,
                     const OpenOptions& options, std::vector<std::string>& notes) {
  // Only the last of the stages is prepared.
  const Resources unprepared{resources.host, resources.context};
  Project project;
  State& state = project.state;
  const auto take = [&](const Step& step) {
    StepReport report;
    state = apply(unprepared, state, step, &report);
    std::ranges::move(report.notes, std::back_inserter(notes));
  };
  if (!options.format.empty() || !is_project_file(source)) {
    take(ImportStep{source, options});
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
    if (!options.vertex_table.empty()) {
      take(JoinStep{full_path(options.vertex_table), options.join_options(false)});
    }
  }
  if (!options.filters.empty()) {
    FilterStep step{state.stage->filters()};
    step.filters.insert(step.filters.end(), options.filters.begin(), options.filters.end());
    take(step);
  }
  if (resources.prepare) state = attached(resources, state);
  return project;
}

}  // namespace weft
