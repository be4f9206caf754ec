#pragma once

#include <string>
#include <vector>

#include "engine/project/project.h"

namespace weft {

/// All the options for reading a graph.
struct OpenOptions : LoadOptions {
  OpenOptions() = default;
  OpenOptions(LoadOptions load) : LoadOptions(std::move(load)) {}

  // They are followed in this order, after any steps that a project has.
  std::string edge_table{};
  std::vector<std::string> joined_columns{};  ///< Of either table. Empty: all.
  std::string time_column{};
  std::string date_order{};  ///< "day-first" or "month-first". Empty: as the dates show.
  std::vector<ColumnEdit> definitions{};
  std::string from{};
  std::string to{};
  std::vector<Filter> filters{};
  SideProjection projection{.side = 0};  ///< Side 0: none.

  std::string every{};  ///< The span of the periods for which the analyses run. Empty: none.
};

/// False for a project too if `options` change its direction, or which its weights are: its results
/// would not hold for that graph.
bool opens_as_project(const std::string& source, const LoadOptions& options);

/// Reads a project, or makes one of any other source that load_graph() takes. `notes` gets what
/// there is to tell.
Project open_project(const Resources& resources, const std::string& source,
                     const OpenOptions& options, std::vector<std::string>& notes);

/// Takes the steps that the options ask for on a graph that has been read. It is not prepared.
void follow_options(const Resources& resources, const OpenOptions& options, bool joins_vertices,
                    State& state, std::vector<std::string>& notes);

/// Whether they ask for steps beyond those that a project records.
bool changes_project(const OpenOptions& options);

}  // namespace weft
