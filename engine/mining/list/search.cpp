#include "engine/mining/list/search.h"

#include <algorithm>
#include <cstring>

#include "engine/core/text.h"
#include "engine/mining/list/planned_conditions.h"
#include "engine/mining/list/spill.h"

namespace weft {

template <class T>
const T* Search::place(const T* host, std::size_t count, bool spilled) {
  if (host == nullptr || count == 0 || context_.kind() == BackendKind::kCpu) return host;
  const std::size_t bytes = count * sizeof(T);
  if (!spilled) {
    Buffer<std::byte>& copy = copies_.emplace_back(context_, bytes);
    context_.copy_from_host(copy.data(), host, bytes);
    return reinterpret_cast<const T*>(copy.data());
  }
  std::byte* const copy = spills_.emplace_back(allocate_spill(context_, bytes)).get();
  if (copy == nullptr) {
    throw ResourceError("the graph does not fit on the GPU, and the host cannot pin " +
                        format_bytes(bytes) + " for it");
  }
  std::memcpy(copy, host, bytes);
  return reinterpret_cast<const T*>(copy);
}

Search::Search(Context& context, const ResidentGraph& graph, const Query& query)
    : Search(context, graph, query,
             graph.left_on_host() ? graph.host().undirected.view() : graph.undirected(),
             graph.left_on_host()) {}

Search::Search(Context& context, const ResidentGraph& graph, const Query& query,
               GraphView renumbered, bool on_host)
    : context_(context),
      host_lists_(graph.host().undirected.view()),
      query_(query),
      rule_(host_rule_data(graph.host(), query)) {
  LabelledGraph& placed = rule_.graph;
  GraphView lists = renumbered;
  if (placed.arc_count > lists.arc_count) {
    // Some edges have several labels or ways, and so the search has lists of its own.
    lists = placed;
    on_host = true;
  }
  const std::size_t bytes =
      lists.vertex_count * (sizeof(Offset) + (placed.labels ? sizeof(Label) : 0)) +
      lists.arc_count * (sizeof(Vertex) + (placed.arc_labels ? sizeof(Label) : 0));
  const std::size_t room = context.backend().available_bytes() / 2;
  const bool spilled = on_host && bytes > room;
  if (on_host) {
    // Every candidate's degree is looked up, so the offsets are the last to go.
    const std::size_t bounds = std::size_t{lists.vertex_count} + 1;
    lists = {lists.vertex_count, lists.arc_count,
             place(lists.offsets, bounds, bounds * sizeof(Offset) > room),
             place(lists.targets, lists.arc_count, spilled)};
  }
  placed.labels = place(placed.labels, lists.vertex_count, spilled);
  placed.arc_labels = place(placed.arc_labels, lists.arc_count, spilled);
  rule_.steps = place(rule_.steps, query.plan.steps.size());
  placed.ways = place(placed.ways, lists.arc_count, spilled);
  placed.label_sets = place(placed.label_sets, query.label_sets.size());
  rule_.ties = place(rule_.ties, query.plan.ties.size());
  if (query.conditions && context.kind() != BackendKind::kCpu) place_conditions();
  rule_.shapes_by_code = place(rule_.shapes_by_code, shapes_for(query).size());
  rule_.transitions = place(rule_.transitions, rule_.transition_count);
  hubs_ = make_hub_rows(context, lists);
  static_cast<Adjacency&>(placed) = hubs_.over(lists);
}

void Search::place_conditions() {
  std::vector<PlacedCondition> conditions = query_.conditions->on_host;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const expression::Program& program = query_.conditions->all[index].program;
    std::vector<CellsView> views(program.columns.size());
    for (std::size_t column = 0; column < views.size(); ++column) {
      views[column] = program.columns[column].place(context_, columns_);
    }
    PlacedCondition& own = conditions[index];
    own.machine.code = place(program.code.data(), program.code.size());
    own.machine.constants = place(program.constants.data(), program.constants.size());
    own.machine.columns = place(views.data(), views.size());
    own.place_of = place(own.place_of, views.size());
  }
  rule_.conditions = place(conditions.data(), conditions.size());
}

Vertex Search::most_degree() const {
  Vertex most = 0;
  for (Vertex vertex = 0; vertex < host_lists_.vertex_count; ++vertex) {
    most = std::max(most, host_lists_.degree(vertex));
  }
  return most;
}

Search::~Search() {
  if (spills_.empty()) return;
  try {
    context_.synchronize();  // queued kernels may still read the pinned copies
  } catch (const Error&) {   // NOLINT(bugprone-empty-catch): the job meets that failure again
  }
}

}  // namespace weft
