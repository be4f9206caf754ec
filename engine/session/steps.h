#pragma once

// All that can be done to a graph, and how each graph and result came about.

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "engine/explore/column_edit.h"
#include "engine/explore/edit.h"
#include "engine/explore/filter.h"
#include "engine/explore/projection.h"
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
  std::string name{};
};

struct JoinStep {
  std::string path;
  JoinOptions options;
  std::vector<std::string> taken{};  ///< The names that results had at the time.
  Element element = Element::kVertex;
  std::vector<std::string> columns{};  ///< Those of the table that come in. Empty: all.
};

/// Says what the weights mean, and how rows merge.
struct WeighStep {
  WeightRule rule;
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
  bool wants_details = true;  ///< As a Request's.
  std::string every{};        ///< If set, it runs once for each period of this span.
  std::string
      time_column{};  ///< For that. Empty: the period filter's, or else the first with times.
};

/// A SideProjection makes another graph of the visible one. The others keep to one graph.
using Step = std::variant<ImportStep, GivenStep, JoinStep, Edit, FilterStep, AnalysisStep,
                          WeighStep, ColumnEdit, SideProjection>;

struct RecordedStep;
using Origin = std::shared_ptr<const RecordedStep>;

/// A step points to those that it builds on. So whatever was undone, removed or discarded is no
/// longer among the steps of anything.
struct RecordedStep {
  Step action;
  /// The step that made its graph, unless it makes the first; then the analyses that it reads.
  std::vector<Origin> inputs{};

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&action);
  }
};

Origin record_step(Step action, std::vector<Origin> inputs = {});

/// The filters that made a graph with this origin.
std::vector<Filter> filters_of(const Origin& origin);

/// The step for a graph that load_graph() has just made of `source`.
Origin record_loading(const std::string& source, LoadOptions options,
                      std::shared_ptr<const GraphVersion> loaded);

/// These and all that they build on, each once and after its inputs.
std::vector<Origin> steps_behind(const std::vector<Origin>& ends);

/// A version of a graph, and the step that made it.
struct TracedGraph {
  std::shared_ptr<const GraphVersion> version{};
  Origin origin{};
};

std::string full_path(const std::string& path);

}  // namespace weft
