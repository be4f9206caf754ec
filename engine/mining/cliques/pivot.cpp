// A node of the search stands for the cliques that have all of its held vertices, any of its
// pivots, and a clique among its candidates. Nodes are worked on in chunks, a thread each, and
// chunks depth-first, so the load is even and the memory bounded.

#include "engine/mining/cliques/pivot.h"

#include <vector>

#include "engine/mining/bit_matrices.h"
#include "engine/mining/work_ranges.h"

namespace weft::WEFT_BACKEND {
namespace {

struct Node {
  Vertex root;  // the highest vertex, in whose list the others are
  Vertex held;
  Vertex pivots;
  Vertex branch_on;  // the candidate with the most neighbours among them
  double weight;     // its share of the work
};

/// A node has a set of candidates; for counts per vertex, also of held vertices and of pivots.
enum Set : std::uint8_t { kCandidates, kHeld, kPivots };

struct Nodes {
  Buffer<Node> nodes;
  Buffer<Word> sets;
};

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
  unsigned words;  // of one set
  const Count* binomials;
  const double* real_binomials;
  double* per_rank;

  WEFT_HOST_DEVICE unsigned stride() const { return words * (per_rank != nullptr ? 3 : 1); }
  WEFT_DEVICE unsigned used(const Node& node) const {
    return divide_up(graph.degree(node.root), kWordBits);
  }
  WEFT_DEVICE const Word* row(const Node& node, Vertex index) const {
    return matrices.row(node.root - first_root, graph.degree(node.root), index);
  }

  /// The ways to take `wanted` more from so many pivots and at most two candidates.
  WEFT_DEVICE double ways(Vertex pivots, int wanted, Vertex candidates, Offset edges) const {
    const double* const choose = real_binomials + Offset{pivots} * size;
    return (wanted >= 0 ? choose[wanted] : 0) +
           (wanted >= 1 ? choose[wanted - 1] * candidates : 0) +
           (wanted >= 2 ? choose[wanted - 2] * edges : 0);
  }

  WEFT_DEVICE void credit(const Node& node, const Word* sets, Vertex candidates,
                          Offset edges) const {
    const Vertex* const list = graph.targets + graph.begin(node.root);
    const int wanted = size - node.held;
    const auto add = [&](Vertex vertex, double cliques) {
      if (cliques != 0) atomic_add(per_rank + vertex, cliques);
    };
    const double all = ways(node.pivots, wanted, candidates, edges);
    add(node.root, all);
    for_each_bit(sets + kHeld * words, words, [&](Vertex index) { add(list[index], all); });
    const double each = node.pivots == 0 ? 0 : ways(node.pivots - 1, wanted - 1, candidates, edges);
    for_each_bit(sets + kPivots * words, words, [&](Vertex index) { add(list[index], each); });
    for_each_bit(sets, words, [&](Vertex index) {
      const Vertex degree = count_common_bits(sets, row(node, index), used(node));
      add(list[index], ways(node.pivots, wanted - 1, degree, 0));
    });
  }

  /// Counts a leaf, or chooses the pivot to branch on and sets `children`.
  WEFT_DEVICE Count settle(Node& node, Word* sets, std::uint32_t& children) const {
    children = 0;
    const unsigned length = used(node);
    const unsigned wanted = size - node.held;
    Vertex candidates = count_common_bits(sets, sets, length);
    if (node.pivots + candidates < wanted) return 0;

    // A candidate that is joined to all the others becomes a pivot without a branch.
    Vertex fewest_strangers = kNoVertex;
    Offset strangers = 0;
    for_each_bit(sets, length, [&](Vertex index) {
      const Vertex own = candidates - 1 - count_common_bits(sets, row(node, index), length);
      strangers += own;
      if (own == 0) {
        const Word bit = Word{1} << index % kWordBits;
        sets[index / kWordBits] &= ~bit;
        if (per_rank != nullptr) sets[kPivots * words + index / kWordBits] |= bit;
        --candidates;
        ++node.pivots;
      } else if (own < fewest_strangers) {
        fewest_strangers = own;
        node.branch_on = index;
      }
    });
    const Offset edges =
        candidates == 0 ? 0 : (Offset{candidates} * (candidates - 1) - strangers) / 2;
    if (wanted > 2 && edges != 0) {
      children = fewest_strangers + 1;
      return 0;
    }
    if (per_rank != nullptr) credit(node, sets, candidates, edges);
    const Count* const choose = binomials + Offset{node.pivots} * size;
    return add_counts(add_counts(choose[wanted], multiply_counts(choose[wanted - 1], candidates)),
                      multiply_counts(choose[wanted - 2], edges));
  }

