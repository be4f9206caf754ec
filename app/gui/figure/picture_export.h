#pragma once

#include <QSize>
#include <QString>
#include <memory>

namespace weft {

class Canvas;
class Document;
struct Job;

/// Whether it ends in .png, .svg or .pdf.
bool is_picture_path(const QString& path);

/// Starts a job that saves the view as it is now, with all its edges, its labels and a legend, as
/// a picture of `size` pixels. An invalid size means the look's page.
std::shared_ptr<Job> export_picture(Document& document, Canvas& canvas, const QString& path,
                                    QSize size = {});

/// Starts the forces again, and saves the view as they unfold it: `count` pictures three iterations
/// apart, and then the settled one. They go into `folder` as frame-000.png and on, over no others.
std::shared_ptr<Job> export_frames(Document& document, Canvas& canvas, const QString& folder,
                                   int count = 100);

}  // namespace weft
