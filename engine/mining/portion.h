#pragma once

#include "engine/core/types.h"

namespace weft {

/// One device's part of a count. The parts' results add up to the whole.
struct Portion {
  unsigned index = 0;
  unsigned count = 1;

  /// Where it begins and ends in so much work.
  WEFT_HOST_DEVICE Offset begin(Offset work) const { return bound(work, index); }
  WEFT_HOST_DEVICE Offset end(Offset work) const { return bound(work, index + 1); }

 private:
  WEFT_HOST_DEVICE Offset bound(Offset work, unsigned parts) const {
    return work / count * parts + work % count * parts / count;
  }
};

}  // namespace weft
