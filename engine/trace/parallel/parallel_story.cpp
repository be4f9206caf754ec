#include "engine/trace/parallel/parallel_story.h"

#include <numeric>

namespace weft {

std::vector<Offset> prefix_sums(std::span<const Offset> values) {
  std::vector<Offset> sums(values.size() + 1);
  std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
  return sums;
}

std::string percent(Offset part, Offset whole) {
  return format_fixed(
             whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole), 0) +
         '%';
}

ParallelStory::ParallelStory(const Setting& given, std::string title,
                             std::vector<std::string> pseudocode, std::string provenance)
    : Story(given, "In parallel: " + std::move(title), std::move(pseudocode)) {
  constexpr std::size_t kLongestId = 3;
  if (!trace.detailed) {
    throw UsageError("the parallel view draws every thread, so it takes at most " +
                     format_count(kMostDetailedVertices) + " vertices and " +
                     format_count(kMostDetailedEdges) + " edges; filter the graph first");
  }
  trace.provenance = std::move(provenance);
  trace.uses_ids = true;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
    trace.uses_numbers = trace.uses_numbers || graph.ids[vertex].size() > kLongestId;
}

TraceStep& ParallelStory::show(unsigned line, std::string sentence, Diagram diagram) {
  for (Strip& one : diagram) {
    if (one.cells.size() <= kMostStripCells) continue;
    one.cells.resize(kMostStripCells);
    one.cells.back() = {"…", Tone::kHeading};
  }
  TraceStep& told = tell(line, std::move(sentence));
  told.diagram = std::move(diagram);
  if (!trace.uses_numbers) return told;
  told.table = {{"Number", "Vertex"}};
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
    told.table.push_back({name(vertex), graph.display_name(vertex)});
  return told;
}

Strip ParallelStory::numbers(std::string name, std::span<const Offset> values, Tone tone) {
  return strip(std::move(name), values.size(),
               [&](std::size_t index) { return DiagramCell{std::to_string(values[index]), tone}; });
}

Strip ParallelStory::vertices(std::string title, std::span<const Vertex> list, Tone tone) const {
  return strip(std::move(title), list.size(),
               [&](std::size_t index) { return DiagramCell{name(list[index]), tone}; });
}

Strip ParallelStory::places(std::string name, std::size_t count) {
  return strip(std::move(name), count, [](std::size_t index) {
    return DiagramCell{std::to_string(index), Tone::kHeading};
  });
}

}  // namespace weft
