#pragma once

#include <functional>
#include <vector>

#include "engine/analysis/result.h"
#include "engine/mining/json_text.h"
#include "engine/mining/mined.h"
#include "engine/mining/motifs/rewire.h"

namespace weft {

/// Each motif's count, in the order of the gallery.
using CensusTaker = std::function<std::vector<Count>(const WayLists& graph, Span span)>;

/// Compares the gallery's counts with those of rewired graphs, and adds the scores to all three.
void add_significance(Context& context, const WayLists& graph, const CensusTaker& take_census,
                      unsigned rewirings, std::uint64_t seed, Span span,
                      std::vector<Exhibit>& gallery, JsonMembers& json, SummaryTable& table);

}  // namespace weft
