#pragma once

// An analysis for each period of time.

#include "engine/session/finding.h"

namespace weft {

/// The result that a finding asks for: of its whole scope, which `graph` holds, or of each period.
///
/// For periods, the JSON lists each one's result, the first table has a line for each, and the
/// first column of each is a column named after its start. Groups keep their numbers from one to
/// the next.
Result compute_finding(Context& context, const ResidentGraph& graph, const Finding& finding,
                       const Request& request);

}  // namespace weft
