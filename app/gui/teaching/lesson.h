#pragma once

// A lesson as its file gives it. docs/teaching.md describes the format.

#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "app/command/command.h"

namespace weft {

/// Some faults show only once the graph is open, so what may have them keeps its line.
template <class T>
struct OnLine {
  T value;
  std::uint64_t line = 0;
};

struct LessonPage {
  QString title;
  QString text{};
  std::vector<OnLine<Command>> runs{};
  OnLine<std::string> colour{};
  OnLine<std::vector<std::string>> selection{};
  std::optional<OnLine<Command>> steps{};
};

struct Lesson {
  QString path;
  QString title{};
  QString about{};
  OnLine<std::string> graph{};  ///< A full path, a resource or a generator spec.
  std::string graph_name{};     ///< Of a sample. Else empty.
  std::vector<LessonPage> pages{};
};

bool has_lesson_name(const std::string& path);

/// Throws InputError with the file, the line and the cause.
Lesson read_lesson(const QString& path);

/// Those that come with Weft, in their order.
const std::vector<Lesson>& built_in_lessons();

}  // namespace weft
