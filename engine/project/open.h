#pragma once

#include <string>
#include <vector>

#include "engine/project/project.h"

namespace weft {

/// All the options for reading a graph.
struct OpenOptions : LoadOptions {
  OpenOptions() = default;
  OpenOptions(LoadOptions load) : LoadOptions(std::move(load)) {}

  std::vector<Filter> filters{};  ///< They follow any that a project has.
};

/// False for a project too if `options` change its direction, or which its weights are: its results
/// would not hold for that graph.
bool opens_as_project(const std::string& source, const LoadOptions& options);

/// Reads a project, or makes one of any other source that load_graph() takes. `notes` gets what
/// there is to tell.
Project open_project(const Resources& resources, const std::string& source,
                     const OpenOptions& options, std::vector<std::string>& notes);

/// Whether they ask for steps beyond those that a project records.
bool changes_project(const OpenOptions& options);

}  // namespace weft
