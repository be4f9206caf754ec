#pragma once

#include <string>
#include <utility>

#include "engine/jobs/progress.h"

namespace weft {

/// A stretch of a job's progress, on its scale from 0 to 1.
struct Span {
  double from = 0;
  double to = 1;

  Span part(double begin, double end) const {
    return {from + (to - from) * begin, from + (to - from) * end};
  }
};

/// A phase of a job, which fills a span.
class Pace {
 public:
  Pace(Progress& progress, std::string name, Span span) : progress_(progress) {
    progress_.begin_phase(std::move(name), span.from, span.to);
  }
  /// Throws if the job is cancelled.
  void advance(double share) { progress_.advance(share); }

 private:
  Progress& progress_;
};

}  // namespace weft
