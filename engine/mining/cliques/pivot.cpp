// Counts cliques without visiting them. The clique polynomial C(S) has the number of k-cliques in
// a set of candidates S as its coefficient of x^k, and two rules take it apart:
//
//   C(S) = C(F) C(S - F)                      if every vertex of F is joined to all of S - F
//   C(S) = C(S - v) + x C(S's neighbours of v)   for any pivot v
//
// (Hoede and Li 1994). A node of the search takes out its small factors F, and then branches on the
// vertices with the fewest neighbours, whose loss soonest breaks the rest into factors. Nodes are
// worked on in chunks, a thread each, and chunks depth-first, so the load is even and the memory
// bounded.

#include "engine/mining/cliques/pivot.h"

#include "engine/mining/cliques/search_node.h"
#include "engine/mining/work_ranges.h"

namespace weft::WEFT_BACKEND {
namespace {

struct Harvest {
  Count cliques;
  double weight;
};

/// A batch of roots, and what their searches share.
struct Forest {
  OrientedView graph;
  Vertex first_root;
  SquareMatrixView matrices;
  unsigned size;
  unsigned words;  // of the longest set
  double* per_rank;

  WEFT_HOST_DEVICE unsigned words_each() const { return words * (per_rank != nullptr ? 3 : 2); }
  WEFT_HOST_DEVICE unsigned reals_each() const { return per_rank != nullptr ? 2 * size : 0; }
  std::size_t bytes_each() const {
    return sizeof(NodeHead) + sizeof(Harvest) + sizeof(Offset) + words_each() * sizeof(Word) +
           size * sizeof(Count) + reals_each() * sizeof(double);
  }
};

struct ChunkView {
  Forest forest;
  std::size_t count;
  NodeHead* heads;
  Word* sets;
  Count* worths;
  double* reals;

  /// Its head must have its root.
  WEFT_DEVICE Node operator[](Offset index) const {
    const Vertex root = heads[index].root;
    const Vertex degree = forest.graph.degree(root);
    Word* const own_sets = sets + index * forest.words_each();
    double* const own_reals = reals + index * forest.reals_each();
    return {heads[index],
            {forest.matrices.row(root - forest.first_root, degree, 0), divide_up(degree, kWordBits),
             own_sets},
            own_sets + forest.words,
            worths + index * forest.size,
            forest.graph.targets + forest.graph.begin(root),
            forest.per_rank,
            own_sets + forest.words_each() - forest.words,
            own_reals,
            own_reals + forest.reals_each() / 2};
  }
};

struct Chunk {
  Chunk(Context& context, const Forest& forest, std::size_t count)
      : heads(context, count),
        sets(context, count * forest.words_each()),
        worths(context, count * forest.size),
        reals(context, count * forest.reals_each()),
        view{forest, count, heads.data(), sets.data(), worths.data(), reals.data()} {}

