#pragma once

// A pattern's minimum-image support is the least number of graph vertices that any one of its
// vertices can be mapped to. One embedding is enough to show an image, so none is listed (after
// GraMi: Elseidy et al. 2014).

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/mining/list/pattern_rule.h"

namespace weft {

/// One orbit of one pattern, with a cell for each vertex of the graph that has its label. Its
/// cells fill whole words.
struct PatternOrbit {
  std::uint32_t pattern;
  std::uint32_t size;  ///< Of the pattern.
  std::uint32_t first_step;
  Offset first_cell;
  Offset cells_of_place[kMostFrequentEdges + 1];  ///< The first cell of each step's own orbit.
};

/// The graph's vertices by label.
struct LabelClasses {
  Buffer<Vertex> first_member;
  Buffer<Vertex> members;
  Buffer<Vertex> index_in_class;
};

/// Patterns whose images are to be decided together.
struct ImageBatch {
  std::uint32_t patterns = 0;
  std::vector<PatternOrbit> orbits;
  std::vector<PlanStep> steps;
  std::vector<Word> cells;       ///< A bit for each, set unless it is ruled out.
  std::vector<Vertex> possible;  ///< For each orbit, how many are set.
  bool wants_cells = true;       ///< If not, only `possible` is brought up to date.
};

/// Rules out every cell that is no image, but gives a pattern up once one of its orbits has fewer
/// than `support` possible images.
WEFT_ON_EACH_BACKEND(decide_images,
                     void(Context& context, const LabelledGraph& graph, const LabelClasses& classes,
                          Vertex support, ImageBatch& batch,
                          const std::function<void(double)>& report));

}  // namespace weft
