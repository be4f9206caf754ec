#pragma once

// Saving from the window, which knows the camera and can ask for a name.

#include <functional>

#include "engine/project/project.h"

class QString;
class QWidget;

namespace weft {

class Canvas;
class Document;

SavedCamera camera_to_save(Canvas& canvas);

/// Keeps the window's title and its mark in step, and moves the camera as projects open.
void follow_project(QWidget& window, Document& document, Canvas& canvas);

/// Asks for a name if the project has none, and what to do if its file has changed on disk. `then`
/// is called once the work is on disk.
void save_work(Document& document, Canvas& canvas, const std::function<void()>& then = {});
void save_work_as(Document& document, Canvas& canvas, const std::function<void()>& then = {});

/// The project's file, or else the graph's name.
QString work_name(const Document& document);

}  // namespace weft
