#include <QApplication>
#include <QScreen>
#include <QSettings>
#include <QStandardPaths>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "app/gui/launch_options.h"
#include "app/gui/main_window.h"
#include "app/gui/model/document.h"
#include "app/gui/project/autosave.h"
#include "app/gui/project/unsaved_work.h"
#include "app/gui/theme.h"
#include "render/gl_format.h"

namespace weft {
namespace {

void complain(const std::string& message) { std::cerr << "weft: " << message << '\n'; }

/// Qt's own answer to a missing display is to abort.
void exit_if_fatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
  if (type != QtFatalMsg) {
    std::cerr << message.toStdString() << '\n';
    return;
  }
  complain("no window can be opened on this display. weft-cli needs none.");
  std::_Exit(static_cast<int>(ExitCode::kResource));
}

ExitCode run_window(const LaunchOptions& options, char* program) {
  QSurfaceFormat::setDefaultFormat(required_gl_format());
  int argument_count = 1;
  qInstallMessageHandler(exit_if_fatal);
  const QApplication application(argument_count, &program);
  require_opengl();
  qInstallMessageHandler(nullptr);
  set_up_application();
  // A script's picture does not depend on what was last chosen in a window.
  if (options.light || (!options.quit && QSettings().value(kLightThemeSetting).toBool())) {
    apply_theme(true);
  }

  Document document(options.backend);
  document.layout().set_paced(!options.quit);
  MainWindow window(document, options.render);
  if (!options.quit) window.remember_docks();
  if (options.window_size.isValid()) {
    window.resize(options.window_size.boundedTo(window.screen()->size()));
  }
  window.show();

  QObject::connect(&document.jobs(), &JobList::ended, &window, [](const Job& job) {
    if (job.failed()) complain(job.failure);
  });
  // With --quit, a window that is closed before the script ends has interrupted it.
  ExitCode outcome = options.quit ? ExitCode::kInterrupted : ExitCode::kDone;
  const ScriptRunner runner(document, window.canvas(), options.script);
  if (options.quit) {
    QObject::connect(&runner, &ScriptRunner::finished, &window, [&outcome](ExitCode code) {
      outcome = code;
      QApplication::exit();
    });
  }
  std::optional<UnsavedWorkPrompt> prompt;
  std::optional<Autosave> autosave;
  if (!options.quit) {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    prompt.emplace(document, window.canvas());
    autosave.emplace(document, window.canvas(), data + "/recovery").offer_recovery();
  }
  QApplication::exec();
  return outcome;
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  using weft::ExitCode;
  std::signal(SIGINT, [](int) { std::_Exit(static_cast<int>(ExitCode::kInterrupted)); });
  try {
    const std::optional<weft::LaunchOptions> options = weft::parse_launch_options(argc, argv);
    return static_cast<int>(options ? weft::run_window(*options, argv[0]) : ExitCode::kDone);
  } catch (const weft::Error& error) {
    weft::complain(error.what());
    return static_cast<int>(error.exit_code());
  } catch (const std::exception& error) {
    weft::complain(error.what());
    return static_cast<int>(ExitCode::kResource);
  }
}
