#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <memory>

#include "engine/jobs/job.h"

namespace weft {

class JobList;

/// Takes steps one after another, each once the job of the one before has ended. It stops at a
/// failure.
class JobChain : public QObject {
  Q_OBJECT

 public:
  /// Returns the job to wait for, or null. What it throws is reported as a job's failure.
  using Step = std::function<std::shared_ptr<Job>()>;

  /// `title` names such a failure.
  JobChain(JobList& jobs, const char* title);

  /// It is taken once events are processed.
  void add(Step step);
  /// Forgets the steps, and cancels the job that it waits for.
  void clear();
  bool is_idle() const { return !awaited_ && steps_.empty(); }

 signals:
  void finished(weft::ExitCode outcome);

 private:
  void advance();
  void on_job_ended(const Job& job);

  JobList& jobs_;
  const char* title_;
  std::deque<Step> steps_;
  std::shared_ptr<Job> awaited_;
  bool stepping_ = false;
  std::size_t failures_ = 0;
};

}  // namespace weft
