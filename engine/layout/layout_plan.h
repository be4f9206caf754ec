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

enum class LayoutMethod {
  kForces,
  kCircle,
  kGroups,   ///< A disc for each group.
  kColumns,  ///< Two columns as coordinates.
  kMap,      ///< Two columns as longitude and latitude.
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

/// Where the vertices are, and the plan that put them there.
struct Arrangement {
  LayoutPlan plan{};
  std::vector<Point> positions{};  ///< Empty: nowhere yet.
  std::vector<float> depths{};     ///< Each vertex's z. Empty in the plane.
};

/// The columns `x`, `y` and, in space, `z`.
Table coordinate_columns(const Arrangement& arrangement);

}  // namespace weft
