#include "render/edge_lines.h"

#include <algorithm>
#include <map>

#include "render/scene.h"

namespace weft {
namespace {

/// From 0 for a few lines to 1 for very many.
float crowding(std::size_t count, float allowance) {
  return std::clamp(std::log10(static_cast<float>(count + 1)) / 2 - allowance, 0.F, 1.F);
}

float arrow_length(const Scene& scene, const Projection& projection) {
  if (!scene.appearance().arrows || !scene.graph().directed) return 0;
  return std::clamp(1.3F * projection.vertex_radius / projection.pixel_ratio, 2.F, 9.F);
}

/// The more lines there are, the thinner each is, and the more they cover each other, the fainter.
LineStyle line_style(const Scene& scene, const Projection& projection) {
  const float crowded = crowding(scene.edges().count, 0.9F);
  const float cover = scene.length_per_area() * projection.pixel_ratio / projection.scale;
  const bool tells = scene.edge_style().colouring.values != nullptr;
  const float opacity =
      tells ? std::lerp(0.9F, 0.6F, crowded)
            : std::lerp(0.55F, 0.45F, crowded) / std::sqrt(1 + 10 * std::min(cover, 2.F));
  return {line_width(scene), std::min(opacity * scene.edge_opacity(), 1.F), 0,
          arrow_length(scene, projection)};
}

/// Smaller vertices leave no room for widths and arrows.
bool is_close_up(const Projection& projection) {
  return projection.vertex_radius >= 1.5F * projection.pixel_ratio;
}

Lines lines_numbered(const Scene& scene, const std::vector<Vertex>& numbers,
                     const EdgeStyle& style) {
  return numbered_lines(scene.context(), scene.edges(), scene.shuffle(),
                        upload(scene.context(), numbers), style, canvas_palette());
}

void adopt(EdgeLines& lines, Lines own) {
  lines.own = std::move(own);
  lines.edges = {lines.own.edges.data(), lines.own.edges.size()};
  lines.looks = lines.own.looks.data();
}

/// The first few rows of each of these edges.
std::map<Vertex, std::vector<RowNumber>> rows_of_edges(const Scene& scene,
                                                       const std::vector<Vertex>& numbers) {
  constexpr std::size_t kMostInAFan = 24;
  std::map<Vertex, std::vector<RowNumber>> fans;
  std::vector<bool> is_end(scene.graph().vertex_count());
  for (const Vertex number : numbers) {
    const auto [source, target] = scene.edge_numbers().ends(number);
    is_end[source] = is_end[target] = true;
    fans[number];
  }
  const ShownRows& rows = rows_of(scene.graph());
  const auto add = [&](Vertex source, Vertex target, RowNumber row) {
    const auto fan = fans.find(scene.edge_numbers().find(source, target).value_or(kNoVertex));
    if (fan != fans.end() && fan->second.size() < kMostInAFan) fan->second.push_back(row);
  };
  for (RowNumber row = 0; row < rows.size(); ++row) {
    const EdgeRow edge = rows[row];
    if (!is_end[edge.source] || !is_end[edge.target]) continue;
    add(edge.source, edge.target, row);
    if (edge.two_way && scene.graph().directed) add(edge.target, edge.source, row);
  }
  return fans;
}

/// Leaves the lines as they are if none of these edges has parallel rows.
void fan_out(const Scene& scene, const std::vector<Vertex>& numbers, EdgeLines& lines) {
  constexpr float kGap = 7;
  std::vector<Vertex> edges;
  std::vector<Vertex> rows;
  std::vector<float> bows;
  for (const auto& [number, fan] : rows_of_edges(scene, numbers)) {
    const auto [source, target] = scene.edge_numbers().ends(number);
    // The arcs that lead back take the other side.
    const bool is_mutual = scene.graph().directed && scene.edge_numbers().find(target, source);
    const float first = is_mutual ? 0.5F : (1 - static_cast<float>(fan.size())) / 2;
    for (std::size_t place = 0; place < fan.size(); ++place) {
      edges.push_back(number);
      rows.push_back(fan[place]);
      bows.push_back(kGap * (first + static_cast<float>(place)));
    }
  }
  if (edges.size() <= numbers.size()) return;
  EdgeStyle style{scene.edge_style().colouring};  // a width is that of all the rows together
  adopt(lines, lines_numbered(scene, edges, style));
  if (scene.edge_style().row_values) {
    style.colouring.values = scene.edge_style().row_values;
    lines.own.looks =
        colour_rows(scene.context(), upload(scene.context(), rows), style, canvas_palette());
    lines.looks = lines.own.looks.data();
  }
  lines.bows = upload(scene.context(), bows);
  lines.routing.bows = lines.bows.data();
}

}  // namespace

Buffer<Mark> EdgeLines::marks(Context& context, VertexArrays arrays,
                              const Projection& projection) const {
  Buffer<Mark> written(context, mark_count());
  write_edge_marks(context, arrays, edges, looks, routing, projection, written.data());
  return written;
}

EdgeLines lines_in(const Scene& scene, const Projection& projection, bool all) {
  constexpr std::size_t kMostFanned = 400;
  constexpr Offset kMostRowsSearched = 4'000'000;  // in each frame
  EdgeLines lines{all ? scene.edges() : Slice<Edge>{}, nullptr, scene.routing(),
                  line_style(scene, projection)};
  if (const Lines* const styled = scene.styled_lines()) {
    lines.edges = {styled->edges.data(), styled->edges.size()};
    lines.looks = styled->looks.data();
  }
  const Graph& graph = scene.graph();
  const bool may_fan = graph.has_repeats() && graph.row_count() <= kMostRowsSearched;
  const bool shows_more =
      !all && (lines.style.arrow_length != 0 || scene.edge_style().widths.values);
  if (!is_close_up(projection) || !(may_fan || shows_more)) return lines;
  const std::vector<Vertex> numbers = scene.edges_in_view(projection);
  if (numbers.empty()) return lines;
  if (shows_more) adopt(lines, lines_numbered(scene, numbers, scene.edge_style()));
  if (may_fan && numbers.size() <= kMostFanned) fan_out(scene, numbers, lines);
  if (!all && !lines.own.edges.empty())
    lines.style.opacity = std::clamp(
        std::lerp(0.6F, 0.15F, crowding(numbers.size(), 0.9F)) * scene.edge_opacity(), 0.F, 1.F);
  return lines;
}

float line_width(const Scene& scene) {
  return std::lerp(1.5F, 1.0F, crowding(scene.edges().count, 0.9F)) * scene.appearance().edge_scale;
}

EdgeLines lit_lines(const Scene& scene, Slice<Edge> edges, const Projection& projection) {
  const float crowded = crowding(edges.count, 0.6F);
  // So many curves would take too much memory.
  return {edges,
          nullptr,
          edges.count <= 20 * kMostLines ? scene.routing() : Routing(),
          {std::lerp(2.2F, 1.0F, crowded) * scene.appearance().edge_scale,
           std::lerp(0.95F, 0.3F, crowded), std::lerp(0.6F, 0.1F, crowded),
           scene.highlight().directed ? arrow_length(scene, projection) : 0}};
}

std::optional<Edge> pick_edge(const Scene& scene, const Projection& projection, Point pixel) {
  constexpr float kReach = 3;
  const bool all = scene.edges().count <= kMostLines;
  if (!all && !is_close_up(projection)) return std::nullopt;
  EdgeLines lines = lines_in(scene, projection, all);
  if (!all && lines.own.edges.empty())
    adopt(lines, lines_numbered(scene, scene.edges_in_view(projection), {}));
  Context& context = scene.context();
  const Vertex piece = pick_piece(context, lines.marks(context, scene.unlit_arrays(), projection),
                                  pixel, kReach * projection.pixel_ratio);
  if (piece == kNoVertex) return std::nullopt;
  return read_value(context, lines.edges.first + piece / lines.routing.pieces());
}

}  // namespace weft
