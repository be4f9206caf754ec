#include "app/gui/model/drawing.h"

#include <cmath>
#include <future>

namespace weft {
namespace {

using Drawable = std::shared_ptr<const DrawableGraph>;

/// Empty unless every vertex has a place, and they are not all the same.
std::vector<Point> positions_in(const Graph& graph) {
  const Column* const x = find_column(graph.attributes, "x");
  const Column* const y = find_column(graph.attributes, "y");
  if (x == nullptr || y == nullptr) return {};
  std::vector<Point> positions(graph.vertex_count());
  bool spread = false;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    constexpr double kFarthest = 1e15;  // its square is still a float
    const double across = x->number(vertex);
    const double up = y->number(vertex);
    if (!(std::abs(across) < kFarthest && std::abs(up) < kFarthest)) return {};
    positions[vertex] = {static_cast<float>(across), static_cast<float>(up)};
    spread =
        spread || positions[vertex].x != positions[0].x || positions[vertex].y != positions[0].y;
  }
  return spread ? positions : std::vector<Point>();
}

}  // namespace

std::any prepare_drawing(Context& context, Worker& janitor, const Stage& stage) {
  Progress& progress = context.progress();
  progress.begin_phase("Preparing the picture", progress.fraction(), 1);
  // The panels ask this of every column, and only the first answer takes time.
  for (const ListedColumn& column : stage.columns) {
    progress.throw_if_cancelled();
    std::ignore = std::pair(column.has_amounts(), column.offers_groups());
  }
  const DrawableGraph* const earlier =
      stage.prepared.has_value() ? drawable_of(stage).get() : nullptr;
  return Drawable(janitor.adopt(
      std::make_unique<DrawableGraph>(context, stage.visible.version->graph, earlier)));
}

const Drawable& drawable_of(const Stage& stage) {
  return std::any_cast<const Drawable&>(stage.prepared);
}

bool place_as_in_file(const State& state) {
  if (!state.places->empty()) return false;
  const GraphVersion& whole = *state.stage->whole.version;
  const std::vector<Point> positions = positions_in(*whole.graph);
  state.places->remember(whole, positions);
  return !positions.empty();
}

std::optional<Column> reading_of(Context& context, const ListedColumn& column, const Graph& graph,
                                 bool takes_groups, Scale scale) {
  const unsigned threads = context.backend().host_threads();
  if (takes_groups && scale == Scale::kGroups)
    return column.as_groups().per_element(graph, threads).groups();
  if (takes_groups && column.offers_groups() &&
      (scale == Scale::kAutomatic || !column.has_amounts())) {
    return column.per_element(graph, threads).groups();
  }
  return column.has_amounts() ? std::optional(column.per_element(graph, threads)) : std::nullopt;
}

void prepare_readings(Context& context, const State& state) {
  const std::vector<ListedColumn> columns = state.columns();
  // Each takes a pass over all the rows, so they go side by side.
  std::vector<std::future<void>> summing;
  std::vector<Column> readings;
  const auto prepare = [&](const Channel& channel, Element element, bool takes_groups) {
    const ListedColumn* const column = find_column(columns, element, channel.column);
    if (column == nullptr) return;
    if (const std::optional<Column> reading =
            reading_of(context, *column, state.graph(), takes_groups, channel.scale)) {
      summing.push_back(std::async(std::launch::async, [reading] { reading->summary(); }));
      readings.push_back(*reading);
    }
  };
  // The labels are ranked by it.
  const ListedColumn* const degree = find_column(columns, Element::kVertex, kDegreeColumn);
  if (degree != nullptr)
    summing.push_back(std::async(std::launch::async, [=] { degree->cells(); }));
  const Appearance& look = state.appearance;
  prepare(look.colour, Element::kVertex, true);
  prepare(look.size, Element::kVertex, false);
  prepare({look.shape.column, Scale::kGroups}, Element::kVertex, true);
  prepare(look.edge_colour, Element::kEdge, true);
  prepare(look.edge_width, Element::kEdge, false);
  if (degree != nullptr) readings.push_back(*degree);
  for (const Column& reading : readings) std::ignore = reading.resident(context);
  for (std::future<void>& one : summing) one.get();
}

void copy_to_host(const Result& result) {
  for (const Column& column : result.columns) column.cells();
  for (const Column& column : result.edge_columns) column.cells();
  for (const HierarchyLevel& level : result.hierarchy) level.column.cells();
}

}  // namespace weft
