#pragma once

#include <QSize>
#include <QString>
#include <memory>

namespace weft {

class Canvas;
class Document;
class Playback;
struct Job;

/// Starts a job that saves each step of the trace as a slide: the graph, the pseudocode, the table
/// and the sentence. A path that ends in .gif gets an animation at the playback's speed. Any other
/// is a folder for step-001.png and on, which replace no others.
std::shared_ptr<Job> export_run(Document& document, Canvas& canvas, Playback& playback,
                                const QString& path, QSize size = {});

}  // namespace weft
