#pragma once

#include <QString>
#include <memory>

namespace weft {

class Canvas;
class Document;
struct Job;

/// Starts a job that saves the graph, as it looks now, as a web page to explore. A large graph's
/// page holds its foremost vertices and a sample of their edges, and says so.
std::shared_ptr<Job> export_web_page(Document& document, Canvas& canvas, const QString& path);

}  // namespace weft
