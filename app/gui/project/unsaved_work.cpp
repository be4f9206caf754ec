#include "app/gui/project/unsaved_work.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <algorithm>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/model/text.h"
#include "app/gui/project/saving.h"

namespace weft {

UnsavedWorkPrompt::UnsavedWorkPrompt(Document& document, Canvas& canvas)
    : document_(document), canvas_(canvas) {
  document.set_guard([this](const std::function<void()>& proceed) { ask(proceed); });
  canvas.window()->installEventFilter(this);
}

UnsavedWorkPrompt::~UnsavedWorkPrompt() { document_.set_guard({}); }

bool UnsavedWorkPrompt::eventFilter(QObject* /*window*/, QEvent* event) {
  if (event->type() != QEvent::Close || may_close_) return false;
  const std::vector<std::shared_ptr<Job>> jobs = document_.jobs().active();
  const auto writing = std::ranges::find_if(
      jobs, [](const auto& job) { return job->title.starts_with("Exporting"); });
  const bool is_safe =
      !document_.finish_edits() && !document_.is_modified() && !document_.is_saving();
  if (writing == jobs.end() && is_safe) return false;
  event->ignore();
  const auto close = [this] {
    document_.when_work_is_safe([this] {
      const QScopedValueRollback closing(may_close_, true);
      canvas_.window()->close();
    });
  };
  if (writing == jobs.end()) {
    close();
    return true;
  }
  QMessageBox* const box = question_box(*canvas_.window(), "Close before the export is done?",
                                        to_qt((*writing)->title) + " would be stopped.");
  const QPushButton* const stop = box->addButton("Close", QMessageBox::DestructiveRole);
  box->setDefaultButton(box->addButton("Wait", QMessageBox::RejectRole));
  connect(box, &QDialog::finished, this, [=] {
    if (box->clickedButton() == stop) close();
  });
  box->open();
  return true;
}

void UnsavedWorkPrompt::ask(const std::function<void()>& proceed) {
  QMessageBox* const box =
      question_box(*canvas_.window(), "Save your work on " + work_name(document_) + '?',
                   "It has changes that are in no project file yet.");
  const QPushButton* const discard = box->addButton("Don't Save", QMessageBox::DestructiveRole);
  box->setEscapeButton(box->addButton("Cancel", QMessageBox::RejectRole));
  QPushButton* const save = box->addButton("Save", QMessageBox::AcceptRole);
  box->setDefaultButton(save);
  connect(box, &QDialog::finished, this, [=, this] {
    if (box->clickedButton() == discard) proceed();
    if (box->clickedButton() == save) save_work(document_, canvas_, proceed);
  });
  box->open();
}

QMessageBox* question_box(QWidget& window, const QString& question, const QString& details) {
  auto* const box = new QMessageBox(&window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setObjectName("question");
  box->setWindowTitle("Weft");
  box->setTextFormat(Qt::PlainText);
  box->setText(question);
  box->setInformativeText(details);
  return box;
}

}  // namespace weft
