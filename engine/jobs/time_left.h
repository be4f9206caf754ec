#pragma once

#include <optional>
#include <string>

#include "engine/core/stopwatch.h"

namespace weft {

/// Judges by the pace since a job first showed progress, as what came before says nothing of it.
class TimeLeft {
 public:
  /// Call it often. It has no answer for the first seconds.
  std::optional<double> seconds(double fraction_done);

 private:
  Stopwatch moving_;
  double first_fraction_ = 0;
};

/// To two digits: "40 s", "12 min", "3 h", "5 days", "2,000 years".
std::string rough_duration(double seconds);

}  // namespace weft
