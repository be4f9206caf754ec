#include "app/gui/model/live_layout.h"

#include <utility>

#include "app/gui/model/layout_run.h"
#include "app/gui/model/presentation.h"

namespace weft {

LiveLayout::LiveLayout(Backend& backend, JobList& jobs, Worker& janitor, Scene& scene)
    : jobs_(jobs),
      janitor_(janitor),
      scene_(scene),
      context_(backend.create_context(Priority::kNormal)) {
  connect(&jobs, &JobList::ended, this, &LiveLayout::on_job_ended);
}

LiveLayout::~LiveLayout() = default;

void LiveLayout::watch(const Presentation& presentation) {
  presentation_ = &presentation;
  connect(&presentation, &Presentation::column_changed, this, [this] {
    if (!run_ || pinned_ == presentation_->pinned()) return;
    pinned_ = presentation_->pinned();
    jobs_.guard("Pinning", [this] { run_->pin(pins()); });
  });
}

void LiveLayout::set_graph(std::shared_ptr<const DrawableGraph> graph, Arrangement arrangement,
                           bool running) {
  graph_ = std::move(graph);
  pinned_.clear();
  arrangement.plan.iterations.reset();
  const bool placed = !arrangement.positions.empty();
  const bool goes_on = running && arrangement.plan.method == LayoutMethod::kForces;
  start_run(std::move(arrangement));
  if (goes_on || !placed) follow_plan();
}

void LiveLayout::drop_graph() {
  pause();
  grab_.reset();
  run_.reset();
  graph_.reset();
}

void LiveLayout::restart(const LayoutPlan& plan, bool waiting) {
  if (!graph_) return;
  emit about_to_move("restart the layout");
  const LayoutPlan before = plan_before_.value_or(plan_);
  start_run({plan});
  plan_before_ = before;
  waiting ? start_job(Task::kStep, 0) : follow_plan();
  emit restarted();
}

void LiveLayout::place(Arrangement arrangement) {
  const bool of_another_kind =
      arrangement.plan.method != plan_.method || arrangement.plan.dimensions != plan_.dimensions;
  start_run(std::move(arrangement));
  if (of_another_kind) emit restarted();
}

std::vector<Point> LiveLayout::positions() {
  deliver();
  return scene_.positions();
}

Arrangement LiveLayout::arrangement() {
  return {plan_, positions(), scene_.depths(), scene_.map()};
}

std::vector<Pin> LiveLayout::pins() const {
  if (pinned_.empty() || !scene_.ready()) return {};
  const std::vector<Point> positions = scene_.positions();
  const std::vector<float> depths = scene_.depths();
  std::vector<Pin> pins;
  pins.reserve(pinned_.size());
  for (const Vertex vertex : pinned_) {
    pins.push_back(
        {vertex, {positions[vertex].x, positions[vertex].y, depths.empty() ? 0 : depths[vertex]}});
  }
  return pins;
}

void LiveLayout::start_run(Arrangement start) {
  worker_.supersede();
  job_.reset();
  plan_ = start.plan;
  plan_before_.reset();
  separated_ = false;
  grab_.reset();
  const bool placed = !start.positions.empty();
  start.depths.resize(plan_.dimensions == 3 && !start.depths.empty() ? start.positions.size() : 0);
  if (placed) {
    scene_.set_map(plan_.method == LayoutMethod::kMap ? start.map : std::nullopt);
    scene_.set_positions(upload(scene_.context(), start.positions),
                         upload(scene_.context(), start.depths));
  }
  run_ = janitor_.adopt(std::make_unique<LayoutRun>(context_, graph_, std::move(start), [this] {
    QMetaObject::invokeMethod(this, &LiveLayout::moved, Qt::QueuedConnection);
  }));
  jobs_.guard("Pinning", [this] { run_->pin(pins()); });
  if (placed) {
    set_state(State::kPaused);
    emit moved();
  } else if (plan_.method == LayoutMethod::kForces) {
    // A job of its own, which a pause cannot withdraw. If it fails, the next one tries and reports.
    worker_.submit({}, [run = run_](const auto&) { run->place_vertices(); });
  }
}

bool LiveLayout::go_on_from_here(const LayoutPlan& plan) {
  return jobs_.guard("Reading the positions",
                     [&] { start_run({plan, positions(), scene_.depths(), scene_.map()}); });
}

bool LiveLayout::ready_the_forces() {
  if (plan_.method != LayoutMethod::kForces) {
    const bool ready = go_on_from_here({.seed = plan_.seed, .dimensions = plan_.dimensions});
    emit restarted();  // they work at another scale
    return ready;
  }
  return !separated_ || go_on_from_here(plan_);
}

void LiveLayout::resume() {
  if (!run_ || state_ == State::kRunning) return;
  emit about_to_move("resume the layout");
  if (plan_.iterations && iterations() >= *plan_.iterations) plan_.iterations.reset();
  if (ready_the_forces()) follow_plan();
}

void LiveLayout::step() {
  if (!run_) return;
  pause();
  emit about_to_move("step the layout");
  if (ready_the_forces()) run_until(iterations() + 1);
}

void LiveLayout::run_until(std::optional<std::uint64_t> iteration) {
  if (!run_) return;
  pause();
  plan_.iterations.reset();
  if (ready_the_forces()) start_job(iteration ? Task::kStep : Task::kFollowPlan, iteration);
}

void LiveLayout::separate() {
  if (!run_ || !scene_.ready() || plan_.dimensions != 2) return;
  emit about_to_move("remove overlaps");
  if (!go_on_from_here(plan_)) return;
  separated_ = true;
  start_job(Task::kSeparate, std::nullopt);
}

void LiveLayout::wake() {
  if (state_ == State::kSettled && !run_->tidied()) follow_plan();
}

void LiveLayout::pause() {
  if (!job_) return;
  jobs_.cancel(*std::exchange(job_, nullptr));
  set_state(State::kPaused);
}

void LiveLayout::hold(Vertex vertex, Point seen_at) {
  if (!grab_) emit about_to_move("move a vertex");
  grab_ = {vertex, seen_at};
  run_->grab({vertex, scene_.move_vertex(vertex, seen_at)});
  wake();
}

void LiveLayout::release() {
  if (!std::exchange(grab_, std::nullopt)) return;
  run_->grab({});
  emit released();
  wake();
}

void LiveLayout::deliver() {
  const LayoutRun::Frame* const frame = run_ ? run_->take_frame() : nullptr;
  if (frame == nullptr) return;
  scene_.set_map(frame->map);
  scene_.set_positions(frame->positions, frame->depths);
  if (grab_) scene_.move_vertex(grab_->vertex, grab_->seen_at);
}

std::uint64_t LiveLayout::iterations() const { return run_ ? run_->iterations() : 0; }

void LiveLayout::start_job(Task task, std::optional<std::uint64_t> limit) {
  using Kind = LayoutRun::Stretch::Kind;
  LayoutRun::Stretch stretch{Kind::kFollowPlan, limit, paced_};
  if (task != Task::kFollowPlan) stretch.kind = task == Task::kStep ? Kind::kStep : Kind::kSeparate;
  if (plan_.no_overlap || task == Task::kSeparate) {
    jobs_.guard("Reading the sizes", [&] { stretch.sizes = scene_.sizes(); });
  }
  if (plan_.method != LayoutMethod::kForces && presentation_ != nullptr) {
    stretch.columns = presentation_->computed_columns();
  }
  counted_ = stretch.limit.has_value();
  const auto warnings = std::make_shared<std::vector<std::string>>();
  job_ = jobs_.start(
      worker_, "Layout",
      [run = run_, asked = std::move(stretch), warnings](const auto& progress) {
        *warnings = run->advance(progress, asked);
      },
      [this, warnings] {
        if (!warnings->empty()) emit noted("Layout", *warnings);
      });
  set_state(State::kRunning);
}

void LiveLayout::on_job_ended(const Job& job) {
  if (&job != job_.get()) return;
  const bool settled = job.succeeded() && !counted_;
  job_.reset();
  const std::optional<LayoutPlan> before = std::exchange(plan_before_, std::nullopt);
  if (job.failed() && before && iterations() == 0) {
    go_on_from_here(*before);  // the picture is still that plan's
  }
  if (settled && !run_->tidied() && run_->has_grabs()) {
    follow_plan();  // the pointer moved just as it came to rest
  } else {
    set_state(settled ? State::kSettled : State::kPaused);
  }
}

void LiveLayout::set_state(State state) {
  state_ = state;
  scene_.set_moving(state == State::kRunning);
  emit state_changed();
}

}  // namespace weft
