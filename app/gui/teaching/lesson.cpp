#include "app/gui/teaching/lesson.h"

#include <QDir>
#include <QStringDecoder>

#include "app/gui/model/samples.h"
#include "app/gui/model/text.h"
#include "engine/graph/generators.h"

namespace weft {
namespace {

struct Entry {
  QString key;
  QString value;
  std::uint64_t line;
};

QString read_text(const QString& path) {
  constexpr qint64 kMostBytes = 1 << 20;
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    throw InputError(path.toStdString(), file.errorString().toStdString());
  const QByteArray bytes = file.read(kMostBytes + 1);
  if (bytes.size() > kMostBytes)
    throw InputError(path.toStdString(), "a lesson may have at most 1 MiB");
  QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
  QString text = decoder(bytes);
  if (decoder.hasError()) text = QString::fromLatin1(bytes);
  return text.replace("\r\n", "\n").replace('\r', '\n');
}

/// An indented line continues the one before.
std::vector<Entry> entries_in(const QString& path) {
  std::vector<Entry> entries;
  std::uint64_t number = 0;
  for (const QString& line : read_text(path).split('\n')) {
    ++number;
    const QString content = line.trimmed();
    if (content.isEmpty() || content.startsWith('#')) continue;
    if (line[0].isSpace() && !entries.empty()) {
      entries.back().value = (entries.back().value + ' ' + content).trimmed();
    } else if (const qsizetype colon = content.indexOf(':'); colon > 0) {
      entries.push_back(
          {content.left(colon).trimmed().toLower(), content.mid(colon + 1).trimmed(), number});
    } else {
      throw InputError(
          path.toStdString(), number,
          "a line starts with a key and a colon, or is indented to continue the one above");
    }
  }
  return entries;
}

void set_graph(Lesson& lesson, const Entry& entry) {
  std::string source = entry.value.toStdString();
  if (entry.value.startsWith("sample:")) {
    const Sample& sample = sample_named(entry.value.section(':', 1).trimmed().toStdString());
    source = sample.source;
    lesson.graph_name = sample.name;
  } else if (!is_generator_spec(source)) {
    const QFileInfo file(QFileInfo(lesson.path).dir(), entry.value);
    if (!file.isFile()) throw UsageError("there is no file '" + source + "' beside the lesson");
    source = QFile::encodeName(file.absoluteFilePath()).toStdString();
  }
  lesson.graph = {source, entry.line};
}

std::string command_in(QString text) {
  // Word processors curl the quotes around a pattern.
  for (const QChar curled : QString("‘’")) text.replace(curled, '\'');
  for (const QChar curled : QString("“”")) text.replace(curled, '"');
  return text.toStdString();
}

void add_to_page(LessonPage& page, const Entry& entry) {
  if (entry.key == "text") {
    page.text = (page.text + ' ' + entry.value).trimmed();
  } else if (entry.key == "run") {
    page.runs.push_back({parse_command(command_in(entry.value)), entry.line});
  } else if (entry.key == "colour" || entry.key == "color") {
    page.colour = {entry.value.toStdString(), entry.line};
  } else if (entry.key == "select") {
    page.selection.line = entry.line;
    for (const QString& id : entry.value.split(',', Qt::SkipEmptyParts))
      page.selection.value.push_back(id.trimmed().toStdString());
  } else if (entry.key == "steps") {
    if (page.steps) throw UsageError("a page can step through only one algorithm");
    page.steps = {parse_steps(command_in(entry.value)), entry.line};
  } else {
    throw UsageError("a page has no key '" + entry.key.toStdString() +
                     "'; there are text, run, colour, select and steps");
  }
}

void add_entry(Lesson& lesson, const Entry& entry) {
  if (entry.value.isEmpty()) throw UsageError("'" + entry.key.toStdString() + "' has no value");
  if (entry.key == "page") {
    if (lesson.title.isEmpty() || lesson.graph.value.empty())
      throw UsageError("the title and the graph must come before the first page");
    lesson.pages.push_back({entry.value});
  } else if (!lesson.pages.empty()) {
    add_to_page(lesson.pages.back(), entry);
  } else if (entry.key == "title") {
    lesson.title = entry.value;
  } else if (entry.key == "about") {
    lesson.about = entry.value;
  } else if (entry.key == "graph") {
    set_graph(lesson, entry);
  } else {
    throw UsageError("there is no key '" + entry.key.toStdString() +
                     "' before the first page; there are title, about and graph");
  }
}

}  // namespace

bool has_lesson_name(const std::string& path) {
  return to_qt(path).endsWith(".lesson", Qt::CaseInsensitive);
}

Lesson read_lesson(const QString& path) {
  Lesson lesson{path};
  std::uint64_t line = 1;
  try {
    for (const Entry& entry : entries_in(path)) {
      line = entry.line;
      add_entry(lesson, entry);
    }
    if (lesson.pages.empty()) throw UsageError("the lesson ends before its first page");
  } catch (const UsageError& error) {
    throw InputError(path.toStdString(), line, error.what());
  }
  return lesson;
}

const std::vector<Lesson>& built_in_lessons() {
  static const std::vector<Lesson> lessons = [] {
    std::vector<Lesson> all;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
      all.push_back(read_lesson(file.filePath()));
    return all;
  }();
  return lessons;
}

}  // namespace weft
