#include <QApplication>
#include <QScreen>
#include <QSettings>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "app/gui/launch_options.h"
#include "app/gui/main_window.h"
#include "app/gui/stop_signals.h"
#include "app/gui/theme.h"
#include "app/gui/workspace.h"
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
  if (QApplication::platformName() == "offscreen") {
    throw ResourceError("Qt's offscreen platform cannot show the canvas; use xvfb-run");
  }
  require_opengl();
  qInstallMessageHandler(nullptr);
  set_up_application();
  // A script's picture does not depend on what was last chosen in a window.
  if (options.light || (!options.quit && QSettings().value(kLightThemeSetting).toBool())) {
    apply_theme(true);
  }

  Workspace workspace(options.backend, options.render, !options.quit);
  MainWindow& window = workspace.window();
  if (options.window_size.isValid())
    window.resize(options.window_size.boundedTo(window.screen()->size()));
  window.show();
  QObject::connect(&workspace, &Workspace::job_failed, complain);
  if (!options.quit) {
    on_stop_signal(workspace, [&workspace] { workspace.save_before_exit(exit_as_interrupted); });
  }

  // With --quit, a window that is closed before the script ends has interrupted it.
  ExitCode outcome = options.quit ? ExitCode::kInterrupted : ExitCode::kDone;
  const JobChain& script = start_script(workspace.document(), window, options.script);
  if (options.quit) {
    QObject::connect(&script, &JobChain::finished, &window, [&outcome](ExitCode code) {
      outcome = code;
      QApplication::exit();
    });
  }
  workspace.offer_recovery();
  QApplication::exec();
  return outcome;
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  using weft::ExitCode;
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { weft::exit_as_interrupted(); });
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails as on a full disk
  weft::Job program("weft");
  ExitCode outcome = ExitCode::kDone;
  program.attempt([&] {
    const std::optional<weft::LaunchOptions> options = weft::parse_launch_options(argc, argv);
    if (options) outcome = weft::run_window(*options, argv[0]);
  });
  if (program.failed()) weft::complain(program.failure);
  return static_cast<int>(program.succeeded() ? outcome : program.outcome);
}
