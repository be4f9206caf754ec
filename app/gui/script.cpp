#include "app/gui/script.h"

#include <QFile>

#include "app/gui/figure/picture_export.h"
#include "app/gui/figure/playback_export.h"
#include "app/gui/figure/web_export.h"
#include "app/gui/main_window.h"
#include "app/gui/model/time_range.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/saving.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/teaching/handout.h"
#include "app/gui/teaching/run_export.h"
#include "engine/session/look.h"

namespace weft {
namespace {

std::shared_ptr<Job> run(Document& document, const Command& command, const OpenOptions& options) {
  // The layout that began when the graph was opened may be the very one that is asked for.
  LiveLayout& layout = document.layout();
  if (layout_plan(*command.analysis, command.request) == layout.plan() &&
      layout.state() != LiveLayout::State::kPaused) {
    return layout.job();
  }
  return document.run(*command.analysis, command.request,
                      {command.every.empty() ? options.every : command.every,
                       command.time_column.empty() ? options.time_column : command.time_column});
}

std::shared_ptr<Job> save(Document& document, MainWindow& window, const Script& script) {
  const QString& path = script.export_path;
  const QSize size = script.picture_size;
  const bool is_page = path.endsWith(".html", Qt::CaseInsensitive);
  const bool is_lesson = window.classroom().lesson() != nullptr;
  if (is_page
          ? is_lesson || script.steps
          : path.endsWith(".pdf", Qt::CaseInsensitive) && (is_lesson || script.exports_every_step))
    return export_handout(document, window.canvas(), window.classroom(), path,
                          is_lesson && !script.steps ? Handout::kLesson : Handout::kRun);
  if (is_picture_path(path)) return export_picture(document, window.canvas(), path, size);
  if (is_page) return export_web_page(document, window.canvas(), path);
  if (path.endsWith(".gif", Qt::CaseInsensitive) && !window.classroom().playback().command())
    return export_playback(document, window.canvas(), window.time_range(), path, size);
  if (path.endsWith(".gif", Qt::CaseInsensitive))
    return export_run(document, window.canvas(), window.classroom().playback(), path, size);
  return document.save(native_path(path), camera_to_save(window.canvas()));
}

}  // namespace

JobChain& start_script(Document& document, MainWindow& window, const Script& script) {
  auto* const chain = new JobChain(document.jobs(), "The command line");
  chain->setParent(&window);
  chain->add([&document, &window, source = script.graph,
              options = script.load_options]() -> std::shared_ptr<Job> {
    if (source.empty()) return nullptr;
    return has_lesson_name(source)
               ? window.classroom().open_lesson(QFile::decodeName(source.c_str()))
               : document.open(source, options);
  });
  for (const Command& command : script.commands)
    chain->add([&document, command, options = script.load_options] {
      return run(document, command, options);
    });
  if (!script.looks.empty()) {
    chain->add([&document, looks = script.looks] {
      State state = document.state();
      for (const std::string& setting : looks) set_look(state, setting);
      check_page(state.appearance.page);
      document.set_appearance(state.appearance, "change the look");
      return nullptr;
    });
  }
  window.time_range().prefer(script.load_options.time_column, script.load_options.every);
  Playback& playback = window.classroom().playback();
  playback.set_speed(script.speed);
  if (script.steps)
    chain->add([&playback, command = *script.steps] { return playback.start(command); });
  if (!script.export_path.isEmpty()) {
    chain->add([&document] { return document.layout().job(); });
    chain->add([&document] { return document.relisting(); });
    chain->add([&document, &window, script] { return save(document, window, script); });
  }
  return *chain;
}

}  // namespace weft
