#pragma once

#include <QObject>
#include <QTimer>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/model/drawing.h"
#include "app/gui/model/job_list.h"
#include "app/gui/model/live_layout.h"
#include "app/gui/model/presentation.h"
#include "engine/project/inputs.h"
#include "engine/project/open.h"
#include "engine/session/apply.h"

class QUndoStack;

namespace weft {

class KnownFile;

/// A document's work, in the host's memory.
struct Handover {
  State state;  ///< A detached one.
  std::string path;
  bool modified = false;
  Inputs inputs{};
  std::shared_ptr<KnownFile> known_file{};
  /// The analysis that was running or had just failed, if any.
  const Analysis* analysis = nullptr;
  std::optional<Request> request{};
};

/// Asks for a result for each period of time.
struct Periods {
  std::string every{};  ///< Their span. Empty: one result for all that is visible.
  std::string time_column{};
};
Periods periods_of(const Finding& finding);

/// The state on show and its history. It takes steps on workers, and tells the window what came of
/// them. It has no widgets, and must outlive those that show it.
class Document : public QObject {
  Q_OBJECT

 public:
  /// Makes the state of another graph. It runs on a worker.
  using Opening = std::function<State(const Resources&)>;

  /// `why_no_gpu` is given if the GPU has been left.
  explicit Document(const BackendOptions& options, const std::string& why_no_gpu = {});
  ~Document() override;

  // These start a new history. The open graph stays as it is unless they succeed.

  /// Reads a file, a project or a generator spec.
  std::shared_ptr<Job> open(const std::string& source, const OpenOptions& options = {});
  /// Opens a generator spec, or a file among the program's resources, under a friendly name.
  std::shared_ptr<Job> open_sample(const std::string& source, const std::string& name);
  /// Opens a graph with no vertices, to sketch in.
  std::shared_ptr<Job> open_blank();
  /// Opens what another document has handed over.
  std::shared_ptr<Job> take_over(Handover work);

  /// Takes in what is still being typed. Returns the last change to the graph if it is under way.
  std::shared_ptr<Job> finish_edits();
  /// Calls `proceed` once those are in the document; never if the last of them fails.
  void after_edits(const std::function<void()>& proceed);
  /// Calls `proceed` at once, or when unsaved work has been saved or given up; perhaps never.
  void when_work_is_safe(const std::function<void()>& proceed);
  using Guard = std::function<void(const std::function<void()>& proceed)>;
  /// Who asks the user about unsaved work. With none, nobody does.
  void set_guard(Guard guard) { guard_ = std::move(guard); }

  enum class IfChanged { kFail, kReplace };
  /// Makes `path` the project's file.
  std::shared_ptr<Job> save(const std::string& path, const SavedCamera& camera,
                            IfChanged if_changed = IfChanged::kFail);
  /// Whether `path` is the project's file, and holds changes that were not made here.
  bool has_changed_on_disk(const std::string& path) const;
  bool is_saving() const { return is_active(last_save_); }
  /// Every export asks these first.
  Inputs& inputs() { return inputs_; }
  /// Saves quietly, for recovery. The work still counts as unsaved.
  std::shared_ptr<Job> save_copy(const std::string& path, const SavedCamera& camera);
  /// Empty if the work has no file yet.
  const std::string& project_path() const { return project_path_; }
  bool is_modified() const;
  /// Whether the graph on show was opened from another.
  bool shows_part() const { return state_.outer != nullptr; }
  /// Null unless the embeddings of a saved result are being listed again.
  std::shared_ptr<Job> relisting() const;
  /// Needs nothing from the back end, so it works after that has failed. There must be a graph.
  Handover hand_over(const SavedCamera& camera);

  // These show another graph, from which undo leads back.

  std::shared_ptr<Job> open_part(Part part, const std::string& name);
  std::shared_ptr<Job> open_projection(const SideProjection& projection);
  std::shared_ptr<Job> open_inner(const std::string& name, Opening open);
  /// Shows the graph that this one was opened from. There must be one.
  void leave_part();
  /// The parts of the graph on show that were left with work on them.
  const std::vector<std::shared_ptr<const State>>& kept_parts() const { return state_.parts; }
  void return_to_part(std::size_t part);
  void discard_kept_parts();

