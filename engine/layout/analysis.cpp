#include <nlohmann/json.hpp>

#include "engine/analysis/analysis.h"
#include "engine/core/text.h"
#include "engine/layout/overlap.h"
#include "engine/layout/packing.h"
#include "engine/layout/ruled_layouts.h"

namespace weft {
namespace {

std::string define(const Graph& graph, const LayoutPlan& plan) {
  const std::string groups =
      plan.group_column.empty() ? "community" : "value of " + plan.group_column;
  switch (plan.method) {
    case LayoutMethod::kCircle:
      return "A circle in depth-first order" +
             (plan.group_column.empty() ? "." : " for each " + groups + '.');
    case LayoutMethod::kGroups:
      return "A disc for each " + groups + ", from seed " + std::to_string(plan.seed) + '.';
    case LayoutMethod::kColumns:
      return "Two columns as coordinates.";
    case LayoutMethod::kMap:
      return plan.dimensions == 3 ? "A globe." : "Mercator's projection.";
    case LayoutMethod::kSides:
      return "A column for each side.";
    case LayoutMethod::kForces:
      break;
  }
  std::string text = plan.is_forceatlas2() ? "ForceAtlas2" : "Forces that keep neighbourhoods";
  if (plan.dimensions == 3) text += " in three dimensions";
  if (plan.linlog) text += " with LinLog attraction";
  text += " from seed " + std::to_string(plan.seed) + '.';
  if (plan.gravity != 1) text += " Gravity is " + format_exact(plan.gravity) + " times the usual.";
  if (graph.weighted && plan.weight_influence != 0) {
    text += " Edges pull by their weight";
    if (plan.weight_influence != 1) text += " to the power " + format_exact(plan.weight_influence);
    text += "; those of weight 0 or less do not pull.";
  }
  return text;
}

/// Returns the number of iterations.
std::uint64_t run_forces(Context& context, GraphView graph, Arrangement& arrangement) {
  const std::optional<std::uint64_t> wanted = arrangement.plan.iterations;
  const auto layout = create_layout(context, graph, arrangement);
  while (wanted ? layout->iterations() < *wanted : !layout->settled()) {
    layout->step();
    context.synchronize();  // or a cancel would wait for every iteration queued so far
    context.progress().begin_phase("Laying out", 0, 1);
    context.progress().advance(wanted ? static_cast<double>(layout->iterations()) / *wanted
                                      : layout->completion());
  }
  arrangement.positions = download(context, layout->positions());
  arrangement.depths = download(context, layout->depths());
  return layout->iterations();
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const LayoutPlan plan = read_layout_plan(request);
  check_layout_plan(plan);
  Result result;
  result.definition = define(graph.host(), plan);
  Arrangement arrangement{plan};
  std::uint64_t iterations = 0;
  if (plan.method == LayoutMethod::kForces) {
    iterations = run_forces(context, graph.undirected(), arrangement);
    result.facts = {{"Iterations", format_count(iterations)}};
    if (!plan.iterations && pack_components(context, graph.undirected(), arrangement)) {
      result.definition += " The components are packed round the largest.";
    }
  } else {
    context.progress().begin_phase("Laying out", 0, 1);
    arrangement = place_by_rule(context, graph, plan, request.known_columns, result.warnings);
  }
  if (plan.no_overlap) {
    remove_overlaps(arrangement.positions, graph.host().undirected.view(), {}, {},
                    context.progress());
    result.definition += " Overlaps are removed.";
  }
  nlohmann::ordered_json json{{"iterations", iterations}};
  if (const std::optional<MapFrame> map = arrangement.map)
    json["map"] = {{"centre", map->centre}, {"floor", map->floor}};
  result.json = json.dump();
  result.columns = coordinate_columns(arrangement);
  return result;
}

}  // namespace

Table coordinate_columns(const Arrangement& arrangement) {
  const auto axis = [&](const char* name, float Point::* coordinate) {
    std::vector<double> values(arrangement.positions.size());
    std::ranges::transform(arrangement.positions, values.begin(), coordinate);
    return Column::of_reals(name, std::move(values));
  };
  Table columns{axis("x", &Point::x), axis("y", &Point::y)};
  if (arrangement.depths.empty()) return columns;
  columns.push_back(Column::of_reals("z", {arrangement.depths.begin(), arrangement.depths.end()}));
  return columns;
}

Arrangement arrangement_of(const Request& request, const Result& result) {
  const Table& axes = result.columns;
  Arrangement arrangement{read_layout_plan(request)};
  for (std::size_t vertex = 0; vertex < axes[0].size(); ++vertex) {
    const auto along = [&](std::size_t axis) {
      return static_cast<float>(axes[axis].number(vertex));
    };
    arrangement.positions.push_back({along(0), along(1)});
    if (axes.size() > 2) arrangement.depths.push_back(along(2));
  }
  if (const auto json = nlohmann::json::parse(result.json); json.contains("map"))
    arrangement.map = MapFrame{json["map"]["centre"], json["map"]["floor"]};
  return arrangement;
}

std::vector<Analysis> layout_analyses() {
  return {{"layout", "Layout",
           "Place the vertices so that edges pull together and vertices push apart, or by a rule",
           "Multilevel start: Walshaw 2003; ForceAtlas2: Jacomy, Venturini, Heymann and Bastian "
           "2014; LinLog: Noack 2007",
           layout_parameters(), compute, true, Placement::kCopied, WeightUse::kStrengths}};
}

}  // namespace weft
