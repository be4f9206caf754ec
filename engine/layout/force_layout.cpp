// The forces are ForceAtlas2's: repulsion of (degree + 1)(degree + 1) / distance, linear springs
// and strong gravity. So is the control of speed, by swinging against traction. Each force is first
// divided by the vertex's stiffness, which leaves the resting places as they are, but lets leaves
// move quickly without making hubs oscillate. Momentum is an addition too.

#include "engine/layout/force_layout.h"

#include <cmath>
#include <type_traits>

#include "engine/core/hash.h"
#include "engine/layout/attraction.h"
#include "engine/layout/body_tree.h"
#include "engine/layout/space_tree.h"
#include "engine/layout/unfolded_start.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr float kRepulsion = 10;
constexpr float kGravity = 0.04F;
/// Where LinLog turns from linear to logarithmic, as a share of a typical length of an edge.
constexpr float kLinLogKnee = 0.01F;
constexpr float kFirstSpeed = 0.02F;
constexpr float kLeastSpeed = 0.01F;
constexpr float kMostSpeed = 8;
constexpr float kMostSpeedRise = 1.1F;
constexpr float kSwingTolerance = 1;
constexpr float kMomentum = 0.8F;

constexpr std::uint64_t kIterationsPerCheck = 25;
/// The speed starts low, which must not be taken for rest.
constexpr std::uint64_t kFewestIterations = 75;
constexpr std::uint64_t kMostIterations = 1000;
/// At rest, the vertices move less than this share of the layout's radius between two checks.
constexpr double kRestingDrift = 0.008;

/// Mass-weighted sums of how much the forces changed and how much they held their course.
struct Motion {
  float swinging;
  float traction;
};

float total_mass(GraphView graph) {
  return static_cast<float>(graph.arc_count + graph.vertex_count);
}

float first_radius(GraphView graph) {
  return std::sqrt(kRepulsion * total_mass(graph) / kGravity) / 2;
}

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

Coordinates first_coordinates(Context& context, GraphView graph, const Arrangement& start) {
  const std::uint64_t seed = start.plan.seed;
  Coordinates first{start.positions.empty() ? scatter_in_disc(context, graph, seed)
                                            : upload(context, start.positions),
                    {}};
  const bool has_shape =
      !start.positions.empty() || unfold_start(context, graph, seed, first.plane);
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

Buffer<Point> pushes_on(Context& context, const Buffer<Point>& positions,
                        const Buffer<float>& masses) {
  return repel(context, build_body_tree(context, positions, masses).view());
}

Buffer<Point3> pushes_on(Context& context, const Buffer<Point3>& positions,
                         const Buffer<float>& masses) {
  return repel_in_space(context, positions, masses);
}

Buffer<float> masses_of(Context& context, GraphView graph) {
  return tabulate<float>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return static_cast<float>(graph.degree(vertex)) + 1;
  });
}

/// The vertices that the forces do not move.
struct Fixed {
  Vertex held;
  const std::uint8_t* pinned;  ///< Null if none is.
};

/// For each vertex, the net force on it divided by its stiffness.
template <class Vector>
Buffer<Vector> compute_drives(Context& context, Springs& springs, const Buffer<float>& masses,
                              const Buffer<Vector>& positions, float gravity, Fixed fixed) {
  const Buffer<Vector> pushes = pushes_on(context, positions, masses);
  const Buffer<Vector> pulls = attract(context, springs, positions);
  const std::span<const Vector> push = pushes;
  const std::span<const Vector> pull = pulls;
  const std::span<const Vector> points = positions;
  const std::span<const float> mass_of = masses;
  const std::span<const float> stiffness = springs.stiffness;
  return tabulate<Vector>(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    if (vertex == fixed.held || (fixed.pinned != nullptr && fixed.pinned[vertex] != 0))
      return Vector{};
    const float mass = mass_of[vertex];
    const Vector outward = mass * (kRepulsion * push[vertex] - gravity * points[vertex]);
    return (outward + pull[vertex]) / (stiffness[vertex] + 4 * gravity * mass);
  });
}

/// The speed stays in back-end memory, so that an iteration never waits for the host.
template <class Vector>
void adapt_speed(Context& context, const Buffer<Vector>& drives, const Buffer<Vector>& last_drives,
                 const Buffer<float>& masses, float* speed) {
  const std::span<const Vector> now = drives;
  const std::span<const Vector> before = last_drives;
  const std::span<const float> mass_of = masses;
  Buffer<Motion> total(context, 1);
  reduce_into(
      context, drives.size(), Motion{0, 0},
      [=] WEFT_DEVICE(Vertex vertex) {
        const Vector a = now[vertex];
        const Vector b = before[vertex];
        return Motion{mass_of[vertex] * norm(a - b), mass_of[vertex] * norm(a + b) / 2};
      },
      [] WEFT_DEVICE(Motion a, Motion b) {
        return Motion{a.swinging + b.swinging, a.traction + b.traction};
      },
      total.data());
  const Motion* const motion = total.data();
  for_each(context, 1, [=] WEFT_DEVICE(std::size_t) {
    const float wanted = kSwingTolerance * motion->traction / (motion->swinging + 1e-20F);
    *speed = fmaxf(kLeastSpeed, fminf(fminf(wanted, kMostSpeed), *speed * kMostSpeedRise));
  });
}

