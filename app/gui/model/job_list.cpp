#include "app/gui/model/job_list.h"

#include <QLoggingCategory>
#include <QTimer>
#include <algorithm>
#include <utility>

namespace weft {
namespace {

Q_LOGGING_CATEGORY(job_log, "weft.jobs", QtWarningMsg)

}  // namespace

std::shared_ptr<Job> JobList::start(Worker& worker, std::string title, Worker::Work work,
                                    std::function<void()> accept) {
  std::shared_ptr<Job> job = submit(worker, std::move(title), std::move(work), std::move(accept));
  add(job);
  return job;
}

std::shared_ptr<Job> JobList::start_quietly(Worker& worker, std::string title, Worker::Work work,
                                            std::function<void()> accept) {
  std::shared_ptr<Job> job = submit(worker, std::move(title), std::move(work), std::move(accept));
  job->quiet = true;
  add(job);
  return job;
}

std::shared_ptr<Job> JobList::submit(Worker& worker, std::string title, Worker::Work work,
                                     std::function<void()> accept) {
  auto conclude = [this, &worker, accept = std::move(accept)](const std::shared_ptr<Job>& job) {
    if (!worker.is_current(*job)) job->progress->cancel();
    if (job->succeeded() && accept) job->attempt(accept);
    finish(job);
  };
  auto report = [this, conclude = std::move(conclude)](const std::shared_ptr<Job>& job) {
    QMetaObject::invokeMethod(this, [conclude, job] { conclude(job); }, Qt::QueuedConnection);
  };
  return worker.submit(std::move(title), std::move(work), std::move(report));
}

std::shared_ptr<Job> JobList::start_in_steps(std::string title,
                                             std::function<bool(Progress&)> step) {
  auto job = std::make_shared<Job>(std::move(title));
  auto* const timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, [this, timer, job, step = std::move(step)] {
    bool done = true;
    job->attempt([&] { done = step(*job->progress); });
    if (!done) return;
    timer->stop();
    timer->deleteLater();
    finish(job);
  });
  timer->start(1);
  add(job);
  return job;
}

bool JobList::guard(const char* title, const std::function<void()>& work) {
  Job job(title);
  job.attempt(work);
  if (!job.succeeded()) emit ended(job);
  return job.succeeded();
}

void JobList::when_done(std::shared_ptr<Job> job, QObject& owner, std::function<void()> then) {
  auto* const waiter = new QObject(&owner);
  connect(this, &JobList::ended, waiter,
          [waiter, awaited = std::move(job), proceed = std::move(then)](const Job& other) {
            if (&other != awaited.get()) return;
            waiter->deleteLater();
            if (other.succeeded()) proceed();
          });
}

void JobList::cancel(const Job& job) {
  job.progress->cancel();
  for (Entry& entry : entries_) {
    if (entry.job.get() == &job && entry.cancelled_at < 0) entry.cancelled_at = entry.age.seconds();
  }
  emit changed();
}

void JobList::cancel_all() {
  for (const std::shared_ptr<Job>& job : active()) cancel(*job);
}

std::vector<std::shared_ptr<Job>> JobList::active() const {
  std::vector<std::shared_ptr<Job>> jobs;
  for (const Entry& entry : entries_) {
    const bool withdrawn = entry.job->progress->cancelled() && !entry.job->started;
    if (!withdrawn) jobs.push_back(entry.job);
  }
  return jobs;
}

void JobList::add(std::shared_ptr<Job> job) {
  entries_.push_back({std::move(job)});
  emit changed();
}

void JobList::finish(const std::shared_ptr<Job>& job) {
  const auto entry = std::ranges::find(entries_, job, &Entry::job);
  const double seconds = entry->age.seconds();
  if (entry->cancelled_at >= 0) {
    qCDebug(job_log, "%s: stopped %.1f ms after cancel", job->title.c_str(),
            1000 * (seconds - entry->cancelled_at));
  } else {
    qCDebug(job_log, "%s: %s after %.1f ms", job->title.c_str(),
            job->succeeded() ? "done" : "abandoned", 1000 * seconds);
  }
  entries_.erase(entry);
  emit about_to_end(*job);
  emit ended(*job);
  emit changed();
}

}  // namespace weft
