#include "engine/project/replay.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <unordered_map>

#include "engine/io/format.h"
#include "engine/project/filtering.h"
#include "engine/project/sheet.h"

namespace weft {
namespace {

using SharedVersion = std::shared_ptr<const GraphVersion>;

/// Whether each value is the same, or for amounts within `tolerance` of it, relatively.
bool agree(Context& context, const std::vector<Column>& first, const std::vector<Column>& second,
           double tolerance) {
  return std::ranges::equal(first, second, [&](const Column& column, const Column& counterpart) {
    const double slack = column.kind == ColumnKind::kCategory ? 0 : tolerance;
    return std::ranges::equal(download(context, *column.values),
                              download(context, *counterpart.values),
                              [&](double one, double other) {
                                return one == other || (std::isnan(one) && std::isnan(other)) ||
                                       std::abs(one - other) <= slack * std::abs(one);
                              });
  });
}

/// The vertices may have other keys now, if their file has changed.
Arrangement places_by_id(const Sheet& saved, const GraphVersion& now) {
  const GraphVersion& then = *saved.whole.version;
  const Arrangement& old = saved.places;
  if (old.positions.empty() && now.next_key == now.keys.size()) return old;
  std::unordered_map<std::string_view, Vertex> old_keys;
  for (Vertex vertex = 0; vertex < then.keys.size(); ++vertex) {
    if (then.keys[vertex] < old.positions.size())
      old_keys.emplace(then.graph->ids[vertex], then.keys[vertex]);
  }
  Arrangement places{old.plan, std::vector<Point>(now.next_key, {NAN, NAN}),
                     std::vector<float>(old.depths.empty() ? 0 : now.next_key)};
  for (Vertex vertex = 0; vertex < now.keys.size(); ++vertex) {
    const auto found = old_keys.find(now.graph->ids[vertex]);
    if (found == old_keys.end()) continue;
    places.positions[now.keys[vertex]] = old.positions[found->second];
    if (!old.depths.empty()) places.depths[now.keys[vertex]] = old.depths[found->second];
  }
  return places;
}

class Replay {
 public:
  Replay(Context& host, Context& context, const Sheet& saved, std::vector<std::string>& warnings)
      : host_(host), context_(context), saved_(saved), warnings_(warnings), sheet_(saved) {
    saved_graphs_ = {{saved.whole.origin, saved.whole.version},
                     {saved.visible.origin, saved.visible.version}};
    for (const SavedResult& result : saved.results) {
      saved_graphs_.emplace(result.origin->inputs[0], result.scope);
    }
  }

  Sheet run() && {
    std::vector<Origin> ends{saved_.whole.origin, saved_.layout};
    for (const SavedResult& result : saved_.results) ends.push_back(result.origin);
    ends.push_back(saved_.visible.origin);
    const std::vector<Origin> steps = steps_behind(ends);
    std::map<Origin, std::size_t> users;
    for (const Origin& end : ends) ++users[end];
    for (const Origin& step : steps) {
      for (const Origin& input : step->inputs) ++users[input];
    }
    for (const Origin& step : steps) {
      take(step);
      for (const Origin& input : step->inputs) {
        if (--users[input] == 0) graphs_.erase(input);  // each edit makes a copy of the graph
      }
    }
    assemble();
    return std::move(sheet_);
  }

 private:
  void take(const Origin& step) {
    const bool can_run =
        finds_files(*step) && std::ranges::all_of(step->inputs, [&](const Origin& in) {
          return graphs_.contains(in) || findings_.contains(in);
        });
    if (step->as<AnalysisStep>() != nullptr) {
      if (can_run) findings_[step] = analyse(step);
    } else if (can_run) {
      graphs_[step] = make_graph(step);
    } else if (saved_graphs_.contains(step)) {
      graphs_[step] = saved_graphs_[step];
    }
  }

  bool finds_files(const RecordedStep& step) {
    std::vector<std::string> paths;
    if (const auto* const import = step.as<ImportStep>()) {
      if (!names_a_generator(import->source)) paths.push_back(import->source);
      if (!import->options.vertex_table.empty()) paths.push_back(import->options.vertex_table);
    }
    if (const auto* const join = step.as<JoinStep>()) paths.push_back(join->path);
    return std::ranges::all_of(paths, [&](const std::string& path) {
      std::error_code unreadable;
      if (std::filesystem::is_regular_file(path, unreadable)) return true;
      warnings_.push_back(path + " is gone, so the graph is taken as the project holds it.");
      return false;
    });
  }

