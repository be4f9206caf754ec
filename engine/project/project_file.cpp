#include "engine/project/project_file.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/io/limits.h"
#include "engine/io/output_file.h"
#include "engine/io/words.h"
#include "engine/project/file_stamp.h"
#include "engine/project/records.h"

namespace weft {
namespace {

using SharedVersion = std::shared_ptr<const GraphVersion>;

/// In the order of Step.
constexpr std::array kActionNames{"import",   "given", "join",   "edit",   "filter",
                                  "analysis", "weigh", "column", "project"};

template <std::size_t... kIndices>
Step blank_action(std::size_t index, std::index_sequence<kIndices...>) {
  return std::array{Step(std::in_place_index<kIndices>)...}.at(index);
}

/// All of it but the graph of a GivenStep.
void transfer_any_action(Record& record, Step& action, const std::filesystem::path& folder) {
  std::string name = kActionNames.at(action.index());
  record.field("action", name);
  if (record.reading()) {
    const std::size_t index = std::ranges::find(kActionNames, name) - kActionNames.begin();
    if (index == kActionNames.size()) record.refuse_as_newer(name);
    action = blank_action(index, std::make_index_sequence<kActionNames.size()>());
  }
  const auto transfer_own = [&](auto& own) {
    if constexpr (requires { transfer_action(record, own); }) {
      transfer_action(record, own);
    } else if constexpr (requires { transfer_action(record, own, folder); }) {
      transfer_action(record, own, folder);
    }
  };
  std::visit(transfer_own, action);
}

std::filesystem::path folder_of(const std::string& path) {
  return std::filesystem::path(full_path(path)).parent_path();
}

/// Graphs and steps are shared, so the file lists each once and refers to it by its place.
template <class Pointer>
struct SharedList {
  std::vector<Pointer> items;
  std::map<Pointer, std::size_t> places;  // only for writing

  void add(const Pointer& item) {
    if (places.emplace(item, items.size()).second) items.push_back(item);
  }
  void refer(Record& record, const char* key, Pointer& item) const {
    std::size_t place = record.reading() ? items.size() : places.at(item);
    record.field(key, place);
    record.require(place < items.size() && items[place], "it refers to a part that it lacks");
    item = items[place];
  }
};

void find_row_keys(Stage& stage) {
  const GraphVersion& whole = *stage.whole.version;
  const GraphVersion& visible = *stage.visible.version;
  if (&whole == &visible || !visible.graph->rows) return;
  const std::vector<Vertex> in_whole = match_vertices(visible, whole);
  const EdgeNumbers numbers(*whole.graph);
  EdgeRows rows = copy_rows(*visible.graph->rows);
  std::vector<RowNumber> keys(rows.sources.size());
  for (std::size_t row = 0; row < keys.size(); ++row) {
    keys[row] =
        numbers.find(in_whole[rows.sources[row]], in_whole[rows.targets[row]]).value_or(kNoRow);
  }
  rows.keys = std::move(keys);
  // Nothing else has seen the graph yet.
  const_cast<Graph&>(*visible.graph).rows = store_rows(std::move(rows), visible.graph->undirected);
}

class ProjectTransfer {
 public:
  explicit ProjectTransfer(const std::string& path) : folder_(folder_of(path)) {}

  void transfer(Record& record, Project& project) {
    // The outermost comes first.
    std::vector<State> sheets;
    for (const State* state = &project.state; state != nullptr && state->stage;
         state = state->outer.get()) {
      sheets.insert(sheets.begin(), *state);
    }
    gather(sheets);
    record.field("copy_of", project.copy_of);
    record.field("copy_of_stamp", project.copy_of_stamp);
    record.list("graphs", graphs_.items, [](Record& item, SharedVersion& shared) {
      GraphVersion version = shared ? *shared : GraphVersion();
      transfer_graph(item, version);
      if (item.reading()) shared = std::make_shared<GraphVersion>(std::move(version));
    });
    record.list("steps", steps_.items,
                [&](Record& item, Origin& step) { transfer_step(item, step); });
    record.list("sheets", sheets,
                [&](Record& item, State& sheet) { transfer_sheet(item, sheet, 0); });
    record.require(!sheets.empty(), "it holds no graph");
    record.require(sheets.size() <= kDeepestNesting, "its parts nest too deeply");
    for (std::size_t inner = 1; inner < sheets.size(); ++inner) {
      sheets[inner].outer = std::make_shared<State>(sheets[inner - 1]);
    }
    project.state = sheets.back();
  }

