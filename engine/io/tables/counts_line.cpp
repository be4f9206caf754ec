#include "engine/io/tables/counts_line.h"
#include "engine/table/column_builder.h"

#include <algorithm>
#include <numeric>

namespace weft {

std::optional<CountsLine> find_counts_line(const TableSample& sample) {
  if (sample.rows.size() < 3) return std::nullopt;
  const SampleRow& first = sample.rows[0];
  const SampleRows rows = SampleRows(sample.rows).subspan(1);
  const std::optional<std::uint64_t> vertices = parse_count(first[0]);
  const std::optional<std::uint64_t> edges = parse_count(first.fields.back());
  // A matrix's size line gives the vertices twice.
  const bool has_shape = first.size() == 2 || (first.size() == 3 && first[0] == first[1]);
  if (!has_shape || !vertices || !edges) return std::nullopt;
  const auto fits = [&](const SampleRow& row) {
    return parse_count(row[0]).value_or(UINT64_MAX) <= *vertices &&
           parse_count(row[1]).value_or(UINT64_MAX) <= *vertices;
  };
  const bool may_be_cut_off = *edges > 2 * *vertices && *edges >= rows.size();
  const bool has_rows = sample.is_whole ? rows.size() == *edges || rows.size() == 2 * *edges
                                        : rows.size() <= 2 * *edges;
  if (!(has_rows || may_be_cut_off) || !std::ranges::all_of(rows, fits)) return std::nullopt;
  return CountsLine{first.last_line, first.fields};
}

bool may_be_counts(SampleRows lone, SampleRows edges, bool are_all) {
  std::uint64_t highest = 0;
  for (const SampleRow& edge : edges) {
    if (edge.size() == 1) return false;
    highest =
        std::max({highest, parse_count(edge[0]).value_or(0), parse_count(edge[1]).value_or(0)});
  }
  return lone.size() <= 2 && std::ranges::all_of(lone, [&](const SampleRow& row) {
           const std::uint64_t count = parse_count(row[0]).value_or(0);
           const bool of_vertices = count > highest && count <= 2 * (highest + 1);
           return of_vertices ||
                  (are_all ? count == edges.size()
                           : count >= std::min<std::uint64_t>(highest, edges.size()));
         });
}

bool holds_counts(const Reading& reading, const CountsLine& first, IdIndex& ids, std::size_t edges,
                  bool have_weights) {
  const TextInput& input = reading.input;
  const std::uint64_t vertices = parse_count(first.fields[0]).value_or(0);
  const std::uint64_t promised = parse_count(first.fields.back()).value_or(0);
  for (Vertex vertex = 0; vertex < ids.size(); ++vertex) {
    if (parse_count(ids[vertex]).value_or(UINT64_MAX) > vertices) return false;
  }
  const bool counts_from_zero = ids.find("0") != kNoVertex;
  if (counts_from_zero && ids.find(first.fields[0]) != kNoVertex) return false;

  const bool is_unlike_an_edge = promised >= vertices || have_weights == (first.fields.size() == 2);
  const bool has_edges = edges == promised || (edges == 2 * promised && is_unlike_an_edge);
  // Far more vertices than the edges name would be a large id.
  const bool has_vertices = vertices <= 2 * std::uint64_t{ids.size()};
  if (!has_vertices || (!has_edges && (promised <= 2 * vertices || first.fields.size() > 2)))
    return false;
  if (!has_edges && edges > promised) return false;
  if (!has_edges || !is_unlike_an_edge) {
    input.ask_at(
        first.line,
        "this line may be an edge, or give the numbers of vertices and edges" +
            (has_edges ? "" : ", of which only " + format_count(edges) + " follow") +
            input.advice("say which with --no-header or --skip-lines " + std::to_string(first.line),
                         "as you import it, skip it or choose that the first row is data"));
  }
  for (std::uint64_t number = 0; number < vertices; ++number) {
    ids.intern(std::to_string(number + (counts_from_zero ? 0 : 1)));
  }
  reading.notes.push_back("Took line " + std::to_string(first.line) +
                          " for the numbers of vertices and edges" +
                          input.advice("--no-header reads it as an edge") + '.');
  return true;
}

void move_last_row_to_front(EdgeList& edges) {
  const auto rotate = [](auto& rows) {
    if (!rows.empty()) std::ranges::rotate(rows, rows.end() - 1);
  };
  std::vector<Vertex> order{edges.sources.back()};
  if (edges.targets.back() != order[0]) order.push_back(edges.targets.back());
  for (Vertex vertex = 0; vertex < edges.ids.size(); ++vertex) {
    if (vertex != edges.sources.back() && vertex != edges.targets.back()) order.push_back(vertex);
  }
  Texts ids;
  std::vector<Vertex> place_of(order.size());
  for (const Vertex vertex : order) {
    place_of[vertex] = ids.size();
    ids.push_back(edges.ids[vertex]);
  }
  edges.ids = std::move(ids);
  for (std::vector<Vertex>* const ends : {&edges.sources, &edges.targets}) {
    for (Vertex& end : *ends) end = place_of[end];
    rotate(*ends);
  }
  rotate(edges.weights);
  rotate(edges.two_way);
  if (edges.edge_attributes.empty()) return;
  std::vector<RowNumber> rows(edges.sources.size());
  std::iota(rows.begin(), rows.end(), 0);
  rotate(rows);
  edges.edge_attributes = picked(edges.edge_attributes, std::move(rows));
  for (Column& column : edges.edge_attributes) column = compacted(column);
}

}  // namespace weft
