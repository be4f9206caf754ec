#pragma once

#include <optional>
#include <string>

namespace weft {

/// At the pace so far. Nothing in a job's first seconds, whose pace says little.
std::optional<double> seconds_left(double seconds_spent, double fraction_done);

/// To two digits: "40 s", "12 min", "3 h", "5 days", "2,000 years".
std::string rough_duration(double seconds);

}  // namespace weft