  Findings results_read_by(const RecordedStep& step) const {
    Findings results;
    for (const Origin& input : std::span(step.inputs).subspan(1))
      results.push_back(findings_.at(input));
    return results;
  }

  SharedVersion make_graph(const Origin& step) {
    const auto shared = [](GraphVersion version) {
      return std::make_shared<const GraphVersion>(std::move(version));
    };
    if (const auto* const given = step->as<GivenStep>()) return given->version;
    if (const auto* const import = step->as<ImportStep>()) {
      return shared(first_version(load_graph(host_, import->source, import->options).graph));
    }
    const TracedGraph before{graphs_.at(step->inputs[0]), step->inputs[0]};
    if (const auto* const edit = step->as<Edit>()) {
      return shared(apply_edit(host_, *before.version, *edit));
    }
    if (const auto* const join = step->as<JoinStep>()) {
      std::vector<std::string> told_before;
      return shared(apply_join(host_, *before.version, *join, told_before));
    }
    std::vector<GraphSize> left;
    return filter_graph(host_, context_, before, step->as<FilterStep>()->filters,
                        results_read_by(*step),
                        step == saved_.visible.origin ? sheet_.left_by_filters : left)
        .version;
  }

  std::shared_ptr<const Finding> analyse(const Origin& step) {
    const auto saved = std::ranges::find(saved_.results, step, &SavedResult::origin);
    const bool was_saved = saved != saved_.results.end();
    const auto finding =
        std::make_shared<Finding>(finding_from(was_saved ? *saved : SavedResult{.origin = step}));
    if (was_stopped_early(finding->result)) {
      warnings_.push_back(finding->title() + " was stopped early, so it is taken as saved.");
      return finding;
    }
    finding->scope = graphs_.at(step->inputs[0]);
    finding->request.known_columns.clear();
    for (const auto& labels : results_read_by(*step)) {
      for (const DataColumn& column : columns_of(carry_finding(context_, labels, finding->scope))) {
        if (column.element == Element::kVertex && column.groups) {
          finding->request.known_columns.push_back(*column.groups);
        }
      }
    }
    const ResidentGraph graph(context_, finding->scope->graph, finding->analysis->placement);
    finding->result = run_analysis(context_, *finding->analysis, graph, repeated_request(*finding));
    restore_column_names(*finding);
    if (was_saved) compare(*finding, saved->result);
    return finding;
  }

  /// Threads add up in no fixed order. Where that is all that differs, the saved digits stay, so
  /// that the same steps give the same file.
  void compare(Finding& finding, const Result& saved) {
    constexpr double kRounding = 1e-6;
    constexpr double kPromised = 1e-3;  // the loosest accuracy of any analysis
    Result& result = finding.result;
    const auto agrees_within = [&](double tolerance) {
      return agree(context_, result.columns, saved.columns, tolerance) &&
             agree(context_, result.edge_columns, saved.edge_columns, tolerance);
    };
    if (agrees_within(kRounding)) {
      result.columns = saved.columns;
      result.edge_columns = saved.edge_columns;
    } else if (!agrees_within(kPromised)) {
      warnings_.push_back(finding.title() + " gave other values than the saved ones.");
    }
  }

  void assemble() {
    sheet_.whole.version = graphs_.at(saved_.whole.origin);
    sheet_.visible.version = graphs_.at(saved_.visible.origin);
    if (!same_structure(*sheet_.whole.version, *saved_.whole.version)) {
      warnings_.insert(warnings_.begin(),
                       "The graph's file has changed since the project was saved.");
    }
    for (SavedResult& result : sheet_.results) {
      if (findings_.contains(result.origin)) result = saved_form(*findings_[result.origin]);
    }
    sheet_.places = places_by_id(saved_, *sheet_.whole.version);
    if (findings_.contains(saved_.layout) &&
        findings_[saved_.layout]->scope == sheet_.visible.version) {
      place_vertices(context_, sheet_, *findings_[saved_.layout]);
    }
  }

  Context& host_;
  Context& context_;
  const Sheet& saved_;
  std::vector<std::string>& warnings_;
  Sheet sheet_;
  std::map<Origin, SharedVersion> saved_graphs_;
  std::map<Origin, SharedVersion> graphs_;
  std::map<Origin, std::shared_ptr<const Finding>> findings_;
};

}  // namespace

Sheet replay(Context& host, Context& context, const Sheet& saved,
             std::vector<std::string>& warnings) {
  return Replay(host, context, saved, warnings).run();
}

}  // namespace weft
