#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/table/table.h"

namespace weft {

class Context;
struct Column;
struct Parameter;
struct Request;
struct Result;

enum class LayoutMethod {
  kForces,
  kCircle,
  kGroups,   ///< A disc for each group.
  kColumns,  ///< Two columns as coordinates.
  kMap,      ///< Two columns as longitude and latitude.
  kSides,    ///< The two sides of a two-mode graph, each in a column.
};

/// The parameters of the `layout` analysis, as values.
struct LayoutPlan {
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> iterations{};  ///< Unset: until it settles.
  LayoutMethod method = LayoutMethod::kForces;
  unsigned dimensions = 2;
  bool linlog = false;
  double gravity = 1;
  double weight_influence = 1;  ///< The power of its weight by which an edge pulls.
  bool no_overlap = false;
  std::string group_column{};  ///< Empty: the communities for kGroups, and none for kCircle.
  std::string x_column{};      ///< Empty: one that has a usual name.
  std::string y_column{};
  bool forceatlas2 = false;
  std::optional<double> centre{};  ///< The longitude in the middle of a map. Unset: automatic.

  /// LinLog is a mode of ForceAtlas2.
  bool is_forceatlas2() const { return forceatlas2 || linlog; }

  bool operator==(const LayoutPlan&) const = default;
};

std::vector<Parameter> layout_parameters();
/// Whether the parameter of that name has an effect on the method of that name.
bool parameter_applies(const std::string& name, const std::string& method);
/// Throws UsageError for options that do not go together.
void check_layout_plan(const LayoutPlan& plan);

LayoutPlan read_layout_plan(const Request& request);
/// The other way round.
Request layout_request(const LayoutPlan& plan);

/// How positions lie on the earth. On a flat map, x is the longitude, give or take a turn.
struct MapFrame {
  float centre = 0;     ///< The longitude in the middle of the map, or facing the eye on a globe.
  float floor = -1000;  ///< The vertices that have no place are below this y.

  bool operator==(const MapFrame&) const = default;
};

/// Where the vertices are, and the plan that put them there.
struct Arrangement {
  LayoutPlan plan{};
  std::vector<Point> positions{};  ///< Empty: nowhere yet.
  std::vector<float> depths{};     ///< Each vertex's z. Empty in the plane.
  std::optional<MapFrame> map{};
};

/// The columns `x`, `y` and, in space, `z`.
Table coordinate_columns(const Arrangement& arrangement);
/// What the `layout` analysis has found.
Arrangement arrangement_of(const Request& request, const Result& result);

}  // namespace weft
