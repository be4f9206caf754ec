#pragma once

// The one way in which a graph is opened, changed and analysed: by the window, the command line,
// the library and a replay alike.

#include <string>
#include <vector>

#include "engine/session/state.h"

namespace weft {

/// What a step has to tell, beside the state that it leads to.
struct StepReport {
  std::vector<std::string> notes;  ///< What was merged, skipped or assumed, a sentence each.
  Result result;                   ///< Of an analysis, with its columns under their usual names.
  double upload_seconds = 0;
};

/// The state after a step. An ImportStep or a GivenStep starts afresh. Whatever it throws, `state`
/// stays as it was.
State apply(const Resources& resources, const State& state, const Step& step,
            StepReport* report = nullptr);

/// Has the look follow a column to its new name.
void rename_in(Appearance& look, const ColumnEdit& edit);

/// A finding with no result yet. A window goes on while an analysis runs, so it takes an
/// AnalysisStep in three parts: this, compute_finding() and State::add().
Finding ask(const Analysis& analysis, Request request, const State& state);

/// A graph of its own, made of a part of the visible one.
State open_part(const Resources& resources, const Stage& stage, const Part& part,
                const std::string& name);
/// The same with a vertex for each closed group.
State open_overview(const Resources& resources, const std::shared_ptr<const Grouping>& grouping,
                    const std::string& name);

}  // namespace weft
