#include "engine/community/renumbered_observer.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace weft {

RenumberedObserver::RenumberedObserver(CommunityObserver& outer, std::vector<Vertex> place_of,
                                       Vertex kept)
    : outer_(outer), place_of_(std::move(place_of)), vertex_at_(place_of_.size()), kept_(kept) {
  for (Vertex vertex = 0; vertex < place_of_.size(); ++vertex)
    vertex_at_[place_of_[vertex]] = vertex;
}

void RenumberedObserver::moved(const std::vector<Move>& moves) {
  std::vector<Move> restored = moves;
  if (on_first_level_) {
    for (Move& move : restored)
      move = {vertex_at_[move.vertex], vertex_at_[move.community], move.gain};
  }
  outer_.moved(restored);
}

void RenumberedObserver::merged(const std::vector<Vertex>& part_of) {
  outer_.merged(restore(part_of, std::ranges::max(part_of) + 1));
  on_first_level_ = false;
}

void RenumberedObserver::unfolded(const std::vector<Vertex>& community_of) {
  outer_.unfolded(restore_communities(community_of));
}

void RenumberedObserver::ended(const std::vector<Vertex>& community_of) {
  outer_.ended(restore_communities(community_of));
}

std::vector<Vertex> RenumberedObserver::restore(std::vector<Vertex> labels,
                                                Vertex first_new) const {
  const std::size_t seen = labels.size();
  labels.resize(seen + place_of_.size() - kept_);
  std::iota(labels.begin() + static_cast<std::ptrdiff_t>(seen), labels.end(), first_new);
  if (seen != kept_) return labels;
  std::vector<Vertex> by_vertex = place_of_;
  for (Vertex& place : by_vertex) place = labels[place];
  return by_vertex;
}

std::vector<Vertex> RenumberedObserver::restore_communities(
    const std::vector<Vertex>& community_of) {
  on_first_level_ = community_of.size() == kept_;
  std::vector<Vertex> restored = restore(community_of, community_of.size());
  if (on_first_level_) {
    for (Vertex& community : restored) community = vertex_at_[community];
  }
  return restored;
}

}  // namespace weft
