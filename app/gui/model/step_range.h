#pragma once

#include <cstddef>

namespace weft {

/// A run of steps or bars, from `first` up to `end`.
struct StepRange {
  std::size_t first = 0;
  std::size_t end = 0;

  bool operator==(const StepRange&) const = default;
};

}  // namespace weft
