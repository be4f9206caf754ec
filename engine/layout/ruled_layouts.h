#pragma once

// The layouts that follow a rule instead of forces: a circle, discs of groups, and coordinates.

#include <string>
#include <vector>

#include "engine/graph/resident_graph.h"
#include "engine/layout/layout_plan.h"
#include "engine/table/computed.h"

namespace weft {

/// The plan may name the graph's attributes, `degree`, and the `computed` columns. Throws
/// UsageError for a column that is not there, and adds to `warnings` what it had to assume.
Arrangement place_by_rule(Context& context, const ResidentGraph& graph, const LayoutPlan& plan,
                          const std::vector<Column>& computed, std::vector<std::string>& warnings);

/// For LayoutMethod::kColumns and kMap.
Arrangement place_at_columns(const Graph& graph, const LayoutPlan& plan,
                             const std::vector<Column>& computed,
                             std::vector<std::string>& warnings);

}  // namespace weft
