#pragma once

#include <QObject>
#include <optional>

#include "app/gui/model/job_chain.h"
#include "app/gui/teaching/lesson.h"
#include "app/gui/teaching/playback.h"

namespace weft {

/// What is being taught: a trace, a lesson, or a lesson's page with a trace. One pair of keys leads
/// through the steps and on to the next page.
class Classroom : public QObject {
  Q_OBJECT

 public:
  explicit Classroom(Document& document);

  Playback& playback() { return playback_; }

  /// Returns the job that opens its graph. Throws InputError for a broken file.
  std::shared_ptr<Job> open_lesson(const QString& path);
  /// The same for a user: it asks about unsaved work, and reports a fault.
  void offer_lesson(const QString& path);
  void close();

  /// Null if none is open.
  const Lesson* lesson() const { return lesson_.get(); }
  std::size_t page() const { return page_; }
  bool is_active() const { return lesson_ || playback_.command(); }
  /// Whether a page is still being set up.
  bool is_busy() const { return !chain_.is_idle(); }

  bool has_next() const;
  bool has_previous() const;
  void next();
  void previous();
  void turn_to(std::size_t page);

 signals:
  void changed();

 private:
  /// A step of the chain, whose failure is blamed on that line of the lesson.
  void add_task(std::uint64_t line, JobChain::Step task);
  void queue_page();

  Document& document_;
  Playback playback_;
  JobChain chain_;
  std::shared_ptr<const Lesson> lesson_;
  std::shared_ptr<const Lesson> awaited_lesson_;
  std::shared_ptr<Job> opening_;
  std::shared_ptr<Job> task_;
  std::uint64_t task_line_ = 0;
  std::size_t page_ = 0;
  bool was_saved_ = false;  // before the page's own changes, which are nothing to ask about
};

}  // namespace weft
