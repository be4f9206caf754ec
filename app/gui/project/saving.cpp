#include "app/gui/project/saving.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/unsaved_work.h"

namespace weft {
namespace {

void start_saving(Document& document, Canvas& canvas, const std::string& path,
                  Document::IfChanged if_changed, const std::function<void()>& then) {
  const std::shared_ptr<Job> job = document.save(path, camera_to_save(canvas), if_changed);
  if (!then) return;
  // It may have changed meanwhile.
  document.jobs().when_done(job, canvas, [=, &document] { document.when_work_is_safe(then); });
}

void ask_about_changes(Document& document, Canvas& canvas, const std::string& path,
                       const std::function<void()>& then) {
  const QString name = QFileInfo(to_qt(path)).fileName();
  QMessageBox* const box =
      question_box(*canvas.window(), name + " has changed on disk.",
                   "It holds changes that are not in this window. Save under another name to keep "
                   "both, or replace it and lose them.");
  const QPushButton* const replace = box->addButton("Replace", QMessageBox::DestructiveRole);
  box->setEscapeButton(box->addButton("Cancel", QMessageBox::RejectRole));
  QPushButton* const rename = box->addButton("Save As…", QMessageBox::AcceptRole);
  box->setDefaultButton(rename);
  QObject::connect(box, &QDialog::finished, &canvas, [=, &document, &canvas] {
    if (box->clickedButton() == rename) save_work_as(document, canvas, then);
    if (box->clickedButton() == replace)
      start_saving(document, canvas, path, Document::IfChanged::kReplace, then);
  });
  box->open();
}

void save_to(Document& document, Canvas& canvas, const std::string& path,
             const std::function<void()>& then) {
  if (document.has_changed_on_disk(path)) return ask_about_changes(document, canvas, path, then);
  start_saving(document, canvas, path, Document::IfChanged::kFail, then);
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
  document.after_edits(
      [=, &document, &canvas] { save_to(document, canvas, document.project_path(), then); });
}

void save_work_as(Document& document, Canvas& canvas, const std::function<void()>& then) {
  document.after_edits([=, &document, &canvas] {
    choose_to_write(*canvas.window(), "Save the Project", work_name(document).section('.', 0, 0),
                    {"Weft project (*.weft)"},
                    [=, &document, &canvas](const QString& path, qsizetype) {
                      save_to(document, canvas, native_path(path), then);
                    });
  });
}

}  // namespace weft
