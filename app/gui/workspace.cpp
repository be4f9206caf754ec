#include "app/gui/workspace.h"

#include <QStandardPaths>

#include "app/gui/canvas/canvas.h"
#include "app/gui/main_window.h"
#include "app/gui/model/document.h"
#include "app/gui/project/autosave.h"
#include "app/gui/project/saving.h"
#include "app/gui/project/unsaved_work.h"

namespace weft {

struct Workspace::Pair {
  Pair(const BackendOptions& backend, const RenderOptions& render, const std::string& why_no_gpu)
      : document(backend, why_no_gpu), window(document, render) {}

  Document document;
  MainWindow window;
  std::optional<UnsavedWorkPrompt> prompt;
  std::optional<Autosave> autosave;
};

Workspace::Workspace(BackendOptions backend, const RenderOptions& render, bool attended)
    : backend_(std::move(backend)), render_(render), attended_(attended) {
  build({});
}

Workspace::~Workspace() = default;

Document& Workspace::document() const { return pair_->document; }

MainWindow& Workspace::window() const { return pair_->window; }

void Workspace::offer_recovery() {
  if (pair_->autosave) pair_->autosave->offer_recovery();
}

void Workspace::save_before_exit(const std::function<void()>& done) {
  pair_->autosave ? pair_->autosave->save_before_exit(done) : done();
}

void Workspace::build(const std::string& why_no_gpu) {
  pair_ = std::make_unique<Pair>(backend_, render_, why_no_gpu);
  document().layout().set_paced(attended_);
  const auto move_soon = [this](const char* reason, const std::string& cause) {
    if (!attended_ || std::exchange(moving_, true)) return;
    QMetaObject::invokeMethod(
        this, [=, this] { move_to_processor(reason, cause); }, Qt::QueuedConnection);
  };
  connect(&document(), &Document::processor_wanted, this,
          [move_soon] { move_soon("you left the GPU", {}); });
  connect(&document().jobs(), &JobList::ended, this,
          [this, move_soon, &backend = document().backend()](const Job& job) {
            if (!job.failed() || moving_) return;
            emit job_failed(job.failure);
            if (job.outcome == ExitCode::kResource && backend.is_lost())
              move_soon("the GPU failed", job.failure);
          });
  if (!attended_) return;
  window().remember_docks();
  pair_->prompt.emplace(document(), window().canvas());
  pair_->autosave.emplace(
      document(), window().canvas(),
      QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
}

void Workspace::move_to_processor(const std::string& reason, const std::string& cause) {
  std::optional<Handover> work;
  if (document().has_graph()) work = document().hand_over(camera_to_save(window().canvas()));
  const QByteArray geometry = window().saveGeometry();
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only an attended window moves.
  const QDir copy = pair_->autosave->leave_behind();
  pair_.reset();
  backend_.choice = BackendChoice::kCpu;
  backend_.devices.clear();
  build(reason);
  window().restoreGeometry(geometry);
  window().show();
  moving_ = false;

  std::vector<std::string> notes{
      "your work is kept, but its undo history is not. Restart Weft to use the GPU again."};
  if (!cause.empty()) notes.insert(notes.begin(), cause + '.');
  const auto tell = [this, notes] {
    emit document().noted("Carrying on with the processor", notes);
  };
  if (!work) return tell();
  connect(&document(), &Document::camera_restored, this, tell, Qt::SingleShotConnection);
  document().jobs().when_done(document().take_over(std::move(*work)), *this,
                              [copy] { QDir(copy).removeRecursively(); });
}

}  // namespace weft
