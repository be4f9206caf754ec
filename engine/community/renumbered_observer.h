#pragma once

#include <vector>

#include "engine/community/observer.h"

namespace weft {

/// Watches a search on a renumbered graph, and tells another observer of it in the graph's own
/// numbers. The vertices that were left out are the last of each coarser level.
class RenumberedObserver final : public CommunityObserver {
 public:
  /// The search sees the vertices whose place is below `kept`.
  RenumberedObserver(CommunityObserver& outer, std::vector<Vertex> place_of, Vertex kept);

  void began(double total_strength) override { outer_.began(total_strength); }
  void moved(const std::vector<Move>& moves) override;
  void merged(const std::vector<Vertex>& part_of) override;
  void unfolded(const std::vector<Vertex>& community_of) override;
  void ended(const std::vector<Vertex>& community_of) override;

 private:
  /// The labels of all of a level's vertices. Those that were left out count up from `first_new`.
  std::vector<Vertex> restore(std::vector<Vertex> labels, Vertex first_new) const;
  /// Communities are named by vertices, so their names change too.
  std::vector<Vertex> restore_communities(const std::vector<Vertex>& community_of);

  CommunityObserver& outer_;
  std::vector<Vertex> place_of_;
  std::vector<Vertex> vertex_at_;
  Vertex kept_;
  bool on_first_level_ = true;
};

}  // namespace weft
