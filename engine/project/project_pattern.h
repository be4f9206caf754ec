#pragma once

#include "engine/analysis/analysis.h"

namespace weft {

/// The request with the graph on show in a project written out, where it names one as its pattern.
/// Analyses read graph files, but know nothing of projects.
Request with_project_patterns(const Analysis& analysis, Request request);

}  // namespace weft
