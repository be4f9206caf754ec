#include "app/gui/model/document.h"

#include <QFile>
#include <QFileInfo>
#include <QScopedValueRollback>
#include <QTemporaryDir>
#include <QUndoStack>
#include <algorithm>
#include <utility>

#include "app/gui/model/commands.h"
#include "app/gui/model/known_file.h"
#include "app/gui/model/spare_values.h"
#include "app/gui/model/text.h"
#include "engine/core/text.h"
#include "engine/explore/edit.h"
#include "engine/graph/generators.h"
#include "engine/project/replay.h"
#include "engine/project/sheet.h"

namespace weft {
namespace {

/// The readers take files, so a resource is copied out first.
LoadedGraph load_resource(Context& host, const QString& resource) {
  const QTemporaryDir folder;
  const QString copy = folder.filePath(QFileInfo(resource).fileName());
  if (!folder.isValid() || !QFile::copy(resource, copy)) {
    throw InputError("the sample could not be copied to a temporary folder");
  }
  return load_graph(host, QFile::encodeName(copy).toStdString());
}

void begin_loaded(const Workshop& workshop, Stage& draft, LoadedGraph loaded) {
  draft.notes = std::move(loaded.notes);
  begin_stage(workshop, draft, std::move(loaded.graph));
  if (draft.notes.empty()) return;
  const Graph& graph = draft.graph();
  draft.notes.insert(draft.notes.begin(),
                     counted(graph.vertex_count(), "vertex", "vertices") + " and " +
                         counted(graph.edge_count(), graph.directed ? "arc" : "edge") + ", in " +
                         counted(draft.drawable->component_count, "component") + '.');
}

Document::StageWork begin_part(std::shared_ptr<const Graph> whole, Derivation part) {
  return
      [graph = std::move(whole), kept = std::move(part)](const Workshop& workshop, Stage& draft) {
        begin_stage(workshop, draft,
                    std::make_shared<Graph>(derive_graph(workshop.host, *graph, kept)));
      };
}

/// Those of the findings that are quick to compute, for the graph of `stage`. One that no longer
/// applies, as when its source is gone, is left out.
std::vector<std::shared_ptr<Finding>> compute_again(const Workshop& workshop, const Stage& stage,
                                                    const Findings& findings) {
  constexpr double kQuickSeconds = 0.5;
  std::vector<std::shared_ptr<Finding>> fresh;
  for (const std::shared_ptr<const Finding>& old : findings) {
    if (was_stopped_early(old->result) || old->result.compute_seconds > kQuickSeconds) continue;
    Request request = repeated_request(*old);
    request.wants_details = request.inspected = request.wants_timeline = true;
    const std::shared_ptr<Finding> finding = workshop.janitor.adopt(std::make_unique<Finding>(
        ask(*old->analysis, request, {stage.visible, stage.visible_origin},
            {fresh.begin(), fresh.end()})));
    finding->scope_note = stage.scope_note();
    Job attempt(old->title());
    attempt.attempt([&] {
      finding->result = run_analysis(workshop.context, *old->analysis, stage.drawable->resident,
                                     finding->request);
    });
    workshop.context.progress().throw_if_cancelled();
    if (!attempt.succeeded()) continue;
    keep_spare_values(workshop.context, finding->result);
    fresh.push_back(finding);
  }
  return fresh;
}

/// Any step may hold a copy of the graph, on the host and in the back end, so a large one gets
/// fewer.
int undo_limit(const Graph& graph, const Backend& backend) {
  constexpr Offset kRowsKept = 100'000'000;
  const Offset rows = graph.edge_count() + graph.vertex_count() + 1;
  const Offset affordable = backend.available_bytes() / 2 / (rows * (graph.weighted ? 48 : 24));
  return static_cast<int>(
      std::clamp<Offset>(affordable, 1, std::clamp<Offset>(kRowsKept / rows, 5, 200)));
}

}  // namespace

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
      reading_context_(create_host_context(options.threads)),
      upload_context_(backend_->create_context(Priority::kNormal)),
      analysis_context_(backend_->create_context(Priority::kNormal)),
      errand_context_(backend_->create_context(Priority::kNormal)),
      labour_context_(backend_->create_context(Priority::kNormal)),
      saving_context_(backend_->create_context(Priority::kNormal)) {
  connect(history_.get(), &QUndoStack::indexChanged, this, [this] { ++changes_; });
  connect(&layout_, &LiveLayout::about_to_move, this, &Document::record_move);
  connect(&layout_, &LiveLayout::noted, this, &Document::noted);
  layout_.watch(presentation_);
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

std::shared_ptr<Job> Document::open(const std::string& source, const LoadOptions& options) {
  if (opens_as_project(source, options)) return open_saved(source, options);
  const std::string file_name = QFileInfo(to_qt(source)).fileName().toStdString();
  return begin(
      file_name.empty() ? source : file_name, options.seed,
      [=](const Workshop& workshop, Stage& draft) {
        begin_loaded(workshop, draft, load_graph(workshop.host, source, options));
        draft.visible_origin = draft.whole_origin = record_loading(source, options, draft.whole);
      },
      [this, source, options](const Snapshot& first) {
        start_history(first);
        inputs_.add_graph(source, options);
        emit file_opened(source);
      });
}

std::shared_ptr<Job> Document::open_sample(const std::string& source, const std::string& name) {
  return begin(
      name, LoadOptions().seed,
      [=](const Workshop& workshop, Stage& draft) {
        begin_loaded(workshop, draft,
                     is_generator_spec(source) ? load_graph(workshop.host, source)
                                               : load_resource(workshop.host, to_qt(source)));
        draft.notes.clear();
      },
      [this](const Snapshot& first) { start_history(first); });
}

std::shared_ptr<Job> Document::open_blank() {
  return begin(
      "Sketch", LoadOptions().seed,
      [](const Workshop& workshop, Stage& draft) {
        begin_stage(workshop, draft, std::make_shared<Graph>());
      },
      [this](Snapshot first) {
        first.appearance.labels = LabelRule::kTop;
        first.appearance.label_count = 200;
        first.appearance.vertex_scale = std::sqrt(2.F);
        start_history(first);
      });
}

void Document::remember_places() {
  stage().places->remember(*stage().visible, layout_.arrangement());
}

std::shared_ptr<Job> Document::open_part(std::vector<Vertex> vertices, const std::string& name) {
  return open_stage(name, begin_part(stage().visible->graph, {as_set(std::move(vertices))}));
}

std::shared_ptr<Job> Document::open_part(std::vector<Vertex> vertices,
                                         const std::vector<Edge>& edges, const std::string& name) {
  std::vector<std::pair<Vertex, Vertex>> ends;
  ends.reserve(edges.size());
  for (const Edge edge : edges) ends.emplace_back(edge.from, edge.to);
  return open_stage(name, begin_part(stage().visible->graph,
                                     part_with_edges(std::move(vertices), std::move(ends))));
}

std::shared_ptr<Job> Document::open_stage(const std::string& name, StageWork work) {
  return begin(name, layout_.plan().seed, std::move(work), [this](Snapshot first) {
    if (!has_graph()) return start_history(first);
    const auto& before = stage().grouping;
    const auto& after = first.stage->grouping;
    const bool is_same_overview = before && after && before->graph == after->graph;
    first.outer =
        std::make_shared<Snapshot>(is_same_overview && shows_part() ? state_.left() : state_);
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
  Snapshot next = state_;
  next.parts.clear();
  commit("discard the parts", std::move(next));
}

bool Document::is_active(const std::shared_ptr<Job>& job) const {
  return std::ranges::count(jobs_.active(), job) != 0;
}

void Document::commit_other_graph(const QString& deed, Snapshot next) {
  const std::shared_ptr<Job> run = last_run_;
  const bool interrupts = is_active(run);
  commit(deed, std::move(next));
  if (interrupts) emit noted(run->title + " was stopped", {"it ran on the graph that you left."});
}

Workshop Document::workshop(const std::shared_ptr<Progress>& progress) {
  reading_context_->report_to(progress);
  upload_context_->report_to(progress);
  return {*reading_context_, *upload_context_, janitor_};
}

std::shared_ptr<Job> Document::begin(const std::string& name, std::uint64_t seed, StageWork work,
                                     std::function<void(const Snapshot&)> accept) {
  const std::shared_ptr<Stage> draft =
      janitor_.adopt(std::make_unique<Stage>(Stage{.name = name, .seed = seed}));
  loader_.supersede();
  newest_stage_.reset();
  return jobs_.start(
      loader_, "Opening " + name,
      [this, draft, fill = std::move(work)](const auto& progress) {
        fill(workshop(progress), *draft);
      },
      [draft, take = std::move(accept)] {
        take({.stage = draft, .appearance = first_appearance(*draft)});
      });
}

void Document::start_history(const Snapshot& first) {
  project_path_.clear();
  known_file_ = std::make_shared<KnownFile>();
  inputs_ = {};
  ++openings_;
  restore(first);
  history_->clear();
  history_->setUndoLimit(undo_limit(graph(), *backend_));
  if (!stage().notes.empty()) emit noted("Opened " + name(), stage().notes);
}

std::shared_ptr<Job> Document::edit(const Edit& edit, std::optional<Point> position) {
  return revise(
      describe(edit),
      [edit](const Workshop& workshop, Stage& draft) {
        draft.whole = std::make_shared<GraphVersion>(apply_edit(workshop.host, *draft.whole, edit));
        draft.whole_origin = record_step(edit, {draft.whole_origin});
      },
      [position](const Stage& edited) {
        if (position) edited.places->remember(edited.whole->keys.back(), *position);
      });
}

std::shared_ptr<Job> Document::add_filter(const Filter& filter) {
  return revise("add a filter",
                [filter](const Workshop&, Stage& draft) { draft.filters.push_back(filter); });
}

std::shared_ptr<Job> Document::remove_filters(const std::vector<Filter>& filters) {
  return revise(filters.size() == 1 ? "remove a filter" : "remove the filters",
                [filters](const Workshop&, Stage& draft) {
                  for (const Filter& filter : filters) {
                    const auto found = std::ranges::find(draft.filters, filter);
                    if (found != draft.filters.end()) draft.filters.erase(found);
                  }
                });
}

std::shared_ptr<Job> Document::revise(const std::string& deed, StageWork change,
                                      std::function<void(const Stage&)> before_showing) {
  std::shared_ptr<std::shared_ptr<const Stage>> newest = newest_stage_.lock();
  if (!newest)
    newest_stage_ = newest = std::make_shared<std::shared_ptr<const Stage>>(state_.stage);
  const auto revised = std::make_shared<Snapshot>();

  const auto fresh = std::make_shared<std::vector<std::shared_ptr<Finding>>>();
  auto work = [this, newest, revised, fresh, alter = std::move(change), asked = state_,
               follow = results_follow_](const auto& progress) {
    const Stage& base = **newest;
    const std::shared_ptr<Stage> draft = janitor_.adopt(std::make_unique<Stage>(base));
    alter(workshop(progress), *draft);
    revise_stage(workshop(progress), *draft, base, asked.findings);
    for (const std::shared_ptr<const Finding>& finding : asked.findings) {
      revised->findings.push_back(fit(*upload_context_, finding, *draft));
    }
    if (follow) {
      Findings stale = revised->findings;
      std::erase_if(stale, [](const auto& finding) { return !finding->stale; });
      *fresh = compute_again(workshop(progress), *draft, stale);
    }
    *newest = revised->stage = draft;
  };
  auto accept = [this, newest, revised, fresh, deed, prepare = std::move(before_showing)] {
    const auto origin = [](const std::shared_ptr<const Finding>& finding) {
      return finding->original ? finding->original : finding;
    };
    Snapshot next{.stage = revised->stage,
                  .appearance = state_.appearance,
                  .outer = state_.outer,
                  .parts = state_.parts};
    for (const std::shared_ptr<const Finding>& finding : state_.findings) {
      // One that came in meanwhile is not among those that the worker carried over.
      const auto carried = std::ranges::find(revised->findings, origin(finding), origin);
      next.findings.push_back(carried != revised->findings.end()
                                  ? *carried
                                  : fit(scene_.context(), finding, *next.stage));
      if (finding == state_.shown) next.shown = next.findings.back();
    }
    for (const std::shared_ptr<Finding>& finding : *fresh) {
      if (std::ranges::count(next.findings, finding->title(), &Finding::title) != 0)
        next.add(finding, true);
    }
    if (prepare) prepare(*next.stage);
    const QScopedValueRollback guard(revising_, true);
    commit(to_qt(deed), std::move(next));
  };
  return last_revision_ = jobs_.start(loader_, capitalised(deed).toStdString(), std::move(work),
                                      std::move(accept));
}

std::shared_ptr<const Finding> Document::fit(Context& context,
                                             const std::shared_ptr<const Finding>& finding,
                                             const Stage& stage) {
  const std::shared_ptr<const Finding>& original = finding->original ? finding->original : finding;
  if (original->scope == stage.visible) return original;
  return janitor_.adopt(carry_finding(context, original, stage.visible));
}

std::vector<Column> Document::known_columns() const { return label_columns(findings()); }

std::shared_ptr<Job> Document::run(const Analysis& analysis, const Request& request) {
  if (const std::optional<LayoutPlan> plan = layout_plan(analysis, request)) {
    layout_.restart(*plan);
    return layout_.job();
  }
  inputs_.add_arguments(analysis, request.arguments);
  Request detailed = request;
  detailed.wants_details = detailed.inspected = detailed.wants_timeline = true;
  Finding asked = ask(analysis, detailed, {stage().visible, stage().visible_origin}, findings());
  asked.scope_note = stage().scope_note();

  // Its estimates and its result are one step of the history. Cancelling leaves the last estimate.
  static std::uint64_t runs = 0;
  auto deliver = [this, series = "run " + QString::number(++runs), places = stage().places,
                  delivered = std::make_shared<bool>()](const std::shared_ptr<Finding>& finding) {
    if (stage().places == places) add_finding(finding, series, std::exchange(*delivered, true));
  };
  const std::shared_ptr<Finding> finding = janitor_.adopt(std::make_unique<Finding>(asked));
  auto work = [this, finding, deliver, graph = stage().drawable](const auto& progress) {
    Request watched = finding->request;
    watched.preview = [&](Result result) {
      analysis_context_->synchronize();
      const std::shared_ptr<Finding> estimate = janitor_.adopt(std::make_unique<Finding>(*finding));
      estimate->result = std::move(result);
      estimate->result.is_estimate = true;
      keep_spare_values(*analysis_context_, estimate->result);
      QMetaObject::invokeMethod(
          &jobs_, [=, this] { jobs_.guard("Showing the estimate", [&] { deliver(estimate); }); },
          Qt::QueuedConnection);
    };
    analysis_context_->report_to(progress);
    finding->result =
        run_analysis(*analysis_context_, *finding->analysis, graph->resident, watched);
    keep_spare_values(*analysis_context_, finding->result);
  };
  describe_last_run_ = [&analysis, arguments = request.arguments,
                        seed = request.seed](Handover& handed) {
    handed.analysis = &analysis;
    handed.request = {arguments, seed};
  };
  return last_run_ =
             jobs_.start(analyst_, asked.title(), std::move(work), [=] { deliver(finding); });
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

void Document::add_finding(const std::shared_ptr<Finding>& finding, const QString& series,
                           bool updates) {
  Snapshot next = state_;
  next.add(finding, updates);
  // The graph may have been filtered or edited since it was asked for.
  next.findings.back() = fit(scene_.context(), finding, stage());
  if (next.shown == finding) next.shown = next.findings.back();
  commit("run " + to_qt(finding->analysis->title), std::move(next), series);
  if (!updates) emit finding_added();
}

void Document::show(std::shared_ptr<const Finding> finding) {
  Snapshot next = state_;
  next.show(std::move(finding));
  commit("show another result", std::move(next), "show");
}

void Document::forget(const Finding& finding) {
  jobs_.guard("Discarding the result", [&] {
    const auto& listed =
        *std::ranges::find(findings(), &finding, &std::shared_ptr<const Finding>::get);
    if (state_.filters_by(listed)) throw UsageError("a filter reads it; remove that filter first");
    Snapshot next = state_;
    next.remove(finding);
    commit("discard " + to_qt(finding.analysis->title), std::move(next));
  });
}

void Document::set_appearance(const Appearance& appearance, const QString& deed, bool continuous) {
  if (appearance == state_.appearance) return;
  Snapshot next = state_;
  next.appearance = appearance;
  commit(deed, std::move(next), continuous ? deed : QString());
}

std::shared_ptr<Job> Document::run_errand(const std::string& title, bool quiet,
                                          std::function<void(Context&)> work,
                                          std::function<void()> accept) {
  auto errand = [context = quiet ? errand_context_ : labour_context_,
                 chore = std::move(work)](const auto& progress) {
    context->report_to(progress);
    chore(*context);
  };
  return quiet ? jobs_.start_quietly(helper_, title, std::move(errand), std::move(accept))
               : jobs_.start(labourer_, title, std::move(errand), std::move(accept));
}

void Document::commit(const QString& deed, Snapshot next, const QString& series) {
  history_->push(new SnapshotCommand(
      deed, state_, std::move(next), [this](const Snapshot& snapshot) { restore(snapshot); },
      series));
}

void Document::restore(const Snapshot& snapshot) {
  const Snapshot before = std::exchange(state_, snapshot);
  const bool restaged = before.stage != state_.stage;
  const bool reopened = !before.stage || before.stage->places != stage().places;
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
    if (before.stage) before.stage->places->remember(*before.stage->visible, layout_.arrangement());
    const bool running = !reopened && layout_.state() == LiveLayout::State::kRunning;
    scene_.set_graph(stage().drawable);
    layout_.set_graph(stage().drawable, stage().places->recall(*stage().visible, stage().seed),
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

void Document::record_move(const QString& deed) {
  jobs_.guard("Remembering the positions", [&] {
    Arrangement before = layout_.arrangement();
    if (!before.positions.empty())
      history_->push(new MoveCommand(deed, layout_, jobs_, std::move(before)));
  });
}

}  // namespace weft
