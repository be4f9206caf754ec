#pragma once

// The parallel view of a step: arrays, and who works on what.

#include <string>
#include <vector>

#include "engine/core/types.h"

namespace weft {

enum class Tone {
  kBlank,
  kHeading,  ///< Words with no box.
  kStored,
  kBusy,
  kIdle,
  kKept,
  kDropped,
};

struct DiagramCell {
  std::string text{};
  Tone tone = Tone::kStored;
  Vertex owner = kNoVertex;  ///< If set, cells with the same one share a colour.
};

/// An array, or what one lane does from tick to tick.
struct Strip {
  std::string name;
  std::vector<DiagramCell> cells{};
};

using Diagram = std::vector<Strip>;

inline constexpr std::size_t kMostStripCells = 40;
/// So that a warp fits on a slide. A GPU's has 32.
inline constexpr std::size_t kLanesShown = 8;

}  // namespace weft
