#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/core/stopwatch.h"
#include "engine/jobs/worker.h"

namespace weft {

/// The jobs that the user can see and cancel, and the way back from workers to the GUI thread.
class JobList : public QObject {
  Q_OBJECT

 public:
  /// Queues `work` on a worker that this list outlives. Then `accept` runs on the GUI thread,
  /// unless the job failed, was cancelled or is stale.
  std::shared_ptr<Job> start(Worker& worker, std::string title, Worker::Work work,
                             std::function<void()> accept = {});

  /// The same for a job that no card shows.
  std::shared_ptr<Job> start_quietly(Worker& worker, std::string title, Worker::Work work,
                                     std::function<void()> accept);

  /// For work that needs OpenGL: calls `step` between events until it returns true.
  std::shared_ptr<Job> start_in_steps(std::string title, std::function<bool(Progress&)> step);

  /// Runs brief back-end work at once. Returns false if it threw, which is reported as a job's end.
  bool guard(const char* title, const std::function<void()>& work);

  /// Calls `then` if the job succeeds while `owner` lives.
  void when_done(std::shared_ptr<Job> job, QObject& owner, std::function<void()> then);

  void cancel(const Job& job);
  void cancel_all();

  /// Those that run or wait, oldest first.
  std::vector<std::shared_ptr<Job>> active() const;

 signals:
  void changed();
  /// Whoever started the job may still add to its failure.
  void about_to_end(weft::Job& job);
  void ended(const weft::Job& job);

 private:
  struct Entry {
    std::shared_ptr<Job> job;
    Stopwatch age{};
    double cancelled_at = -1;
  };

  std::shared_ptr<Job> submit(Worker& worker, std::string title, Worker::Work work,
                              std::function<void()> accept);
  void add(std::shared_ptr<Job> job);
  void finish(const std::shared_ptr<Job>& job);

  std::vector<Entry> entries_;
};

}  // namespace weft