template <class Vector>
void move(Context& context, const Buffer<Vector>& drives, const Buffer<Vector>& last_drives,
          const float* speed, Buffer<Vector>& velocities, Buffer<Vector>& positions) {
  const std::span<const Vector> now = drives;
  const std::span<const Vector> before = last_drives;
  const std::span<Vector> velocity_of = velocities;
  const std::span<Vector> points = positions;
  for_each(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    const Vector drive = now[vertex];
    const float swinging = norm(drive - before[vertex]);
    const float own_speed = *speed / (1 + *speed * std::sqrt(swinging / 100));
    // Momentum carries whole clusters along. A vertex loses it once it has overshot.
    Vector& velocity = velocity_of[vertex];
    const float kept = dot(velocity, drive) > 0 ? kMomentum : 0;
    velocity = kept * velocity + own_speed * drive;
    points[vertex] = points[vertex] + velocity;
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
class ForceAtlas2 final : public ForceLayout {
 public:
  ForceAtlas2(Context& context, GraphView graph, const Arrangement& start)
      : context_(&context),
        gravity_(kGravity * static_cast<float>(start.plan.gravity)),
        springs_(make_springs(context, graph, start.plan.weight_influence)),
        masses_(masses_of(context, graph)),
        last_drives_(zeros<Vector>(context, graph.vertex_count)),
        speed_(upload(context, std::vector{kFirstSpeed})) {
    if (start.plan.linlog) springs_.knee = kLinLogKnee * std::sqrt(kRepulsion * total_mass(graph));
    place(start);
  }

  void step() override {
    Buffer<Vector> drives =
        compute_drives(*context_, springs_, masses_, positions_, gravity_, {held_, pinned_.data()});
    adapt_speed(*context_, drives, last_drives_, masses_, speed_.data());
    move(*context_, drives, last_drives_, speed_.data(), velocities_, positions_);
    last_drives_ = std::move(drives);
    ++iterations_;
    update_coordinates();
    if ((iterations_ - woken_at_) % kIterationsPerCheck == 0) check_for_rest();
  }

  const Buffer<Point>& positions() const override {
    if constexpr (kInSpace) {
      return coordinates_.plane;
    } else {
      return positions_;
    }
  }
  const Buffer<float>& depths() const override { return coordinates_.depths; }
  std::uint64_t iterations() const override { return iterations_; }

  void place(const Arrangement& arrangement) override {
    join(*context_, first_coordinates(*context_, springs_.graph, arrangement), positions_);
    checked_positions_ = clone(*context_, positions_);
    velocities_ = zeros<Vector>(*context_, positions_.size());
    update_coordinates();
  }

  void pin(const std::vector<Pin>& pins) override {
    pinned_ = zeros<std::uint8_t>(*context_, pins.empty() ? 0 : positions_.size());
    apply_pins(*context_, pins, positions_.data(), pinned_.data());
    update_coordinates();
  }

  void hold(const Pin& held) override {
    held_ = held.vertex;
    apply_pins(*context_, {held}, positions_.data(), nullptr);
    update_coordinates();
  }
  void release() override { held_ = kNoVertex; }

  double completion() const override {
    const double spent = static_cast<double>(iterations_ - woken_at_) / kMostIterations;
    return std::min(std::max(spent, stillness_), 1.0);
  }

  void wake() override {
    woken_at_ = iterations_;
    stillness_ = 0;
  }

 private:
  static constexpr bool kInSpace = std::is_same_v<Vector, Point3>;

  void update_coordinates() {
    if constexpr (kInSpace) coordinates_ = split(*context_, positions_);
  }

  void check_for_rest() {
    const double drift = drift_between(*context_, checked_positions_, positions_);
    checked_positions_ = clone(*context_, positions_);
    if (iterations_ < kFewestIterations) return;
    // Drift falls about exponentially, so its logarithm makes an even progress bar.
    const double stillness = std::log(std::clamp(drift, 1e-9, 1.0)) / std::log(kRestingDrift);
    stillness_ = std::max(stillness_, stillness * stillness);
  }

  Context* context_;
  float gravity_;
  Springs springs_;
  Buffer<float> masses_;
  Buffer<Vector> positions_;
  Coordinates coordinates_;  // empty in the plane
  Buffer<Vector> checked_positions_;
  Buffer<Vector> last_drives_;
  Buffer<Vector> velocities_;
  Buffer<float> speed_;
  Buffer<std::uint8_t> pinned_;
  Vertex held_ = kNoVertex;
  std::uint64_t iterations_ = 0;
  std::uint64_t woken_at_ = 0;
  double stillness_ = 0;
};

}  // namespace

std::unique_ptr<ForceLayout> create_layout(Context& context, GraphView graph,
                                           const Arrangement& start) {
  if (start.plan.dimensions == 3)
    return std::make_unique<ForceAtlas2<Point3>>(context, graph, start);
  return std::make_unique<ForceAtlas2<Point>>(context, graph, start);
}

}  // namespace weft::WEFT_BACKEND
