#pragma once

#include <QObject>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/model/job_list.h"
#include "engine/core/types.h"
#include "engine/exec/context.h"
#include "engine/layout/layout_plan.h"

namespace weft {

struct DrawableGraph;
struct Pin;
class LayoutRun;
class Presentation;
class Scene;

/// The layout that unfolds on screen. It has a worker and a context of its own, so it keeps moving
/// during an analysis. Each stretch between two rests is a job.
class LiveLayout : public QObject {
  Q_OBJECT

 public:
  enum class State { kPaused, kRunning, kSettled };

  /// `janitor` frees the layouts that are dropped.
  LiveLayout(Backend& backend, JobList& jobs, Worker& janitor, Scene& scene);
  ~LiveLayout() override;

  /// Unpaced, it runs as fast as it can and shows few of its steps.
  void set_paced(bool paced) { paced_ = paced; }

  /// From then on it heeds that one's pins, and a plan may name its columns.
  void watch(const Presentation& presentation);

  /// With no positions, it follows the plan. With some, it goes on from them if `running`.
  void set_graph(std::shared_ptr<const DrawableGraph> graph, Arrangement arrangement, bool running);
  /// Until the next graph, there is nothing to lay out.
  void drop_graph();
  /// If `waiting`, it only shows where the forces start from.
  void restart(const LayoutPlan& plan, bool waiting = false);
  /// Puts the vertices there, and pauses.
  void place(Arrangement arrangement);
  /// The newest, or none before the first.
  std::vector<Point> positions();
  Arrangement arrangement();
  /// Lets the forces act, whatever placed the vertices.
  void resume();
  void pause();
  /// Pauses, and runs one more iteration.
  void step();
  /// Runs to that iteration of the forces, or until they settle, with no new step in the history.
  void run_until(std::optional<std::uint64_t> iteration);
  /// Stops, and moves the vertices off each other.
  void separate();

  /// Keeps a vertex under the pointer. This wakes a settled layout, but not a paused one, nor
  /// one that was packed, separated or placed by a rule.
  void hold(Vertex vertex, Point seen_at);
  void release();

  /// Brings the scene up to the newest positions.
  void deliver();

  State state() const { return state_; }
  const LayoutPlan& plan() const { return plan_; }
  std::uint64_t iterations() const;
  /// Null unless it is running.
  const std::shared_ptr<Job>& job() const { return job_; }

 signals:
  void state_changed();
  /// The user is about to change the positions: "restart the layout".
  void about_to_move(const QString& action);
  /// There is something to deliver. It does not repeat until that was done.
  void moved();
  /// The vertices are about to be somewhere else altogether.
  void restarted();
  /// A vertex that was held has been let go.
  void released();
  void noted(const std::string& title, const std::vector<std::string>& notes);

 private:
  struct Grab {
    Vertex vertex;
    Point seen_at;
  };
  enum class Task { kFollowPlan, kStep, kSeparate };

  void start_run(Arrangement start);
  // These two return false if they failed.
  bool go_on_from_here(const LayoutPlan& plan);
  bool ready_the_forces();
  std::vector<Pin> pins() const;
  void wake();
  void follow_plan() { start_job(Task::kFollowPlan, plan_.iterations); }
  void start_job(Task task, std::optional<std::uint64_t> limit);
  void on_job_ended(const Job& job);
  void set_state(State state);

  JobList& jobs_;
  Worker& janitor_;
  Scene& scene_;
  std::shared_ptr<Context> context_;
  std::shared_ptr<const DrawableGraph> graph_;
  std::shared_ptr<LayoutRun> run_;
  std::shared_ptr<Job> job_;
  LayoutPlan plan_;
  std::optional<LayoutPlan> plan_before_;  // to go back to if a restart fails
  const Presentation* presentation_ = nullptr;
  std::vector<Vertex> pinned_;
  std::optional<Grab> grab_;
  State state_ = State::kPaused;
  bool counted_ = false;    // whether the job runs to a number of iterations
  bool separated_ = false;  // whether the run has moved vertices without its forces knowing
  bool paced_ = true;
  Worker worker_;
};

}  // namespace weft
