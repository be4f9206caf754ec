#include "engine/io/tables/all_pairs.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/mirrors.h"
#include "engine/io/cell_text.h"

namespace weft {
namespace {

std::size_t count_distinct(std::vector<Vertex> ends) {
  std::ranges::sort(ends);
  return ends.size() - std::ranges::unique(ends).size();
}

bool lists_all_pairs(const EdgeList& edges) {
  const std::size_t rows = edges.sources.size();
  const std::size_t n = edges.ids.size();
  const std::size_t sources = count_distinct(edges.sources);
  const std::size_t targets = count_distinct(edges.targets);
  // A triangle is all pairs of three, and a star all pairs of its hub and its leaves.
  const bool is_half = n > 3 && (2 * rows == n * (n - 1) || 2 * rows == n * (n + 1));
  const bool is_full = n > 2 && (rows == n * (n - 1) || rows == n * n);
  const bool is_oblong = std::min(sources, targets) > 1 && rows == sources * targets;
  if (!is_half && !is_full && !is_oblong) return false;

  std::vector<std::pair<Vertex, Vertex>> pairs(rows);
  std::size_t loops = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    auto& [source, target] = pairs[row] = {edges.sources[row], edges.targets[row]};
    loops += source == target ? 1 : 0;
    if (!is_full && !is_oblong && source > target) std::swap(source, target);
  }
  std::ranges::sort(pairs);
  return (is_oblong || rows - loops == n * (n - 1) / (is_full ? 1 : 2)) &&
         std::ranges::adjacent_find(pairs) == pairs.end();
}

}  // namespace

bool says_no_edge(std::string_view cell) {
  return parse_cell_number(cell) == 0.0 || equals_ignoring_case(cell, "false") || marks_a_gap(cell);
}

void drop_absent_pairs(const Reading& reading, EdgeList& edges,
                       const std::vector<RowNumber>& absent) {
  if (absent.empty() || !lists_all_pairs(edges)) return;
  std::vector<RowNumber> kept;
  for (RowNumber row = 0; row < edges.sources.size(); ++row) {
    if (!std::ranges::binary_search(absent, row)) kept.push_back(row);
  }
  keep_rows(edges, std::move(kept));
  if (std::ranges::all_of(edges.weights, [](double weight) { return weight == 1; }))
    edges.weights = {};
  reading.notes.push_back("The table lists every pair, so its " + counted(absent.size(), "row") +
                          " with 0 or no value gave no edge" +
                          reading.input.advice("--format edgelist keeps such rows") + '.');
}

}  // namespace weft
