#pragma once

#include <QSize>
#include <QString>
#include <memory>

namespace weft {

class Canvas;
class Document;
class TimeRange;
struct Job;

/// Starts a job that moves the range of time from start to end, a step at a time, and saves the
/// pictures as a GIF. Then it puts the range back. An invalid size means 960 by 600.
std::shared_ptr<Job> export_playback(Document& document, Canvas& canvas, TimeRange& range,
                                     const QString& path, QSize size = {});

}  // namespace weft
