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

/// In the order of RecordedStep::Action.
constexpr std::array kActionNames{"import", "given", "join", "edit", "filter", "analysis"};

template <std::size_t... kIndices>
RecordedStep::Action blank_action(std::size_t index, std::index_sequence<kIndices...>) {
  return std::array{RecordedStep::Action(std::in_place_index<kIndices>)...}.at(index);
}

/// All of it but the graph of a GivenStep.
void transfer_any_action(Record& record, RecordedStep::Action& action,
                         const std::filesystem::path& folder) {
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

class ProjectTransfer {
 public:
  ProjectTransfer(Context& context, const std::string& path)
      : context_(context), folder_(folder_of(path)) {}

  void transfer(Record& record, Project& project) {
    gather(all_sheets(project));
    record.field("copy_of", project.copy_of);
    record.field("copy_of_stamp", project.copy_of_stamp);
    record.list("graphs", graphs_.items, [](Record& item, SharedVersion& shared) {
      GraphVersion version = shared ? *shared : GraphVersion();
      transfer_graph(item, version);
      if (item.reading()) shared = std::make_shared<GraphVersion>(std::move(version));
    });
    record.list("steps", steps_.items,
                [&](Record& item, Origin& step) { transfer_step(item, step); });
    record.list("sheets", project.sheets,
                [&](Record& item, Sheet& sheet) { transfer_sheet(item, sheet, 0); });
    record.require(!project.sheets.empty(), "it holds no graph");
    record.require(project.sheets.size() <= kDeepestNesting, "its parts nest too deeply");
  }

 private:
  void gather(const std::vector<Sheet*>& sheets) {
    std::vector<Origin> ends;
    for (const Sheet* const sheet : sheets) {
      graphs_.add(sheet->whole.version);
      graphs_.add(sheet->visible.version);
      ends.insert(ends.end(), {sheet->whole.origin, sheet->layout});
      for (const SavedResult& saved : sheet->results) {
        graphs_.add(saved.scope);
        ends.push_back(saved.origin);
      }
      ends.push_back(sheet->visible.origin);
    }
    for (const Origin& step : steps_behind(ends)) {
      steps_.add(step);
      if (const auto* const given = step->as<GivenStep>()) graphs_.add(given->version);
    }
    for (const Sheet* const sheet : sheets) {
      if (sheet->grouping && !version_of(sheet->grouping->graph)) {
        graphs_.add(std::make_shared<GraphVersion>(first_version(sheet->grouping->graph)));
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

  void transfer_positions(Record& record, Sheet& sheet) const {
    transfer_arrangement(record, sheet.places);
    const GraphVersion& whole = *sheet.whole.version;
    record.require(whole.next_key <= std::max(sheet.places.positions.size(), whole.keys.size()) &&
                       std::ranges::includes(whole.keys, sheet.visible.version->keys),
                   "the keys do not fit their graph");
    std::optional<Origin> layout = sheet.layout ? std::optional(sheet.layout) : std::nullopt;
    record.optional("layout", layout,
                    [&](Record& object, Origin& step) { refer_to_analysis(object, step); });
    sheet.layout = layout.value_or(nullptr);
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

  void transfer_sheet(Record& record, Sheet& sheet, std::size_t depth) const {
    record.field("name", sheet.name);
    transfer_traced(record, "whole", sheet.whole);
    transfer_traced(record, "visible", sheet.visible);
    record.list("left_by_filters", sheet.left_by_filters, [](Record& item, GraphSize& size) {
      item.field("vertices", size.vertices);
      item.field("edges", size.edges);
    });
    record.require(sheet.left_by_filters.size() == sheet.filters().size(),
                   "the filters do not fit their counts");
    transfer_positions(record, sheet);
    record.list("results", sheet.results, [&](Record& item, SavedResult& saved) {
      refer_to_analysis(item, saved.origin);
      graphs_.refer(item, "graph", saved.scope);
      transfer_result(item, saved, context_, *saved.scope->graph);
    });
    record.field("shown", sheet.shown);
    record.require(!sheet.shown || *sheet.shown < sheet.results.size(),
                   "the result on show does not exist");
    record.optional("appearance", sheet.appearance, transfer_appearance);
    record.object("camera", [&](Record& object) { transfer_camera(object, sheet.camera); });

    std::optional<Grouping> grouping;
    if (sheet.grouping) grouping = *sheet.grouping;
    record.optional("overview", grouping, [&](Record& object, Grouping& groups) {
      transfer_overview(object, groups, sheet.group_of);
    });
    if (grouping) sheet.grouping = std::make_shared<Grouping>(std::move(*grouping));

    record.require(depth <= kDeepestNesting, "its parts nest too deeply");
    record.list("parts", sheet.parts,
                [&](Record& item, Sheet& part) { transfer_sheet(item, part, depth + 1); });
  }

  Context& context_;
  std::filesystem::path folder_;
  SharedList<SharedVersion> graphs_;
  SharedList<Origin> steps_;
};

/// Takes the attribute out of `edges`.
std::vector<double> take_weights(EdgeList& edges, const std::string& path,
                                 const std::string& name) {
  const auto column = std::ranges::find(edges.edge_attributes, name, &Attribute::name);
  if (column == edges.edge_attributes.end()) {
    throw InputError(path,
                     "the edges have no attribute " + excerpt(name) + " to take weights from");
  }
  std::vector<double> weights;
  for (std::size_t edge = 0; edge < column->values.size(); ++edge) {
    const std::string_view text = column->values[edge];
    const std::optional<double> weight = text.empty() ? 1 : parse_real(text);
    if (!weight) throw InputError(path, "the weight " + excerpt(text) + " is not a number");
    weights.push_back(*weight);
  }
  edges.edge_attributes.erase(column);
  return weights;
}

}  // namespace

Project read_project(Context& host, Context& context, const std::string& path) {
  host.progress().begin_phase("Reading the project", 0, 0.7);
  ArchiveReader archive(host, path);
  Project project;
  Record::read(archive,
               [&](Record& record) { ProjectTransfer(context, path).transfer(record, project); });
  context.synchronize();
  return project;
}

std::vector<RecordedStep::Action> read_project_actions(const std::string& path) {
  const std::shared_ptr<Context> host = create_host_context(1);
  ArchiveReader archive(*host, path);
  const std::filesystem::path folder = folder_of(path);
  std::vector<RecordedStep::Action> actions;
  Record::read(archive, [&](Record& record) {
    record.list("steps", actions, [&](Record& item, RecordedStep::Action& action) {
      transfer_any_action(item, action, folder);
    });
  });
  return actions;
}

void write_project(Context& context, Project project, OutputFile& output) {
  ArchiveWriter archive(output, context.progress());
  Record::write(archive, [&](Record& record) {
    ProjectTransfer(context, output.destination()).transfer(record, project);
  });
}

std::string save_project(Context& context, Project project, const std::string& path,
                         const std::optional<std::string>& expected) {
  OutputFile output(path);
  const bool is_autosave = project.copy_of.has_value();
  write_project(context, std::move(project), output);
  if (!is_autosave) return commit_project(output, expected);
  output.commit();
  return file_stamp(path);
}

EdgeList read_project_edges(Context& host, const std::string& path, const LoadOptions& options) {
  const Project project = read_project(host, host, path);
  const Graph& graph = project.sheets.back().graph();
  EdgeList edges;
  edges.ids = graph.ids;
  edges.attributes = graph.attributes;
  edges.edge_attributes = graph.edge_attributes;
  edges.directed = graph.directed;
  for_each_edge(graph, host.progress(), [&](const NumberedEdge& edge) {
    edges.sources.push_back(edge.source);
    edges.targets.push_back(edge.target);
    if (graph.weighted && !options.unweighted) edges.weights.push_back(edge.weight);
  });
  const std::string& column = options.weight_column;
  if (!column.empty() && !(graph.weighted && column == kWeightColumn)) {
    edges.weights = take_weights(edges, path, column);
  }
  return edges;
}

}  // namespace weft
