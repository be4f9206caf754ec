#include "app/gui/model/job_chain.h"

#include <QScopedValueRollback>

#include "app/gui/model/job_list.h"

namespace weft {

JobChain::JobChain(JobList& jobs, const char* title) : jobs_(jobs), title_(title) {
  connect(&jobs, &JobList::ended, this, &JobChain::on_job_ended);
}

void JobChain::add(Step step) {
  steps_.push_back(std::move(step));
  QMetaObject::invokeMethod(this, &JobChain::advance, Qt::QueuedConnection);
}

void JobChain::clear() {
  steps_.clear();
  if (awaited_) jobs_.cancel(*std::exchange(awaited_, nullptr));
}

void JobChain::advance() {
  while (!awaited_ && !steps_.empty()) {
    const Step step = std::move(steps_.front());
    steps_.pop_front();
    const QScopedValueRollback busy(stepping_, true);
    const std::size_t failures = failures_;
    jobs_.guard(title_, [&] { awaited_ = step(); });
    if (failures == failures_ && is_idle()) emit finished(ExitCode::kDone);
  }
}

void JobChain::on_job_ended(const Job& job) {
  // Any failure counts, such as that of colouring a result: what follows would be wrong.
  if ((!awaited_ && !stepping_) || (&job != awaited_.get() && !job.failed())) return;
  awaited_.reset();
  if (!job.succeeded()) {
    ++failures_;
    steps_.clear();
  }
  if (steps_.empty()) return emit finished(job.outcome);
  advance();
}

}  // namespace weft