  // These change the graph on show, in the order asked. Results stay, and may become stale.

  /// While this is on, an edit or a filter runs the quick analyses again, as part of the same step.
  void set_results_follow(bool follow) { results_follow_ = follow; }
  /// A new vertex goes to `position`.
  std::shared_ptr<Job> edit(const Edit& edit, std::optional<Point> position = {});
  std::shared_ptr<Job> add_filter(const Filter& filter);
  std::shared_ptr<Job> remove_filters(const std::vector<Filter>& filters);
  /// Puts `changed` in the place of one of the filters.
  std::shared_ptr<Job> change_filter(const Filter& filter, const Filter& changed);
  /// Shows one period, or with none all times. A quick result that is on show is computed for it
  /// too. Successive changes are undone together.
  std::shared_ptr<Job> set_period(const std::optional<Filter>& period);
  std::shared_ptr<Job> edit_column(const ColumnEdit& edit);
  /// Takes the step that `step_for` gives for the stage that earlier changes have left. `action`
  /// names it in the history: "join a table".
  std::shared_ptr<Job> revise(const std::string& action, std::function<Step(const Stage&)> step_for,
                              std::function<void(State&, const StepReport&)> before_showing = {},
                              bool moves_time = false);

  /// Runs an analysis and shows its result. The layout is not a result: it restarts the live one.
  std::shared_ptr<Job> run(const Analysis& analysis, const Request& request,
                           const Periods& periods = {});
  /// Null shows the plain graph.
  void show(std::shared_ptr<const Finding> finding);
  void forget(const Finding& finding);
  /// Successive changes that are `continuous` and have the same `action` are undone together.
  void set_appearance(const Appearance& appearance, const QString& action, bool continuous = false);
  void change_look(const QString& action, const std::function<void(Appearance&)>& alter,
                   bool continuous = false);

  /// Work that takes its turn among the analyses, on their context.
  std::shared_ptr<Job> run_in_turn(const std::string& title, std::function<void(Context&)> work,
                                   std::function<void()> accept);
  /// Work for a panel, which waits for no analysis. `work` gets a context on the back end.
  std::shared_ptr<Job> run_aside(const std::string& title, bool quiet,
                                 std::function<void(Context&)> work,
                                 std::function<void()> accept = {});

  bool has_graph() const { return state_.stage != nullptr; }
  const State& state() const { return state_; }
  const Stage& stage() const { return *state_.stage; }
  const std::shared_ptr<const DrawableGraph>& drawable() const { return drawable_of(stage()); }
  /// All the versions of one graph share them, so they also tell one graph from another.
  const std::shared_ptr<Places>& places() const { return state_.places; }
  /// What reading the graph merged, skipped or assumed.
  const std::vector<std::string>& notes() const { return notes_; }
  /// The visible one.
  const Graph& graph() const { return stage().graph(); }
  const std::string& name() const { return stage().name; }
  const std::vector<std::shared_ptr<const Finding>>& findings() const { return state_.findings; }
  const Appearance& appearance() const { return state_.appearance; }
  /// The computed groups that cover every visible vertex, which an analysis may take as labels.
  Table known_columns() const { return label_columns(findings()); }

  Backend& backend() const { return *backend_; }
  /// Why the CPU stands in for a GPU. Empty if it does not, or if it was asked for.
  const std::string& why_no_gpu() const { return why_no_gpu_; }

  JobList& jobs() { return jobs_; }
  Scene& scene() { return scene_; }
  Presentation& presentation() { return presentation_; }
  LiveLayout& layout() { return layout_; }
  QUndoStack& history() { return *history_; }

