#include "app/gui/project/autosave.h"

#include <QDateTime>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>
#include <QUuid>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/project/saving.h"
#include "app/gui/project/unsaved_work.h"
#include "engine/io/output_file.h"

namespace weft {
namespace {

constexpr const char* kCopy = "work.weft";
constexpr const char* kName = "name";

std::unique_ptr<QLockFile> try_lock(const QDir& folder) {
  auto lock = std::make_unique<QLockFile>(folder.filePath("lock"));
  lock->setStaleLockTime(0);  // it holds for as long as its process lives
  return lock->tryLock() ? std::move(lock) : nullptr;
}

}  // namespace

Autosave::Autosave(Document& document, Canvas& canvas, const QString& home,
                   std::chrono::milliseconds delay)
    : document_(document),
      canvas_(canvas),
      home_(home),
      folder_(home_.filePath(QUuid::createUuid().toString(QUuid::WithoutBraces))),
      delay_(delay) {
  timer_.setSingleShot(true);
  timer_.setInterval(delay);
  connect(&timer_, &QTimer::timeout, this, &Autosave::save);
  connect(&document.history(), &QUndoStack::indexChanged, this, &Autosave::on_change);
  connect(&document.history(), &QUndoStack::cleanChanged, this, &Autosave::on_change);
  connect(&document.layout(), &LiveLayout::state_changed, this, &Autosave::on_change);
  connect(&document.jobs(), &JobList::ended, this, &Autosave::on_job_ended);
}

Autosave::~Autosave() {
  if (saving_) saving_->progress->cancel();
  if (!lock_) return;
  drop_copy();
  lock_.reset();
  folder_.removeRecursively();
}

QDir Autosave::leave_behind() {
  timer_.stop();
  lock_.reset();
  return folder_;
}

bool Autosave::claim_folder() {
  if (!lock_ && home_.mkpath(folder_.absolutePath())) {
    QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    lock_ = try_lock(folder_);
  }
  return lock_ != nullptr;
}

void Autosave::on_change() {
  if (!document_.is_modified()) {
    timer_.stop();
    drop_copy();
  } else if (!timer_.isActive()) {
    timer_.start();
  }
}

void Autosave::save() {
  if (saving_) return timer_.start();
  start_copy();
}

void Autosave::start_copy() {
  claim_folder();  // if it cannot be had, the job fails and says why
  if (work_name(document_) != written_name_) {
    document_.jobs().guard("Autosaving", [this] {
      OutputFile name(native_path(folder_.filePath(kName)));
      (name << work_name(document_).toStdString()).commit();
      written_name_ = work_name(document_);
    });
  }
  saving_time_ = {};
  saving_ = document_.save_copy(native_path(folder_.filePath(kCopy)), camera_to_save(canvas_));
}

void Autosave::save_before_exit(const std::function<void()>& done) {
  after(document_.finish_edits(), [this, done] {
    // The copy also waits for a save that is under way.
    if (document_.is_modified() || document_.is_saving()) start_copy();
    after(saving_, [this, done] {
      leave_behind();
      done();
    });
  });
}

/// Whichever way the job ends. At once if it is null.
void Autosave::after(const std::shared_ptr<Job>& job, const std::function<void()>& then) {
  if (!job) return then();
  connect(&document_.jobs(), &JobList::ended, this, [job, then](const Job& ended) {
    if (&ended == job.get()) then();
  });
}

void Autosave::on_job_ended(const Job& job) {
  if (&job != saving_.get()) return;
  saving_.reset();
  constexpr int kRestsPerSave = 20;  // so that a huge graph does not keep the disk busy
  timer_.setInterval(std::max(static_cast<int>(delay_.count()),
                              static_cast<int>(1000 * kRestsPerSave * saving_time_.seconds())));
  if (!document_.is_modified()) drop_copy();
}

void Autosave::drop_copy() {
  if (lock_) folder_.remove(kCopy);
}

void Autosave::offer_recovery() {
  for (const QFileInfo& entry :
       home_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
    QDir abandoned(entry.filePath());
    const std::shared_ptr<QLockFile> lock = try_lock(abandoned);
    if (!lock) continue;
    const QFileInfo copy(abandoned, kCopy);
    if (!copy.exists()) {
      lock->unlock();
      abandoned.removeRecursively();
      continue;
    }
    QFile name(abandoned.filePath(kName));
    const QString subject = name.open(QIODevice::ReadOnly) ? name.readAll() : "a graph";
    QMessageBox* const box =
        question_box(*canvas_.window(), "Recover your work on " + subject + '?',
                     "Weft stopped before it was saved. There is a copy from " +
                         QLocale().toString(copy.lastModified(), "d MMMM yyyy, HH:mm") + '.');
    const QPushButton* const discard = box->addButton("Discard", QMessageBox::DestructiveRole);
    box->setEscapeButton(box->addButton("Later", QMessageBox::RejectRole));
    QPushButton* const accept = box->addButton("Recover", QMessageBox::AcceptRole);
    box->setDefaultButton(accept);
    connect(box, &QDialog::finished, this, [=, this] {
      if (box->clickedButton() == accept) {
        document_.when_work_is_safe([=, this] { recover(abandoned, lock); });
      } else if (box->clickedButton() == discard) {
        lock->unlock();
        QDir(abandoned).removeRecursively();
        offer_recovery();
      }
    });
    return box->open();
  }
}

void Autosave::recover(const QDir& abandoned, const std::shared_ptr<QLockFile>& lock) {
  const std::shared_ptr<Job> job = document_.open(native_path(abandoned.filePath(kCopy)));
  document_.jobs().when_done(job, *this, [=, this] {
    if (!claim_folder()) return;
    // The work is still unsaved, so its copy becomes this window's.
    const auto take = [&](const char* file) {
      folder_.remove(file);
      return QFile::rename(abandoned.filePath(file), folder_.filePath(file));
    };
    if (!take(kCopy)) return;
    take(kName);
    written_name_.clear();
    lock->unlock();
    QDir(abandoned).removeRecursively();
  });
}

}  // namespace weft
