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
    case LayoutMethod::kForces:
      break;
  }
  std::string text = "ForceAtlas2";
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
  context.progress().begin_phase("Laying out", 0, 1);
  Result result;
  result.definition = define(graph.host(), plan);
  Arrangement arrangement{plan};
  std::uint64_t iterations = 0;
  if (plan.method == LayoutMethod::kForces) {
    iterations = run_forces(context, graph.undirected(), arrangement);
    result.facts = {{"Iterations", format_count(iterations)}};
    if (!plan.iterations && pack_components(context, graph.undirected(), arrangement)) {
      result.definition += " The components are packed side by side.";
    }
  } else {
    arrangement = place_by_rule(context, graph, plan, request.known_columns, result.warnings);
  }
  if (plan.no_overlap) {
    remove_overlaps(arrangement.positions, graph.host().undirected.view(), {}, {},
                    context.progress());
    result.definition += " Overlaps are removed.";
  }
  result.json = nlohmann::ordered_json{{"iterations", iterations}}.dump();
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

std::vector<Analysis> layout_analyses() {
  return {{"layout", "Layout",
           "Place the vertices so that edges pull together and vertices push apart, or by a rule",
           "ForceAtlas2: Jacomy, Venturini, Heymann and Bastian 2014; LinLog: Noack 2007",
           layout_parameters(), compute, true, Placement::kCopied, WeightUse::kStrengths}};
}

}  // namespace weft
