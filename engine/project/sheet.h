#pragma once

// Working on a project without a window.

#include <string>
#include <vector>

#include "engine/io/save.h"
#include "engine/project/finding.h"

namespace weft {

/// False for a project too if `options` change its weights or its direction: its results would not
/// hold for that graph.
bool opens_as_project(const std::string& source, const LoadOptions& options);

/// Reads a project, or makes one of any other source that load_graph() takes. `notes` gets what
/// there is to tell.
Project open_project(Context& host, Context& context, const std::string& source,
                     const LoadOptions& options, std::vector<std::string>& notes);

/// The sheet's results, each carried over to the visible graph.
Findings findings_in(Context& context, const Sheet& sheet);

/// Adds a result for the visible graph, in place of any with the same title that no filter reads,
/// and shows it. A layout moves the vertices instead.
void add_result(Context& context, Sheet& sheet, Finding finding);

/// Moves the visible vertices to where a layout's columns say.
void place_vertices(Context& context, Sheet& sheet, const Finding& layout);

/// The computed ones among `columns`, copied to the host, and then the positions, if there are
/// any. `cautions` gets a sentence for each that is stale or an estimate.
SaveOptions columns_to_export(Context& context, const std::vector<DataColumn>& columns,
                              const Arrangement& arrangement, std::vector<std::string>& cautions);
/// Those of a sheet. One that a window saved has the degree and the levels too, as it had there.
SaveOptions columns_to_export(Context& context, const Sheet& sheet,
                              std::vector<std::string>& cautions);

}  // namespace weft
