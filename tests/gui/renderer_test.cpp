#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "engine/core/hash.h"
#include "engine/graph/edge_numbers.h"
#include "engine/io/load.h"
#include "render/density_kernels.h"
#include "render/look_kernels.h"
#include "render/offscreen_view.h"
#include "render/palette.h"
#include "render/shared_buffer.h"
#include "tests/gui/pixels.h"
#include "tests/support/backend_test.h"

namespace weft::test {
namespace {

constexpr Viewport kViewport{640, 480, 1};
constexpr std::array kTechniques{EdgeTechnique::kLines, EdgeTechnique::kDensity};

struct Drawing {
  QImage image;
  DisplayPath path;
};

Drawing draw(const Scene& scene, const Projection& projection, const RenderOptions& options) {
  OffscreenView view(scene, projection, options);
  while (view.advance() < 1) {
  }
  return {view.image(), view.path()};
}

Projection overview(const Scene& scene, const Viewport& viewport = kViewport) {
  return scene.projection(Camera::fitting(scene.bounds(), viewport), viewport);
}

std::shared_ptr<const DrawableGraph> generate(Context& context, const std::string& spec) {
  return std::make_shared<DrawableGraph>(context, load_graph(*create_host_context(), spec).graph);
}

/// At random positions, unless some are given.
Scene make_scene(Context& context, const std::string& spec, std::vector<Point> positions = {}) {
  const std::shared_ptr<const DrawableGraph> graph = generate(context, spec);
  for (std::uint64_t index = positions.size(); index < graph->resident.vertex_count(); ++index) {
    positions.push_back({random_unit(1, index), random_unit(2, index)});
  }
  Scene scene(context.shared_from_this());
  scene.set_graph(graph);
  scene.set_positions(upload(context, positions));
  return scene;
}

std::vector<InkCell> rasterise(const Scene& scene, const Projection& projection) {
  Context& context = scene.context();
  Buffer<InkCell> cells = zeros<InkCell>(context, projection.width * projection.height);
  rasterise_lines(context, {scene.edges().count, nullptr, scene.arrays(), scene.edges().first},
                  projection, cells.data());
  return download(context, cells);
}

/// In pixels of line.
double total_ink(const std::vector<InkCell>& cells) {
  double weight = 0;
  for (const InkCell& cell : cells) weight += cell.weight();
  return weight / InkCell::kEdgeWeight;
}

class RendererTest : public BackendTest {};

TEST_P(RendererTest, ListsEachEdgeOnceWithFairPrefixes) {
  const std::shared_ptr<const DrawableGraph> graph = generate(context(), "grid:60x60");
  const std::vector<Edge> edges = download(context(), *graph->edges);
  std::set<std::pair<Vertex, Vertex>> distinct;
  for (const Edge edge : edges) {
    EXPECT_TRUE(edge.to == edge.from + 1 || edge.to == edge.from + 60);
    distinct.emplace(edge.from, edge.to);
  }
  EXPECT_EQ(distinct.size(), 2 * 60 * 59);
  EXPECT_EQ(edges.size(), distinct.size());

  const auto count_early = [&](auto test) { return std::count_if(&edges[0], &edges[700], test); };
  EXPECT_NEAR(count_early([](Edge edge) { return edge.from < 1800; }), 350, 50);
  EXPECT_NEAR(count_early([](Edge edge) { return edge.to == edge.from + 1; }), 350, 50);
}

TEST_P(RendererTest, InkMatchesTheLengthOfTheEdges) {
  const Scene scene = make_scene(context(), "rmat:10");
  const Projection projection = overview(scene);
  const std::vector<Point> positions =
      download(context(), scene.arrays().positions, scene.stack().count);
  double length = 0;
  for (const Edge edge : download(context(), scene.edges().first, scene.edges().count)) {
    length += projection.scale * std::hypot(positions[edge.from].x - positions[edge.to].x,
                                            positions[edge.from].y - positions[edge.to].y);
  }
  EXPECT_NEAR(total_ink(rasterise(scene, projection)), length, 0.025 * length);
}

TEST_P(RendererTest, EdgesAreClippedToTheView) {
  const Projection projection{.width = 200, .height = 100};
  const auto ink_of = [&](Point from, Point to) {
    return total_ink(rasterise(make_scene(context(), "path:2", {from, to}), projection));
  };
  EXPECT_NEAR(ink_of({-1e6, 3}, {1e6, 3}), 200, 1);
  EXPECT_NEAR(ink_of({7, -1e6}, {7, 1e6}), 100, 1);
  EXPECT_NEAR(ink_of({-1e4, -1e4}, {1e4, 1e4}), 141, 3);
  EXPECT_EQ(ink_of({-1e6, 60}, {1e6, 60}), 0);
  EXPECT_EQ(ink_of({1e30, 1e30}, {2e30, -1e30}), 0);
  EXPECT_EQ(ink_of({5, 5}, {5, 5}), 0);
  EXPECT_EQ(ink_of({NAN, NAN}, {5, 5}), 0);
}

TEST_P(RendererTest, BothTechniquesDrawAnEdgeBetweenRoundVertices) {
  const Scene scene = make_scene(context(), "path:2", {{0, 0}, {4, 3}});
  for (const float ratio : {1.0F, 2.0F}) {
    const Projection projection = overview(scene, {640, 480, ratio});
    for (const EdgeTechnique technique : kTechniques) {
      const QImage image = draw(scene, projection, {.edges = technique}).image;
      const auto pixel = [&](Point position) {
        const Point at = projection(position);
        return image.pixel(static_cast<int>(at.x), static_cast<int>(at.y));
      };
      EXPECT_EQ(image.size(), QSize(640, 480) * ratio);
      EXPECT_LE(distance(pixel({0, 0}), canvas_palette().plain), 1);
      EXPECT_GT(distance(pixel({1, 0.75}), canvas_palette().background), 30);
      EXPECT_LE(distance(pixel({1, 2.25}), canvas_palette().background), 1);
      const double radius = projection.vertex_radius - ratio;  // inside the rim
      const double two_discs = 2 * M_PI * radius * radius;
      EXPECT_NEAR(count_colour(image, canvas_palette().plain), two_discs, 0.15 * two_discs);
    }
  }
}

TEST_P(RendererTest, DenseRegionsKeepTheirShape) {
  // Around a hub, the edges on a pixel fall off with the distance, from hundreds to a dozen.
  std::vector<Point> positions{{0, 0}};
  for (int leaf = 0; leaf < 16'000; ++leaf) {
    const double angle = leaf * 2 * M_PI / 16'000;
    positions.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
  }
  const Scene scene = make_scene(context(), "star:16000", positions);
  const QImage image = draw(scene, overview(scene), {}).image;
  for (const int radius : {10, 30, 60}) {
    EXPECT_GT(brightness(image.pixel(320 + radius, 240)),
              brightness(image.pixel(320 + 3 * radius, 240)) + 5);
  }
}

TEST_P(RendererTest, FinishedPictureOfALargeGraphHoldsEveryVertex) {
  // The first leaf is at the very back of the stack, far from all the others.
  Scene scene = make_scene(context(), "star:120000", {{0.5, 0.5}, {3, 0.5}});
  Projection projection = overview(scene);
  projection.vertex_radius = 3;
  const Point leaf = projection({3, 0.5});
  const auto leaf_pixel = [&] {
    return draw(scene, projection, {})
        .image.pixel(static_cast<int>(leaf.x), static_cast<int>(leaf.y));
  };
  EXPECT_LE(distance(leaf_pixel(), canvas_palette().plain), kSameColour);
  scene.set_highlight({{0}, {0, 2}, {{0, 2}}});
  EXPECT_NEAR(brightness(leaf_pixel()), 90, 25);
}

TEST_P(RendererTest, EachEdgeGetsTheColourOfItsOwnValue) {
  for (const std::string spec : {"grid:9x9", "grid:70x70"}) {
    Scene scene = make_scene(context(), spec);
    const std::shared_ptr<const Graph> graph = load_graph(*create_host_context(), spec).graph;
    const EdgeNumbers numbers(*graph);
    std::vector<double> values(numbers.size());
    for (Offset edge = 0; edge < values.size(); ++edge) values[edge] = random_unit(3, edge);
    const HeatScale scale{.maximum = 1, .kind = Scale::kLinear};
    scene.set_edge_style(
        {{ColourRule::kHeat, std::make_shared<Buffer<double>>(upload(context(), values)), scale}});

    const auto checked_values = [&](Slice<Edge> edges, const Look* looks) {
      const std::vector<Look> shown = download(context(), looks, edges.count);
      std::vector<double> listed;
      for (const Edge edge : download(context(), edges.first, edges.count)) {
        const double value = values[numbers.find(edge.from, edge.to).value_or(0)];
        EXPECT_EQ(shown[listed.size()].colour.green,
                  canvas_palette().heat_at(scale.position(value)).green);
        listed.push_back(value);
      }
      return listed;
    };
    checked_values({scene.edges().first + 7, 100}, scene.edge_colours(7, 100).data());
    const Lines& lines = *scene.styled_lines();
    const std::vector<double> foremost =
        checked_values({lines.edges.data(), lines.edges.size()}, lines.looks.data());
    std::ranges::sort(values);
    const std::size_t count = values.size() <= kMostLines ? values.size() : kMostLines / 2;
    EXPECT_EQ(foremost, std::vector(values.end() - count, values.end()));
  }
}

TEST_P(RendererTest, PicksTheVertexInFront) {
  const Scene scene = make_scene(context(), "star:3", {{0, 0}, {0, 0}, {1, 1}, {-1, 1}});
  const Projection projection = overview(scene, {640, 480, 2});
  EXPECT_EQ(scene.pick(projection, projection({0, 0})), 0);
  EXPECT_EQ(scene.pick(projection, projection({-1, 1})), 3);
  EXPECT_EQ(scene.pick(projection, projection({0, 1})), kNoVertex);
}

TEST_P(RendererTest, BufferFallsBackToCopyingWhereInteropIsRefused) {
  const Scene scene = make_scene(context(), "path:2");
  OffscreenView view(scene, overview(scene), {});
  view.advance();  // which makes a GL context current
  const bool possible = view.path().interop;
  if (why_no_cuda().empty() && GetParam() == BackendChoice::kCpu) {
    GTEST_SKIP() << "the driver might accept the buffer, but CPU code could not write it";
  }

  DisplayPath path;
  path.interop = true;
  SharedBuffer buffer(context(), path, QOpenGLBuffer::VertexBuffer);
  for (const std::size_t count : {4, 400'000}) {
    const std::vector<int> numbers(count, static_cast<int>(count));
    buffer.fill<int>(count, [&](int* memory) {
      context().copy_from_host(memory, numbers.data(), count * sizeof(int));
    });
    std::vector<int> read(count);
    buffer.gl().bind();
    buffer.gl().read(0, read.data(), static_cast<int>(count * sizeof(int)));
    EXPECT_EQ(read, numbers);
  }
  EXPECT_EQ(path.interop, possible);
  EXPECT_EQ(path.why_copy.empty(), possible);
}

WEFT_TEST_ON_EACH_BACKEND(RendererTest);

class InteropTest : public BackendTest {};

TEST_P(InteropTest, DrawsTheSamePictureAsTheCopyPath) {
  Scene scene = make_scene(context(), "rmat:11");
  std::vector<double> groups(scene.stack().count);
  for (std::size_t index = 0; index < groups.size(); ++index) groups[index] = index % 5;
  scene.set_colouring(
      {ColourRule::kCategory, std::make_shared<Buffer<double>>(upload(context(), groups))});

  for (const Highlight& highlight : {Highlight{}, Highlight{{1}, {1, 2, 3}, {{1, 2}, {1, 3}}}}) {
    scene.set_highlight(highlight);
    for (const EdgeTechnique technique : kTechniques) {
      const Drawing shared = draw(scene, overview(scene), {.edges = technique});
      const Drawing copied = draw(scene, overview(scene), {.force_copy = true, .edges = technique});
      const bool on_nvidia = shared.path.gl_renderer.find("NVIDIA") != std::string::npos;
      EXPECT_EQ(shared.path.interop, on_nvidia) << shared.path.why_copy;
      EXPECT_FALSE(copied.path.interop);
      EXPECT_GT(count_ink(shared.image), 50'000);
      EXPECT_EQ(count_changes(shared.image, copied.image), 0);
    }
  }
}

TEST_P(InteropTest, GpuRasterisesAsTheCpuDoes) {
  const Scene on_gpu = make_scene(context(), "rmat:11");
  const Scene on_cpu = make_scene(*create_host_context(), "rmat:11");
  const std::vector<InkCell> gpu_cells = rasterise(on_gpu, overview(on_cpu));
  const std::vector<InkCell> cpu_cells = rasterise(on_cpu, overview(on_cpu));
  double difference = 0;
  for (std::size_t cell = 0; cell < cpu_cells.size(); ++cell) {
    difference +=
        std::abs(static_cast<double>(gpu_cells[cell].weight()) - cpu_cells[cell].weight());
  }
  EXPECT_LT(difference / InkCell::kEdgeWeight, 0.002 * total_ink(cpu_cells));
}

INSTANTIATE_TEST_SUITE_P(, InteropTest, testing::Values(BackendChoice::kCuda), backend_test_name);

}  // namespace
}  // namespace weft::test
