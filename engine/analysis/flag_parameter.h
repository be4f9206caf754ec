#pragma once

#include <string>

#include "engine/analysis/arguments.h"

namespace weft {

/// A switch that is off unless asked for.
inline Parameter flag_parameter(const std::string& name, const std::string& label,
                                const std::string& help) {
  return {name, label, help, ParameterKind::kFlag, "false"};
}

}  // namespace weft
