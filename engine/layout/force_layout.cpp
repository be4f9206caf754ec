#include "engine/layout/force_layout.h"

#include <cmath>
#include <type_traits>

#include "engine/core/hash.h"
#include "engine/layout/forces.h"
#include "engine/layout/multilevel_start.h"
#include "engine/layout/unfolded_start.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr std::uint64_t kIterationsPerCheck = 25;

/// When a layout counts as settled.
struct Rest {
  std::uint64_t fewest_iterations;  ///< The speed starts low, which must not be taken for rest.
  std::uint64_t most_iterations;
  double drift;  ///< Between two checks, as a share of the layout's radius.
};

/// The groups of a multilevel start are in place early, and then only jostle.
Rest rest_of(const LayoutPlan& plan) {
  return plan.is_forceatlas2() ? Rest{75, 1000, 0.008} : Rest{50, 400, 0.015};
}

float first_radius(GraphView graph) { return natural_radius(graph) / std::sqrt(kGravity) / 2; }

Buffer<Point> scatter_in_disc(Context& context, GraphView graph, std::uint64_t seed) {
  const float radius = first_radius(graph);
  const std::uint64_t stream = mix(seed);
  return tabulate<Point>(context, graph.vertex_count, [=] WEFT_DEVICE(std::size_t vertex) {
    const float distance = radius * std::sqrt(random_unit(stream, 2 * vertex));
    const float angle = 6.2831853F * random_unit(stream, 2 * vertex + 1);
    return Point{distance * std::cos(angle), distance * std::sin(angle)};
  });
}

Buffer<float> scatter_depths(Context& context, Vertex count, float reach, std::uint64_t seed) {
  const std::uint64_t stream = mix(mix(seed) + 1);
  return tabulate<float>(context, count, [=] WEFT_DEVICE(std::size_t vertex) {
    return reach * (2 * random_unit(stream, vertex) - 1);
  });
}

/// Positions as the renderer and the columns take them. `depths` is empty in the plane.
struct Coordinates {
  Buffer<Point> plane;
  Buffer<float> depths;
};

/// `has_shape` is set to false if they are nothing but random.
Coordinates first_coordinates(Context& context, GraphView graph, const Arrangement& start,
                              bool& has_shape) {
  const std::uint64_t seed = start.plan.seed;
  Coordinates first{start.positions.empty() ? scatter_in_disc(context, graph, seed)
                                            : upload(context, start.positions),
                    {}};
  has_shape = !start.positions.empty() || unfold_start(context, graph, seed, first.plane);
  if (start.plan.dimensions == 2) return first;
  first.depths = start.depths.empty()
                     ? scatter_depths(context, graph.vertex_count,
                                      (has_shape ? 0.01F : 0.8F) * first_radius(graph), seed)
                     : upload(context, start.depths);
  return first;
}

void join(Context& /*context*/, Coordinates coordinates, Buffer<Point>& positions) {
  positions = std::move(coordinates.plane);
}

void join(Context& context, const Coordinates& coordinates, Buffer<Point3>& positions) {
  const std::span<const Point> plane = coordinates.plane;
  const std::span<const float> depths = coordinates.depths;
  positions =
      tabulate<Point3>(context, coordinates.plane.size(), [=] WEFT_DEVICE(std::size_t vertex) {
        return Point3{plane[vertex].x, plane[vertex].y, depths[vertex]};
      });
}

Coordinates split(Context& context, const Buffer<Point3>& positions) {
  const std::span<const Point3> points = positions;
  Coordinates coordinates;
  coordinates.plane = tabulate<Point>(
      context, positions.size(),
      [=] WEFT_DEVICE(std::size_t vertex) { return Point{points[vertex].x, points[vertex].y}; });
  coordinates.depths = tabulate<float>(
      context, positions.size(), [=] WEFT_DEVICE(std::size_t vertex) { return points[vertex].z; });
  return coordinates;
}

WEFT_DEVICE void assign(Point& to, Point3 from) { to = {from.x, from.y}; }
WEFT_DEVICE void assign(Point3& to, Point3 from) { to = from; }

/// Moves the vertices, and flags them in `flags` unless that is null.
template <class Vector>
void apply_pins(Context& context, const std::vector<Pin>& pins, Vector* points,
                std::uint8_t* flags) {
  const Buffer<Pin> list = upload(context, pins);
  const std::span<const Pin> listed = list;
  for_each(context, list.size(), [=] WEFT_DEVICE(std::size_t index) {
    assign(points[listed[index].vertex], listed[index].at);
    if (flags != nullptr) flags[listed[index].vertex] = 1;
  });
}

/// The start of the `fixed` vertices becomes where they are.
template <class Vector>
void keep_fixed(Context& context, Fixed fixed, const Buffer<Vector>& positions,
                Buffer<Vector>& start) {
  const std::span<const Vector> now = positions;
  const std::span<Vector> next = start;
  for_each(context, start.size(), [=] WEFT_DEVICE(Vertex vertex) {
    if (fixed.holds(vertex)) next[vertex] = now[vertex];
  });
}

