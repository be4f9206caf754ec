#include "app/gui/model/layout_run.h"

#include <chrono>
#include <thread>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/weights.h"
#include "engine/layout/overlap.h"
#include "engine/layout/packing.h"
#include "engine/layout/ruled_layouts.h"
#include "render/scene.h"

namespace weft {
namespace {

/// The early iterations, in which the shape unfolds, last long enough to be watched.
std::chrono::microseconds paced_step(std::uint64_t iterations) {
  constexpr std::uint64_t kUnfoldingIterations = 300;
  return std::chrono::microseconds(1'000'000 / (iterations < kUnfoldingIterations ? 60 : 240));
}

}  // namespace

LayoutRun::LayoutRun(std::shared_ptr<Context> context, std::shared_ptr<const DrawableGraph> graph,
                     Arrangement start, std::function<void()> moved)
    : context_(std::move(context)),
      graph_(std::move(graph)),
      start_(std::move(start)),
      moved_(std::move(moved)) {}

void LayoutRun::grab(const Pin& grab) {
  const std::scoped_lock lock(mutex_);
  if (!grabs_.empty() && grabs_.back().vertex == grab.vertex) grabs_.pop_back();
  grabs_.push_back(grab);
}

bool LayoutRun::has_grabs() {
  const std::scoped_lock lock(mutex_);
  return !grabs_.empty();
}

void LayoutRun::pin(std::vector<Pin> pins) {
  const std::scoped_lock lock(mutex_);
  new_pins_ = std::move(pins);
}

const ResidentGraph& LayoutRun::strengths() {
  if (!strengths_) strengths_.emplace(*context_, with_strengths(graph_->resident.shared_host()));
  return *strengths_;
}

void LayoutRun::place_vertices() {
  if (layout_) return;
  check_layout_plan(start_.plan);
  context_->report_to(std::make_shared<Progress>());
  layout_ = create_layout(*context_, strengths().undirected(), start_);
  const bool seeded = start_.positions.empty();
  start_ = {start_.plan};
  apply_requests();
  if (seeded) publish();
}

std::vector<std::string> LayoutRun::advance(const std::shared_ptr<Progress>& progress,
                                            const Stretch& stretch) {
  std::vector<std::string> warnings;
  try {
    context_->report_to(progress);
    if (stretch.kind == Stretch::Kind::kSeparate) {
      Arrangement separated = start_;
      apply_requests();
      separate(separated, stretch, pinned_);
      publish(separated);
    } else if (start_.plan.method == LayoutMethod::kForces) {
      follow_forces(progress, stretch);
    } else {
      check_layout_plan(start_.plan);
      progress->begin_phase("Placing the vertices", 0, 1);
      Arrangement placed =
          place_by_rule(*context_, strengths(), start_.plan, stretch.columns, warnings);
      if (start_.plan.no_overlap) separate(placed, stretch, {});
      publish(placed);
    }
  } catch (const Error&) {
    // Queued kernels still read the graph, which may now be freed.
    context_->synchronize();
    throw;
  }
  return warnings;
}

void LayoutRun::follow_forces(const std::shared_ptr<Progress>& progress, const Stretch& stretch) {
  place_vertices();
  context_->report_to(progress);
  if (layout_->settled()) layout_->wake();
  tidied_ = false;
  try {
    iterate(*progress, stretch);
  } catch (const Cancelled&) {
    if (!stretch.paced) publish();
    throw;
  }
  const bool packs = !stretch.limit && pinned_.empty();
  const bool separates = start_.plan.no_overlap && stretch.kind == Stretch::Kind::kFollowPlan;
  if (packs || separates) {
    Arrangement rested{start_.plan, download(*context_, layout_->positions()),
                       download(*context_, layout_->depths())};
    const bool packed = packs && pack_components(*context_, graph_->resident.undirected(), rested);
    if (separates) separate(rested, stretch, pinned_);
    tidied_ = packed || separates;
    if (tidied_) layout_->place(rested);
  }
  publish();
}

void LayoutRun::iterate(Progress& progress, const Stretch& stretch) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kUnpacedFrame{1000};

  const std::optional<std::uint64_t> limit = stretch.limit;
  Clock::time_point shown = Clock::now();
  for (apply_requests(); limit ? iterations_ < *limit : !layout_->settled(); apply_requests()) {
    const Clock::time_point began = Clock::now();
    layout_->step();
    context_->synchronize();
    iterations_ = layout_->iterations();
    if (stretch.paced || began - shown > kUnpacedFrame) {
      publish();
      shown = began;
    }
    progress.begin_phase("Iteration " + format_count(iterations_), 0, 1);
    progress.advance(limit ? static_cast<double>(iterations_) / static_cast<double>(*limit)
                           : layout_->completion());
    if (stretch.paced) std::this_thread::sleep_until(began + paced_step(iterations_));
  }
}

void LayoutRun::apply_requests() {
  const std::scoped_lock lock(mutex_);
  if (new_pins_) {
    pinned_.clear();
    for (const Pin& pin : *new_pins_) pinned_.push_back(pin.vertex);
  }
  if (!layout_) return;
  if (new_pins_) layout_->pin(*new_pins_);
  new_pins_.reset();
  for (const Pin& grab : grabs_) {
    if (grab.vertex == kNoVertex) {
      layout_->release();
    } else {
      layout_->hold(grab);
    }
    layout_->wake();
  }
  grabs_.clear();
}

void LayoutRun::separate(Arrangement& arrangement, const Stretch& stretch,
                         const std::vector<Vertex>& fixed) {
  context_->progress().begin_phase("Removing overlaps", context_->progress().fraction(), 1);
  remove_overlaps(arrangement.positions, graph_->resident.host().undirected.view(), stretch.sizes,
                  fixed, context_->progress());
}

void LayoutRun::publish(const Arrangement& arrangement) {
  tidied_ = true;
  publish(upload(*context_, arrangement.positions), upload(*context_, arrangement.depths),
          arrangement.map);
}

void LayoutRun::publish(const Buffer<Point>& positions, const Buffer<float>& depths,
                        const std::optional<MapFrame>& map) {
  Frame& frame = frames_.draft();
  frame.map = map;
  copy_over(*context_, positions, frame.positions);
  copy_over(*context_, depths, frame.depths);
  context_->synchronize();
  if (frames_.publish()) moved_();
}

}  // namespace weft
