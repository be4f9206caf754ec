#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/project/finding.h"

namespace weft {

struct DrawableGraph;
class Worker;

/// Where each vertex of a line of versions was last seen, by key.
class Places {
 public:
  void remember(const GraphVersion& version, const std::vector<Point>& positions);
  void remember(Vertex key, Point position);
  void remember(const GraphVersion& version, const Arrangement& arrangement);
  /// With no positions if none were ever remembered, and the default plan from `seed` if no other.
  Arrangement recall(const GraphVersion& version, std::uint64_t seed) const;

  /// For all keys below `next_key`, as a project holds them.
  Arrangement by_key(Vertex next_key, std::uint64_t seed) const;
  void set_by_key(const Arrangement& arrangement);

 private:
  std::vector<Point> by_key_;
  std::vector<float> depths_by_key_;
  std::optional<LayoutPlan> plan_;
};

/// The graph after its edits, and what its filters leave of it, ready to draw. A worker makes it,
/// and then it never changes.
struct Stage {
  using Size = GraphSize;

  std::string name;
  std::vector<std::string> notes{};  ///< What reading the graph merged, skipped or assumed.
  std::uint64_t seed = 1;
  std::shared_ptr<const GraphVersion> whole{};
  Origin whole_origin{};
  std::vector<Filter> filters{};
  /// Shared by all the stages of one graph, and used on the GUI thread alone.
  std::shared_ptr<Places> places = std::make_shared<Places>();
  /// Set if this is an overview, with the group of each vertex by key.
  std::shared_ptr<const Grouping> grouping{};
  std::vector<Vertex> group_of{};

  // These follow from the above:
  std::vector<DataColumn> whole_columns{};
  std::vector<Size> left_by_filters{};
  std::shared_ptr<const GraphVersion> visible{};
  Origin visible_origin{};
  std::vector<DataColumn> columns{};  ///< Of the visible graph: the file's, and the degree.
  std::shared_ptr<const DrawableGraph> drawable{};

  const Graph& graph() const { return *visible->graph; }
  /// The group for which a visible vertex of an overview stands, or that it is in; else kNoVertex.
  Vertex overview_group(Vertex vertex) const;
  /// "Computed on 27 of 34 vertices: the largest component." Empty if there is no filter.
  std::string scope_note() const;
};

/// What making a stage takes.
struct Workshop {
  Context& host;
  Context& context;  ///< On the back end.
  Worker& janitor;
};

/// Shows a graph for the first time. It starts at its `x` and `y`, if every vertex has them.
void begin_stage(const Workshop& workshop, Stage& draft, std::shared_ptr<const Graph> graph);
void begin_overview(const Workshop& workshop, Stage& draft,
                    const std::shared_ptr<const Grouping>& grouping);
/// Completes a copy of `base` whose whole graph or filters were changed. The filters may read
/// `results`.
void revise_stage(const Workshop& workshop, Stage& draft, const Stage& base,
                  const Findings& results);
/// The stage that a project holds.
void reopen_stage(const Workshop& workshop, Stage& draft, const Sheet& sheet);
/// All that a project holds of a stage.
Sheet sheet_of(const Stage& stage);

/// What the file says of its picture.
Appearance first_appearance(const Stage& stage);

}  // namespace weft
