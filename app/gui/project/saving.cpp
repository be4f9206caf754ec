#include "app/gui/project/saving.h"

#include <QFileInfo>
#include <QUndoStack>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/project/file_dialogs.h"

namespace weft {
namespace {

void save_to(Document& document, Canvas& canvas, const std::string& path,
             const std::function<void()>& then) {
  const std::shared_ptr<Job> job = document.save(path, camera_to_save(canvas));
  if (!then) return;
  // It may have changed meanwhile.
  document.jobs().when_done(job, canvas, [=, &document] { document.when_work_is_safe(then); });
}

}  // namespace

SavedCamera camera_to_save(Canvas& canvas) {
  const View view = canvas.navigator().view();
  return {view.following, view.camera.centre, view.camera.scale, view.orbit.yaw, view.orbit.pitch};
}

QString work_name(const Document& document) {
  if (document.project_path().empty()) return to_qt(document.name());
  return QFileInfo(to_qt(document.project_path())).fileName();
}

void follow_project(QWidget& window, Document& document, Canvas& canvas) {
  const auto entitle = [&window, &document] {
    if (!document.has_graph()) return;
    const QString name = document.shows_part() ? to_qt(document.name()) : work_name(document);
    window.setWindowTitle(one_line(name).replace("[*]", "[*][*]") + "[*] – Weft");
    window.setWindowModified(document.is_modified());
  };
  QObject::connect(&document, &Document::graph_changed, &window, entitle);
  QObject::connect(&document, &Document::file_opened, &window, entitle);
  QObject::connect(&document.history(), &QUndoStack::cleanChanged, &window, entitle);
  QObject::connect(&document, &Document::camera_restored, &canvas,
                   [&canvas](const SavedCamera& saved) {
                     canvas.navigator().set_view(
                         {{saved.centre, saved.scale}, {saved.yaw, saved.pitch}, saved.following});
                   });
}

void save_work(Document& document, Canvas& canvas, const std::function<void()>& then) {
  if (document.project_path().empty()) return save_work_as(document, canvas, then);
  save_to(document, canvas, document.project_path(), then);
}

void save_work_as(Document& document, Canvas& canvas, const std::function<void()>& then) {
  choose_to_write(*canvas.window(), "Save the Project", work_name(document).section('.', 0, 0),
                  {"Weft project (*.weft)"},
                  [=, &document, &canvas](const QString& path, qsizetype) {
                    save_to(document, canvas, native_path(path), then);
                  });
}

}  // namespace weft