  /// A child takes the pivot or one of its strangers, and none of those that come before it.
  WEFT_DEVICE void branch(const Node& parent, const Word* from, std::uint32_t rank, Node& child,
                          Word* sets) const {
    for (unsigned word = 0; word < stride(); ++word) sets[word] = from[word];
    const Word* const friends = row(parent, parent.branch_on);
    Vertex taken = 0;
    for (unsigned word = 0, left = rank + 1; left != 0; ++word) {
      for (Word bits = from[word] & ~friends[word]; bits != 0 && left != 0; bits &= bits - 1) {
        taken = word * kWordBits + lowest_bit(bits);
        sets[word] &= ~(Word{1} << lowest_bit(bits));
        --left;
      }
    }
    const Word* const joined = row(parent, taken);
    for (unsigned word = 0; word < used(parent); ++word) sets[word] &= joined[word];
    const bool is_pivot = taken == parent.branch_on;
    child = parent;
    ++(is_pivot ? child.pivots : child.held);
    if (per_rank != nullptr) {
      sets[(is_pivot ? kPivots : kHeld) * words + taken / kWordBits] |= Word{1}
                                                                        << taken % kWordBits;
    }
  }
};

Nodes make_nodes(Context& context, const Forest& forest, std::size_t count) {
  return {{context, count}, {context, count * forest.stride()}};
}

/// Adds what it finds to `total`. `room` is the memory for all the chunks below this one.
void search(Context& context, Forest forest, Nodes chunk, std::size_t room, Harvest& total,
            Pace& pace) {
  const std::size_t count = chunk.nodes.size();
  Node* const nodes = chunk.nodes.data();
  Word* const sets = chunk.sets.data();
  auto offsets = zeros<Offset>(context, count + 1);
  Offset* const first_child = offsets.data();
  const Harvest found = reduce(
      context, count, Harvest{0, 0},
      [=] WEFT_DEVICE(Offset node) {
        std::uint32_t children = 0;
        const Count cliques = forest.settle(nodes[node], sets + node * forest.stride(), children);
        first_child[node] = children;
        return Harvest{cliques, children == 0 ? nodes[node].weight : 0};
      },
      [] WEFT_DEVICE(const Harvest& a, const Harvest& b) {
        return Harvest{add_counts(a.cliques, b.cliques), a.weight + b.weight};
      });
  total = {add_counts(total.cliques, found.cliques), total.weight + found.weight};
  pace.advance(total.weight);
  exclusive_scan(context, offsets);

  // A node costs more the longer its sets are, and a chunk must stay short enough to cancel.
  const std::size_t node_bytes = sizeof(Node) + sizeof(Offset) + forest.stride() * sizeof(Word);
  const std::size_t most =
      (context.kind() == BackendKind::kCuda ? 1 << 21 : 1 << 18) / forest.words;
  const std::size_t step = std::clamp<std::size_t>(room / 32 / node_bytes, 1, most);
  const Offset children = read_last(context, offsets);
  for (Offset first = 0; first < children && total.cliques != too_many(); first += step) {
    const std::size_t size = std::min<Offset>(step, children - first);
    Nodes next = make_nodes(context, forest, size);
    Node* const next_nodes = next.nodes.data();
    Word* const next_sets = next.sets.data();
    for_each(context, size, [=] WEFT_DEVICE(Offset index) {
      const Offset parent = segment_holding(first_child, count, first + index);
      forest.branch(nodes[parent], sets + parent * forest.stride(),
                    first + index - first_child[parent], next_nodes[index],
                    next_sets + index * forest.stride());
      next_nodes[index].weight /= first_child[parent + 1] - first_child[parent];
    });
    search(context, forest, std::move(next), room - std::min(room, size * node_bytes), total, pace);
  }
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
  Nodes roots = make_nodes(context, forest, useful.size());
  clear(context, roots.sets);
  Node* const nodes = roots.nodes.data();
  Word* const sets = roots.sets.data();
  for_each(context, useful.size(), [=] WEFT_DEVICE(Offset index) {
    const Vertex degree = graph.degree(root_of[index]);
    nodes[index] = {root_of[index], 1, 0, 0, work_of(degree) / all_work};
    for (Vertex bit = 0; bit < degree; bit += kWordBits) {
      sets[index * forest.stride() + bit / kWordBits] =
          degree - bit < kWordBits ? (Word{1} << (degree - bit)) - 1 : ~Word{0};
    }
  });
  search(context, forest, std::move(roots), context.backend().available_bytes() / 2, total, pace);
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

  std::vector<Count> pascal(std::size_t{most_degree + 1} * size);
  for (std::size_t cell = 0; cell < pascal.size(); ++cell) {
    const bool inner = cell >= size && cell % size != 0;
    pascal[cell] =
        inner ? add_counts(pascal[cell - size], pascal[cell - size - 1]) : cell % size == 0;
  }
  const Buffer<Count> binomials = upload(context, pascal);
  const auto real_binomials = upload(context, std::vector<double>(pascal.begin(), pascal.end()));
  const auto all_work = sum<double>(
      context, count, [=] WEFT_DEVICE(Vertex root) { return work_of(degree_of(root)); });
  const Vertex root_words = 4 + 3 * divide_up(most_degree, kWordBits);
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
    search_roots(context,
                 {graph,
                  first,
                  {},
                  size,
                  0,
                  binomials.data(),
                  real_binomials.data(),
                  counts.per_rank.data()},
                 end - first, all_work, total, pace);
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
