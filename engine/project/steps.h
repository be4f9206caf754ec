#pragma once

// How each graph and each result came about, so that it can be made again.

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "engine/explore/edit.h"
#include "engine/explore/filter.h"
#include "engine/io/load.h"
#include "engine/io/vertex_table.h"

namespace weft {

struct ImportStep {
  std::string source;  ///< A full path, or a generator spec.
  LoadOptions options;
};

/// A graph that cannot be read again, and so is kept: a sample, a pipe's, a part of another.
struct GivenStep {
  std::shared_ptr<const GraphVersion> version;
};

struct JoinStep {
  std::string path;
  JoinOptions options;
};

struct FilterStep {
  std::vector<Filter> filters;  ///< The whole stack.
};

struct AnalysisStep {
  std::string command;
  std::map<std::string, std::string> arguments;  ///< Defaults too, which may change one day.
  std::uint64_t seed = 1;
  bool inspected = false;
  std::string pattern{};  ///< What the pattern's file held, if it came from one.
  /// What its columns came to be called: those of the vertices, then those of the edges.
  std::vector<std::string> column_names{};
};

struct RecordedStep;
using Origin = std::shared_ptr<const RecordedStep>;

/// A step points to those that it builds on. So whatever was undone, removed or discarded is no
/// longer among the steps of anything.
struct RecordedStep {
  using Action = std::variant<ImportStep, GivenStep, JoinStep, Edit, FilterStep, AnalysisStep>;

  Action action;
  /// The step that made its graph, unless it makes the first; then the analyses that it reads.
  std::vector<Origin> inputs{};

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&action);
  }
};

Origin record_step(RecordedStep::Action action, std::vector<Origin> inputs = {});

/// The step for a graph that load_graph() has just made of `source`.
Origin record_loading(const std::string& source, LoadOptions options,
                      std::shared_ptr<const GraphVersion> loaded);

/// These and all that they build on, each once and after its inputs.
std::vector<Origin> steps_behind(const std::vector<Origin>& ends);

/// The graph with a table's columns joined on. `notes` gets what there is to tell of that.
GraphVersion apply_join(Context& host, const GraphVersion& version, const JoinStep& join,
                        std::vector<std::string>& notes);

std::string full_path(const std::string& path);

}  // namespace weft
