#pragma once

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <chrono>
#include <functional>
#include <memory>

#include "engine/core/stopwatch.h"

namespace weft {

class Canvas;
class Document;
struct Job;

/// Keeps a copy of unsaved work in a folder of this window's own, which an orderly exit removes. So
/// a folder that no running Weft has locked holds work that a crash would have lost.
class Autosave : public QObject {
 public:
  /// `home` holds the folders of all windows. A change is copied `delay` after it was made.
  Autosave(Document& document, Canvas& canvas, const QString& home,
           std::chrono::milliseconds delay = std::chrono::seconds(30));
  ~Autosave() override;

  /// Asks about the newest abandoned work, if there is any.
  void offer_recovery();
  /// Leaves the copy as a crash would, and returns its folder.
  QDir leave_behind();
  /// Copies unsaved work now, with what is being typed, and leaves it behind. Then calls `done`,
  /// even if that failed.
  void save_before_exit(const std::function<void()>& done);

 private:
  bool claim_folder();
  void on_change();
  void save();
  void start_copy();
  void after(const std::shared_ptr<Job>& job, const std::function<void()>& then);
  void on_job_ended(const Job& job);
  void drop_copy();
  void recover(const QDir& abandoned, const std::shared_ptr<QLockFile>& lock);

  Document& document_;
  Canvas& canvas_;
  QDir home_;
  QDir folder_;
  std::unique_ptr<QLockFile> lock_;  // null until there is something to keep
  std::chrono::milliseconds delay_;
  QTimer timer_;
  std::shared_ptr<Job> saving_;
  Stopwatch saving_time_;
  QString written_name_;
};

}  // namespace weft
