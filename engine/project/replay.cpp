#include "engine/project/replay.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <unordered_map>

#include "engine/graph/graph_set.h"
#include "engine/io/format.h"
#include "engine/io/formats/tu.h"
#include "engine/project/archive.h"
#include "engine/session/apply.h"

namespace weft {
namespace {

/// Whether each value is the same, or for amounts within `tolerance` of it, relatively.
bool agree(const Table& first, const Table& second, double tolerance) {
  return std::ranges::equal(first, second, [&](const Column& column, const Column& counterpart) {
    const double slack = column.is_category() ? 0 : tolerance;
    return std::ranges::equal(column.numbers(), counterpart.numbers(),
                              [&](double one, double other) {
                                return one == other || (std::isnan(one) && std::isnan(other)) ||
                                       std::abs(one - other) <= slack * std::abs(one);
                              });
  });
}

/// The vertices may have other keys now, if their file has changed.
std::shared_ptr<Places> places_by_id(const State& saved, const GraphVersion& now) {
  const GraphVersion& then = *saved.stage->whole.version;
  const Arrangement old = saved.places->by_key(then.next_key, saved.stage->seed);
  std::unordered_map<std::string_view, Vertex> old_keys;
  for (Vertex vertex = 0; vertex < then.keys.size() && !saved.places->empty(); ++vertex) {
    old_keys.emplace(then.graph->ids[vertex], then.keys[vertex]);
  }
  Arrangement moved{old.plan, std::vector<Point>(now.next_key, {NAN, NAN}),
                    std::vector<float>(old.depths.empty() ? 0 : now.next_key), old.map};
  for (Vertex vertex = 0; vertex < now.keys.size(); ++vertex) {
    const auto found = old_keys.find(now.graph->ids[vertex]);
    if (found == old_keys.end()) continue;
    moved.positions[now.keys[vertex]] = old.positions[found->second];
    if (!old.depths.empty()) moved.depths[now.keys[vertex]] = old.depths[found->second];
  }
  auto places = std::make_shared<Places>();
  places->set_by_key(moved);
  return places;
}

class Replay {
 public:
  Replay(const Resources& resources, const State& saved, std::vector<std::string>& warnings)
      : resources_(resources), saved_(saved), warnings_(warnings) {
    for (const TracedGraph& graph : {saved.stage->whole, saved.stage->visible}) {
      saved_graphs_.emplace(graph.origin, graph.version);
    }
    for (const std::shared_ptr<const Finding>& finding : saved.findings) {
      saved_graphs_.emplace(finding->origin->inputs[0], as_computed(finding)->scope);
    }
  }

  State run() && {
    std::vector<Origin> ends{saved_.stage->whole.origin};
    for (const std::shared_ptr<const Finding>& finding : saved_.findings)
      ends.push_back(finding->origin);
    ends.push_back(saved_.stage->visible.origin);
    const std::vector<Origin> steps = steps_behind(ends);
    std::map<Origin, std::size_t> users;
    for (const Origin& end : ends) ++users[end];
    for (const Origin& step : steps) {
      for (const Origin& input : step->inputs) ++users[input];
    }
    for (const Origin& step : steps) {
      take(step);
      for (const Origin& input : step->inputs) {
        if (--users[input] == 0) stages_.erase(input);  // each may hold a copy of the graph
      }
    }
    return assemble();
  }

 private:
  void take(const Origin& step) {
    const bool can_run =
        finds_files(*step) && std::ranges::all_of(step->inputs, [&](const Origin& input) {
          return stages_.contains(input) || findings_.contains(input);
        });
    if (step->as<AnalysisStep>() != nullptr) {
      if (can_run) findings_[step] = analyse(step);
      return;
    }
    std::shared_ptr<const Stage> stage;
    if (can_run) {
      const auto* const import = step->as<ImportStep>();
      stage = import != nullptr ? read_as_before(*import)
                                : apply(resources_, state_before(*step), step->action).stage;
    }
    if (!stage && saved_graphs_.contains(step)) {
      const TracedGraph graph{saved_graphs_[step], step};
      stage = share_stage({.name = {}, .whole = graph, .visible = graph});
    }
    if (stage) stages_[step] = stage;
  }

  /// What an earlier Weft guessed of a table is not among the step's options, but the saved graph
  /// shows it. Null if only the user could say how to read the file.
  std::shared_ptr<const Stage> read_as_before(ImportStep step) {
    try {
      std::shared_ptr<const Stage> stage = apply(resources_, {}, step).stage;
      const auto projects = [](const Origin& other) {
        return other->as<SideProjection>() != nullptr;
      };
      if (std::ranges::any_of(steps_behind({saved_.stage->whole.origin}), projects)) return stage;
      const Graph& saved = *saved_.stage->whole.version->graph;
      const Graph& read = stage->graph();
      if (graph_set_of(read) && find_column(saved.attributes, kGraphColumn) == nullptr) {
        warnings_.push_back("The project holds only the first graph of " + step.source +
                            ", and that is taken.");
        return nullptr;
      }
      const bool lost_weights =
          saved.rows_have_weights() && !read.rows_have_weights() && !read.edge_attributes.empty();
      if (read.directed == saved.directed && !lost_weights) return stage;
      if (read.directed != saved.directed) step.options.directed = saved.directed;
      if (lost_weights) step.options.weight_column = read.edge_attributes[0].name;
      return apply(resources_, {}, step).stage;
    } catch (const Question& question) {
      warnings_.push_back(std::string(question.what()) +
                          ", so the graph is taken as the project holds it.");
      return nullptr;
    }
  }

