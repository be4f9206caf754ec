#pragma once

// What a `.weft` file holds. docs/projects.md describes it.

#include <optional>
#include <string>

#include "engine/session/state.h"

namespace weft {

struct Project {
  State state;  ///< The graph on show, which leads to those around it and within it.
  /// Set in an autosaved copy: the project's own file, or nothing if it has none yet.
  std::optional<std::string> copy_of{};
  /// The stamp that this file had when the copied work was last read from it or saved to it.
  std::optional<std::string> copy_of_stamp{};
};

}  // namespace weft
