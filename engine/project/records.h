#pragma once

// The parts of a project, each between memory and its object in the file. What is read is checked,
// so that nothing that uses it can be led outside an array.

#include <filesystem>

#include "engine/project/project.h"
#include "engine/project/record.h"

namespace weft {

void transfer_graph(Record& record, GraphVersion& version);

/// `context` holds the columns' values, and `graph` is the one that they describe.
void transfer_result(Record& record, SavedResult& saved, Context& context, const Graph& graph);

void transfer_appearance(Record& record, Appearance& appearance);
void transfer_arrangement(Record& record, Arrangement& arrangement);
void transfer_camera(Record& record, SavedCamera& camera);

// What the steps did. A path is also saved as seen from the project's `folder`, so that the two can
// move together.
void transfer_action(Record& record, ImportStep& step, const std::filesystem::path& folder);
void transfer_action(Record& record, JoinStep& step, const std::filesystem::path& folder);
void transfer_action(Record& record, Edit& edit);
void transfer_action(Record& record, FilterStep& step);
void transfer_action(Record& record, AnalysisStep& step);

}  // namespace weft
