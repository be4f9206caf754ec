#include "engine/layout/layout_plan.h"

#include <algorithm>

#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/core/text.h"

namespace weft {
namespace {

/// In the order of LayoutMethod.
std::vector<std::string> method_names() { return {"forces", "circle", "groups", "columns", "map"}; }

Parameter column_parameter(const char* name, const char* label, const char* help,
                           const char* unset) {
  return {.name = name,
          .label = label,
          .help = help,
          .kind = ParameterKind::kLabels,
          .unset_meaning = unset};
}

}  // namespace

std::vector<Parameter> layout_parameters() {
  return {
      {.name = "method",
       .label = "Method",
       .help = "By forces, around a circle, in a disc for each group, at the values of two "
               "columns, or on a map by longitude and latitude",
       .kind = ParameterKind::kChoice,
       .default_value = "forces",
       .choices = method_names()},
      {.name = "dimensions",
       .label = "Dimensions",
       .help = "With 3, the forces act in space and a map is a globe",
       .kind = ParameterKind::kChoice,
       .default_value = "2",
       .choices = {"2", "3"}},
      {.name = "iterations",
       .label = "Iterations",
       .help = "Run exactly this many iterations, instead of until the layout settles",
       .minimum = 0,
       .maximum = 1e9,
       .unset_meaning = "Until settled"},
      flag_parameter("linlog", "LinLog",
                     "Let edges pull by the logarithm of their length, which parts clusters more"),
      {.name = "gravity",
       .label = "Gravity",
       .help = "How strongly the centre pulls, against the usual",
       .kind = ParameterKind::kReal,
       .default_value = "1",
       .minimum = 0.01,
       .maximum = 1000},
      {.name = "weight-influence",
       .label = "Weight influence",
       .help = "An edge pulls by its weight to this power; 0 ignores the weights",
       .kind = ParameterKind::kReal,
       .default_value = "1",
       .minimum = 0,
       .maximum = 4},
      column_parameter("group-column", "Groups",
                       "The column whose groups get discs, or arcs of the circle", "Automatic"),
      column_parameter("x-column", "Across", "The column for x or the longitude", "By its name"),
      column_parameter("y-column", "Up", "The column for y or the latitude", "By its name"),
      flag_parameter("no-overlap", "Remove overlaps", "At the end, move vertices off each other")};
}

LayoutPlan read_layout_plan(const Request& request) {
  const Arguments& arguments = request.arguments;
  const std::vector<std::string> methods = method_names();
  LayoutPlan plan{.seed = request.seed,
                  .method = static_cast<LayoutMethod>(
                      std::ranges::find(methods, arguments.text("method")) - methods.begin()),
                  .dimensions = static_cast<unsigned>(arguments.integer("dimensions")),
                  .linlog = arguments.flag("linlog"),
                  .gravity = arguments.real("gravity"),
                  .weight_influence = arguments.real("weight-influence"),
                  .no_overlap = arguments.flag("no-overlap"),
                  .group_column = arguments.text("group-column"),
                  .x_column = arguments.text("x-column"),
                  .y_column = arguments.text("y-column")};
  if (arguments.has("iterations")) plan.iterations = arguments.integer("iterations");
  return plan;
}

Request layout_request(const LayoutPlan& plan) {
  static const std::vector<Parameter> parameters = layout_parameters();
  Request request{Arguments(parameters)};
  request.seed = plan.seed;
  const auto set = [&](const char* name, const std::string& text) {
    if (!text.empty()) request.arguments.set(name, text);
  };
  set("method", method_names()[static_cast<std::size_t>(plan.method)]);
  set("dimensions", std::to_string(plan.dimensions));
  set("iterations", plan.iterations ? std::to_string(*plan.iterations) : "");
  set("linlog", plan.linlog ? "true" : "false");
  set("gravity", format_exact(plan.gravity));
  set("weight-influence", format_exact(plan.weight_influence));
  set("no-overlap", plan.no_overlap ? "true" : "false");
  set("group-column", plan.group_column);
  set("x-column", plan.x_column);
  set("y-column", plan.y_column);
  return request;
}

bool parameter_applies(const std::string& name, const std::string& method) {
  if (name == "method" || name == "no-overlap") return true;
  if (name == "dimensions") return method == "forces" || method == "map";
  if (name == "group-column") return method == "circle" || method == "groups";
  if (name == "x-column" || name == "y-column") return method == "columns" || method == "map";
  return method == "forces";
}

void check_layout_plan(const LayoutPlan& plan) {
  const Request asked = layout_request(plan);
  const std::string& method = asked.arguments.text("method");
  for (const Parameter& parameter : layout_parameters()) {
    if (asked.arguments.text(parameter.name) != parameter.default_value &&
        !parameter_applies(parameter.name, method)) {
      throw UsageError("--" + parameter.name + " does not go with the method '" + method + "'");
    }
  }
  if (plan.no_overlap && plan.dimensions == 3) {
    throw UsageError("--no-overlap needs two dimensions");
  }
}

}  // namespace weft