  bool finds_files(const RecordedStep& step) {
    std::vector<std::string> paths;
    if (const auto* const import = step.as<ImportStep>()) {
      if (import->options.format.empty() && is_project_file(import->source)) return false;
      if (!names_a_generator(import->source)) paths.push_back(import->source);
      if (!import->options.vertex_table.empty()) paths.push_back(import->options.vertex_table);
    }
    if (const auto* const join = step.as<JoinStep>()) paths.push_back(join->path);
    return std::ranges::all_of(paths, [&](const std::string& path) {
      std::error_code unreadable;
      if (std::filesystem::is_regular_file(path, unreadable) || !tu_files_of(path).empty())
        return true;
      warnings_.push_back(path + " is gone, so the graph is taken as the project holds it.");
      return false;
    });
  }

  /// The graph that a step was taken on, with the results that it read.
  State state_before(const RecordedStep& step) const {
    State state;
    if (step.inputs.empty()) return state;
    for (const Origin& input : std::span(step.inputs).subspan(1))
      state.findings.push_back(findings_.at(input));
    state.restage(resources_, stages_.at(step.inputs[0]));
    return state;
  }

  std::shared_ptr<const Finding> analyse(const Origin& step) {
    const auto listed = std::ranges::find(saved_.findings, step, &Finding::origin);
    auto saved = listed != saved_.findings.end() ? as_computed(*listed) : nullptr;
    if (saved && was_stopped_early(saved->result)) {
      warnings_.push_back(saved->title() + " was stopped early, so it is taken as saved.");
      return saved;
    }
    Finding finding = *apply(resources_, state_before(*step), step->action).findings.back();
    finding.origin = step;
    restore_column_names(finding);
    if (saved) {
      finding.scope_note = saved->scope_note;
      compare(finding, saved->result);
    }
    return std::make_shared<Finding>(std::move(finding));
  }

  /// Threads add up in no fixed order. Where that is all that differs, the saved digits stay, so
  /// that the same steps give the same file.
  void compare(Finding& finding, const Result& saved) {
    constexpr double kRounding = 1e-6;
    constexpr double kPromised = 1e-3;  // the loosest accuracy of any analysis
    Result& result = finding.result;
    const auto agrees_within = [&](double tolerance) {
      return agree(result.columns, saved.columns, tolerance) &&
             agree(result.edge_columns, saved.edge_columns, tolerance);
    };
    if (agrees_within(kRounding)) {
      result.columns = saved.columns;
      result.edge_columns = saved.edge_columns;
    } else if (!agrees_within(kPromised)) {
      warnings_.push_back(finding.title() + " gave other values than the saved ones.");
    }
  }

  State assemble() {
    Stage stage = *saved_.stage;
    const Stage& visible = *stages_.at(stage.visible.origin);
    stage.whole.version = stages_.at(stage.whole.origin)->visible.version;
    stage.visible.version = visible.visible.version;
    if (visible.left_by_filters.size() == stage.left_by_filters.size())
      stage.left_by_filters = visible.left_by_filters;
    const GraphVersion& before = *saved_.stage->whole.version;
    if (!same_structure(*stage.whole.version, before) ||
        !same_weights(*stage.whole.version->graph, *before.graph)) {
      warnings_.emplace(warnings_.begin(),
                        "The graph's file has changed since the project was saved.");
    }
    State state = saved_;
    for (std::shared_ptr<const Finding>& finding : state.findings) {
      const bool is_shown = finding == state.shown;
      if (findings_.contains(finding->origin)) finding = findings_[finding->origin];
      if (is_shown) state.shown = finding;
    }
    state.places = places_by_id(saved_, *stage.whole.version);
    state.restage(resources_, share_stage(resources_, std::move(stage)));
    const bool lays_out = saved_.layout && saved_.layout->inputs[0] == saved_.stage->visible.origin;
    if (lays_out) state.places = apply(resources_, state, saved_.layout->action).places;
    return state;
  }

  const Resources& resources_;
  const State& saved_;
  std::vector<std::string>& warnings_;
  std::map<Origin, std::shared_ptr<const GraphVersion>> saved_graphs_;
  std::map<Origin, std::shared_ptr<const Stage>> stages_;
  std::map<Origin, std::shared_ptr<const Finding>> findings_;
};

}  // namespace

State replay(const Resources& resources, const State& saved, std::vector<std::string>& warnings) {
  return Replay(resources, saved, warnings).run();
}

}  // namespace weft
