#pragma once

// The parts of a project, each between memory and its object in the file. What is read is checked,
// so that nothing that uses it can be led outside an array.

#include <filesystem>

#include "engine/project/project.h"
#include "engine/project/record.h"

namespace weft {

void transfer_graph(Record& record, GraphVersion& version);

void transfer_texts(Record& record, Texts& texts);
void transfer_table(Record& record, const char* key, Table& table, std::size_t rows);
void transfer_weight_rule(Record& record, WeightRule& rule);
/// All but its step and its scope, which it must have already.
void transfer_finding(Record& record, Finding& finding);

void transfer_appearance(Record& record, Appearance& appearance);
void transfer_arrangement(Record& record, Arrangement& arrangement);
void transfer_camera(Record& record, SavedCamera& camera);

// What the steps did. A path is also saved as seen from the project's `folder`, so that the two can
// move together.
void transfer_action(Record& record, ImportStep& step, const std::filesystem::path& folder);
void transfer_action(Record& record, JoinStep& step, const std::filesystem::path& folder);
void transfer_action(Record& record, WeighStep& step);
void transfer_action(Record& record, Edit& edit);
void transfer_action(Record& record, ColumnEdit& edit);
void transfer_action(Record& record, SideProjection& projection);
void transfer_action(Record& record, FilterStep& step);
void transfer_action(Record& record, AnalysisStep& step);

}  // namespace weft
