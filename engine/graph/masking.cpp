// Nothing is sorted: the new lists are the old ones with some arcs left out. An index tells each
// arc's rows, so one pass finds the arcs that still have a row, and another copies them.

#include "engine/graph/masking.h"

#include <cmath>

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

/// The rows between two vertices that a set of lists stands for, as bits.
enum Ways : std::uint8_t { kAlong = 1, kAgainst = 2, kEither = 3 };

struct Workspace {
  Context& context;
  Context& host;
  Residence& residence;

  template <class T>
  const T* place(const SharedArray<T>& array) const {
    return residence.place(context, array);
  }
  template <class T>
  SharedArray<T> bring_back(Buffer<T> values) const {
    return residence.bring_back(context, host, std::move(values));
  }
};

/// The new numbers of the vertices of some lists. Null pointers: they all stay as they are.
struct Renumbering {
  Vertex count;
  const Vertex* old_of = nullptr;
  const Vertex* new_of = nullptr;

  WEFT_DEVICE Vertex before(Vertex vertex) const {
    return old_of != nullptr ? old_of[vertex] : vertex;
  }
  WEFT_DEVICE Vertex after(Vertex vertex) const {
    return new_of != nullptr ? new_of[vertex] : vertex;
  }
};

/// The inverse of `picks`, with kNoVertex for what they leave out.
Buffer<Vertex> places_of(Context& context, const Vertex* picks, Vertex count, Vertex of) {
  auto places = filled<Vertex>(context, of, kNoVertex);
  const std::span<Vertex> place_of = places;
  for_each(context, count, [=] WEFT_DEVICE(Vertex index) { place_of[picks[index]] = index; });
  return places;
}

/// The arcs for which stays(arc) holds, with weight_of(source, arc) if they are `weighted`.
template <class Stays, class Weight>
Csr keep_arcs(Workspace space, GraphView lists, Renumbering vertices, bool weighted, Stays stays,
              Weight weight_of) {
  Context& context = space.context;
  auto offsets = zeros<Offset>(context, std::size_t{vertices.count} + 1);
  const std::span<Offset> first = offsets;
  for_each_team(context, vertices.count, [=] WEFT_DEVICE(Team team, Vertex vertex) {
    const Vertex source = vertices.before(vertex);
    Vertex kept = 0;
    for (Offset arc = lists.begin(source) + team.lane(); arc < lists.end(source);
         arc += Team::kSize) {
      kept += stays(arc) ? 1 : 0;
    }
    kept = team.sum(kept);
    if (team.lane() == 0) first[vertex] = kept;
  });
  exclusive_scan(context, offsets);

  const Offset arcs = read_last(context, offsets);
  auto targets = paged_in<Vertex>(context, arcs);
  auto weights = paged_in<double>(context, weighted ? arcs : 0);
  const std::span<Vertex> target_at = targets;
  const std::span<double> weight_at = weights;
  for_each_team(context, vertices.count, [=] WEFT_DEVICE(Team team, Vertex vertex) {
    const Vertex source = vertices.before(vertex);
    Offset next = first[vertex];
    for (Offset step = lists.begin(source); step < lists.end(source); step += Team::kSize) {
      const Offset arc = step + team.lane();
      const bool kept = arc < lists.end(source) && stays(arc);
      const Offset at = team.rank(kept, next);
      if (!kept) continue;
      target_at[at] = vertices.after(lists.targets[arc]);
      if (weighted) weight_at[at] = weight_of(source, arc);
    }
  });
  return {space.bring_back(std::move(offsets)), space.bring_back(std::move(targets)),
          space.bring_back(std::move(weights))};
}

/// The rows that stay, found through the arcs of their store's undirected lists.
struct KeptRows {
  GraphView lists;
  RowIndexView index;
  const std::uint8_t* stays;
  const double* weights;
  const std::uint8_t* two_way;
  bool mirrored;
  MergeRule rule;

  /// Calls visit(row, its ways).
  template <class Visit>
  WEFT_DEVICE void for_each_row(Offset arc, Visit visit) const {
    index.for_each_row(arc, [&](RowNumber row, bool is_along) {
      if (stays[row] == 0) return;
      visit(row, two_way != nullptr && two_way[row] != 0 ? kEither : is_along ? kAlong : kAgainst);
    });
  }

  WEFT_DEVICE double merge(Offset arc, Ways ways) const {
    MergedWeight merged(rule);
    for_each_row(arc, [&](RowNumber row, Ways own) {
      if ((own & ways) != 0) merged.add(weights != nullptr ? weights[row] : 1);
    });
    return merged.value();
  }

