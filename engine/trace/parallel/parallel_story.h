#pragma once

// Stories of how threads share an analysis's work.

#include <span>

#include "engine/trace/story.h"

namespace weft {

class ParallelStory : public Story {
 protected:
  /// Throws UsageError for a graph that is too large to draw so.
  ParallelStory(const Setting& given, std::string title, std::vector<std::string> pseudocode,
                std::string provenance);

  /// A strip that is too long is cut, with a mark.
  TraceStep& show(unsigned line, std::string sentence, Diagram diagram);

  /// A cell for each of `count` items.
  template <class Function>
  static Strip strip(std::string name, std::size_t count, Function cell_at) {
    Strip made{std::move(name)};
    for (std::size_t index = 0; index < count; ++index) made.cells.push_back(cell_at(index));
    return made;
  }
  static Strip numbers(std::string name, std::span<const Offset> values, Tone tone = Tone::kStored);
  Strip vertices(std::string title, std::span<const Vertex> list, Tone tone = Tone::kStored) const;
  /// 0, 1, 2 and on, over other strips.
  static Strip places(std::string name, std::size_t count);
};

/// The sums before each of the values, and then the total.
std::vector<Offset> prefix_sums(std::span<const Offset> values);
/// "25%".
std::string percent(Offset part, Offset whole);

std::unique_ptr<Story> csr_story(const Setting& setting);
std::unique_ptr<Story> frontier_story(const Setting& setting);
std::unique_ptr<Story> warp_story(const Setting& setting);
std::unique_ptr<Story> list_story(const Setting& setting);
std::unique_ptr<Story> rounds_story(const Setting& setting);

}  // namespace weft
