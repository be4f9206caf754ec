#include "engine/io/edge_collector.h"

#include <algorithm>
#include <utility>

#include "engine/core/page_advice.h"
#include "engine/core/text.h"
#include "engine/io/words.h"

namespace weft {

Direction direction_named(std::string_view word) {
  if (equals_ignoring_case(word, "directed")) return Direction::kDirected;
  const bool both_ways =
      equals_ignoring_case(word, "undirected") || equals_ignoring_case(word, "mutual");
  return both_ways ? Direction::kUndirected : Direction::kUnstated;
}

Direction direction_from_flag(std::string_view word, const TextInput& input, std::uint64_t line) {
  if (word == "1" || equals_ignoring_case(word, "true")) return Direction::kDirected;
  if (word == "0" || equals_ignoring_case(word, "false")) return Direction::kUndirected;
  input.fail_at(line, "'directed' is true or false, or 1 or 0, not " + excerpt(word));
}

void EdgeCollector::add_bare(std::vector<Vertex> ends) {
  size_ += ends.size() / 2;
  waiting_[kSources].push_back(std::make_shared<std::vector<Vertex>>(std::move(ends)));
  waiting_[kTargets].push_back(waiting_[kSources].back());
}

void EdgeCollector::store_waiting(End end) {
  std::vector<Vertex>& list = end == kSources ? edges_.sources : edges_.targets;
  if (list.capacity() < size_) {
    // Room that is never touched costs nothing, and page faults cost more than the copy.
    std::vector<Vertex> larger;
    larger.reserve(4 * size_);
    advise(larger.data(), larger.capacity(), MADV_HUGEPAGE);
    larger.assign(list.begin(), list.end());
    list = std::move(larger);
  }
  for (const auto& ends : std::exchange(waiting_[end], {})) {
    Vertex vertex = kNoVertex;
    const Vertex* from = ends->data() + end;
    for (auto to = list.insert(list.end(), ends->size() / 2, 0); to != list.end(); ++to, from += 2)
      *to = vertex = *from != kNoVertex ? *from : vertex;
  }
}

void EdgeCollector::settle_directions(Direction usual) {
  directions_.resize(size(), usual);
  std::ranges::replace(directions_, Direction::kUnstated, usual);
  const std::size_t arcs = std::ranges::count(directions_, Direction::kDirected);
  edges_.directed = arcs != 0;
  if (arcs == 0 || arcs == size()) return;
  for (const Direction direction : directions_) {
    edges_.two_way.push_back(direction == Direction::kUndirected ? 1 : 0);
  }
  if (reading_.options.directed.value_or(true)) {
    reading_.notes.push_back("The graph is directed, so its " +
                             counted(size() - arcs, "undirected edge") + " will go both ways.");
  }
}

EdgeList EdgeCollector::finish(Texts ids, Direction usual) && {
  if (has_weights()) {
    edges_.weights.resize(size(), kNoWeight);
    note_missing_weights(reading_, std::ranges::count(edges_.weights, kNoWeight));
  }
  edges_.directed = usual == Direction::kDirected;
  if (!directions_.empty()) settle_directions(usual);
  edges_.edge_attributes = std::move(attributes_).finish(size());
  edges_.ids = std::move(ids);
  return std::move(edges_);
}

}  // namespace weft
