#include "app/gui/model/document.h"

#include <QScopedValueRollback>
#include <QUndoStack>
#include <algorithm>
#include <utility>

#include "app/gui/model/commands.h"
#include "app/gui/model/following.h"
#include "app/gui/model/rerun.h"
#include "app/gui/model/text.h"
#include "engine/project/project_pattern.h"
#include "engine/session/periods.h"

namespace weft {

Periods periods_of(const Finding& finding) {
  return {finding.every(), finding.origin->as<AnalysisStep>()->time_column};
}

std::optional<LayoutPlan> layout_plan(const Analysis& analysis, const Request& request) {
  if (analysis.name != "layout") return std::nullopt;
  return read_layout_plan(request);
}

Document::Document(const BackendOptions& options, const std::string& why_no_gpu)
    : backend_(open_backend(options)),
      why_no_gpu_(options.choice == BackendChoice::kAuto ? why_no_cuda() : why_no_gpu),
      scene_(backend_->create_context(Priority::kInteractive)),
      presentation_(scene_, jobs_),
      layout_(*backend_, jobs_, janitor_, scene_),
      history_(std::make_unique<QUndoStack>()),
      window_host_(create_host_context(1)),
      reading_context_(create_host_context(options.threads)),
      upload_context_(backend_->create_context(Priority::kNormal)),
      analysis_context_(backend_->create_context(Priority::kNormal)),
      helper_context_(backend_->create_context(Priority::kNormal)),
      background_context_(backend_->create_context(Priority::kNormal)) {
  connect(history_.get(), &QUndoStack::indexChanged, this, [this] { ++changes_; });
  connect(&layout_, &LiveLayout::about_to_move, this, &Document::record_move);
  connect(&layout_, &LiveLayout::noted, this, &Document::noted);
  layout_.watch(presentation_);
  connect(&layout_, &LiveLayout::state_changed, this, [this] {
    if (layout_.state() == LiveLayout::State::kRunning) return;
    jobs_.guard("Reading the positions", [this] { layout_.deliver(); });
    presentation_.follow_layout();
  });
  resting_.setSingleShot(true);
  resting_.setInterval(300);
  connect(&layout_, &LiveLayout::state_changed, &resting_, qOverload<>(&QTimer::start));
  connect(&layout_, &LiveLayout::released, &resting_, qOverload<>(&QTimer::start));
  connect(&resting_, &QTimer::timeout, this, [this] {
    if (scene_.ready()) jobs_.guard("Remembering the positions", [this] { remember_places(); });
  });
}

// A stack that is destroyed clears itself, which nobody should hear of.
Document::~Document() { history_->disconnect(); }

void Document::remember_places() {
  places()->remember(*stage().visible.version, layout_.arrangement());
}

std::shared_ptr<Job> Document::open_part(Part part, const std::string& name) {
  return open_inner(
      name, [whole = state_.stage, kept = std::move(part), name](const Resources& resources) {
        return weft::open_part(resources, *whole, kept, name);
      });
}

std::shared_ptr<Job> Document::open_projection(const SideProjection& projection) {
  return open_inner("a side of " + name(),
                    [state = state_, projection](const Resources& resources) {
                      return apply(resources, state, projection);
                    });
}

std::shared_ptr<Job> Document::open_inner(const std::string& name, Opening open) {
  return begin(name, std::move(open), [this](State first) {
    const auto& before = stage().grouping;
    const auto& after = first.stage->grouping;
    const bool is_same_overview = before && after && before->graph == after->graph;
    first.outer =
        std::make_shared<State>(is_same_overview && shows_part() ? state_.left() : state_);
    commit_other_graph("open " + to_qt(first.stage->name), first);
  });
}

void Document::leave_part() {
  commit_other_graph("go back to " + to_qt(state_.outer->stage->name), state_.left());
}

void Document::return_to_part(std::size_t part) {
  commit_other_graph("return to " + to_qt(state_.parts.at(part)->stage->name),
                     state_.entered(part));
}

void Document::discard_kept_parts() {
  State next = state_;
  next.parts.clear();
  commit("discard the parts", std::move(next));
}

bool Document::is_active(const std::shared_ptr<Job>& job) const {
  return std::ranges::count(jobs_.active(), job) != 0;
}

void Document::commit_other_graph(const QString& action, State next) {
  const std::shared_ptr<Job> run = last_run_;
  const bool interrupts = is_active(run);
  commit(action, std::move(next));
  if (interrupts) emit noted(run->title + " was stopped", {"it ran on the graph that you left."});
}

Resources Document::loader_resources(const std::shared_ptr<Progress>& progress) {
  reading_context_->report_to(progress);
  upload_context_->report_to(progress);
  return {*reading_context_, *upload_context_, &janitor_, [this](const Stage& stage) {
            return prepare_drawing(*upload_context_, janitor_, stage);
          }};
}

std::shared_ptr<Job> Document::edit(const Edit& edit, std::optional<Point> position) {
  return revise(
      describe(edit), [edit](const Stage&) { return edit; },
      [this, position](const State& edited, const StepReport& report) {
        if (!report.notes.empty()) emit noted("Edited", report.notes);
        if (position) edited.places->remember(edited.stage->whole.version->keys.back(), *position);
      });
}

std::shared_ptr<Job> Document::add_filter(const Filter& filter) {
  return revise("add a filter", [filter](const Stage& stage) {
    FilterStep step{stage.filters()};
    step.filters.push_back(filter);
    return step;
  });
}

std::shared_ptr<Job> Document::remove_filters(const std::vector<Filter>& filters) {
  return revise(filters.size() == 1 ? "remove a filter" : "remove the filters",
                [filters](const Stage& stage) {
                  FilterStep step{stage.filters()};
                  for (const Filter& filter : filters) {
                    const auto found = std::ranges::find(step.filters, filter);
                    if (found != step.filters.end()) step.filters.erase(found);
                  }
                  return step;
                });
}

std::shared_ptr<Job> Document::change_filter(const Filter& filter, const Filter& changed) {
  return revise("change a filter", [filter, changed](const Stage& stage) {
    FilterStep step{stage.filters()};
    const auto found = std::ranges::find(step.filters, filter);
    if (found != step.filters.end()) *found = changed;
    return step;
  });
}

std::shared_ptr<Job> Document::set_period(const std::optional<Filter>& period) {
  const auto step_for = [period](const Stage& stage) {
    FilterStep step{stage.filters()};
    auto place = std::ranges::find(step.filters, Filter::Kind::kPeriod, &Filter::kind);
    if (place != step.filters.end()) place = step.filters.erase(place);
    if (period) step.filters.insert(place, *period);
    return step;
  };
  return revise(
      "move the range of time", step_for, [](State& next, const StepReport&) { show_period(next); },
      true);
}

std::shared_ptr<Job> Document::edit_column(const ColumnEdit& edit) {
  return revise(
      describe(edit), [edit](const Stage&) { return edit; },
      [this, edit](State& next, const StepReport& report) {
        if (edit.kind == ColumnEdit::Kind::kRename) rename_in(next.appearance, edit);
        if (!report.notes.empty()) emit noted("Changed the table", report.notes);
      });
}

std::shared_ptr<Job> Document::revise(const std::string& action,
                                      std::function<Step(const Stage&)> step_for,
                                      std::function<void(State&, const StepReport&)> before_showing,
                                      bool moves_time) {
  std::shared_ptr<std::shared_ptr<const Stage>> newest = newest_stage_.lock();
  if (!newest)
    newest_stage_ = newest = std::make_shared<std::shared_ptr<const Stage>>(state_.stage);
  struct Revision {
    State state;
    StepReport report{};
    std::vector<FreshFinding> computed_again{};
  };
  const auto revision = std::make_shared<Revision>(Revision{state_});

  auto work = [this, newest, revision, step = std::move(step_for), moves_time,
               follow = results_follow_](const auto& progress) {
    const Resources resources = loader_resources(progress);
    State& state = revision->state;
    state.restage(resources, *newest);
    state = apply(resources, state, step(*state.stage), &revision->report);
    prepare_readings(resources.context, state);
    if (moves_time || follow)
      revision->computed_again =
          moves_time ? follow_time(resources, state) : compute_again(resources, state);
    *newest = state.stage;
  };
  auto accept = [this, newest, revision, action, moves_time, prepare = std::move(before_showing)] {
    // Results and looks may have changed meanwhile. What the worker has carried over is kept.
    State next = state_;
    next.restage(window_resources(), revision->state.stage, revision->state.findings);
    for (const auto& [finding, old] : revision->computed_again) {
      const auto listed = std::ranges::find(next.findings, old, as_computed);
      if (listed != next.findings.end() || !old)
        next.add(window_resources(), finding, old ? listed->get() : nullptr);
    }
    if (prepare) prepare(next, revision->report);
    const QScopedValueRollback guard(revising_, true);
    commit(to_qt(action), std::move(next), moves_time ? "time" : "");
  };
  return last_revision_ = jobs_.start(loader_, capitalised(action).toStdString(), std::move(work),
                                      std::move(accept));
}

std::shared_ptr<Job> Document::run(const Analysis& analysis, const Request& request,
                                   const Periods& periods) {
  if (const std::optional<LayoutPlan> plan = layout_plan(analysis, request)) {
    layout_.restart(*plan);
    return layout_.job();
  }
  inputs_.add_arguments(analysis, request.arguments);
  // If a project cannot be read, the job fails on its name.
  Request asked = request;
  jobs_.guard("Reading the pattern", [&] { asked = with_project_patterns(analysis, request); });
  const std::shared_ptr<Finding> finding =
      janitor_.adopt(std::make_unique<Finding>(ask(analysis, in_full(asked), state_)));
  if (!periods.every.empty())
    *finding = for_each_period(*finding, periods.every, periods.time_column);
  const std::string title = finding->title();

  // Its estimates and its result are one step of the history. Cancelling leaves the last estimate.
  static std::uint64_t runs = 0;
  auto deliver = [this, series = "run " + QString::number(++runs), asked_of = places(),
                  delivered = std::make_shared<bool>()](const Finding& found) {
    if (places() == asked_of) add_finding(found, series, std::exchange(*delivered, true));
  };
  auto work = [this, finding, deliver, graph = drawable()](const auto& progress) {
    Request watched = finding->request;
    watched.preview = [&](Result result) {
      analysis_context_->synchronize();
      Finding estimate = *finding;
      estimate.result = std::move(result);
      estimate.result.is_estimate = true;
      copy_to_host(estimate.result);
      QMetaObject::invokeMethod(
          &jobs_, [=, this] { jobs_.guard("Showing the estimate", [&] { deliver(estimate); }); },
          Qt::QueuedConnection);
    };
    analysis_context_->report_to(progress);
    finding->result = compute_finding(*analysis_context_, graph->resident, *finding, watched);
    copy_to_host(finding->result);
  };
  describe_last_run_ = [&analysis, arguments = request.arguments,
                        seed = request.seed](Handover& handed) {
    handed.analysis = &analysis;
    handed.request = {arguments, seed};
  };
  return last_run_ = jobs_.start(analyst_, title, std::move(work), [=] { deliver(*finding); });
}

std::shared_ptr<Job> Document::run_in_turn(const std::string& title,
                                           std::function<void(Context&)> work,
                                           std::function<void()> accept) {
  auto turn = [context = analysis_context_, chore = std::move(work)](const auto& progress) {
    context->report_to(progress);
    chore(*context);
  };
  return jobs_.start(analyst_, title, std::move(turn), std::move(accept));
}

void Document::add_finding(const Finding& finding, const QString& series, bool updates) {
  State next = state_;
  next.add(window_resources(), finding, updates ? next.counterpart(finding) : nullptr);
  if (!finding.every().empty()) show_period(next);
  commit("run " + to_qt(finding.analysis->title), std::move(next), series);
  if (!updates) emit finding_added();
}

void Document::show(std::shared_ptr<const Finding> finding) {
  State next = state_;
  next.show(std::move(finding));
  commit("show another result", std::move(next), "show");
}

void Document::forget(const Finding& finding) {
  jobs_.guard("Discarding the result", [&] {
    State next = state_;
    next.remove(finding);
    commit("discard " + to_qt(finding.analysis->title), std::move(next));
  });
}

void Document::set_appearance(const Appearance& appearance, const QString& action,
                              bool continuous) {
  if (appearance == state_.appearance) return;
  State next = state_;
  next.appearance = appearance;
  commit(action, std::move(next), continuous ? action : QString());
}

void Document::change_look(const QString& action, const std::function<void(Appearance&)>& alter,
                           bool continuous) {
  Appearance look = state_.appearance;
  alter(look);
  set_appearance(look, action, continuous);
}

std::shared_ptr<Job> Document::run_aside(const std::string& title, bool quiet,
                                         std::function<void(Context&)> work,
                                         std::function<void()> accept) {
  auto aside = [context = quiet ? helper_context_ : background_context_,
                chore = std::move(work)](const auto& progress) {
    context->report_to(progress);
    chore(*context);
  };
  return quiet ? jobs_.start_quietly(helper_, title, std::move(aside), std::move(accept))
               : jobs_.start(background_, title, std::move(aside), std::move(accept));
}

void Document::commit(const QString& action, State next, const QString& series) {
  history_->push(new StateCommand(
      action, state_, std::move(next), [this](const State& state) { restore(state); }, series));
}

void Document::restore(const State& state) {
  const State before = std::exchange(state_, state);
  state_.has_been_drawn = true;
  state_.layout = nullptr;  // the window has its own
  const bool restaged = before.stage != state_.stage;
  const bool reopened = !before.stage || before.places != places();
  if (reopened) {
    analyst_.supersede();
    last_run_.reset();
  }
  if (restaged && !revising_) {
    // Whatever waits would build on a stage that is no longer on show.
    loader_.supersede();
    newest_stage_.reset();
  }
  const bool shown = !restaged || jobs_.guard("Showing the graph", [&] {
    if (before.stage)
      before.places->remember(*before.stage->visible.version, layout_.arrangement());
    const bool running = !reopened && layout_.state() == LiveLayout::State::kRunning;
    scene_.set_graph(drawable());
    layout_.set_graph(drawable(), places()->recall(*stage().visible.version, stage().seed),
                      running);
  });
  if (!shown) {
    layout_.drop_graph();
    scene_ = Scene(scene_.context().shared_from_this());
  }
  supply_embeddings(before.shown != state_.shown);
  presentation_.show(state_);
  if (before.findings != state_.findings) emit findings_changed();
  if (reopened) emit graph_changed();
}

void Document::record_move(const QString& action) {
  jobs_.guard("Remembering the positions", [&] {
    Arrangement before = layout_.arrangement();
    if (!before.positions.empty())
      history_->push(new MoveCommand(action, layout_, jobs_, std::move(before)));
  });
}

}  // namespace weft
