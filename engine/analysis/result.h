#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/table/computed.h"

namespace weft {

/// One line of a summary for people: "Modularity", "0.8349".
struct Fact {
  std::string label;
  std::string value;
};

/// A small table for people. Its first row names the columns.
using SummaryTable = std::vector<std::vector<std::string>>;

/// One level of a hierarchy of communities.
struct HierarchyLevel {
  Column column;
  double modularity = 0;
};

/// A part of the graph that a result singles out, such as the shortest paths between two vertices.
struct Subgraph {
  std::vector<Vertex> ends;
  std::vector<Vertex> vertices;  ///< Each once, the ends included.
  std::vector<std::pair<Vertex, Vertex>> edges;
};

class OutputFile;
struct Mined;
struct Timeline;

/// What an analysis returns. Its buffers are complete, so any context may read them.
struct Result {
  std::string json = "{}";  ///< The `result` object that scripts read.
  std::vector<Fact> facts;
  std::string definition;  ///< What was computed, with which parameters, in a sentence or two.
  std::vector<std::string> warnings;
  Table columns;  ///< The first is the one to colour by.

  /// A value for each edge, indexed as EdgeNumbers says.
  Table edge_columns;
  std::vector<HierarchyLevel> hierarchy;  ///< Finest first.
  Subgraph lit;
  std::vector<SummaryTable> tables;
  bool is_estimate = false;
  std::shared_ptr<const Mined> mined;  ///< Mining only, if there are embeddings to show or save.
  /// If set, this writes the result's CSV or TSV, in place of its embeddings or its columns.
  std::function<void(OutputFile& output, char separator, Context& context)> write_table;
  bool found_faults = false;  ///< In the matches that it was given to check.

  std::shared_ptr<const Timeline> timeline;  ///< If one was asked for.
  double compute_seconds = 0;
  double prepare_seconds = 0;  ///< The part of that spent on ordering and orientation.
};

}  // namespace weft
