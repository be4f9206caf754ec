#include "engine/jobs/progress.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft {

void Progress::begin_phase(std::string name, double from, double to) {
  {
    const std::scoped_lock lock(mutex_);
    phase_ = std::move(name);
    phase_from_ = from;
    phase_to_ = to;
  }
  advance(0);
  if (observer_ != nullptr) observer_->phase_began(phase());
}

void Progress::advance(double share_of_phase) {
  throw_if_cancelled();
  const std::scoped_lock lock(mutex_);
  const double reached = std::lerp(phase_from_, phase_to_, std::clamp(share_of_phase, 0.0, 1.0));
  if (reached > fraction()) fraction_.store(reached, std::memory_order_relaxed);
}

std::string Progress::phase() const {
  const std::scoped_lock lock(mutex_);
  return phase_;
}

}  // namespace weft