/// The root-mean-square distance between two layouts, as a share of the later one's radius.
template <class Vector>
double drift_between(Context& context, const Buffer<Vector>& earlier, const Buffer<Vector>& later) {
  const std::span<const Vector> from = earlier;
  const std::span<const Vector> to = later;
  const Point squares = reduce(
      context, later.size(), Point{0, 0},
      [=] WEFT_DEVICE(Vertex vertex) {
        const Vector step = to[vertex] - from[vertex];
        return Point{dot(step, step), dot(to[vertex], to[vertex])};
      },
      [] WEFT_DEVICE(Point a, Point b) { return a + b; });
  return std::sqrt(squares.x / (squares.y + 1));
}

template <class Vector>
class LayoutIn final : public ForceLayout {
 public:
  LayoutIn(Context& context, GraphView graph, const Arrangement& start)
      : context_(&context),
        simulation_(simulate<Vector>(context, graph, start.plan)),
        rest_(rest_of(start.plan)) {
    place(start);
  }

  void step() override {
    const Fixed fixed{held_, pinned_.data()};
    if (multilevel_seed_) {
      Buffer<Vector> start = multilevel_start(*context_, simulation_, *multilevel_seed_);
      if (!start.empty()) {
        keep_fixed(*context_, fixed, simulation_.positions, start);
        simulation_.place(std::move(start));
      }
      multilevel_seed_.reset();
    }
    simulation_.step(fixed);
    ++iterations_;
    update_coordinates();
    if ((iterations_ - woken_at_) % kIterationsPerCheck == 0) check_for_rest();
  }

  const Buffer<Point>& positions() const override {
    if constexpr (kInSpace) {
      return coordinates_.plane;
    } else {
      return simulation_.positions;
    }
  }
  const Buffer<float>& depths() const override { return coordinates_.depths; }
  std::uint64_t iterations() const override { return iterations_; }

  void place(const Arrangement& arrangement) override {
    bool has_shape = false;
    Buffer<Vector> start;
    join(*context_, first_coordinates(*context_, simulation_.springs.graph, arrangement, has_shape),
         start);
    // It is left to the first step, which can be cancelled.
    multilevel_seed_.reset();
    if (!has_shape && !arrangement.plan.is_forceatlas2()) multilevel_seed_ = arrangement.plan.seed;
    checked_positions_ = clone(*context_, start);
    simulation_.place(std::move(start));
    update_coordinates();
  }

  void pin(const std::vector<Pin>& pins) override {
    pinned_ = zeros<std::uint8_t>(*context_, pins.empty() ? 0 : simulation_.positions.size());
    apply_pins(*context_, pins, simulation_.positions.data(), pinned_.data());
    update_coordinates();
  }

  void hold(const Pin& held) override {
    held_ = held.vertex;
    apply_pins(*context_, {held}, simulation_.positions.data(), nullptr);
    update_coordinates();
  }
  void release() override { held_ = kNoVertex; }

  double completion() const override {
    const double spent =
        static_cast<double>(iterations_ - woken_at_) / static_cast<double>(rest_.most_iterations);
    return std::min(std::max(spent, stillness_), 1.0);
  }

  void wake() override {
    woken_at_ = iterations_;
    stillness_ = 0;
  }

 private:
  static constexpr bool kInSpace = std::is_same_v<Vector, Point3>;

  void update_coordinates() {
    if constexpr (kInSpace) coordinates_ = split(*context_, simulation_.positions);
  }

  void check_for_rest() {
    const double drift = drift_between(*context_, checked_positions_, simulation_.positions);
    checked_positions_ = clone(*context_, simulation_.positions);
    if (iterations_ < rest_.fewest_iterations) return;
    // Drift falls about exponentially, so its logarithm makes an even progress bar.
    const double stillness = std::log(std::clamp(drift, 1e-9, 1.0)) / std::log(rest_.drift);
    stillness_ = std::max(stillness_, stillness * stillness);
  }

  Context* context_;
  Simulation<Vector> simulation_;
  Rest rest_;
  std::optional<std::uint64_t> multilevel_seed_;
  Coordinates coordinates_;  // empty in the plane
  Buffer<Vector> checked_positions_;
  Buffer<std::uint8_t> pinned_;
  Vertex held_ = kNoVertex;
  std::uint64_t iterations_ = 0;
  std::uint64_t woken_at_ = 0;
  double stillness_ = 0;
};

}  // namespace

std::unique_ptr<ForceLayout> create_layout(Context& context, GraphView graph,
                                           const Arrangement& start) {
  if (start.plan.dimensions == 3) return std::make_unique<LayoutIn<Point3>>(context, graph, start);
  return std::make_unique<LayoutIn<Point>>(context, graph, start);
}

}  // namespace weft::WEFT_BACKEND