  Buffer<NodeHead> heads;
  Buffer<Word> sets;
  Buffer<Count> worths;
  Buffer<double> reals;
  ChunkView view;
};

Harvest settle_nodes(Context& context, ChunkView nodes, Offset* children_of) {
  // Within the reduction, a GPU would give a thread several nodes, and its blocks would be long.
  const auto harvests = tabulate<Harvest>(context, nodes.count, [=] WEFT_DEVICE(Offset index) {
    Vertex children = 0;
    const Count cliques = nodes[index].settle(children);
    children_of[index] = children;
    return Harvest{cliques, children == 0 ? nodes.heads[index].weight : 0};
  });
  const Harvest* const of_node = harvests.data();
  return reduce(
      context, nodes.count, Harvest{0, 0}, [=] WEFT_DEVICE(Offset index) { return of_node[index]; },
      [] WEFT_DEVICE(const Harvest& a, const Harvest& b) {
        return Harvest{add_counts(a.cliques, b.cliques), a.weight + b.weight};
      });
}

/// `children` gets those from number `first` on.
void make_children(Context& context, ChunkView parents, const Offset* first_child, Offset first,
                   ChunkView children) {
  for_each(context, children.count, [=] WEFT_DEVICE(Offset index) {
    const auto parent = segment_holding<Offset, Vertex>(first_child, parents.count, first + index);
    const NodeHead& head = parents.heads[parent];
    children.heads[index] = {head.root, kNoVertex, head.wanted, parent,
                             head.weight / (first_child[parent + 1] - first_child[parent])};
    parents[parent].make_child(first + index - first_child[parent], children[index]);
  });
}

/// Roots have no `parents`.
void credit_vertices(Context& context, ChunkView nodes, ChunkView parents) {
  for_each(context, nodes.count, [=] WEFT_DEVICE(Offset index) {
    const Node node = nodes[index];
    node.finish(parents.count != 0 ? parents[node.head.parent].polynomial : nullptr);
  });
}

/// Adds what it finds to `total`. `room` is the memory for all the chunks below this one.
void search(Context& context, ChunkView nodes, ChunkView parents, std::size_t room, Harvest& total,
            Pace& pace) {
  const Forest& forest = nodes.forest;
  auto first_child = zeros<Offset>(context, nodes.count + 1);
  const Harvest found = settle_nodes(context, nodes, first_child.data());
  total = {add_counts(total.cliques, found.cliques), total.weight + found.weight};
  pace.advance(total.weight);
  exclusive_scan(context, first_child);

  // A node costs more the longer its sets are, and a chunk must stay short enough to cancel.
  const std::size_t most =
      (context.kind() == BackendKind::kCuda ? 1 << 21 : 1 << 18) / forest.words;
  const std::size_t step = std::clamp<std::size_t>(room / 32 / forest.bytes_each(), 1, most);
  const Offset count = read_last(context, first_child);
  for (Offset first = 0; first < count && total.cliques != too_many(); first += step) {
    const Chunk children(context, forest, std::min<Offset>(step, count - first));
    make_children(context, nodes, first_child.data(), first, children.view);
    const std::size_t held = children.view.count * forest.bytes_each();
    search(context, children.view, nodes, room - std::min(room, held), total, pace);
  }
  if (forest.per_rank != nullptr) credit_vertices(context, nodes, parents);
}

/// The length of a root's list, or 0 if it is too short to hold a clique.
WEFT_DEVICE Vertex useful_degree(OrientedView graph, Vertex root, unsigned size) {
  return graph.degree(root) + 1 < size ? 0 : graph.degree(root);
}

WEFT_DEVICE double work_of(Vertex degree) { return static_cast<double>(degree) * degree * degree; }

void search_roots(Context& context, Forest forest, Vertex count, double all_work, Harvest& total,
                  Pace& pace) {
  const OrientedView graph = forest.graph;
  const Vertex first = forest.first_root;
  const unsigned size = forest.size;
  const auto degree_of = [=]
      WEFT_DEVICE(Offset root) { return useful_degree(graph, first + root, size); };
  forest.words = divide_up(maximum<Vertex>(context, count, 1, degree_of), kWordBits);
  const SquareMatrices matrices = make_square_matrices(
      context, count, degree_of, [=] WEFT_DEVICE(Offset root, Vertex i, Vertex j) {
        const Vertex* const list = graph.targets + graph.begin(first + root);
        const Vertex later = list[i > j ? i : j];
        return sorted_contains(graph.targets, graph.begin(later), graph.end(later),
                               list[i > j ? j : i]);
      });
  forest.matrices = matrices.view();

  const auto useful = tabulate_where<Vertex>(
      context, count, [=] WEFT_DEVICE(Offset root) { return degree_of(root) != 0; },
      [=] WEFT_DEVICE(Vertex root) { return first + root; });
  const Vertex* const root_of = useful.data();
  const Chunk chunk(context, forest, useful.size());
  const ChunkView roots = chunk.view;
  for_each(context, roots.count, [=] WEFT_DEVICE(Offset index) {
    const Vertex root = root_of[index];
    const Vertex degree = graph.degree(root);
    roots.heads[index] = {root, root, size - 1, 0, work_of(degree) / all_work};
    const Node node = roots[index];
    for (Vertex bit = 0; bit < degree; bit += kWordBits) {
      node.candidates.set[bit / kWordBits] =
          degree - bit < kWordBits ? (Word{1} << (degree - bit)) - 1 : ~Word{0};
    }
    for (unsigned taken = 0; taken < size; ++taken) node.worth[taken] = taken + 1 == size ? 1 : 0;
  });
  search(context, roots, {}, context.backend().available_bytes() / 2, total, pace);
}

}  // namespace

CliqueCounts count_cliques_by_pivots(Context& context, const OrientedGraph& oriented, unsigned size,
                                     bool per_vertex, Portion portion, Pace& pace) {
  const OrientedView graph = oriented.view();
  const Vertex count = graph.vertex_count;
  const VertexRange roots = roots_of(context, graph, size, portion);
  const auto degree_of = [=] WEFT_DEVICE(Vertex root) {
    return root >= roots.first && root < roots.last ? useful_degree(graph, root, size) : 0;
  };
  const auto most_degree = maximum<Vertex>(context, count, 0, degree_of);
  CliqueCounts counts{0, zeros<double>(context, per_vertex ? count : 0)};
  if (most_degree == 0) return counts;

  Forest forest{graph, 0, {}, size, divide_up(most_degree, kWordBits), counts.per_rank.data()};
  const auto all_work = sum<double>(
      context, count, [=] WEFT_DEVICE(Vertex root) { return work_of(degree_of(root)); });
  const Offset root_words = forest.bytes_each() / sizeof(Word);
  const auto words_before =
      offsets_from_sizes<Offset>(context, count, [=] WEFT_DEVICE(Vertex root) {
        const Vertex degree = degree_of(root);
        return 2 + (degree == 0 ? 0 : root_words + square_matrix_words(degree));
      });
  const Offset batch_words =
      std::min<Offset>(context.kind() == BackendKind::kCuda ? 1 << 23 : 1 << 18,
                       context.backend().available_bytes() / 4 / sizeof(Word));

  Harvest total{0, 0};
  for (Vertex first = roots.first, end = 0; first < roots.last; first = end) {
    end = batch_end(context, words_before, {first, roots.last}, batch_words);
    forest.first_root = first;
    search_roots(context, forest, end - first, all_work, total, pace);
  }
  counts.total = total.cliques;
  return counts;
}

Buffer<double> in_file_order(Context& context, const OrientedGraph& graph,
                             const Buffer<double>& per_rank) {
  const Vertex* const rank_of = graph.rank_of.data();
  const double* const values = per_rank.data();
  return tabulate<double>(context, per_rank.size(),
                          [=] WEFT_DEVICE(Vertex vertex) { return values[rank_of[vertex]]; });
}

}  // namespace weft::WEFT_BACKEND
