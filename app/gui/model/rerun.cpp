#include "app/gui/model/rerun.h"

#include <cmath>

namespace weft {

Request in_full(Request request) {
  request.wants_details = request.inspected = request.wants_timeline = true;
  return request;
}

Outcome outcome_of(const Result& result) {
  Outcome outcome{result.timeline, result.compute_seconds, result.json};
  for (const std::vector<Column>* const list : {&result.columns, &result.edge_columns}) {
    for (const Column& column : *list) outcome.columns.push_back(column.numbers());
  }
  return outcome;
}

Outcome run_again(Context& context, const Analysis& analysis, const Request& request,
                  const std::shared_ptr<const Graph>& graph) {
  const ResidentGraph resident(context, graph);
  return outcome_of(run_analysis(context, analysis, resident, in_full(request)));
}

bool agree(const Outcome& one, const Outcome& other) {
  if (one.columns.empty() || one.columns.size() != other.columns.size())
    return one.json == other.json;
  const auto close = [](double a, double b) {
    // Whole numbers are counts or groups, which must be equal.
    const double tolerance = a == std::trunc(a) && b == std::trunc(b) ? 0 : 1e-3;
    return (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= tolerance * std::abs(a);
  };
  return std::ranges::equal(one.columns, other.columns, [&](const auto& a, const auto& b) {
    return std::ranges::equal(a, b, close);
  });
}

}  // namespace weft
