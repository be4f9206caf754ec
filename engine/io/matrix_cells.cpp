#include "engine/io/matrix_cells.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace weft {
namespace {

/// As far apart as two floats that were worked out in different orders.
bool differ_by_rounding(double one, double other) {
  constexpr double kShare = 1e-6;
  constexpr double kNextToNothing = 1e-15;
  if (one == std::trunc(one) && other == std::trunc(other)) return one == other;
  return std::abs(one - other) <= kShare * std::abs(one) + kNextToNothing;
}

}  // namespace

void MatrixCells::add(Vertex row, Vertex column, double value) {
  fills_upper_ = fills_upper_ || row < column;
  fills_lower_ = fills_lower_ || row > column;
  if (value != 0) cells_.push_back({row, column, value});
}

bool MatrixCells::is_symmetric() {
  const auto place = [](const Cell& cell) { return std::pair(cell.row, cell.column); };
  std::ranges::sort(cells_, {}, place);
  return std::ranges::all_of(cells_, [&](const Cell& cell) {
    const auto mirror =
        std::ranges::equal_range(cells_, std::pair(cell.column, cell.row), {}, place);
    return differ_by_rounding(cell.value, mirror.empty() ? 0 : mirror.front().value);
  });
}

EdgeList MatrixCells::finish(const Reading& reading, Texts ids) && {
  const bool keeps_arcs = reading.options.directed == true;
  const bool is_half = fills_upper_ != fills_lower_;
  const bool is_undirected = !keeps_arcs && (is_half || is_symmetric());
  if (is_undirected && !is_half) {
    std::erase_if(cells_, [](const Cell& cell) { return cell.row > cell.column; });
  }
  const auto has_cells = [&](auto is_on_side) {
    return std::ranges::any_of(cells_,
                               [&](const Cell& cell) { return is_on_side(cell.row, cell.column); });
  };
  if (!reading.options.directed && is_half) {
    reading.notes.emplace_back("Only one triangle is filled in, so the graph is undirected.");
  } else if (!reading.options.directed && !is_undirected &&
             has_cells(std::less()) != has_cells(std::greater())) {
    reading.notes.push_back("One triangle holds only zeros, so all arcs lead one way" +
                            reading.input.advice("if they are edges, use --undirected") + '.');
  }
  EdgeList edges = std::move(*this).as_listed(reading);
  edges.ids = std::move(ids);
  edges.directed = !is_undirected;
  return edges;
}

EdgeList MatrixCells::as_listed(const Reading& reading) && {
  const bool is_weighted =
      !reading.options.unweighted &&
      std::ranges::any_of(cells_, [](const Cell& cell) { return cell.value != 1; });
  EdgeList edges;
  for (const Cell& cell : cells_) {
    edges.sources.push_back(cell.row);
    edges.targets.push_back(cell.column);
    if (is_weighted) edges.weights.push_back(cell.value);
  }
  return edges;
}

}  // namespace weft
