#pragma once

// Symmetries and canonical forms by individualisation and refinement (McKay 1981), for patterns of
// up to 32 vertices. nauty would do, but Debian's build of it links a GPL library.

#include <vector>

#include "engine/mining/count.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// The vertices that `vertex` can be moved to by symmetries that keep the first `fixed` in place.
PlaceSet orbit_of(const Pattern& pattern, unsigned vertex, unsigned fixed = 0);

Count count_symmetries(const Pattern& pattern);

/// An order for reordered() that gives equal patterns exactly when they are isomorphic. It is
/// breadth-first from a vertex of the highest degree. The pattern must be connected.
std::vector<unsigned> canonical_order(const Pattern& pattern);

inline Pattern canonical_form(const Pattern& pattern) {
  return pattern.reordered(canonical_order(pattern));
}

}  // namespace weft
