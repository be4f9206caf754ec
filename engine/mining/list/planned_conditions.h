#pragma once

#include <vector>

#include "engine/mining/list/query_rule.h"
#include "engine/mining/pattern/conditions.h"

namespace weft {

/// A query's conditions, fitted to the order of its plan.
struct PlannedConditions {
  PlannedConditions(std::vector<Condition> given, const std::vector<unsigned>& order);
  PlannedConditions(const PlannedConditions&) = delete;
  PlannedConditions& operator=(const PlannedConditions&) = delete;

  std::vector<Condition> all;
  std::vector<PlacedCondition> on_host;  ///< They point into the other members.

 private:
  std::vector<std::vector<CellsView>> columns_;
  std::vector<std::vector<unsigned>> places_;
};

}  // namespace weft
