#include "app/gui/panels/timeline_panel.h"

#include <QComboBox>
#include <QPushButton>

#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"
#include "app/gui/widgets/timeline_view.h"
#include "engine/exec/work_totals.h"

namespace weft {
namespace {

constexpr unsigned kLayoutIterations = 50;

bool has_gpu(const Document& document) { return document.backend().kind() == BackendKind::kCuda; }

}  // namespace

TimelinePanel::TimelinePanel(Document& document)
    : document_(document),
      subjects_(choice_list("Job", {"The result on show", "The layout"})),
      summary_(plain_label()),
      record_(push_button("Run it again", this, [this] { run(false); })),
      compare_(push_button(has_gpu(document) ? "Compare with the CPU" : "Compare with one thread",
                           this, [this] { run(true); })),
      own_view_(new TimelineView("Timeline of the job")),
      other_view_(new TimelineView("Timeline of the comparison")),
      totals_(new LazyTable("Time by kernel")) {
  setObjectName("timeline_panel");
  subjects_->setMinimumContentsLength(15);
  summary_->setWordWrap(true);
  totals_->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 42);
  auto* const header = new QHBoxLayout;
  header->setSpacing(10);
  header->addWidget(subjects_);
  header->addWidget(summary_, 1);
  header->addWidget(record_);
  header->addWidget(compare_);
  auto* const body = new QHBoxLayout;
  body->setSpacing(16);
  body->addWidget(own_view_, 2);
  body->addWidget(other_view_, 2);
  body->addWidget(totals_, 1);
  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(14, 2, 14, 8);
  column->addLayout(header);
  column->addLayout(body, 1000);
  column->addStretch(1);

  const auto forget = [this] {
    latest_job_.replace(nullptr);
    runs_ = {};
    invalidate();
  };
  connect(&document.presentation(), &Presentation::finding_changed, this, forget);
  connect(subjects_, &QComboBox::activated, this, forget);
}

std::shared_ptr<const Finding> TimelinePanel::subject() const {
  const std::shared_ptr<const Finding>& shown = document_.presentation().shared_finding();
  if (!shown || subjects_->currentIndex() != 0) return nullptr;
  return as_computed(shown);
}

void TimelinePanel::run(bool compares) {
  const std::shared_ptr<const Finding> finding = subject();
  LayoutPlan plan = document_.layout().plan();
  if (plan.method == LayoutMethod::kForces) plan.iterations = kLayoutIterations;
  const Analysis* const analysis = finding ? finding->analysis : &find_analysis("layout");
  Request request = finding ? repeated_request(*finding) : layout_request(plan);
  if (!finding) request.known_columns = document_.presentation().computed_columns();
  const auto graph = finding ? finding->scope->graph : document_.stage().visible.version->graph;
  const auto runs = std::make_shared<Runs>(Runs{compares ? runs_.own : std::nullopt, {}});
  auto work = [=, threads = has_gpu(document_) ? document_.backend().host_threads()
                                               : 1](Context& context) {
    if (!runs->own) {
      const bool is_known = compares && finding && finding->result.timeline;
      runs->own =
          is_known ? outcome_of(finding->result) : run_again(context, *analysis, request, graph);
    }
    if (!compares) return;
    const std::shared_ptr<Context> processor = create_host_context(threads);
    processor->report_with(context);
    runs->other = run_again(*processor, *analysis, request, graph);
  };
  latest_job_.replace(document_.run_in_turn((compares ? "Comparing " : "Timing ") + analysis->title,
                                            std::move(work), [this, runs] {
                                              runs_ = *runs;
                                              invalidate();
                                            }));
}

QString TimelinePanel::summary(const Timeline* timeline) const {
  const std::shared_ptr<const Finding> finding = subject();
  const QString title = finding
                            ? to_qt(finding->title())
                            : QString("Up to %1 iterations of the layout").arg(kLayoutIterations);
  if (timeline == nullptr) return title + ": run it to record a timeline.";
  const double seconds = runs_.own ? runs_.own->seconds : finding->result.compute_seconds;
  const QString own = title + ": " + duration_text(seconds) + " on " + to_qt(timeline->device);
  if (!runs_.own || !runs_.other) return own + '.';
  const QString verdict = !finding                          ? ""
                          : agree(*runs_.own, *runs_.other) ? " The answers agree."
                                                            : " The answers differ.";
  return own + ", and " + duration_text(runs_.other->seconds) + " on " +
         to_qt(runs_.other->timeline->device) +
         " (right): " + QString::number(runs_.other->seconds / seconds, 'f', 1) +
         " times as long." + verdict;
}

void TimelinePanel::show_totals(const Timeline* timeline) {
  totals_->setVisible(timeline != nullptr && !runs_.other);
  if (timeline == nullptr) return;
  std::vector<DisplayRow> rows;
  for (const WorkTotal& total : work_totals(*timeline)) {
    rows.push_back({{to_qt(total.name), count_text(total.times), duration_text(total.seconds)}});
  }
  totals_->set_rows({{"Work", Qt::AlignLeft}, {"Times"}, {"In all"}}, rows);
}

void TimelinePanel::refresh() {
  const std::shared_ptr<const Finding> finding = subject();
  const std::shared_ptr<const Timeline> timeline = runs_.own ? runs_.own->timeline
                                                   : finding ? finding->result.timeline
                                                             : nullptr;
  own_view_->set_timeline(timeline);
  other_view_->set_timeline(runs_.other ? runs_.other->timeline : nullptr);
  summary_->setText(summary(timeline.get()));
  record_->setText(timeline ? "Run it again" : "Run it");
  show_totals(timeline.get());
}

}  // namespace weft
