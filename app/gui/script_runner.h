#pragma once

#include <QObject>
#include <QSize>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/command/command.h"
#include "engine/io/load.h"
#include "engine/jobs/job.h"

namespace weft {

class Canvas;
class Document;

/// What the command line asks the window to do.
struct Script {
  std::string graph;  ///< Empty: nothing.
  LoadOptions load_options;
  std::vector<Command> commands;
  QString export_path;  ///< A picture or a project. Empty: no export.
  QSize picture_size;
};

/// Carries a script out as if a user did, each step after the one before. It stops at a failure.
class ScriptRunner : public QObject {
  Q_OBJECT

 public:
  /// It starts once events are processed.
  ScriptRunner(Document& document, Canvas& canvas, const Script& script);

 signals:
  void finished(weft::ExitCode outcome);

 private:
  /// Returns the job to wait for, or null.
  using Step = std::function<std::shared_ptr<Job>()>;

  std::shared_ptr<Job> run(const Command& command);
  void take_next_step();
  void on_job_ended(const Job& job);

  Document& document_;
  std::deque<Step> steps_;
  std::shared_ptr<Job> awaited_;
};

}  // namespace weft
