#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/exec/context.h"
#include "engine/graph/graph.h"
#include "engine/io/input/input_options.h"

namespace weft {

inline constexpr std::array<std::string_view, 2> kSideKeys{"side-1", "side-2"};

struct JoinOptions {
  /// The table's column of ids, by name or by number from 1. Empty: the column `id`, else the one
  /// that names the most vertices.
  std::string key_column;
  /// The vertex attribute that those cells hold, such as `label`. Empty: the vertices' ids. One of
  /// kSideKeys: those of one side of a two-mode graph.
  std::string graph_attribute;
  InputOptions input{};
  std::optional<char> decimal_mark{};
};

struct UnmatchedRow {
  std::uint64_t line;
  std::string key;
};

struct JoinedTable {
  Table attributes;                     ///< The table's other columns, with a value a vertex.
  std::vector<UnmatchedRow> unmatched;  ///< Rows that name no vertex. They add none.
  Vertex matched_vertices = 0;
  std::vector<std::string> notes;  ///< What was joined, skipped or assumed, a sentence each.
};

/// Reads a table with a row a vertex and lines it up with the graph. If a vertex has several rows,
/// the first counts. `host` is a CPU context. Throws InputError, also if no row matches.
JoinedTable join_vertex_table(Context& host, const Graph& graph, const std::string& path,
                              const JoinOptions& options = {});

struct JoinPreview {
  Container container;
  std::vector<std::string> columns;            ///< The header's names, else "1", "2" and so on.
  std::size_t key = 0;                         ///< Its place in `columns`.
  std::vector<std::vector<std::string>> rows;  ///< The first few, each as wide as `columns`.
  std::vector<std::string> notes;              ///< Those that joining would give.
  std::vector<UnmatchedRow> unmatched;
  std::vector<std::string> joined;  ///< The names of the columns that would come in.
  std::string problem;              ///< Why it would fail, or nothing.
};

/// Tries the join out on the whole table.
JoinPreview preview_join(Context& host, const Graph& graph, const std::string& path,
                         const JoinOptions& options = {});

/// Gives the graph the table's columns. One fills the gaps of an attribute of its name if they
/// agree on the rest. If not, or if its name is among `taken`, it gets a number after its name, and
/// the table's notes say so.
void add_attributes(Graph& graph, JoinedTable& table, const std::vector<std::string>& taken);

}  // namespace weft
