#pragma once

#include <cstdint>
#include <string>

#include "engine/catalogue/catalogue.h"

namespace weft {

struct Command {
  const Analysis* analysis;
  Request request;
  std::string every{};  ///< If set, it runs once for each period of this span.
  std::string time_column{};
  bool is_parallel = false;  ///< For steps: whether they show the parallel view.
};

struct AnalysisStep;
AnalysisStep step_of(const Command& command);

/// Parses a `weft-cli` command without its graph, such as "cliques --size 4 --seed 2".
/// Throws UsageError.
Command parse_command(const std::string& line, std::uint64_t default_seed = 1);
/// The same for a command to step through, which may have `--parallel`.
Command parse_steps(const std::string& line, std::uint64_t default_seed = 1);

}  // namespace weft
