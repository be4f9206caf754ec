#pragma once

// Whole columns from a caller. No step could make them again, so the graph counts as given from
// then on. The results and the positions stay.

#include <string>
#include <vector>

#include "engine/session/state.h"

namespace weft {

/// What the column of the rows' own weights is called.
std::string name_of_weights(const Graph& graph);

/// For each visible edge row, its place among those of the whole graph.
std::vector<RowNumber> visible_rows(const Stage& stage);

/// Adds or replaces an attribute. `values` has one for each visible vertex or edge row, and the
/// hidden ones keep theirs. Under name_of_weights(), they become the weights.
State with_attribute(const Resources& resources, const State& state, Element element,
                     const Column& values);

/// Removes an attribute, or the result that has a column of that name.
State without_column(const Resources& resources, const State& state, Element element,
                     const std::string& name);

}  // namespace weft
