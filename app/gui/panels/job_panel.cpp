#include "app/gui/panels/job_panel.h"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <algorithm>

#include "app/gui/model/job_list.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"
#include "engine/jobs/time_left.h"

namespace weft {
namespace {

constexpr int kTextWidth = 270;
constexpr int kProgressSteps = 1000;

}  // namespace

class JobPanel::Row : public QWidget {
 public:
  Row(JobList& jobs, const std::shared_ptr<Job>& job)
      : job_(job), status_(plain_label({}, "faint")), bar_(new QProgressBar) {
    const QString title = to_qt(job->title);
    QToolButton* const cancel = icon_button("close", "Cancel " + title);
    cancel->setFocusPolicy(Qt::TabFocus);
    connect(cancel, &QToolButton::clicked, this, [&jobs, job] { jobs.cancel(*job); });
    bar_->setAccessibleName("Progress of " + title);
    bar_->setRange(0, kProgressSteps);
    bar_->setTextVisible(false);
    bar_->setFixedSize(kTextWidth, 4);
    status_->setFixedWidth(kTextWidth);

    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(4);
    grid->addWidget(plain_label(fontMetrics().elidedText(title, Qt::ElideMiddle, kTextWidth)), 0,
                    0);
    grid->addWidget(bar_, 1, 0);
    grid->addWidget(status_, 2, 0);
    grid->addWidget(cancel, 0, 1, 3, 1);
    refresh();
  }

  const std::shared_ptr<Job>& job() const { return job_; }

  void refresh() {
    // Or the bar would paint the window at once, while the document may be half changed.
    bar_->setUpdatesEnabled(false);
    bar_->setValue(static_cast<int>(job_->progress->fraction() * kProgressSteps));
    bar_->setUpdatesEnabled(true);
    status_->setText(fontMetrics().elidedText(status(), Qt::ElideMiddle, kTextWidth));
  }

 private:
  QString status() {
    if (job_->progress->cancelled()) return "Stopping";
    if (!job_->started) return "Waiting";
    const double fraction = job_->progress->fraction();
    QStringList parts{QString::number(static_cast<int>(100 * fraction)) + '%'};
    if (const std::string phase = job_->progress->phase(); !phase.empty())
      parts << capitalised(phase);
    if (const auto left = time_left_.seconds(fraction)) {
      parts << to_qt(rough_duration(*left)) + " left";
    }
    return parts.join(" · ");
  }

  std::shared_ptr<Job> job_;
  QLabel* status_;
  QProgressBar* bar_;
  TimeLeft time_left_;
};

JobPanel::JobPanel(JobList& jobs) : jobs_(jobs) {
  setObjectName("job_panel");
  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(14, 10, 8, 10);
  column->setSpacing(12);
  hide();

  poll_.setInterval(100);
  connect(&poll_, &QTimer::timeout, this, [this] { std::ranges::for_each(rows_, &Row::refresh); });
  connect(&jobs, &JobList::changed, this, &JobPanel::list_jobs);
}

void JobPanel::list_jobs() {
  std::vector<std::shared_ptr<Job>> active = jobs_.active();
  std::erase_if(active, [](const std::shared_ptr<Job>& job) { return job->quiet; });
  std::erase_if(rows_, [&](Row* row) {
    if (std::ranges::count(active, row->job()) != 0) return false;
    row->hide();
    row->deleteLater();  // its own button may be what brought us here
    return true;
  });
  for (const std::shared_ptr<Job>& job : active) {
    if (std::ranges::count(rows_, job, &Row::job) != 0) continue;
    rows_.push_back(new Row(jobs_, job));
    layout()->addWidget(rows_.back());
  }
  std::ranges::for_each(rows_, &Row::refresh);
  setVisible(!rows_.empty());
  if (rows_.empty()) {
    poll_.stop();
  } else {
    poll_.start();
  }
}

}  // namespace weft
