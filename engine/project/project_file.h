#pragma once

#include <string>

#include "engine/project/archive.h"
#include "engine/project/project.h"

namespace weft {

/// `host` is a CPU context. The state is a detached one. Throws InputError for a file that is
/// damaged, cut off or too new.
Project read_project(Context& host, const std::string& path);

/// What its steps did, without the cost of reading its graphs. Throws as read_project() does.
std::vector<Step> read_project_actions(const std::string& path);

/// The caller commits the file.
void write_project(Progress& progress, Project project, OutputFile& output);

/// The file appears whole or not at all, and the one that it replaces stays as `.weft.bak`,
/// unless this is an autosaved copy. Returns the file's stamp. Throws InputError if the file has
/// changed from the `expected` one.
std::string save_project(Progress& progress, Project project, const std::string& path,
                         const std::optional<std::string>& expected = {});

}  // namespace weft
