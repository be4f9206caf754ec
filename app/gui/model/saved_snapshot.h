#pragma once

// The document's state, on its way into a project and out of it.

#include <vector>

#include "app/gui/model/snapshot.h"

namespace weft {

/// The snapshot and those around it. It reads their places, so it is for the GUI thread.
Project project_of(const Snapshot& snapshot);

/// A snapshot for each sheet, each the `outer` one of the next. For a worker.
std::vector<Snapshot> snapshots_of(const Workshop& workshop, const Project& project);

}  // namespace weft