 private:
  void gather(std::vector<State> sheets) {
    std::vector<Origin> ends;
    for (std::size_t next = 0; next < sheets.size(); ++next) {
      const State sheet = sheets[next];
      const Stage& stage = *sheet.stage;
      graphs_.add(stage.whole.version);
      graphs_.add(stage.visible.version);
      ends.insert(ends.end(), {stage.whole.origin, sheet.layout});
      for (const std::shared_ptr<const Finding>& finding : sheet.findings) {
        graphs_.add(as_computed(finding)->scope);
        ends.push_back(finding->origin);
      }
      ends.push_back(stage.visible.origin);
      for (const std::shared_ptr<const State>& part : sheet.parts) sheets.push_back(*part);
    }
    for (const Origin& step : steps_behind(ends)) {
      steps_.add(step);
      if (const auto* const given = step->as<GivenStep>()) graphs_.add(given->version);
    }
    for (const State& sheet : sheets) {
      const std::shared_ptr<const Grouping>& grouping = sheet.stage->grouping;
      if (grouping && !version_of(grouping->graph)) {
        graphs_.add(std::make_shared<GraphVersion>(first_version(grouping->graph)));
      }
    }
  }

  SharedVersion version_of(const std::shared_ptr<const Graph>& graph) const {
    const auto found = std::ranges::find(graphs_.items, graph, &GraphVersion::graph);
    return found != graphs_.items.end() ? *found : nullptr;
  }

  void transfer_step(Record& record, Origin& shared) {
    RecordedStep step = shared ? *shared : RecordedStep();
    transfer_any_action(record, step.action, folder_);
    if (auto* const given = std::get_if<GivenStep>(&step.action)) {
      graphs_.refer(record, "graph", given->version);
    }
    record.list("inputs", step.inputs,
                [&](Record& item, Origin& input) { steps_.refer(item, "step", input); });
    if (!record.reading()) return;
    bool sound = step.inputs.empty() == (step.as<ImportStep>() || step.as<GivenStep>());
    for (std::size_t place = 0; place < step.inputs.size(); ++place) {
      sound = sound && (place == 0) == !step.inputs[place]->as<AnalysisStep>();
    }
    record.require(sound, "a step builds on the wrong kind of step");
    shared = record_step(std::move(step.action), std::move(step.inputs));
  }

  void transfer_traced(Record& record, const char* key, TracedGraph& graph) const {
    record.object(key, [&](Record& object) {
      graphs_.refer(object, "graph", graph.version);
      steps_.refer(object, "step", graph.origin);
      object.require(!graph.origin->as<AnalysisStep>(), "a graph has the wrong kind of step");
    });
  }

  void refer_to_analysis(Record& record, Origin& origin) const {
    steps_.refer(record, "step", origin);
    record.require(origin->as<AnalysisStep>(), "a result has the wrong kind of step");
  }

  void transfer_positions(Record& record, State& sheet, Stage& stage) const {
    const GraphVersion& whole = *stage.whole.version;
    Arrangement places;
    if (!record.reading()) places = sheet.places->by_key(whole.next_key, stage.seed);
    if (sheet.places->empty() && whole.next_key == whole.keys.size()) places.positions.clear();
    transfer_arrangement(record, places);
    record.require(whole.next_key <= std::max(places.positions.size(), whole.keys.size()) &&
                       std::ranges::includes(whole.keys, stage.visible.version->keys),
                   "the keys do not fit their graph");
    std::optional<Origin> layout = sheet.layout ? std::optional(sheet.layout) : std::nullopt;
    record.optional("layout", layout,
                    [&](Record& object, Origin& step) { refer_to_analysis(object, step); });
    if (!record.reading()) return;
    layout_request(places.plan);
    sheet.layout = layout.value_or(nullptr);
    sheet.places->set_by_key(places);
    stage.seed = places.plan.seed;
  }

  void transfer_overview(Record& record, Grouping& grouping, std::vector<Vertex>& shown) const {
    SharedVersion version = version_of(grouping.graph);
    graphs_.refer(record, "graph", version);
    grouping.graph = version->graph;
    std::vector<std::uint8_t> open(grouping.open.begin(), grouping.open.end());
    record.field("column", grouping.name);
    record.field("group_names", grouping.group_names);
    record.array("open", open);
    record.array("groups", grouping.group_of);
    record.array("positions", grouping.positions);
    record.array("shown_groups", shown);
    grouping.open.assign(open.begin(), open.end());
    const auto exists = [&](Vertex group) { return group < open.size() || group == kNoVertex; };
    record.require(open.size() == grouping.group_names.size() &&
                       grouping.group_of.size() == version->keys.size() &&
                       grouping.positions.size() == version->keys.size() &&
                       std::ranges::all_of(grouping.group_of, exists) &&
                       std::ranges::all_of(shown, exists),
                   "an overview does not fit its graph");
  }

