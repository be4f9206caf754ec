#pragma once

#include <string>

#include "engine/project/archive.h"
#include "engine/project/project.h"

namespace weft {

/// `host` is a CPU context; the results' columns go to the back end of `context`. Throws InputError
/// for a file that is damaged, cut off or too new.
Project read_project(Context& host, Context& context, const std::string& path);

/// What its steps did, without the cost of reading its graphs. Throws as read_project() does.
std::vector<RecordedStep::Action> read_project_actions(const std::string& path);

/// `context` can read the results' columns. The caller commits the file.
void write_project(Context& context, Project project, OutputFile& output);

/// The file appears whole or not at all, and the one that it replaces stays as `.weft.bak`,
/// unless this is an autosaved copy. Returns the file's stamp. Throws InputError if the file has
/// changed from the `expected` one.
std::string save_project(Context& context, Project project, const std::string& path,
                         const std::optional<std::string>& expected = {});

/// A project's visible graph as a reader would give it, with the weights that `options` ask for.
EdgeList read_project_edges(Context& host, const std::string& path, const LoadOptions& options);

}  // namespace weft
