#include "engine/exec/work_totals.h"

#include <algorithm>
#include <functional>

namespace weft {

std::vector<WorkTotal> work_totals(const Timeline& timeline) {
  std::vector<WorkTotal> totals;
  for (const Timeline::Span& span : timeline.spans) {
    if (span.activity == Activity::kPhase) continue;
    auto total = std::ranges::find(totals, span.name, &WorkTotal::name);
    if (total == totals.end()) total = totals.insert(total, {span.name});
    total->times += span.activity == Activity::kMany ? span.size : 1;
    total->seconds += span.end - span.begin;
  }
  std::ranges::stable_sort(totals, std::greater(), &WorkTotal::seconds);
  return totals;
}

}  // namespace weft
