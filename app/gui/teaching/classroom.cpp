#include "app/gui/teaching/classroom.h"

#include <QUndoStack>

#include "app/gui/project/file_dialogs.h"
#include "engine/explore/derived_graph.h"

namespace weft {
namespace {

void colour_by(Document& document, const std::string& column) {
  if (find_column(document.presentation().columns(), Element::kVertex, column) == nullptr) {
    throw InputError("the vertices have no column '" + column + "'");
  }
  Appearance appearance = document.appearance();
  appearance.colour = {column};
  document.set_appearance(appearance, "change the colour");
}

}  // namespace

Classroom::Classroom(Document& document)
    : document_(document), playback_(document), chain_(document.jobs(), "The lesson") {
  connect(&playback_, &Playback::step_changed, this, &Classroom::changed);
  connect(&document, &Document::graph_changed, this, [this] {
    chain_.clear();
    lesson_ = nullptr;
    emit changed();
  });
  connect(&chain_, &JobChain::finished, this, [this] {
    if (was_saved_) document_.history().setClean();
    emit changed();
  });
  connect(&document.jobs(), &JobList::about_to_end, this, [this](Job& job) {
    const bool opens = &job == opening_.get();
    const Lesson* const blamed = (opens ? awaited_lesson_ : lesson_).get();
    if (job.failed() && blamed != nullptr && (opens || &job == task_.get())) {
      job.failure = InputError(blamed->path.toStdString(), opens ? blamed->graph.line : task_line_,
                               job.failure)
                        .what();
    }
    if (!opens || !job.succeeded()) return;
    lesson_ = awaited_lesson_;
    document_.inputs().add(native_path(lesson_->path), "the lesson");
    turn_to(0);
  });
}

std::shared_ptr<Job> Classroom::open_lesson(const QString& path) {
  awaited_lesson_ = std::make_shared<Lesson>(read_lesson(path));
  const Lesson& lesson = *awaited_lesson_;
  return opening_ = lesson.graph_name.empty()
                        ? document_.open(lesson.graph.value)
                        : document_.open_sample(lesson.graph.value, lesson.graph_name);
}

void Classroom::offer_lesson(const QString& path) {
  const auto attempt = [this](const std::function<void()>& work) {
    return document_.jobs().guard("Opening the lesson", work);
  };
  if (!attempt([&] { read_lesson(path); })) return;
  document_.when_work_is_safe([=, this] { attempt([&] { open_lesson(path); }); });
}

void Classroom::close() {
  chain_.clear();
  lesson_ = nullptr;
  playback_.close();
  emit changed();
}

bool Classroom::has_next() const {
  return !playback_.at_end() || (lesson_ && page_ + 1 < lesson_->pages.size());
}

bool Classroom::has_previous() const { return playback_.index() != 0 || (lesson_ && page_ != 0); }

void Classroom::next() {
  if (!has_next() || is_busy()) return;
  playback_.pause();
  playback_.at_end() ? turn_to(page_ + 1) : playback_.go_to(playback_.index() + 1);
}

void Classroom::previous() {
  if (!has_previous()) return;
  playback_.pause();
  playback_.index() == 0 ? turn_to(page_ - 1) : playback_.go_to(playback_.index() - 1);
}

void Classroom::turn_to(std::size_t page) {
  if (!lesson_ || page >= lesson_->pages.size()) return;
  was_saved_ = (is_busy() && was_saved_) || !document_.is_modified();
  chain_.clear();
  page_ = page;
  playback_.close();
  queue_page();
  emit changed();
}

void Classroom::add_task(std::uint64_t line, JobChain::Step task) {
  chain_.add([this, line, path = lesson_->path.toStdString(), work = std::move(task)] {
    task_line_ = line;
    try {
      return task_ = work();
    } catch (const Error& error) {
      throw InputError(path, line, error.what());
    }
  });
}

void Classroom::queue_page() {
  const LessonPage& page = lesson_->pages[page_];
  chain_.add([this] {
    document_.presentation().clear_selection();
    document_.show(nullptr);
    return nullptr;
  });
  for (const OnLine<Command>& run : page.runs) {
    add_task(run.line, [this, command = run.value] {
      return document_.run(*command.analysis, command.request,
                           {command.every, command.time_column});
    });
  }
  if (!page.colour.value.empty()) {
    add_task(page.colour.line, [this, column = page.colour.value] {
      colour_by(document_, column);
      return nullptr;
    });
  }
  if (!page.selection.value.empty()) {
    add_task(page.selection.line, [this, ids = page.selection.value] {
      document_.presentation().select_vertices(as_set(vertices_with_ids(document_.graph(), ids)));
      return nullptr;
    });
  }
  if (page.steps)
    add_task(page.steps->line,
             [this, command = page.steps->value] { return playback_.start(command); });
}

}  // namespace weft
