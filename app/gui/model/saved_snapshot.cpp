#include "app/gui/model/saved_snapshot.h"

#include <algorithm>

#include "engine/jobs/worker.h"

namespace weft {
namespace {

Snapshot snapshot_of(const Workshop& workshop, const Sheet& sheet) {
  const std::shared_ptr<Stage> stage = workshop.janitor.adopt(std::make_unique<Stage>());
  reopen_stage(workshop, *stage, sheet);
  Snapshot snapshot{.stage = stage, .appearance = first_appearance(*stage)};
  for (const SavedResult& saved : sheet.results) {
    const std::shared_ptr<Finding> finding =
        workshop.janitor.adopt(std::make_unique<Finding>(finding_from(saved)));
    // The command line lets a result take the name of an attribute.
    if (!sheet.appearance) name_columns(*finding, snapshot.columns());
    snapshot.findings.push_back(
        saved.scope == stage->visible
            ? finding
            : workshop.janitor.adopt(carry_finding(workshop.context, finding, stage->visible)));
  }
  if (sheet.shown) snapshot.show(snapshot.findings[*sheet.shown]);
  if (sheet.appearance) snapshot.appearance = *sheet.appearance;
  for (const Sheet& part : sheet.parts) {
    snapshot.parts.push_back(std::make_shared<Snapshot>(snapshot_of(workshop, part)));
  }
  return snapshot;
}

Sheet sheet_with_work(const Snapshot& snapshot) {
  Sheet sheet = sheet_of(*snapshot.stage);
  sheet.appearance = snapshot.appearance;
  for (const std::shared_ptr<const Finding>& finding : snapshot.findings) {
    if (finding == snapshot.shown) sheet.shown = sheet.results.size();
    sheet.results.push_back(saved_form(*finding));
  }
  for (const auto& part : snapshot.parts) sheet.parts.push_back(sheet_with_work(*part));
  return sheet;
}

}  // namespace

Project project_of(const Snapshot& snapshot) {
  Project project;
  for (const Snapshot* layer = &snapshot; layer != nullptr; layer = layer->outer.get()) {
    project.sheets.push_back(sheet_with_work(*layer));
  }
  std::ranges::reverse(project.sheets);
  return project;
}

std::vector<Snapshot> snapshots_of(const Workshop& workshop, const Project& project) {
  std::vector<Snapshot> snapshots;
  for (const Sheet& sheet : project.sheets) {
    Snapshot snapshot = snapshot_of(workshop, sheet);
    if (!snapshots.empty()) snapshot.outer = std::make_shared<Snapshot>(snapshots.back());
    snapshots.push_back(std::move(snapshot));
  }
  return snapshots;
}

}  // namespace weft
