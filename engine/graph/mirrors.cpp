#include "engine/graph/mirrors.h"

#include <bit>
#include <ranges>

#include "engine/core/hash.h"
#include "engine/exec/portable.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value + 0.0); }

bool is_two_way(const EdgeList& edges, RowNumber row) {
  return !edges.two_way.empty() && edges.two_way[row] != 0;
}

template <class T>
void keep_only(std::vector<T>& values, const std::vector<RowNumber>& rows) {
  if (values.empty()) return;
  for (std::size_t place = 0; place < rows.size(); ++place) values[place] = values[rows[place]];
  values.resize(rows.size());
  values.shrink_to_fit();
}

}  // namespace

// A row's hash counts for its pair if it leads upwards, and against it if not. Rows that are no
// mirrors cancel out once in 2^64 files.
bool has_mirrors(Context& host, const EdgeList& edges, const Table& columns) {
  const auto is_arc = [&](RowNumber row) {
    return edges.sources[row] != edges.targets[row] && !is_two_way(edges, row);
  };
  const auto balance = cpu::sum<std::uint64_t>(host, edges.sources.size(), [&](RowNumber row) {
    const auto [low, high] = std::minmax(edges.sources[row], edges.targets[row]);
    std::uint64_t hash = random_bits(low, high);
    if (!edges.weights.empty()) hash = mix(hash ^ bits_of(edges.weights[row]));
    for (const Column& column : columns) {
      const std::uint64_t value = !column.has(row)                    ? kGoldenGamma
                                  : column.type() == ValueType::kReal ? bits_of(column.number(row))
                                                                      : column.integer(row);
      hash = mix(hash + kGoldenGamma) ^ value;
    }
    return !is_arc(row) ? 0 : edges.sources[row] == low ? mix(hash) : -mix(hash);
  });
  return balance == 0 &&
         std::ranges::any_of(std::views::iota(std::size_t{0}, edges.sources.size()), is_arc);
}

void keep_rows(EdgeList& edges, std::vector<RowNumber> rows) {
  keep_only(edges.sources, rows);
  keep_only(edges.targets, rows);
  keep_only(edges.weights, rows);
  keep_only(edges.two_way, rows);
  edges.edge_attributes = picked(edges.edge_attributes, std::move(rows));
  for (Column& column : edges.edge_attributes) column = compacted(column);
}

void drop_mirrors(EdgeList& edges) {
  std::vector<RowNumber> kept;
  for (RowNumber row = 0; row < edges.sources.size(); ++row) {
    if (edges.sources[row] <= edges.targets[row] || is_two_way(edges, row)) kept.push_back(row);
  }
  keep_rows(edges, std::move(kept));
}

}  // namespace weft
