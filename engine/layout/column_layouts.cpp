#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/core/text.h"
#include "engine/graph/graph_columns.h"
#include "engine/layout/globe.h"
#include "engine/layout/ruled_layouts.h"
#include "engine/layout/vectors.h"

namespace weft {
namespace {

struct Axis {
  std::string name;
  std::vector<double> values;  ///< NaN for none.
  double low = 0;
  double high = 0;
};

std::string usual_name(const Graph& graph, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    for (const Column& attribute : graph.attributes) {
      if (std::ranges::equal(attribute.name, name, {},
                             [](unsigned char letter) { return std::tolower(letter); })) {
        return attribute.name;
      }
    }
  }
  throw UsageError("the graph has no attribute named " + names[0] +
                   "; choose the columns for x and y");
}

std::vector<double> values_named(const Graph& graph, const Table& computed,
                                 const std::string& name) {
  for (const Table* const table : {&computed, &graph.attributes}) {
    if (const Column* const column = find_column(*table, name)) return column->numbers();
  }
  if (name != kDegreeColumn) throw UsageError("the graph has no vertex column '" + name + "'");
  return degree_column(graph).numbers();
}

Axis read_axis(const Graph& graph, const std::vector<Column>& computed, const std::string& chosen,
               const std::vector<std::string>& usual_names) {
  Axis axis{chosen.empty() ? usual_name(graph, usual_names) : chosen, {}, HUGE_VAL, -HUGE_VAL};
  axis.values = values_named(graph, computed, axis.name);
  for (const double value : axis.values) {
    axis.low = std::fmin(axis.low, value);
    axis.high = std::fmax(axis.high, value);
  }
  if (axis.low > axis.high) throw InputError("the column '" + axis.name + "' holds no numbers");
  return axis;
}

void require_within(const Axis& axis, double limit, const std::string& kind) {
  const double farthest = -axis.low > axis.high ? axis.low : axis.high;
  if (std::abs(farthest) <= limit) return;
  throw InputError("the column '" + axis.name + "' holds " + format_exact(farthest) +
                   ", which is no " + kind);
}

/// Columns in different units would make a sliver.
void match_spans(const Axis& across, Axis& up, std::vector<std::string>& warnings) {
  const double ratio = (across.high - across.low) / (up.high - up.low);
  if (!std::isnormal(ratio) || (ratio > 0.1 && ratio < 10)) return;
  for (double& value : up.values) value = (value - up.low) * ratio;
  warnings.push_back("'" + up.name + "' was stretched to span as much as '" + across.name + "'");
}

/// Greenwich, unless the vertices keep to a part of the world that the date line runs through. Then
/// the map is cut in the widest stretch of longitudes with no vertex.
double centre_of_map(const std::vector<double>& longitudes) {
  constexpr double kLeastGap = 60;
  std::vector<double> sorted;
  for (const double longitude : longitudes) {
    if (!std::isnan(longitude)) sorted.push_back(std::remainder(longitude, 360));
  }
  std::ranges::sort(sorted);
  double centre = 0;
  double widest = std::max(sorted.front() + 360 - sorted.back(), kLeastGap);
  for (std::size_t index = 1; index < sorted.size(); ++index) {
    if (sorted[index] - sorted[index - 1] <= widest) continue;
    widest = sorted[index] - sorted[index - 1];
    centre = std::round((sorted[index] + sorted[index - 1]) / 2 + 180);
  }
  return centre;
}

double mean_longitude(const std::vector<double>& longitudes) {
  Point3 facing{0, 0, 0};
  for (const double longitude : longitudes) {
    if (!std::isnan(longitude)) facing = facing + on_sphere(static_cast<float>(longitude), 0);
  }
  return std::atan2(facing.x, facing.z) / kRadiansPerDegree;
}

/// From longitudes and latitudes.
void project_map(Arrangement& arrangement, float centre) {
  for (Point& at : arrangement.positions) {
    if (arrangement.plan.dimensions == 2) {
      if (std::abs(at.x - centre) > 180) at.x = centre + std::remainder(at.x - centre, 360.F);
      if (!std::isnan(at.y)) at.y = mercator(at.y);
      continue;
    }
    const Point3 place = kGlobeRadius * on_sphere(at.x - centre, at.y);
    at = {place.x, place.y};
    arrangement.depths.push_back(std::isnan(place.z) ? 0 : place.z);
  }
}

/// Returns how many there are.
std::size_t line_up_the_unplaced(Arrangement& arrangement) {
  std::vector<Point>& positions = arrangement.positions;
  const auto unplaced = [](Point at) { return std::isnan(at.x) || std::isnan(at.y); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(positions, unplaced));
  if (count == positions.size()) throw InputError("no vertex has both coordinates");
  Point low{HUGE_VALF, HUGE_VALF};
  Point high{-HUGE_VALF, -HUGE_VALF};
  for (const Point at : positions) {
    if (unplaced(at)) continue;
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  const float side = norm(high - low) > 0 ? std::max(high.x - low.x, high.y - low.y) : 1;
  if (arrangement.plan.dimensions == 3) low.y = -1.1F * kGlobeRadius;
  if (arrangement.map && count != 0) arrangement.map->floor = low.y - 0.06F * side;
  float share = 0;
  for (Point& at : positions) {
    if (!unplaced(at)) continue;
    at = {low.x + side * share / static_cast<float>(count), low.y - 0.08F * side};
    ++share;
  }
  return count;
}

}  // namespace

Arrangement place_at_columns(const Graph& graph, const LayoutPlan& plan,
                             const std::vector<Column>& computed,
                             std::vector<std::string>& warnings) {
  using Names = std::vector<std::string>;
  const bool is_map = plan.method == LayoutMethod::kMap;
  Axis across = read_axis(graph, computed, plan.x_column,
                          is_map ? Names{"longitude", "lon", "lng", "long"} : Names{"x"});
  Axis up =
      read_axis(graph, computed, plan.y_column, is_map ? Names{"latitude", "lat"} : Names{"y"});
  constexpr double kFarthest = 1e15;  // its square is still a float
  require_within(across, is_map ? 360 : kFarthest, is_map ? "longitude" : "position");
  require_within(up, is_map ? 90 : kFarthest, is_map ? "latitude" : "position");
  if (!is_map) match_spans(across, up, warnings);

  Arrangement arrangement{plan};
  for (std::size_t vertex = 0; vertex < up.values.size(); ++vertex) {
    arrangement.positions.push_back(
        {static_cast<float>(across.values[vertex]), static_cast<float>(up.values[vertex])});
  }
  if (is_map) {
    const auto centre = static_cast<float>(plan.centre.value_or(
        plan.dimensions == 3 ? mean_longitude(across.values) : centre_of_map(across.values)));
    project_map(arrangement, centre);
    arrangement.map = MapFrame{centre};
  }
  if (const std::size_t unplaced = line_up_the_unplaced(arrangement); unplaced != 0) {
    warnings.push_back("a row below the others holds " + counted(unplaced, "vertex", "vertices") +
                       " with no '" + across.name + "' or no '" + up.name + "'");
  }
  return arrangement;
}

}  // namespace weft