 signals:
  /// A field that holds a half-typed value should make its edit now.
  void typing_must_end();
  /// Another graph is on show, not just another version of the same.
  void graph_changed();
  void findings_changed();
  /// The user would rather go on without the GPU.
  void processor_wanted();
  /// By a run, not by undo.
  void finding_added();
  /// Or saved, as a project.
  void file_opened(const std::string& source);
  /// After graph_changed(), when a project was opened.
  void camera_restored(const weft::SavedCamera& camera);
  /// There is something to tell, a sentence a note, of a graph that was just read or changed.
  void noted(const std::string& title, const std::vector<std::string>& notes);

 private:
  std::shared_ptr<Job> begin(const std::string& name, Opening open,
                             std::function<void(const State&)> accept);
  void start_history(const State& first, std::vector<std::string> notes = {});
  void start_project(const State& state, std::string path, bool modified);
  void remember_places();
  State state_to_save(const SavedCamera& camera);
  bool is_active(const std::shared_ptr<Job>& job) const;
  /// Gives a reopened result on show its embeddings, or sets about listing them if it
  /// `is_newly_shown`.
  void supply_embeddings(bool is_newly_shown);
  /// For the loader, and for brief work on the GUI thread.
  Resources loader_resources(const std::shared_ptr<Progress>& progress);
  Resources window_resources() { return {*window_host_, scene_.context(), &janitor_}; }
  void add_finding(const Finding& finding, const QString& series, bool updates);
  void commit(const QString& action, State next, const QString& series = {});
  void commit_other_graph(const QString& action, State next);
  void restore(const State& state);
  void record_move(const QString& action);

  // Destroyed from the bottom up: the workers stop first, and the janitor last.
  std::shared_ptr<Backend> backend_;
  std::string why_no_gpu_;
  Worker janitor_;  // frees graphs and results, which can take longer than a frame
  JobList jobs_;
  Scene scene_;
  Presentation presentation_;
  LiveLayout layout_;

  State state_;
  std::vector<std::string> notes_;
  std::unique_ptr<QUndoStack> history_;
  /// While revisions wait, the stage on which the next one builds. Only the loader reads it.
  std::weak_ptr<std::shared_ptr<const Stage>> newest_stage_;
  bool revising_ = false;
  bool results_follow_ = false;
  std::shared_ptr<Job> last_run_;
  std::function<void(Handover&)> describe_last_run_;
  QTimer resting_;  // runs from the last movement until the places are remembered
  std::string project_path_;
  std::shared_ptr<KnownFile> known_file_;  // null until there is a graph
  Inputs inputs_;
  std::shared_ptr<Job> last_revision_;
  std::shared_ptr<Job> last_save_;
  std::uint64_t changes_ = 0;  // counts the history's moves, undoing included
  std::uint64_t openings_ = 0;
  Guard guard_;
  std::shared_ptr<Job> relisting_;
  std::weak_ptr<std::shared_ptr<const Mined>> relisting_for_;

  std::shared_ptr<Context> window_host_;
  std::shared_ptr<Context> reading_context_;
  std::shared_ptr<Context> upload_context_;
  std::shared_ptr<Context> analysis_context_;
  std::shared_ptr<Context> helper_context_;
  std::shared_ptr<Context> background_context_;
  Worker saver_;
  Worker loader_;
  Worker analyst_;
  Worker helper_;
  Worker background_;  // for run_aside()'s jobs that are not quiet, which may be long
};

/// What a request for the catalogue's layout asks of the live one; nothing for other analyses.
std::optional<LayoutPlan> layout_plan(const Analysis& analysis, const Request& request);

/// A panel's latest job. Another, or the end of this, cancels it, and then it is never accepted.
class LatestJob {
 public:
  LatestJob() = default;
  LatestJob(const LatestJob&) = delete;
  LatestJob& operator=(const LatestJob&) = delete;
  ~LatestJob() { replace(nullptr); }

  void replace(std::shared_ptr<Job> job) {
    if (job_) job_->progress->cancel();
    job_ = std::move(job);
  }

 private:
  std::shared_ptr<Job> job_;
};

}  // namespace weft
