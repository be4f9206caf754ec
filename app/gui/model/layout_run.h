#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/resident_graph.h"
#include "engine/jobs/mailbox.h"
#include "engine/layout/force_layout.h"
#include "engine/table/computed.h"

namespace weft {

struct DrawableGraph;

/// One layout from its start on: what the worker and the GUI thread share.
class LayoutRun {
 public:
  struct Frame {
    Buffer<Point> positions;
    Buffer<float> depths;
    std::optional<MapFrame> map;
  };

  /// What one job does.
  struct Stretch {
    enum class Kind { kFollowPlan, kStep, kSeparate };

    Kind kind = Kind::kFollowPlan;
    std::optional<std::uint64_t> limit{};  ///< The iteration to stop at. Unset: until it settles.
    bool paced = true;
    std::vector<float> sizes{};     ///< Of the vertices, if overlaps are to be removed.
    std::vector<Column> columns{};  ///< Those that the plan may name, besides the attributes.
  };

  /// The worker calls `moved` when there is a frame to take, and not again until it was taken.
  LayoutRun(std::shared_ptr<Context> context, std::shared_ptr<const DrawableGraph> graph,
            Arrangement start, std::function<void()> moved);

  // On the GUI thread:

  const Frame* take_frame() { return frames_.take(); }
  std::uint64_t iterations() const { return iterations_; }
  /// Whether the last stretch left the vertices where the forces would not.
  bool tidied() const { return tidied_; }
  /// A grab of kNoVertex lets go.
  void grab(const Pin& grab);
  bool has_grabs();
  void pin(std::vector<Pin> pins);

  // On the worker:

  /// Shows where the forces start from. Not to be cancelled, or there would be nothing to show.
  void place_vertices();
  /// Returns what there is to tell the user.
  std::vector<std::string> advance(const std::shared_ptr<Progress>& progress,
                                   const Stretch& stretch);

 private:
  void follow_forces(const std::shared_ptr<Progress>& progress, const Stretch& stretch);
  void iterate(Progress& progress, const Stretch& stretch);
  /// The graph with weights that pull, whatever its own mean.
  const ResidentGraph& strengths();
  void apply_requests();
  void separate(Arrangement& arrangement, const Stretch& stretch, const std::vector<Vertex>& fixed);
  void publish(const Arrangement& arrangement);
  void publish(const Buffer<Point>& positions, const Buffer<float>& depths,
               const std::optional<MapFrame>& map = {});
  void publish() { publish(layout_->positions(), layout_->depths()); }

  std::shared_ptr<Context> context_;
  std::shared_ptr<const DrawableGraph> graph_;
  Arrangement start_;  // its positions are let go once they are used
  std::function<void()> moved_;
  std::optional<ResidentGraph> strengths_;
  std::unique_ptr<ForceLayout> layout_;
  std::vector<Vertex> pinned_;
  Mailbox<Frame> frames_;
  std::atomic<bool> tidied_ = false;
  std::atomic<std::uint64_t> iterations_ = 0;

  std::mutex mutex_;
  std::vector<Pin> grabs_;
  std::optional<std::vector<Pin>> new_pins_;
};

}  // namespace weft