  WEFT_DEVICE double weight(Vertex source, Offset arc, Ways ways) const {
    if (ways != kEither || !mirrored || rule != MergeRule::kSum) return merge(arc, ways);
    // Both ends must choose alike.
    const bool rises = source < lists.targets[arc];
    const double up = merge(arc, rises ? kAlong : kAgainst);
    const double down = merge(arc, rises ? kAgainst : kAlong);
    return std::abs(down) > std::abs(up) ? down : up;
  }
};

void merge_rows(Workspace space, const KeptRows rows, Renumbering vertices, Graph& graph) {
  const auto of_arcs =
      tabulate<std::uint8_t>(space.context, rows.lists.arc_count, [=] WEFT_DEVICE(Offset arc) {
        unsigned all = 0;
        rows.for_each_row(arc, [&](RowNumber, Ways own) { all |= own; });
        return all;
      });
  const std::span<const std::uint8_t> ways_of = of_arcs;
  for (const Ways ways : {kEither, kAlong, kAgainst}) {
    if (ways != kEither && !graph.directed) break;
    (ways == kEither  ? graph.undirected
     : ways == kAlong ? graph.outgoing
                      : graph.incoming) =
        keep_arcs(
            space, rows.lists, vertices, graph.weighted,
            [=] WEFT_DEVICE(Offset arc) { return (ways_of[arc] & ways) != 0; },
            [=] WEFT_DEVICE(Vertex source, Offset arc) { return rows.weight(source, arc, ways); });
  }
}

void merge_loops(Workspace space, const RowIndex& index, const std::uint8_t* stays,
                 const ShownRows& shown, Graph& graph) {
  const RowNumber* const loop_rows = space.place(index.loops);
  const std::vector<std::uint8_t> kept = download(
      space.context,
      tabulate<std::uint8_t>(space.context, index.loops.size(),
                             [=] WEFT_DEVICE(std::size_t loop) { return stays[loop_rows[loop]]; }));
  const EdgeRows& all = shown.store->rows;
  std::vector<SelfLoop> loops;
  for (std::size_t next = 0; next < kept.size();) {
    const Vertex vertex = all.sources[index.loops[next]];
    MergedWeight merged(graph.weight_rule.merge());
    for (; next < kept.size() && all.sources[index.loops[next]] == vertex; ++next) {
      if (kept[next] != 0) merged.add(all.weights.empty() ? 1 : all.weights[index.loops[next]]);
    }
    if (merged.empty()) continue;
    loops.push_back(
        {shown.vertices ? shown.places[vertex] : vertex, graph.weighted ? merged.value() : 1});
  }
  graph.self_loops = std::move(loops);
}

/// Where no row is hidden but with one of its ends, every edge that stays keeps its weight.
void keep_edges_between(Workspace space, Renumbering vertices, const SharedArray<Vertex>& places,
                        Graph& graph) {
  for (Csr* const csr : {&graph.undirected, &graph.outgoing, &graph.incoming}) {
    if (csr != &graph.undirected && !graph.directed) break;
    const GraphView lists = csr->place(space.context, space.residence);
    *csr = keep_arcs(
        space, lists, vertices, graph.weighted,
        [=] WEFT_DEVICE(Offset arc) { return vertices.after(lists.targets[arc]) != kNoVertex; },
        [=] WEFT_DEVICE(Vertex, Offset arc) { return lists.weights[arc]; });
  }
  std::vector<SelfLoop> loops;
  for (const auto& [vertex, weight] : graph.self_loops) {
    if (places[vertex] != kNoVertex) loops.push_back({places[vertex], weight});
  }
  graph.self_loops = std::move(loops);
}

/// `outer`, or all if it is unset, at these indices.
SharedArray<Vertex> compose(Workspace space, const std::optional<SharedArray<Vertex>>& outer,
                            const SharedArray<Vertex>& indices) {
  if (!outer) return indices;
  const Vertex* const values = space.place(*outer);
  const Vertex* const at = space.place(indices);
  return space.bring_back(tabulate<Vertex>(
      space.context, indices.size(), [=] WEFT_DEVICE(Vertex index) { return values[at[index]]; }));
}

SharedArray<Vertex> reverse(Workspace space, const SharedArray<Vertex>& picks, Vertex of) {
  return space.bring_back(places_of(space.context, space.place(picks), picks.size(), of));
}

