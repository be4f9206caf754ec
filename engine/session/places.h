#pragma once

#include <optional>
#include <vector>

#include "engine/explore/graph_version.h"
#include "engine/layout/layout_plan.h"

namespace weft {

/// Where each vertex of a line of versions was last seen, by key.
class Places {
 public:
  void remember(const GraphVersion& version, const std::vector<Point>& positions);
  void remember(Vertex key, Point position);
  void remember(const GraphVersion& version, const Arrangement& arrangement);
  /// With no positions if none were ever remembered, and the default plan from `seed` if no other.
  Arrangement recall(const GraphVersion& version, std::uint64_t seed) const;

  /// The same, but with none unless a visible vertex has a place, and NaN for those that have none.
  Arrangement known(const GraphVersion& version) const;
  bool empty() const { return by_key_.empty(); }

  /// For all keys below `next_key`, as a project holds them.
  Arrangement by_key(Vertex next_key, std::uint64_t seed) const;
  void set_by_key(const Arrangement& arrangement);

 private:
  std::vector<Point> by_key_;
  std::vector<float> depths_by_key_;
  std::optional<LayoutPlan> plan_;
  std::optional<MapFrame> map_;
};

}  // namespace weft
