#include "engine/layout/layout_plan.h"

#include <algorithm>

#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/core/text.h"

namespace weft {
namespace {

/// In the order of LayoutMethod.
std::vector<std::string> method_names() {
  return {"forces", "circle", "groups", "columns", "map", "sides"};
}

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
               "columns, on a map by longitude and latitude, or with two sides facing each other",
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
      flag_parameter("forceatlas2", "ForceAtlas2", "Use Gephi's forces, from a random start"),
      flag_parameter("linlog", "LinLog",
                     "Use ForceAtlas2 with edges that pull by the logarithm of their length"),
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
      {.name = "centre",
       .label = "Centre",
       .help = "The longitude in the middle of a map",
       .kind = ParameterKind::kReal,
       .minimum = -180,
       .maximum = 180,
       .unset_meaning = "Automatic"},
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
                  .y_column = arguments.text("y-column"),
                  .forceatlas2 = arguments.flag("forceatlas2")};
  if (arguments.has("centre")) plan.centre = arguments.real("centre");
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
  set("forceatlas2", plan.forceatlas2 ? "true" : "false");
  set("centre", plan.centre ? format_exact(*plan.centre) : "");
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
  if (name == "centre") return method == "map";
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