/// The indices below `count` at which keep(index) holds.
template <class Keep>
SharedArray<Vertex> indices_where(Workspace space, Vertex count, Keep keep) {
  return space.bring_back(tabulate_where<Vertex>(space.context, count, keep,
                                                 [] WEFT_DEVICE(Vertex index) { return index; }));
}

/// Those of `before` that pass the mask and whose ends `after` has.
SharedArray<RowNumber> rows_that_stay(Workspace space, const ShownRows& before,
                                      const ShownRows& after, GraphMasks masks) {
  const bool by_ends = masks.vertices != nullptr;
  const RowNumber* const picks = before.picks ? space.place(*before.picks) : nullptr;
  const Vertex* const sources = by_ends ? space.place(before.store->rows.sources) : nullptr;
  const Vertex* const targets = by_ends ? space.place(before.store->rows.targets) : nullptr;
  const Vertex* const places = space.place(after.places);
  return indices_where(space, before.size(), [=] WEFT_DEVICE(RowNumber row) {
    if (masks.rows != nullptr && masks.rows[row] == 0) return false;
    const RowNumber at = picks != nullptr ? picks[row] : row;
    return !by_ends || (places[sources[at]] != kNoVertex && places[targets[at]] != kNoVertex);
  });
}

void merge_anew(Workspace space, const ShownRows& shown, Graph& graph) {
  const RowStore& store = *shown.store;
  const RowIndex& index = store.index(space.host);
  auto stays = filled<std::uint8_t>(space.context, store.rows.sources.size(), shown.picks ? 0 : 1);
  std::uint8_t* const flags = stays.data();
  if (shown.picks) {
    const RowNumber* const picks = space.place(*shown.picks);
    for_each(space.context, shown.size(),
             [=] WEFT_DEVICE(RowNumber row) { flags[picks[row]] = 1; });
  }
  graph.weighted = shown.has_weights() || graph.weight_rule.merge() == MergeRule::kCount;
  merge_rows(space,
             {store.undirected.place(space.context, space.residence),
              index.place(space.context, space.residence), flags, space.place(store.rows.weights),
              space.place(store.rows.two_way), store.rows.mirrored, graph.weight_rule.merge()},
             {graph.vertex_count(), shown.vertices ? space.place(*shown.vertices) : nullptr,
              space.place(shown.places)},
             graph);
  merge_loops(space, index, flags, shown, graph);
}

}  // namespace

MaskedGraph mask_graph(Context& context, Context& host, Residence& residence, const Graph& graph,
                       GraphMasks masks, WeightRule rule) {
  const Workspace space{context, host, residence};
  Graph left = graph;
  left.weight_rule = rule;
  const MergeRule merge = rule.merge();
  const bool remerges =
      merge != graph.weight_rule.merge() &&
      (merge == MergeRule::kCount || (graph.weighted && (graph.rows || graph.directed)) ||
       graph.weight_rule.merge() == MergeRule::kCount);
  const bool merges = masks.rows != nullptr || remerges;

  std::optional<SharedArray<Vertex>> vertices;
  if (masks.vertices != nullptr) {
    const SharedArray<Vertex> kept =
        indices_where(space, graph.vertex_count(),
                      [=] WEFT_DEVICE(Vertex vertex) { return masks.vertices[vertex] != 0; });
    vertices = kept;
    left.ids = graph.ids.picked(kept);
    left.attributes = picked(graph.attributes, kept);
    left.listed_rows = std::make_shared<Lazy<ShownRows>>();
    if (!merges) {
      const SharedArray<Vertex> places = reverse(space, kept, graph.vertex_count());
      keep_edges_between(space, {left.vertex_count(), space.place(kept), space.place(places)},
                         places, left);
    }
  }
  // The bits of a plain graph go by its edges' numbers, which hiding vertices changes.
  if (graph.rows || merges || (vertices && !graph.reversed.empty())) {
    const ShownRows& before = rows_of(graph);
    ShownRows after = before;
    if (vertices) {
      after.vertices = compose(space, before.vertices, *vertices);
      after.places = reverse(space, *after.vertices, before.store->undirected.view().vertex_count);
    }
    if (vertices || masks.rows != nullptr) {
      const SharedArray<RowNumber> kept = rows_that_stay(space, before, after, masks);
      after.picks = compose(space, before.picks, kept);
      left.edge_attributes = picked(graph.edge_attributes, kept);
    }
    if (merges) merge_anew(space, after, left);
    left.rows = std::move(after);
    left.reversed = {};
  }
  context.synchronize();
  return {std::move(left), std::move(vertices)};
}

}  // namespace weft::WEFT_BACKEND
