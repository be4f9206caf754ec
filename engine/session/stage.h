#pragma once

#include <any>
#include <memory>
#include <string>
#include <vector>

#include "engine/explore/overview.h"
#include "engine/session/finding.h"

namespace weft {

struct GraphSize {
  Vertex vertices = 0;
  Offset edges = 0;
  Offset rows = 0;  ///< 0 if that is not known.
};

GraphSize size_of(const Graph& graph);

/// A graph after its edits, and what its filters leave of it. Once it is shared, it never changes.
struct Stage {
  std::string name;
  std::uint64_t seed = 1;
  TracedGraph whole{};
  TracedGraph visible{};  ///< The same, or what a FilterStep leaves of it.
  std::vector<GraphSize> left_by_filters{};
  /// Set if this is an overview, with the group of each vertex by key.
  std::shared_ptr<const Grouping> grouping{};
  std::vector<Vertex> group_of{};

  // share_stage() makes these:
  std::vector<ListedColumn> columns{};  ///< The visible graph's own.
  std::any prepared{};                  ///< What a front end needs to draw it.
  /// What filtering has put in the back end's memory, for the next filter and for analyses.
  Residence residence{};

  const Graph& graph() const { return *visible.version->graph; }
  std::vector<Filter> filters() const { return filters_of(visible.origin); }
  /// The group for which a visible vertex of an overview stands, or that it is in; else kNoVertex.
  Vertex overview_group(Vertex vertex) const;
  /// "Computed on 27 of 34 vertices: the largest component." Empty if there is no filter.
  std::string scope_note() const;
};

std::shared_ptr<const Stage> share_stage(const Resources& resources, Stage draft);
/// Needs no back end, and prepares nothing.
std::shared_ptr<const Stage> share_stage(Stage draft);

/// Makes `filters` the stack of a draft. Those that it has already applied are not applied again.
/// They may read the `results`, as those were computed.
void apply_filters(const Resources& resources, Stage& draft, const std::vector<Filter>& filters,
                   const Findings& results);

/// Makes the visible graph's columns rows of the whole graph's, so that they number groups alike.
void pick_visible_columns(Stage& draft);

/// After a change to the whole graph's columns that no filter reads: shows the same vertices and
/// rows, with their new values.
void refresh_visible_columns(Stage& draft, const Findings& results);

}  // namespace weft
