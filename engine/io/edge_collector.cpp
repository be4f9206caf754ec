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

void EdgeCollector::store_waiting() {
  std::size_t next = edges_.sources.size();
  const std::size_t count = next + std::exchange(waiting_count_, 0);
  for (std::vector<Vertex>* const list : {&edges_.sources, &edges_.targets}) {
    if (list->capacity() < count) {
      // Room that is never touched costs nothing, and page faults cost more than the copy.
      std::vector<Vertex> larger;
      larger.reserve(4 * count);
      advise(larger.data(), larger.capacity(), MADV_HUGEPAGE);
      larger.assign(list->begin(), list->end());
      *list = std::move(larger);
    }
    list->resize(count);
  }
  for (const std::vector<Vertex>& ends : std::exchange(waiting_, {})) {
    for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
      edges_.sources[next + edge] = ends[2 * edge];
      edges_.targets[next + edge] = ends[2 * edge + 1];
    }
    next += ends.size() / 2;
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
