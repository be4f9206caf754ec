#include "engine/spread/spread.h"

#include <map>

namespace weft {

// Each is defined in a file of its own.
Spread betweenness_spread();
Spread count_spread();
Spread rewiring_spread();

const Spread* find_spread(const Analysis& analysis) {
  static const std::map<std::string, Spread> spreads{{"betweenness", betweenness_spread()},
                                                     {"cliques", count_spread()},
                                                     {"match", count_spread()},
                                                     {"motifs", rewiring_spread()}};
  const auto found = spreads.find(analysis.name);
  return found != spreads.end() ? &found->second : nullptr;
}

}  // namespace weft
