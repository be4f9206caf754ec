#pragma once

#include <QSize>
#include <QString>
#include <optional>
#include <vector>

#include "app/command/command.h"
#include "app/gui/model/job_chain.h"
#include "engine/project/open.h"

namespace weft {

class Document;
class MainWindow;

/// What the command line asks the window to do.
struct Script {
  std::string graph;  ///< Or a project, or a lesson. Empty: nothing.
  OpenOptions load_options;
  std::vector<Command> commands;
  std::vector<std::string> looks;  ///< KEY=VALUE, set after the commands.
  std::optional<Command> steps;    ///< To step through, after the commands.
  double speed = 1;
  bool exports_every_step = false;
  QString export_path;  ///< A picture, a web page, an animation or a project. Empty: no export.
  QSize picture_size;
};

/// Carries a script out as if a user did, once events are processed. The window owns the chain.
JobChain& start_script(Document& document, MainWindow& window, const Script& script);

}  // namespace weft
