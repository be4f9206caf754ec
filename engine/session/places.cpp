#include "engine/session/places.h"

#include <algorithm>
#include <cmath>

#include "engine/core/hash.h"

namespace weft {
namespace {

bool has_places(const Arrangement& arrangement) {
  return std::ranges::any_of(arrangement.positions,
                             [](Point place) { return !std::isnan(place.x); });
}

}  // namespace

void Places::remember(const GraphVersion& version, const std::vector<Point>& positions) {
  for (std::size_t vertex = positions.size(); vertex-- > 0;) {
    remember(version.keys[vertex], positions[vertex]);
  }
}

void Places::remember(Vertex key, Point position) {
  if (key >= by_key_.size()) by_key_.resize(std::size_t{key} + 1, {NAN, NAN});
  by_key_[key] = position;
}

void Places::remember(const GraphVersion& version, const Arrangement& arrangement) {
  plan_ = arrangement.plan;
  map_ = arrangement.map;
  remember(version, arrangement.positions);
  depths_by_key_.resize(arrangement.depths.empty() ? 0 : by_key_.size());
  for (std::size_t vertex = 0; vertex < arrangement.depths.size(); ++vertex) {
    depths_by_key_[version.keys[vertex]] = arrangement.depths[vertex];
  }
}

Arrangement Places::recall(const GraphVersion& version, std::uint64_t seed) const {
  Arrangement arrangement{plan_.value_or(LayoutPlan{.seed = seed}), {}, {}, map_};
  if (by_key_.empty()) return arrangement;
  std::vector<Point>& positions = arrangement.positions;
  positions.reserve(version.keys.size());
  for (const Vertex key : version.keys) {
    const bool known = key < by_key_.size() && !std::isnan(by_key_[key].x);
    positions.push_back(known ? by_key_[key] : Point{random_unit(1, key), random_unit(2, key)});
    if (!depths_by_key_.empty()) {
      arrangement.depths.push_back(key < depths_by_key_.size() ? depths_by_key_[key] : 0);
    }
  }
  return arrangement;
}

Arrangement Places::by_key(Vertex next_key, std::uint64_t seed) const {
  Arrangement arrangement{plan_.value_or(LayoutPlan{.seed = seed}), by_key_, depths_by_key_, map_};
  arrangement.positions.resize(next_key, {NAN, NAN});
  if (!depths_by_key_.empty()) arrangement.depths.resize(next_key);
  return arrangement;
}

void Places::set_by_key(const Arrangement& arrangement) {
  plan_ = arrangement.plan;
  map_ = arrangement.map;
  if (!has_places(arrangement)) return;
  by_key_ = arrangement.positions;
  depths_by_key_ = arrangement.depths;
}

Arrangement Places::known(const GraphVersion& version) const {
  Arrangement found;
  for (const Vertex key : version.keys) {
    if (key >= by_key_.size()) return {};
    found.positions.push_back(by_key_[key]);
    if (!depths_by_key_.empty())
      found.depths.push_back(key < depths_by_key_.size() ? depths_by_key_[key] : 0);
  }
  return has_places(found) ? found : Arrangement();
}

}  // namespace weft
