#include "engine/jobs/time_left.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/text.h"

namespace weft {

std::optional<double> TimeLeft::seconds(double fraction_done) {
  constexpr double kSecondsBeforeEstimate = 3;
  if (first_fraction_ == 0) {
    moving_ = {};
    first_fraction_ = fraction_done;
  }
  const double spent = moving_.seconds();
  if (spent < kSecondsBeforeEstimate || fraction_done <= first_fraction_) return std::nullopt;
  return spent * (1 - fraction_done) / (fraction_done - first_fraction_);
}

std::string rough_duration(double seconds) {
  constexpr std::pair<double, const char*> kUnits[] = {
      {31'557'600, " years"}, {86'400, " days"}, {3'600, " h"}, {60, " min"}, {1, " s"}};
  const auto* const unit =
      std::find_if(std::begin(kUnits), std::end(kUnits) - 1,
                   [&](const auto& one) { return seconds >= 1.5 * one.first; });
  const double amount = std::clamp(seconds / unit->first, 1.0, 1e18);
  const double step = std::pow(10, std::max(0.0, std::floor(std::log10(amount)) - 1));
  return format_count(std::llround(amount / step) * std::llround(step)) + unit->second;
}

}  // namespace weft
