#pragma once

// Running a job again, to time it or to compare two back ends.

#include "engine/catalogue/catalogue.h"

namespace weft {

/// With all that the panels can show.
Request in_full(Request request);

/// A result in the host's memory.
struct Outcome {
  std::shared_ptr<const Timeline> timeline;
  double seconds = 0;
  std::string json;
  std::vector<std::vector<double>> columns{};
};

Outcome outcome_of(const Result& result);

Outcome run_again(Context& context, const Analysis& analysis, const Request& request,
                  const std::shared_ptr<const Graph>& graph);

/// Whether the columns agree to the promised precision, or without any, the summaries.
bool agree(const Outcome& one, const Outcome& other);

}  // namespace weft