  void transfer_stage(Record& record, State& sheet) {
    Stage stage = sheet.stage ? *sheet.stage : Stage();
    record.field("name", stage.name);
    transfer_traced(record, "whole", stage.whole);
    transfer_traced(record, "visible", stage.visible);
    record.list("left_by_filters", stage.left_by_filters, [](Record& item, GraphSize& size) {
      item.field("vertices", size.vertices);
      item.field("edges", size.edges);
      item.field("rows", size.rows);
    });
    record.require(stage.left_by_filters.size() == stage.filters().size(),
                   "the filters do not fit their counts");
    transfer_positions(record, sheet, stage);
    if (record.reading() && stage.visible.version != stage.whole.version) {
      const SharedVersion stored = stage.visible.version;
      // Format 1 does not say where a visible row is in the whole graph.
      if (record.is_format(1)) find_row_keys(stage);
      pick_visible_columns(stage);
      if (!record.is_format(1)) std::ranges::replace(graphs_.items, stored, stage.visible.version);
    }

    std::optional<Grouping> grouping;
    if (stage.grouping) grouping = *stage.grouping;
    record.optional("overview", grouping, [&](Record& object, Grouping& groups) {
      transfer_overview(object, groups, stage.group_of);
    });
    if (!record.reading()) return;
    if (grouping) stage.grouping = std::make_shared<Grouping>(std::move(*grouping));
    sheet.stage = share_stage(std::move(stage));
  }

  void transfer_results(Record& record, State& sheet) const {
    Findings listed = std::exchange(sheet.findings, {});
    std::optional<std::size_t> shown;
    if (sheet.shown) shown = std::ranges::find(listed, sheet.shown) - listed.begin();
    record.list("results", listed, [&](Record& item, std::shared_ptr<const Finding>& shared) {
      Origin origin = shared ? shared->origin : nullptr;
      refer_to_analysis(item, origin);
      Finding finding = shared ? *as_computed(shared) : finding_from(*origin->as<AnalysisStep>());
      finding.origin = origin;
      graphs_.refer(item, "graph", finding.scope);
      transfer_finding(item, finding);
      if (!item.reading()) return;
      // The command line of format 1 let a result take the name of an attribute.
      if (item.is_format(1) && !sheet.has_been_drawn) name_columns(finding, sheet.columns());
      Context& host = item.archive().host();
      sheet.findings.push_back(carry_finding({host, host},
                                             std::make_shared<Finding>(std::move(finding)),
                                             sheet.stage->visible.version));
    });
    record.field("shown", shown);
    record.require(!shown || *shown < listed.size(), "the result on show does not exist");
    if (record.reading()) sheet.show(shown ? sheet.findings[*shown] : nullptr);
  }

  void transfer_sheet(Record& record, State& sheet, std::size_t depth) {
    transfer_stage(record, sheet);
    std::optional<Appearance> appearance;
    if (sheet.has_been_drawn) appearance = sheet.appearance;
    record.optional("appearance", appearance, transfer_appearance);
    sheet.has_been_drawn = appearance.has_value();
    sheet.appearance = first_appearance(*sheet.stage);
    transfer_results(record, sheet);
    if (appearance) sheet.appearance = *appearance;
    record.object("camera", [&](Record& object) { transfer_camera(object, sheet.camera); });

    record.require(depth <= kDeepestNesting, "its parts nest too deeply");
    record.list("parts", sheet.parts, [&](Record& item, std::shared_ptr<const State>& shared) {
      State part = shared ? *shared : State();
      transfer_sheet(item, part, depth + 1);
      shared = std::make_shared<State>(std::move(part));
    });
  }

  std::filesystem::path folder_;
  SharedList<SharedVersion> graphs_;
  SharedList<Origin> steps_;
};

}  // namespace

Project read_project(Context& host, const std::string& path) {
  host.progress().begin_phase("Reading the project", 0, 0.7);
  ArchiveReader archive(host, path);
  Project project;
  try {
    Record::read(archive, [&](Record& record) { ProjectTransfer(path).transfer(record, project); });
  } catch (const UsageError& error) {
    throw InputError(path, std::string("a newer Weft saved this project: ") + error.what());
  }
  return project;
}

std::vector<Step> read_project_actions(const std::string& path) {
  const std::shared_ptr<Context> host = create_host_context(1);
  ArchiveReader archive(*host, path);
  const std::filesystem::path folder = folder_of(path);
  std::vector<Step> actions;
  Record::read(archive, [&](Record& record) {
    record.list("steps", actions,
                [&](Record& item, Step& action) { transfer_any_action(item, action, folder); });
  });
  return actions;
}

void write_project(Progress& progress, Project project, OutputFile& output) {
  ArchiveWriter archive(output, progress);
  Record::write(archive, [&](Record& record) {
    ProjectTransfer(output.destination()).transfer(record, project);
  });
}

std::string save_project(Progress& progress, Project project, const std::string& path,
                         const std::optional<std::string>& expected) {
  OutputFile output(path);
  const bool is_autosave = project.copy_of.has_value();
  write_project(progress, std::move(project), output);
  if (!is_autosave) return commit_project(output, expected);
  output.commit();
  return file_stamp(path);
}

}  // namespace weft
