// The document as a project: saving it, and listing its embeddings again.

#include <QFileInfo>
#include <QUndoStack>
#include <algorithm>

#include "app/gui/model/document.h"
#include "app/gui/model/known_file.h"
#include "app/gui/model/text.h"
#include "engine/project/file_stamp.h"
#include "engine/project/project_file.h"

namespace weft {
namespace {

std::string file_name(const std::string& path) {
  return QFileInfo(to_qt(path)).fileName().toStdString();
}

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

Handover Document::hand_over(const SavedCamera& camera) {
  // If they cannot be read, the places are those at which the layout last came to rest.
  Job("Reading the positions").attempt([this] { remember_places(); });
  Handover work{detached(state_), project_path_, is_modified(), inputs_, known_file_};
  work.state.camera = camera;
  const bool unfinished =
      last_run_ && (is_active(last_run_) || last_run_->outcome == ExitCode::kResource);
  if (unfinished) describe_last_run_(work);
  return work;
}

State Document::state_to_save(const SavedCamera& camera) {
  jobs_.guard("Reading the positions", [this] { remember_places(); });
  State state = detached(state_);
  state.camera = camera;
  return state;
}

bool Document::has_changed_on_disk(const std::string& path) const {
  if (is_saving()) return false;  // that may be the change; the next save checks again anyway
  const std::optional<std::string> stamp = known_file_->stamp_of(path);
  return stamp && has_changed(path, *stamp);
}

std::shared_ptr<Job> Document::save(const std::string& path, const SavedCamera& camera,
                                    IfChanged if_changed) {
  auto work = [path, if_changed, state = state_to_save(camera), inputs = inputs_,
               known = known_file_](const auto& progress) {
    inputs.check_project(path);
    const std::optional<std::string> expected =
        if_changed == IfChanged::kFail ? known->stamp_of(path) : std::nullopt;
    known->set(full_path(path), save_project(*progress, {state}, path, expected));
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
  auto work = [path, own = project_path_, state = state_to_save(camera),
               known = known_file_](const auto& progress) {
    save_project(*progress, {state, own, known->stamp_of(own)}, path);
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
  auto work = [this, shown, mined, graph = drawable()](const auto& progress) {
    Request request = repeated_request(*shown);
    request.inspected = true;
    analysis_context_->report_to(progress);
    *mined = run_analysis(*analysis_context_, *shown->analysis, graph->resident, request).mined;
  };
  relisting_for_ = shown->relisted;
  relisting_ = jobs_.start(analyst_, "Listing embeddings", std::move(work), [this, shown, mined] {
    *shown->relisted = *mined;
    if (*mined) restore(State(state_));
  });
}

}  // namespace weft
