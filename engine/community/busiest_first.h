#pragma once

// Where degrees are very uneven, most arcs lead to a few vertices. Numbering those first keeps what
// is looked up about them in the cache. The vertices without edges are left out, as they would
// otherwise be carried through every level.

#include <optional>

#include "engine/community/level_graph.h"

namespace weft::WEFT_BACKEND {

struct Renumbering {
  Buffer<Vertex> place_of;  ///< Each vertex's new number.
  Vertex kept;              ///< Those from this number up were left out.

  /// The same parts of the original vertices, and one for each that was left out.
  Partition restore(Context& context, const Partition& partition) const;
};

/// Replaces the level by a renumbered copy, unless it is too small or too even to repay that.
std::optional<Renumbering> number_busiest_first(Context& context, LevelGraph& level);

}  // namespace weft::WEFT_BACKEND
