#include "app/gui/model/following.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>

#include "app/gui/model/drawing.h"
#include "app/gui/model/rerun.h"
#include "engine/explore/time_axis.h"
#include "engine/jobs/job.h"
#include "engine/session/apply.h"

namespace weft {
namespace {

std::optional<Finding> compute_if_quick(const Resources& resources, const State& state,
                                        const Finding& old) {
  constexpr double kQuickSeconds = 0.5;
  if (!old.stale || !old.every().empty() || was_stopped_early(old.result) ||
      old.result.compute_seconds > kQuickSeconds)
    return std::nullopt;
  Finding finding = ask(*old.analysis, in_full(repeated_request(old)), state);
  Job attempt(old.title());
  attempt.attempt([&] {
    finding.result = run_analysis(resources.context, *old.analysis,
                                  drawable_of(*state.stage)->resident, finding.request);
  });
  resources.context.progress().throw_if_cancelled();
  if (!attempt.succeeded()) return std::nullopt;
  copy_to_host(finding.result);
  return finding;
}

/// The result like that on show which was computed under the present filters, or null.
std::shared_ptr<const Finding> result_for_now(const State& state) {
  const auto found = std::ranges::find_if(state.findings, [&](const auto& finding) {
    return finding->title() == state.shown->title() &&
           finding->filters() == active_filters(state.stage->filters());
  });
  return found != state.findings.end() ? *found : nullptr;
}

bool is_worked_on(const State& state, const std::shared_ptr<const Finding>& finding) {
  return is_read_by(finding, state.stage->filters()) ||
         std::ranges::any_of(finding->result.columns, [&](const Column& column) {
           return state.appearance.group_titles.contains(column.name) ||
                  state.appearance.group_colours.contains(column.name);
         });
}

}  // namespace

std::vector<FreshFinding> compute_again(const Resources& resources, State state) {
  std::vector<FreshFinding> fresh;
  for (const std::shared_ptr<const Finding>& old : Findings(state.findings)) {
    std::optional<Finding> finding = compute_if_quick(resources, state, *old);
    if (!finding) continue;
    state.add(resources, *finding, old.get());  // a later one may take it as labels
    fresh.push_back({std::move(*finding), as_computed(old)});
  }
  return fresh;
}

std::vector<FreshFinding> follow_time(const Resources& resources, const State& state) {
  if (!state.shown || result_for_now(state)) return {};
  std::optional<Finding> finding = compute_if_quick(resources, state, *state.shown);
  if (!finding) return {};
  finding->follows_time = true;
  const auto last = std::ranges::find_if(state.findings, [&](const auto& other) {
    return other->follows_time && other->title() == finding->title() && !is_worked_on(state, other);
  });
  return {{std::move(*finding), last != state.findings.end() ? as_computed(*last) : nullptr}};
}

bool is_only_retimed(const Finding& finding, const Stage& stage) {
  if (finding.every().empty()) return false;
  const auto timeless = [](std::vector<Filter> filters) {
    std::erase_if(filters,
                  [](const Filter& filter) { return filter.kind == Filter::Kind::kPeriod; });
    return filters;
  };
  const Origin& graph = finding.origin->inputs[0];
  return (graph->as<FilterStep>() != nullptr ? graph->inputs[0] : graph) == stage.whole.origin &&
         timeless(finding.filters()) == timeless(active_filters(stage.filters()));
}

void show_period(State& state) {
  if (!state.shown) return;
  if (state.shown->every().empty()) {
    if (const std::shared_ptr<const Finding> fitting = result_for_now(state)) state.show(fitting);
    return;
  }
  Channel& colour = state.appearance.colour;
  const Result& result = state.shown->result;
  if (colour.chosen || result.tables.empty()) return;
  if (find_column(result.columns, colour.column) != nullptr) colour = {};
  const std::optional<Filter> period = period_among(active_filters(state.stage->filters()));
  if (!period) return;
  const TimeAxis axis = TimeAxis::require(*state.stage->whole.version->graph, period->names[0]);
  const double middle =
      std::midpoint(std::max(period->from, axis.first()), std::min(period->to, axis.last()));
  for (const std::vector<std::string>& line : std::span(result.tables[0]).subspan(1)) {
    if (middle < axis.parse(line[0]) || middle >= axis.parse(line[1])) continue;
    for (const Column& column : result.columns) {
      if (column.name.ends_with(' ' + line[0])) colour = {column.name};
    }
  }
}

}  // namespace weft
