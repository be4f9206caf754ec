#include "engine/session/stage.h"

#include <algorithm>
#include <functional>

#include "engine/core/text.h"

namespace weft {
namespace {

/// The groups of an overview keep their numbers, and so their colours.
void number_groups(Stage& draft) {
  const auto column = std::ranges::find(draft.columns, draft.grouping->name, &Column::name);
  if (column == draft.columns.end() || draft.whole.origin->as<GivenStep>() == nullptr) return;
  std::vector<Vertex> groups = all_vertices(draft.graph());
  for (Vertex& group : groups) group = draft.overview_group(group);
  const auto names = std::make_shared<Texts>();
  for (const std::string& name : draft.grouping->group_names) names->push_back(name);
  static_cast<Column&>(*column) =
      Column::of_categories(column->name, std::move(groups), names->size(), names);
}

void list_columns(Stage& draft) {
  draft.columns = own_columns(draft.visible.version->graph);
  if (draft.grouping) number_groups(draft);
}

Origin filter_origin(const Stage& draft, const std::vector<Filter>& filters,
                     const Findings& results) {
  if (filters.empty()) return draft.whole.origin;
  std::vector<Origin> inputs{draft.whole.origin};
  for (const std::shared_ptr<const Finding>& result : results) {
    if (is_read_by(result, filters)) inputs.push_back(result->origin);
  }
  return record_step(FilterStep{filters}, std::move(inputs));
}

/// A graph that is too large for the back end is filtered where it is.
GraphVersion filter_anywhere(const Resources& resources, Stage& draft,
                             std::span<const Filter> filter,
                             std::span<const ScopedColumn> results) {
  const GraphVersion& version = *draft.visible.version;
  if (resources.context.kind() != BackendKind::kCpu) {
    Residence added;
    try {
      GraphVersion left =
          apply_filter(resources.host, resources.context, added, version, filter, results);
      draft.residence.add(std::move(added));
      return left;
    } catch (const Error& error) {
      resources.context.synchronize();  // throws again if the device failed
      if (error.exit_code() != ExitCode::kResource) throw;
    }
  }
  return apply_filter(resources.host, resources.host, draft.residence, version, filter, results);
}

}  // namespace

GraphSize size_of(const Graph& graph) {
  return {graph.vertex_count(), graph.edge_count(), graph.row_count()};
}

Vertex Stage::overview_group(Vertex vertex) const {
  const Vertex key = visible.version->keys[vertex];
  return key < group_of.size() ? group_of[key] : kNoVertex;
}

std::string Stage::scope_note() const {
  const std::vector<Filter> active = active_filters(filters());
  if (active.empty()) return {};
  const Graph& all = *whole.version->graph;
  const bool by_rows = graph().vertex_count() == all.vertex_count() &&
                       std::ranges::count(active, Element::kEdge, &Filter::element) != 0;
  std::string note =
      "Computed on " +
      (by_rows ? format_count(graph().row_count()) + " of " + counted(all.row_count(), "edge row")
               : format_count(graph().vertex_count()) + " of " +
                     counted(all.vertex_count(), "vertex", "vertices")) +
      ':';
  for (const Filter& filter : active) note += ' ' + describe(filter) + ';';
  note.back() = '.';
  return note;
}

std::shared_ptr<const Stage> share_stage(const Resources& resources, Stage draft) {
  list_columns(draft);
  draft.prepared = resources.prepare ? resources.prepare(draft) : std::any();
  return resources.share(std::move(draft));
}

std::shared_ptr<const Stage> share_stage(Stage draft) {
  list_columns(draft);
  draft.residence = {};
  draft.prepared.reset();
  return std::make_shared<Stage>(std::move(draft));
}

void apply_filters(const Resources& resources, Stage& draft, const std::vector<Filter>& filters,
                   const Findings& results) {
  const std::vector<Filter> applied = draft.filters();
  // Its arrays must last until the new filters have found them.
  Residence before;
  if (std::ranges::mismatch(applied, filters).in1 != applied.end() || applied.empty() ||
      (filters.size() > applied.size() && filters[applied.size()].is_alternative)) {
    draft.visible = draft.whole;
    draft.left_by_filters.clear();
    before = std::exchange(draft.residence, {});
  }
  const std::vector<ScopedColumn> columns = scoped_columns(results);
  while (draft.left_by_filters.size() < filters.size()) {
    const auto first = filters.begin() + std::ssize(draft.left_by_filters);
    const auto end =
        std::find_if_not(first + 1, filters.end(), std::mem_fn(&Filter::is_alternative));
    if (const std::vector<Filter> alternatives = active_filters({first, end});
        !alternatives.empty()) {
      draft.visible.version =
          std::make_shared<GraphVersion>(filter_anywhere(resources, draft, alternatives, columns));
    }
    draft.left_by_filters.resize(end - filters.begin(), size_of(draft.graph()));
  }
  draft.visible.origin = filter_origin(draft, filters, results);
}

void pick_visible_columns(Stage& draft) {
  const Graph& whole = *draft.whole.version->graph;
  GraphVersion visible = *draft.visible.version;
  Graph graph = *visible.graph;
  graph.attributes = picked(whole.attributes, match_vertices(visible, *draft.whole.version));
  if (!whole.edge_attributes.empty()) {
    const ShownRows& shown = rows_of(graph);
    std::vector<RowNumber> rows(shown.size());
    for (RowNumber row = 0; row < rows.size(); ++row) rows[row] = shown.key(row);
    graph.edge_attributes = picked(whole.edge_attributes, std::move(rows));
  }
  visible.graph = std::make_shared<Graph>(std::move(graph));
  draft.visible.version = std::make_shared<GraphVersion>(std::move(visible));
}

void refresh_visible_columns(Stage& draft, const Findings& results) {
  pick_visible_columns(draft);
  draft.visible.origin = filter_origin(draft, draft.filters(), results);
}

}  // namespace weft
