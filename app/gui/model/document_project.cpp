// The document as a project: saving it, and opening it again.

#include <QFileInfo>
#include <QUndoStack>
#include <algorithm>

#include "app/gui/model/document.h"
#include "app/gui/model/saved_snapshot.h"
#include "app/gui/model/spare_values.h"
#include "app/gui/model/text.h"
#include "engine/project/project_file.h"
#include "engine/project/sheet.h"

namespace weft {
namespace {

std::string file_name(const std::string& path) {
  return QFileInfo(to_qt(path)).fileName().toStdString();
}

struct OpenedProject {
  std::vector<Snapshot> snapshots;
  std::vector<std::string> notes;
  SavedCamera camera;
  std::optional<std::string> copy_of;
};

}  // namespace

bool Document::is_modified() const { return has_graph() && !history_->isClean(); }

void Document::when_work_is_safe(const std::function<void()>& proceed) {
  if (guard_ && is_modified()) return guard_(proceed);
  proceed();
}

std::shared_ptr<Job> Document::open_saved(const std::string& path, const LoadOptions& options) {
  const auto opened = std::make_shared<OpenedProject>();
  auto work = [=, this](const auto& progress) {
    const Workshop tools = workshop(progress);
    Project project = open_project(tools.host, tools.context, path, options, opened->notes);
    keep_spare_values(tools.context, project);
    opened->snapshots = snapshots_of(tools, project);
    opened->camera = project.sheets.back().camera;
    opened->copy_of = project.copy_of;
  };
  auto accept = [=, this, joined = !options.vertex_table.empty()] {
    start_project(opened->snapshots,
                  opened->copy_of.value_or(has_project_name(path) ? full_path(path) : ""),
                  opened->copy_of || joined, opened->camera);
    if (!opened->notes.empty()) emit noted("Opened " + file_name(path), opened->notes);
    emit file_opened(opened->copy_of.value_or(path));
  };
  loader_.supersede();
  newest_stage_.reset();
  return jobs_.start(loader_, "Opening " + file_name(path), std::move(work), std::move(accept));
}

void Document::start_project(const std::vector<Snapshot>& snapshots, std::string path,
                             bool modified, const SavedCamera& camera) {
  start_history(snapshots.front());
  // Undo leads from a part back to the graph that it was opened from.
  for (const Snapshot& part : std::span(snapshots).subspan(1))
    commit("open " + to_qt(part.stage->name), part);
  project_path_ = std::move(path);
  if (modified) {
    history_->resetClean();
  } else {
    history_->setClean();
  }
  if (state_.shown) emit finding_added();
  emit camera_restored(camera);
}

Handover Document::hand_over(const SavedCamera& camera) {
  // If they cannot be read, the places are those at which the layout last came to rest.
  Job("Reading the positions").attempt([this] { remember_places(); });
  Handover work{project_of(state_), project_path_, is_modified()};
  work.project.sheets.back().camera = camera;
  if (backend_->kind() != BackendKind::kCpu) use_spare_values(work.project);
  const bool unfinished = last_run_ && (std::ranges::count(jobs_.active(), last_run_) != 0 ||
                                        last_run_->outcome == ExitCode::kResource);
  if (unfinished) describe_last_run_(work);
  return work;
}

std::shared_ptr<Job> Document::take_over(Handover work) {
  const auto given = std::make_shared<Handover>(std::move(work));
  const auto snapshots = std::make_shared<std::vector<Snapshot>>();
  return jobs_.start(
      loader_, "Opening " + given->project.sheets.back().name,
      [=, this](const auto& progress) {
        *snapshots = snapshots_of(workshop(progress), given->project);
      },
      [=, this] {
        start_project(*snapshots, given->path, given->modified,
                      given->project.sheets.back().camera);
        emit file_opened(given->path);
        if (given->request) run(*given->analysis, *given->request);
      });
}

Worker::Work Document::saving(const std::string& path, const SavedCamera& camera,
                              std::optional<std::string> copy_of) {
  jobs_.guard("Reading the positions", [this] { remember_places(); });
  const auto project = std::make_shared<Project>(project_of(state_));
  project->sheets.back().camera = camera;
  project->copy_of = std::move(copy_of);
  return [project, path, context = saving_context_](const auto& progress) {
    context->report_to(progress);
    save_project(*context, std::move(*project), path);
  };
}

std::shared_ptr<Job> Document::save(const std::string& path, const SavedCamera& camera) {
  return jobs_.start(saver_, "Saving " + file_name(path), saving(path, camera, std::nullopt),
                     [this, path, changes = changes_, openings = openings_] {
                       if (openings != openings_) return;
                       project_path_ = full_path(path);
                       if (changes == changes_) {
                         history_->setClean();
                       } else {
                         history_->resetClean();
                       }
                       emit file_opened(path);
                     });
}

std::shared_ptr<Job> Document::save_copy(const std::string& path, const SavedCamera& camera) {
  return jobs_.start_quietly(saver_, "Autosaving", saving(path, camera, project_path_), {});
}

std::shared_ptr<Job> Document::relisting() const {
  return std::ranges::count(jobs_.active(), relisting_) != 0 ? relisting_ : nullptr;
}

void Document::supply_embeddings(bool is_newly_shown) {
  const std::shared_ptr<const Finding> shown = state_.shown;
  if (!shown || !shown->relisted || shown->stale || shown->result.mined) return;
  if (*shown->relisted) {
    const std::shared_ptr<Finding> listed = janitor_.adopt(std::make_unique<Finding>(*shown));
    listed->result.mined = *shown->relisted;
    if (!listed->original) listed->original = shown;
    state_.shown = listed;
    std::ranges::replace(state_.findings, shown, state_.shown);
    return;
  }
  if (!is_newly_shown) return;
  if (const std::shared_ptr<Job> running = relisting()) {
    if (relisting_for_.lock() == shown->relisted && !running->progress->cancelled()) return;
    jobs_.cancel(*running);
  }
  const auto mined = std::make_shared<std::shared_ptr<const Mined>>();
  auto work = [this, shown, mined, graph = stage().drawable](const auto& progress) {
    Request request = repeated_request(*shown);
    request.inspected = true;
    analysis_context_->report_to(progress);
    *mined = run_analysis(*analysis_context_, *shown->analysis, graph->resident, request).mined;
  };
  relisting_for_ = shown->relisted;
  relisting_ = jobs_.start(analyst_, "Listing embeddings", std::move(work), [this, shown, mined] {
    *shown->relisted = *mined;
    if (*mined) restore(Snapshot(state_));
  });
}

}  // namespace weft
