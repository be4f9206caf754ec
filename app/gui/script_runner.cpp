#include "app/gui/script_runner.h"

#include <utility>

#include "app/gui/canvas/picture_export.h"
#include "app/gui/model/document.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/saving.h"

namespace weft {

ScriptRunner::ScriptRunner(Document& document, Canvas& canvas, const Script& script)
    : document_(document) {
  if (!script.graph.empty()) {
    steps_.emplace_back([&document, source = script.graph, options = script.load_options] {
      return document.open(source, options);
    });
  }
  for (const Command& command : script.commands) {
    steps_.emplace_back([this, command] { return run(command); });
  }
  if (!script.export_path.isEmpty()) {
    steps_.emplace_back([&document] { return document.layout().job(); });
    steps_.emplace_back([&document] { return document.relisting(); });
    steps_.emplace_back(
        [&document, &canvas, path = script.export_path, size = script.picture_size] {
          if (!is_picture_path(path))
            return document.save(native_path(path), camera_to_save(canvas));
          return export_picture(document, canvas, path, size);
        });
  }
  connect(&document.jobs(), &JobList::ended, this, &ScriptRunner::on_job_ended);
  QMetaObject::invokeMethod(this, &ScriptRunner::take_next_step, Qt::QueuedConnection);
}

std::shared_ptr<Job> ScriptRunner::run(const Command& command) {
  // The layout that began when the graph was opened may be the very one that is asked for.
  LiveLayout& layout = document_.layout();
  if (layout_plan(*command.analysis, command.request) == layout.plan() &&
      layout.state() != LiveLayout::State::kPaused) {
    return layout.job();
  }
  return document_.run(*command.analysis, command.request);
}

void ScriptRunner::take_next_step() {
  while (!steps_.empty()) {
    const Step step = std::move(steps_.front());
    steps_.pop_front();
    awaited_ = step();
    if (awaited_) return;
  }
  emit finished(ExitCode::kDone);
}

void ScriptRunner::on_job_ended(const Job& job) {
  // Any failure counts, such as that of colouring the result: the export would be wrong.
  if (!awaited_ || (&job != awaited_.get() && !job.failed())) return;
  awaited_.reset();
  if (job.succeeded()) {
    take_next_step();
  } else {
    emit finished(job.outcome);
  }
}

}  // namespace weft
