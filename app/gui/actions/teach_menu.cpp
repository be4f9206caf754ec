#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>

#include "app/gui/actions/actions.h"
#include "app/gui/model/text.h"
#include "app/gui/panels/analysis_dialog.h"
#include "app/gui/panels/weights_dialog.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/output_device.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/teaching/handout.h"
#include "app/gui/teaching/presenter.h"
#include "app/gui/teaching/run_export.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

using Need = Actions::Need;

void start_steps(Actions& actions, const Command& command) {
  when_weights_are_clear(actions.document, *command.analysis, command.request, &actions.window,
                         [&actions, command] { actions.classroom.playback().start(command); });
}

void ask_for_parameters(Actions& actions, const Command& command) {
  auto* const dialog =
      new AnalysisDialog(actions.document, *command.analysis, command.request, &actions.window);
  dialog->set_purpose("Step Through", [&actions, command](const Request& request) {
    start_steps(
        actions,
        {.analysis = command.analysis, .request = request, .is_parallel = command.is_parallel});
  });
  dialog->open();
}

void step_through(Actions& actions, const Algorithm& algorithm) {
  const Analysis& analysis = *algorithm.analysis;
  Command command{&analysis, request_for_selection(analysis, actions.document.presentation())};
  command.is_parallel = algorithm.is_parallel;
  for (const auto& [option, text] : algorithm.options) command.request.arguments.set(option, text);
  if (std::ranges::any_of(analysis.parameters, &Parameter::required))
    return ask_for_parameters(actions, command);
  start_steps(actions, command);
}

void add_transport(Actions& actions, QMenu* menu) {
  Classroom& classroom = actions.classroom;
  Playback& playback = classroom.playback();
  const auto add = [&](const Actions::Entry& entry, const std::function<void()>& effect,
                       const std::function<bool()>& applies) {
    QAction* const action =
        actions.add(menu, {entry.name, entry.text, entry.keys, Need::kNothing}, effect);
    QObject::connect(&classroom, &Classroom::changed, action,
                     [=] { action->setEnabled(applies()); });
    action->setEnabled(applies());
    return action;
  };
  const auto has_trace = [&playback] { return playback.trace() != nullptr; };
  add(
      {"step options", "With Other Pa&rameters…"},
      [&actions, &playback] {
        if (const std::optional<Command>& command = playback.command())
          ask_for_parameters(actions, *command);
      },
      has_trace);
  menu->addSeparator();
  add(
      {"next", "&Next Step", {{"PgDown"}}}, [&classroom] { classroom.next(); },
      [&classroom] { return classroom.has_next(); });
  add(
      {"previous", "Pre&vious Step", {{"PgUp"}}}, [&classroom] { classroom.previous(); },
      [&classroom] { return classroom.has_previous(); });
  QAction* const play = add(
      {"play steps", "Pl&ay the Steps", {{"Shift+Space"}}},
      [&playback] { playback.is_playing() ? playback.pause() : playback.play(); }, has_trace);
  const auto show_playing = [play, &playback] {
    play->setText(playback.is_playing() ? "P&ause the Steps" : "Pl&ay the Steps");
    play->setIcon(icon(playback.is_playing() ? "pause" : "play"));
  };
  QObject::connect(&playback, &Playback::playing_changed, play, show_playing);
  show_playing();
  add(
      {"end teaching", "&Close the Steps or Lesson"}, [&classroom] { classroom.close(); },
      [&classroom] { return classroom.is_active(); })
      ->setIcon(icon("close"));
  menu->addSeparator();
  const auto save_run = [&actions, &playback](const QString& path) {
    export_run(actions.document, actions.canvas, playback, path);
  };
  add(
      {"save animation", "Save as a &GIF…"},
      [&actions, save_run] {
        choose_to_write(actions.window, "Save the Steps", "steps", {"Animated GIF (*.gif)"},
                        [save_run](const QString& path, qsizetype) { save_run(path); });
      },
      has_trace);
  add(
      {"save slides", "Save as Numbered P&ictures…"},
      [&actions, save_run] {
        choose_folder(actions.window, "Choose a Folder for the Pictures", save_run);
      },
      has_trace);
  for (const Handout kind : {Handout::kRun, Handout::kLesson}) {
    const bool is_run = kind == Handout::kRun;
    add(
        {is_run ? "hand out steps" : "hand out lesson",
         is_run ? "&Hand Out the Steps…" : "Hand Out the &Whole Lesson…"},
        [&actions, kind, is_run] {
          choose_to_write(actions.window, "Save a Handout", is_run ? "steps" : "lesson",
                          {"PDF (*.pdf)", "Web page (*.html)"},
                          [&actions, kind](const QString& path, qsizetype) {
                            export_handout(actions.document, actions.canvas, actions.classroom,
                                           path, kind);
                          });
        },
        [=, &classroom] { return is_run ? has_trace() : classroom.lesson() != nullptr; });
  }
}

void copy_lesson(const QString& from, const QString& to, const Inputs& inputs) {
  QFile original(from);
  const QByteArray text = original.open(QIODevice::ReadOnly) ? original.readAll() : QByteArray();
  if (original.error() != QFile::NoError)
    throw InputError(from.toStdString(), original.errorString().toStdString());
  OutputDevice copy(to, inputs);
  copy.write(text);
  copy.commit();
}

void add_lessons(Actions& actions, QMenu* menu) {
  Classroom& classroom = actions.classroom;
  QMenu* const lessons = menu->addMenu("&Lessons");
  for (const Lesson& lesson : built_in_lessons()) {
    actions.add(lessons, {{}, lesson.title, {}, Need::kNothing},
                [&] { classroom.offer_lesson(lesson.path); });
  }
  QAction* const copy = actions.add(
      menu, {"copy lesson", "Save a C&opy of This Lesson…", {}, Need::kNothing}, [&actions] {
        const QString path = actions.classroom.lesson()->path;
        choose_to_write(
            actions.window, "Save a Copy of the Lesson", "my-" + QFileInfo(path).baseName(),
            {"Weft lesson (*.lesson)"}, [&actions, path](const QString& to, qsizetype) {
              actions.document.jobs().guard(
                  "Copying the lesson", [&] { copy_lesson(path, to, actions.document.inputs()); });
            });
      });
  copy->setEnabled(false);
  QObject::connect(&classroom, &Classroom::changed, copy,
                   [copy, &classroom] { copy->setEnabled(classroom.lesson() != nullptr); });
}

}  // namespace

QList<QAction*> add_teach_menu(Actions& actions) {
  QMenu* const menu = actions.add_menu("&Teach");
  QMenu* const algorithms = menu->addMenu("&Step Through");
  for (const Algorithm& algorithm : traceable_algorithms()) {
    actions
        .add(algorithms, {{}, to_qt(algorithm.title)},
             [&actions, &algorithm] { step_through(actions, algorithm); })
        ->setIcon(analysis_icon(algorithm.analysis->name));
  }
  add_transport(actions, menu);
  menu->addSeparator();
  add_lessons(actions, menu);
  menu->addSeparator();
  auto* const presenter = new Presenter(actions.window, actions.document, actions.classroom);
  QAction* const mode =
      actions.add(menu, {"presenter", "&Presenter Mode", {{"F5"}, {"Shift+F5"}}, Need::kNothing},
                  [presenter] { presenter->set_on(!presenter->is_on()); });
  mode->setCheckable(true);
  QObject::connect(presenter, &Presenter::toggled, mode, &QAction::setChecked);
  return algorithms->actions();
}

}  // namespace weft
