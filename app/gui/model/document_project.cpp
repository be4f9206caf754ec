// The document as a project: saving it, and opening it again.

#include <QFileInfo>
#include <QUndoStack>
#include <algorithm>

#include "app/gui/model/document.h"
#include "app/gui/model/known_file.h"
#include "app/gui/model/saved_snapshot.h"
#include "app/gui/model/spare_values.h"
#include "app/gui/model/text.h"
#include "engine/project/file_stamp.h"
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
  std::string stamp;
  Inputs inputs;
};

}  // namespace

bool Document::is_modified() const { return has_graph() && !history_->isClean(); }

std::shared_ptr<Job> Document::finish_edits() {
  emit typing_must_end();
  const bool is_coming = is_active(last_revision_) && !last_revision_->progress->cancelled();
  return is_coming ? last_revision_ : nullptr;
}

void Document::after_edits(const std::function<void()>& proceed) {
  const std::shared_ptr<Job> edit = finish_edits();
  if (!edit) return proceed();
  jobs_.when_done(edit, *this, proceed);
}

void Document::when_work_is_safe(const std::function<void()>& proceed) {
  if (!guard_) return proceed();
  after_edits([this, proceed] {
    if (is_saving()) {
      return jobs_.when_done(last_save_, *this, [this, proceed] { when_work_is_safe(proceed); });
    }
    guard_&& is_modified() ? guard_(proceed) : proceed();
  });
}

std::shared_ptr<Job> Document::open_saved(const std::string& path, const LoadOptions& options) {
  const auto opened = std::make_shared<OpenedProject>();
  auto work = [=, this](const auto& progress) {
    const Workshop tools = workshop(progress);
    const std::string stamp = file_stamp(path);  // first, so that no change can slip in unseen
    opened->inputs.add_graph(path, options);
    Project project = open_project(tools.host, tools.context, path, options, opened->notes);
    keep_spare_values(tools.context, project);
    opened->snapshots = snapshots_of(tools, project);
    opened->camera = project.sheets.back().camera;
    opened->copy_of = project.copy_of;
    opened->stamp = project.copy_of ? project.copy_of_stamp.value_or("") : stamp;
  };
  auto accept = [=, this, joined = !options.vertex_table.empty()] {
    start_project(opened->snapshots,
                  opened->copy_of.value_or(has_project_name(path) ? full_path(path) : ""),
                  opened->copy_of || joined, opened->camera);
    known_file_->set(project_path_, opened->stamp);
    inputs_ = opened->inputs;
    inputs_.add_project(project_path_);
    if (!opened->notes.empty()) emit noted("Opened " + file_name(path), opened->notes);
    emit file_opened(opened->copy_of.value_or(path));
  };
  loader_.supersede();
  newest_stage_.reset();
  return jobs_.start(loader_, "Opening " + file_name(path), std::move(work), std::move(accept));
}

void Document::start_project(std::vector<Snapshot> snapshots, std::string path, bool modified,
                             const SavedCamera& camera) {
  // Undo leads from a part back to the graph that it was opened from, which keeps its work.
  for (std::size_t inner = snapshots.size() - 1; inner > 0; --inner) {
    snapshots[inner - 1] = snapshots[inner].left();
  }
  start_history(snapshots.front());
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
  Handover work{project_of(state_), project_path_, is_modified(), inputs_, known_file_};
  work.project.sheets.back().camera = camera;
  if (backend_->kind() != BackendKind::kCpu) use_spare_values(work.project);
  const bool unfinished =
      last_run_ && (is_active(last_run_) || last_run_->outcome == ExitCode::kResource);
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
        inputs_ = given->inputs;
        known_file_ = given->known_file;
        emit file_opened(given->path);
        if (given->request) run(*given->analysis, *given->request);
      });
}

std::shared_ptr<Project> Document::project_to_save(const SavedCamera& camera) {
  jobs_.guard("Reading the positions", [this] { remember_places(); });
  auto project = std::make_shared<Project>(project_of(state_));
  project->sheets.back().camera = camera;
  return project;
}

bool Document::has_changed_on_disk(const std::string& path) const {
  if (is_saving()) return false;  // that may be the change; the next save checks again anyway
  const std::optional<std::string> stamp = known_file_->stamp_of(path);
  return stamp && has_changed(path, *stamp);
}

std::shared_ptr<Job> Document::save(const std::string& path, const SavedCamera& camera,
                                    IfChanged if_changed) {
  auto work = [path, if_changed, project = project_to_save(camera), inputs = inputs_,
               known = known_file_, context = saving_context_](const auto& progress) {
    inputs.check_project(path);
    context->report_to(progress);
    const std::optional<std::string> expected =
        if_changed == IfChanged::kFail ? known->stamp_of(path) : std::nullopt;
    known->set(full_path(path), save_project(*context, std::move(*project), path, expected));
  };
  auto accept = [this, path, changes = changes_, openings = openings_] {
    if (openings != openings_) return;
    project_path_ = full_path(path);
    inputs_.add_project(path);
    if (changes == changes_) {
      history_->setClean();
    } else {
      history_->resetClean();
    }
    emit file_opened(path);
  };
  return last_save_ =
             jobs_.start(saver_, "Saving " + file_name(path), std::move(work), std::move(accept));
}

std::shared_ptr<Job> Document::save_copy(const std::string& path, const SavedCamera& camera) {
  auto work = [path, own = project_path_, project = project_to_save(camera), known = known_file_,
               context = saving_context_](const auto& progress) {
    context->report_to(progress);
    project->copy_of = own;
    project->copy_of_stamp = known->stamp_of(own);
    save_project(*context, std::move(*project), path);
  };
  return jobs_.start_quietly(saver_, "Autosaving", std::move(work), {});
}

std::shared_ptr<Job> Document::relisting() const {
  return is_active(relisting_) ? relisting_ : nullptr;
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
