#include "engine/session/apply.h"

#include <algorithm>
#include <filesystem>

#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/explore/edge_table.h"
#include "engine/io/input/contents.h"
#include "engine/io/input/text_input.h"
#include "engine/session/periods.h"
#include "engine/table/dates.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

TracedGraph given(Graph graph) {
  const auto version =
      std::make_shared<GraphVersion>(first_version(std::make_shared<Graph>(std::move(graph))));
  return {version, record_step(GivenStep{version})};
}

void keep_columns(JoinedTable& table, const JoinStep& step) {
  for (const std::string& name : step.columns) {
    if (find_column(table.attributes, name) != nullptr) continue;
    throw UsageError(step.path + " has no column " + excerpt(name) + " to join" +
                     expression::suggest(name, names_of(table.attributes)));
  }
  if (step.columns.empty()) return;
  std::erase_if(table.attributes, [&](const Column& column) {
    return std::ranges::count(step.columns, column.name) == 0;
  });
  table.notes.push_back("Of its columns, took only " + list_some(step.columns) + '.');
}

/// A column does not know its lines, so the file is searched for the date.
[[noreturn]] void refuse_in_file(const UnreadableDate& date, const Origin& origin,
                                 Progress& progress) {
  if (const auto* const import = steps_behind({origin})[0]->as<ImportStep>()) {
    TextInput input(open_contents(import->source, progress, import->options.input));
    const auto is_part_of_date = [](std::string_view rest) {
      return !rest.empty() && std::isalnum(static_cast<unsigned char>(rest[0])) != 0;
    };
    for (std::string_view line; input.next_line(line);) {
      for (std::size_t at = line.find(date.text); at != std::string::npos;
           at = line.find(date.text, at + 1)) {
        if ((at == 0 || !is_part_of_date(line.substr(at - 1))) &&
            !is_part_of_date(line.substr(at + date.text.size())))
          throw InputError(import->source, input.line_number(), date.what());
      }
    }
  }
  throw InputError(date.what());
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
      if (is_computed && column.element == step.element) step.taken.push_back(column.name);
    }
    GraphVersion joined = whole();
    Graph graph = *joined.graph;
    const bool onto_edges = step.element == Element::kEdge;
    JoinedTable table =
        (onto_edges ? join_edge_table : join_vertex_table)(host_, graph, step.path, step.options);
    keep_columns(table, step);
    if (onto_edges) {
      graph.rows = ShownRows(rows_of(graph));
      if (graph.weighted) step.taken.insert(step.taken.end(), {kWeightColumn, graph.weight_name});
      std::swap(graph.attributes, graph.edge_attributes);
    }
    add_attributes(graph, table, step.taken);
    if (onto_edges) std::swap(graph.attributes, graph.edge_attributes);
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

  State operator()(const ColumnEdit& edit) const {
    const bool removes =
        edit.kind == ColumnEdit::Kind::kRename || edit.kind == ColumnEdit::Kind::kDelete;
    const bool is_read = std::ranges::any_of(state_.stage->filters(), [&](const Filter& filter) {
      return reads(filter, edit.element, edit.column);
    });
    if (removes && is_read)
      throw UsageError("a filter reads " + excerpt(edit.column) + "; remove that filter first");
    GraphVersion edited;
    try {
      edited = apply_column_edit(host_, resources_.context, whole(), edit,
                                 scoped_columns(state_.findings), report_.notes);
    } catch (const UnreadableDate& date) {
      refuse_in_file(date, state_.stage->whole.origin, host_.progress());
    }
    // A replay must compute the results that a formula reads.
    std::vector<Origin> results;
    for (const std::shared_ptr<const Finding>& finding : state_.findings) {
      if (edit.kind == ColumnEdit::Kind::kDefine &&
          is_read_by(finding, {where(edit.element, edit.value)}))
        results.push_back(finding->origin);
    }
    State next = with_whole(std::move(edited), edit, false, results);
    if (edit.kind == ColumnEdit::Kind::kRename) rename_in(next.appearance, edit);
    return next;
  }

  State operator()(const SideProjection& step) const {
    const Stage& stage = *state_.stage;
    const auto version = std::make_shared<GraphVersion>(first_version(
        std::make_shared<Graph>(project_side(host_, resources_.context, stage.graph(), step))));
    return first_state(resources_, {"Side " + std::to_string(step.side) + " of " + stage.name,
                                    stage.seed,
                                    {version, record_step(step, {stage.visible.origin})}});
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
    if (!step.every.empty())
      finding = for_each_period(std::move(finding), step.every, step.time_column);
    if (!step.pattern.empty()) finding.request.arguments.set("pattern", step.pattern);
    const Stopwatch uploading;
    const ResidentGraph resident(resources_.context, finding.scope->graph,
                                 finding.analysis->placement);
    report_.upload_seconds = uploading.seconds();
    finding.result = compute_finding(resources_.context, resident, finding, finding.request);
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
  State with_whole(GraphVersion version, Step step, bool keeps_masks,
                   std::vector<Origin> inputs = {}) const {
    Stage draft = *state_.stage;
    const std::vector<Filter> filters = draft.filters();
    inputs.insert(inputs.begin(), draft.whole.origin);
    draft.whole = {std::make_shared<GraphVersion>(std::move(version)),
                   record_step(std::move(step), std::move(inputs))};
    if (keeps_masks && !filters.empty()) {
      refresh_visible_columns(draft, state_.findings);
    } else {
      draft.visible = draft.whole;
      apply_filters(resources_, draft, filters, state_.findings);
    }
    return with_stage(std::move(draft));
  }

  static void place_vertices(State& state, const Finding& layout) {
    state.places = std::make_shared<Places>(*state.places);
    state.places->remember(*layout.scope, arrangement_of(layout.request, layout.result));
    state.layout = layout.origin;
    state.camera = {};
  }

  const Resources& resources_;
  Context& host_;
  const State& state_;
  StepReport& report_;
};

}  // namespace

void rename_in(Appearance& look, const ColumnEdit& edit) {
  const auto names =
      edit.element == Element::kEdge
          ? std::vector{&look.edge_colour.column, &look.edge_width.column, &look.edge_label_text}
          : std::vector{&look.colour.column, &look.size.column, &look.shape.column,
                        &look.label_text, &look.label_order};
  for (std::string* const name : names) {
    if (*name == edit.column) *name = edit.value;
  }
  const auto rename_key = [&](auto& settings) {
    if (settings.contains(edit.column)) settings[edit.value] = settings[edit.column];
  };
  rename_key(look.group_titles);
  rename_key(look.group_colours);
  rename_key(look.legend_headings);
}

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
  Overview overview = collapse_groups(resources.host, resources.context, *grouping);
  State state = first_state(resources, {.name = name,
                                        .whole = given(std::move(overview.graph)),
                                        .grouping = grouping,
                                        .group_of = std::move(overview.group_of)});
  state.places->remember(*state.stage->whole.version, overview.positions);
  return state;
}

}  // namespace weft
