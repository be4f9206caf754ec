#pragma once

// The rows that a graph's edges come from. Several may join the same two vertices.

#include <memory>
#include <optional>
#include <vector>

#include "engine/core/bits.h"
#include "engine/core/lazy.h"
#include "engine/graph/csr.h"
#include "engine/table/table.h"

namespace weft {

struct Graph;

/// A row's number and a flag must fit 32 bits.
inline constexpr std::size_t kMostEdgeRows = (std::size_t{1} << 31) - 1;

/// For each arc of the undirected lists, the rows between its ends, in order. An entry is twice the
/// row, and 1 more if it leads against the arc. Safe to capture.
struct RowIndexView {
  const std::uint32_t* entries;  ///< Each arc's first.
  // Most arcs have no other, so only a bit tells which do. Null if none does.
  const Word* repeated;
  const std::uint32_t* repeated_before;  ///< How many bits the earlier words have.
  const std::uint32_t* first_repeat;     ///< For each such arc, and the end.
  const std::uint32_t* repeats;

  /// Calls visit(row, whether it leads along the arc).
  template <class Visit>
  WEFT_HOST_DEVICE void for_each_row(Offset arc, Visit visit) const {
    visit(entries[arc] / 2, entries[arc] % 2 == 0);
    const Word word = repeated != nullptr ? repeated[arc / kWordBits] : 0;
    const unsigned bit = arc % kWordBits;
    if (!has_bit(word, bit)) return;
    const Offset rank =
        repeated_before[arc / kWordBits] + count_bits(word & ((Word{1} << bit) - 1));
    for (Offset entry = first_repeat[rank]; entry < first_repeat[rank + 1]; ++entry) {
      visit(repeats[entry] / 2, repeats[entry] % 2 == 0);
    }
  }
};

struct RowIndex {
  SharedArray<std::uint32_t> entries;
  SharedArray<Word> repeated{};
  SharedArray<std::uint32_t> repeated_before{};
  SharedArray<std::uint32_t> first_repeat{};
  SharedArray<std::uint32_t> repeats{};
  SharedArray<RowNumber> loops{};  ///< The rows of the self-loops, by vertex.

  RowIndexView place(Context& context, Residence& residence) const {
    return {residence.place(context, entries), residence.place(context, repeated),
            residence.place(context, repeated_before), residence.place(context, first_repeat),
            residence.place(context, repeats)};
  }
};

/// Rows in the order of their file.
struct EdgeRows {
  SharedArray<Vertex> sources;
  SharedArray<Vertex> targets;
  SharedArray<double> weights{};  ///< Empty if they have none. Some may be kNoWeight.
  /// In a directed graph, 1 for each row that goes both ways. Empty if none does.
  SharedArray<std::uint8_t> two_way{};
  /// Whether the file gave each row a mirror of equal weight. The two do not add up.
  bool mirrored = false;
  /// Where each row was in the graph that a filter took it from. Empty: where it is here.
  SharedArray<RowNumber> keys{};
};

/// Rows with what filtering them needs, which a graph shares with all that filters leave of it.
struct RowStore {
  EdgeRows rows;
  Csr undirected;  ///< Of all the rows, without weights.
  Lazy<RowIndex> lazy_index{};

  /// It is made on the first call, by the threads of `host`.
  const RowIndex& index(Context& host) const;
};

struct EdgeRow {
  Vertex source;
  Vertex target;
  double weight;
  bool two_way;
};

/// Which of a store's rows and vertices a graph has. An unset list means all.
struct ShownRows {
  std::shared_ptr<const RowStore> store;
  std::optional<SharedArray<RowNumber>> picks{};  ///< Ascending.
  std::optional<SharedArray<Vertex>> vertices{};  ///< For each of the graph's, the store's number.
  SharedArray<Vertex> places{};  ///< The reverse, or kNoVertex. Set with `vertices`.

  std::size_t size() const { return picks ? picks->size() : store->rows.sources.size(); }
  bool has_weights() const { return !store->rows.weights.empty(); }
  RowNumber in_store(RowNumber row) const { return picks ? (*picks)[row] : row; }
  /// Its place in the unfiltered graph.
  RowNumber key(RowNumber row) const {
    return store->rows.keys.empty() ? in_store(row) : store->rows.keys[in_store(row)];
  }

  EdgeRow operator[](RowNumber row) const {
    const EdgeRows& all = store->rows;
    const RowNumber at = in_store(row);
    return {vertices ? places[all.sources[at]] : all.sources[at],
            vertices ? places[all.targets[at]] : all.targets[at],
            has_weights() ? all.weights[at] : 1, !all.two_way.empty() && all.two_way[at] != 0};
  }
};

/// All these rows, which merge into those undirected lists.
ShownRows store_rows(EdgeRows rows, const Csr& undirected);

/// The graph's rows. Those of a plain graph are listed on the first call.
const ShownRows& rows_of(const Graph& graph);

/// The same rows by themselves, in the graph's own numbers.
EdgeRows copy_rows(const ShownRows& rows);

/// The rows that the edge, or the arc, from `source` to `target` stands for, ascending.
std::vector<RowNumber> rows_between(const Graph& graph, Vertex source, Vertex target);

/// For each row, its edge's number. `host` is a CPU context, here and below.
SharedArray<RowNumber> edge_of_each_row(Context& host, const Graph& graph);

/// Columns of the rows as columns of the first `edges` edges, by which self-loops may be left out.
/// Each edge has the first value among its rows.
Table first_values_of_edges(Context& host, const Graph& graph, const Table& columns, Offset edges);

}  // namespace weft
