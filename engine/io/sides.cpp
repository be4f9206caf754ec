#include "engine/io/sides.h"

#include <utility>

#include "engine/core/text.h"
#include "engine/graph/sides.h"
#include "engine/io/id_index.h"
#include "engine/table/column_builder.h"

namespace weft {

void join_sides(const Reading& reading, EdgeList& edges, const Texts& first, const Texts& second) {
  IdIndex ids;
  for (std::size_t place = 0; place < first.size(); ++place) ids.intern(first[place]);
  std::string ending;
  for (std::size_t place = 0; place < second.size(); ++place) {
    if (ids.find(std::string(second[place]) + ending) == kNoVertex) continue;
    ending += kSecondSideMark;
    place = SIZE_MAX;  // from the start again
  }
  for (std::size_t place = 0; place < second.size(); ++place)
    ids.intern(std::string(second[place]) + ending);
  for (Vertex& target : edges.targets) target += first.size();

  std::vector<std::int64_t> sides(first.size(), 1);
  sides.resize(ids.size(), 2);
  const std::string name = free_name("side", [&](const std::string& wanted) {
    return find_column(edges.attributes, wanted) != nullptr;
  });
  edges.attributes.emplace_back(
      name, Cells{.type = ValueType::kInteger, .size = ids.size(), .integers = std::move(sides)});
  edges.ids = std::move(ids).release();
  reading.notes.push_back(
      "The graph has two sides, of " + format_count(first.size()) + " and " +
      counted(second.size(), "vertex", "vertices") +
      (ending.empty() ? "." : ". The ids of the second end in " + ending + '.'));
}

void split_sides(const Reading& reading, EdgeList& edges) {
  std::vector<bool> is_source(edges.ids.size());
  std::vector<bool> is_target(edges.ids.size());
  for (const Vertex source : edges.sources) is_source[source] = true;
  for (const Vertex target : edges.targets) is_target[target] = true;
  std::vector<RowNumber> origins;
  const auto gather = [&](std::vector<Vertex>& ends, auto belongs) {
    Texts side;
    std::vector<Vertex> places(edges.ids.size());
    for (Vertex vertex = 0; vertex < places.size(); ++vertex) {
      if (!belongs(vertex)) continue;
      places[vertex] = side.size();
      side.push_back(edges.ids[vertex]);
      origins.push_back(vertex);
    }
    for (Vertex& end : ends) end = places[end];
    return side;
  };
  const Texts first =
      gather(edges.sources, [&](Vertex vertex) { return is_source[vertex] || !is_target[vertex]; });
  const Texts second =
      gather(edges.targets, [&](Vertex vertex) -> bool { return is_target[vertex]; });
  edges.attributes = picked(edges.attributes, std::move(origins));
  for (Column& column : edges.attributes) column = compacted(column);
  join_sides(reading, edges, first, second);
}

}  // namespace weft
