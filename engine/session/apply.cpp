#include "engine/session/apply.h"

#include <algorithm>
#include <filesystem>

#include "engine/core/stopwatch.h"

namespace weft {
namespace {

TracedGraph given(Graph graph) {
  const auto version =
      std::make_shared<GraphVersion>(first_version(std::make_shared<Graph>(std::move(graph))));
  return {version, record_step(GivenStep{version})};
}

class StepTaker {
 public:
  StepTaker(const Resources& resources, const State& state, StepReport& report)
      : resources_(resources), host_(resources.host), state_(state), report_(report) {}

  State operator()(const ImportStep& step) const {
    LoadedGraph loaded = load_graph(host_, step.source, step.options);
    report_.notes = std::move(loaded.notes);
    const auto version = std::make_shared<GraphVersion>(first_version(std::move(loaded.graph)));
    const std::string name = std::filesystem::path(step.source).filename();
    return first_state(resources_, {name.empty() ? step.source : name,
                                    step.options.seed,
                                    {version, record_loading(step.source, step.options, version)}});
  }

  State operator()(const GivenStep& step) const {
    return first_state(resources_, {step.name, 1, {step.version, record_step(step)}});
  }

  State operator()(JoinStep step) const {
    for (const ListedColumn& column : state_.columns()) {
      const bool is_computed = column.origin >= ListedColumn::Origin::kResult;
      if (is_computed && column.element == Element::kVertex) step.taken.push_back(column.name);
    }
    GraphVersion joined = whole();
    Graph graph = *joined.graph;
    JoinedTable table = join_vertex_table(host_, graph, step.path, step.options);
    add_attributes(graph, table, step.taken);
    report_.notes = std::move(table.notes);
    joined.graph = std::make_shared<Graph>(std::move(graph));
    return with_whole(std::move(joined), step, false);
  }

  State operator()(const Edit& edit) const {
    const Element element =
        edit.kind == Edit::Kind::kSetAttribute ? Element::kVertex : Element::kEdge;
    const bool sets_cells = sets_attribute(edit, *whole().graph);
    for (const ListedColumn& column : state_.columns()) {
      if (sets_cells && column.origin >= ListedColumn::Origin::kResult &&
          column.element == element && column.name == edit.attribute) {
        throw InputError("'" + edit.attribute + "' is the name of a result; choose another");
      }
    }
    const bool keeps_masks =
        sets_cells && (element == Element::kVertex || whole().graph->rows) &&
        std::ranges::none_of(state_.stage->filters(), [&](const Filter& filter) {
          return reads(filter, element, edit.attribute);
        });
    GraphVersion edited = apply_edit(host_, whole(), edit);
    const auto is_text = [&](const Graph& graph) {
      const Column* const column = find_column(
          element == Element::kVertex ? graph.attributes : graph.edge_attributes, edit.attribute);
      return column == nullptr || column->type() == ValueType::kText;
    };
    if (sets_cells && !is_text(*whole().graph) && is_text(*edited.graph)) {
      report_.notes.push_back("the new value is of another kind, so all of '" + edit.attribute +
                              "' is text now.");
    }
    return with_whole(std::move(edited), edit, keeps_masks);
  }

  State operator()(const WeighStep& step) const {
    Residence residence;
    MaskedGraph weighed = mask_graph(host_, host_, residence, *whole().graph, {}, step.rule);
    return with_whole(masked_version(whole(), std::move(weighed)), step, false);
  }

  State operator()(const FilterStep& step) const {
    Stage draft = *state_.stage;
    apply_filters(resources_, draft, step.filters, state_.findings);
    return with_stage(std::move(draft));
  }

  State operator()(const AnalysisStep& step) const {
    const Finding wanted = finding_from(step);
    Finding finding = ask(*wanted.analysis, wanted.request, state_);
    if (!step.pattern.empty()) finding.request.arguments.set("pattern", step.pattern);
    const Stopwatch uploading;
    const ResidentGraph resident(resources_.context, finding.scope->graph,
                                 finding.analysis->placement);
    report_.upload_seconds = uploading.seconds();
    finding.result = run_analysis(resources_.context, *finding.analysis, resident, finding.request);
    finding.request.arguments = wanted.request.arguments;
    report_.result = finding.result;

    State next = state_;
    if (step.command == "layout") {
      place_vertices(next, finding);
    } else {
      next.add(resources_, std::move(finding));
    }
    return next;
  }

 private:
  const GraphVersion& whole() const { return *state_.stage->whole.version; }

  State with_stage(Stage draft) const {
    State next = state_;
    next.restage(resources_, share_stage(resources_, std::move(draft)));
    return next;
  }

  /// `keeps_masks` if the filters would leave the same vertices and rows of it.
  State with_whole(GraphVersion version, Step step, bool keeps_masks) const {
    Stage draft = *state_.stage;
    const std::vector<Filter> filters = draft.filters();
    draft.whole = {std::make_shared<GraphVersion>(std::move(version)),
                   record_step(std::move(step), {draft.whole.origin})};
    if (keeps_masks && !filters.empty()) {
      refresh_visible_columns(draft, state_.findings);
    } else {
      draft.visible = draft.whole;
      apply_filters(resources_, draft, filters, state_.findings);
    }
    return with_stage(std::move(draft));
  }

  static void place_vertices(State& state, const Finding& layout) {
    const Table& axes = layout.result.columns;
    Arrangement arrangement{read_layout_plan(layout.request)};
    for (std::size_t vertex = 0; vertex < axes[0].size(); ++vertex) {
      const auto along = [&](std::size_t axis) {
        return static_cast<float>(axes[axis].number(vertex));
      };
      arrangement.positions.push_back({along(0), along(1)});
      if (axes.size() > 2) arrangement.depths.push_back(along(2));
    }
    state.places = std::make_shared<Places>(*state.places);
    state.places->remember(*layout.scope, arrangement);
    state.layout = layout.origin;
    state.camera = {};
  }

  const Resources& resources_;
  Context& host_;
  const State& state_;
  StepReport& report_;
};

}  // namespace

State apply(const Resources& resources, const State& state, const Step& step, StepReport* report) {
  StepReport unheard;
  return std::visit(StepTaker(resources, state, report != nullptr ? *report : unheard), step);
}

Finding ask(const Analysis& analysis, Request request, const State& state) {
  Finding finding = ask(analysis, std::move(request), state.stage->visible, state.findings);
  finding.scope_note = state.stage->scope_note();
  return finding;
}

State open_part(const Resources& resources, const Stage& stage, const Part& part,
                const std::string& name) {
  return first_state(resources,
                     {name, stage.seed, given(take_part(resources.host, stage.graph(), part))});
}

State open_overview(const Resources& resources, const std::shared_ptr<const Grouping>& grouping,
                    const std::string& name) {
  Overview overview = collapse_groups(resources.host, *grouping);
  State state = first_state(resources, {.name = name,
                                        .whole = given(std::move(overview.graph)),
                                        .grouping = grouping,
                                        .group_of = std::move(overview.group_of)});
  state.places->remember(*state.stage->whole.version, overview.positions);
  return state;
}

}  // namespace weft
