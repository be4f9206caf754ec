#pragma once

// What the mining analyses share: the options of the embedding list, and the way it is reported.

#include <string>
#include <utility>
#include <vector>

#include "engine/analysis/analysis.h"
#include "engine/mining/check.h"
#include "engine/mining/json_text.h"
#include "engine/mining/mined.h"

namespace weft {

/// `own`, followed by the options that apply to a list that grows this way.
std::vector<Parameter> with_list_parameters(std::vector<Parameter> own, Growth growth);

/// Applies the request's options for the list.
Mined start_mining(Query query, const Request& request);

Parameter by_graph_parameter();
/// Null unless the graph is a set. Throws UsageError if --by-graph is then given.
std::shared_ptr<const GraphSet> set_for(const Graph& graph, const Arguments& arguments);

/// For the definition of a result that ignores direction. Empty if the graph has none.
std::string direction_note(const Graph& graph);

/// Adds `levels`, their table and any warning.
void report_levels(const Listing& listing, JsonMembers& json, Result& result);

/// Adds `check`, its facts and its table.
void report_check(const MatchCheck& check, JsonMembers& json, Result& result);

/// Completes a result.
void finish_mining(Mined mined, const Counter& counter, const JsonMembers& json,
                   const Request& request, Result& result);

}  // namespace weft
