#pragma once

#include <QString>
#include <memory>

namespace weft {

class Canvas;
class Classroom;
class Document;
struct Job;

enum class Handout { kRun, kLesson };

/// Starts a job that saves the steps on show, or each page of the lesson with its steps: as a PDF
/// with a page for each step, or if the path ends in .html as one web page to step through.
std::shared_ptr<Job> export_handout(Document& document, Canvas& canvas, Classroom& classroom,
                                    const QString& path, Handout kind);

}  // namespace weft
