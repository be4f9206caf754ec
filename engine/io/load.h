#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/builder.h"
#include "engine/io/tables/role.h"
#include "engine/io/vertex_table.h"

namespace weft {

struct LoadOptions {
  std::string format;            ///< Empty: detect it by content, then by extension.
  std::optional<bool> directed;  ///< Unset: what the file declares.
  bool unweighted = false;
  std::string weight_column;               ///< Empty: the format's usual one.
  std::optional<WeightMeaning> weight_as;  ///< Unset: what the file tells, if anything.
  std::optional<MergeRule> merge;
  std::optional<bool> two_mode;  ///< Whether sources and targets are separate sets of ids.
  InputOptions input;
  std::uint64_t seed = 1;  ///< For generators.

  // For tables. What is unset or empty is guessed. Columns go by name, or by number from 1.
  std::optional<char> separator;     ///< A space means any run of spaces and tabs.
  std::optional<char> decimal_mark;  ///< The other of `.` and `,` then separates thousands.
  std::optional<bool> header;        ///< Whether the first row names the columns.
  std::uint64_t skip_lines = 0;      ///< Lines to pass over before anything is guessed.
  std::string source_column;
  std::string target_column;
  std::vector<ColumnRole> roles;  ///< From the first column on. The rest are attributes.
  std::optional<bool> na_is_id;   ///< Whether NA, NULL and the like name vertices.

  std::string vertex_table;  ///< A file of vertex attributes, joined by id. Empty: none.
  std::string vertex_key;    ///< Its column of ids.
  std::string join_by;       ///< The vertex attribute that this column holds. Empty: the id.
  std::string vertex_member;
  std::string vertex_sheet;

  /// For the vertex table. It takes `input`'s sheet and member unless the graph's file `has_parts`.
  JoinOptions join_options(bool has_parts) const;
};

struct LoadedGraph {
  std::shared_ptr<const Graph> graph;
  std::vector<std::string> notes;  ///< What was merged, skipped or assumed, a sentence each.
};

/// What the options ask for, or else what the file `tells`.
WeightRule weight_rule_for(const LoadOptions& options, WeightMeaning tells);

/// Reads a file, or the standard input for `-`, or makes the graph that a generator spec describes.
/// `host` is a CPU context, which gets the progress. Throws InputError with the file, line and
/// cause.
LoadedGraph load_graph(Context& host, const std::string& source, const LoadOptions& options = {});

}  // namespace weft
