// The control of speed is ForceAtlas2's, by swinging against traction. Each force is first divided
// by the vertex's stiffness, which leaves the resting places as they are, but lets leaves move
// quickly without making hubs oscillate. Momentum is an addition too.

#include "engine/layout/simulation.h"

#include <cmath>
#include <utility>

#include "engine/layout/body_tree.h"
#include "engine/layout/space_tree.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr float kFirstSpeed = 0.02F;
constexpr float kLeastSpeed = 0.01F;
constexpr float kMostSpeed = 8;
constexpr float kMostSpeedRise = 1.1F;
constexpr float kSwingTolerance = 1;
constexpr float kMomentum = 0.8F;

/// Mass-weighted sums of how much the forces changed and how much they held their course.
struct Motion {
  float swinging;
  float traction;
};

Buffer<Point> pushes_on(Context& context, const Buffer<Point>& positions,
                        const Buffer<float>& masses) {
  return repel(context, build_body_tree(context, positions, masses).view());
}

Buffer<Point3> pushes_on(Context& context, const Buffer<Point3>& positions,
                         const Buffer<float>& masses) {
  return repel_in_space(context, positions, masses);
}

template <class Vector>
struct Moments {
  Vector first;
  float second;
  float mass;
};

/// Gravity as it is in one iteration. A vertex is drawn to `centre` by `inner`, if it is in the
/// largest component, and the components are drawn to the origin by `outer`.
template <class Vector>
struct Field {
  Vector centre;
  float inner;
  float outer;
};

template <class Vector>
Buffer<Field<Vector>> field_of(Context& context, const Gravity& gravity,
                               const Buffer<Vector>& positions) {
  /// The other components then lie about as densely as the largest, or ring it closely.
  constexpr float kOuterShare = 0.7F;
  constexpr float kStrongest = 4;
  const std::span<const Vector> points = positions;
  const std::span<const float> largest = gravity.largest;
  Buffer<Moments<Vector>> moments(context, 1);
  reduce_into(
      context, largest.size(), Moments<Vector>{},
      [=] WEFT_DEVICE(Vertex vertex) {
        const Vector at = points[vertex];
        return Moments<Vector>{largest[vertex] * at, largest[vertex] * dot(at, at),
                               largest[vertex]};
      },
      [] WEFT_DEVICE(Moments<Vector> a, Moments<Vector> b) {
        return Moments<Vector>{a.first + b.first, a.second + b.second, a.mass + b.mass};
      },
      moments.data());
  const Moments<Vector>* const total = moments.data();
  const float strength = gravity.strength;
  return tabulate<Field<Vector>>(context, 1, [=] WEFT_DEVICE(std::size_t) {
    if (total->mass == 0) return Field<Vector>{{}, strength, strength};
    const Vector centre = total->first / total->mass;
    const float variance = fmaxf(total->second / total->mass - dot(centre, centre), 1e-6F);
    // At this strength it would balance the repulsion, with no help from the springs.
    const float balancing = fminf(kRepulsion * total->mass / (2 * variance), kStrongest);
    return Field<Vector>{centre, strength, fmaxf(strength, kOuterShare * balancing)};
  });
}

/// For each vertex, the net force on it divided by its stiffness.
template <class Vector>
Buffer<Vector> compute_drives(Context& context, Springs& springs, const Buffer<float>& masses,
                              const Buffer<Vector>& positions, const Gravity& gravity,
                              Fixed fixed) {
  const Buffer<Vector> pushes = pushes_on(context, positions, masses);
  const Buffer<Vector> pulls = attract(context, springs, positions);
  const Buffer<Field<Vector>> fields = field_of(context, gravity, positions);
  const Field<Vector>* const field = fields.data();
  const std::span<const Vector> push = pushes;
  const std::span<const Vector> pull = pulls;
  const std::span<const Vector> points = positions;
  const std::span<const float> mass_of = masses;
  const std::span<const float> largest = gravity.largest;
  const std::span<const float> stiffness = springs.stiffness;
  return tabulate<Vector>(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    if (fixed.holds(vertex)) return Vector{};
    const Vector at = points[vertex];
    const Vector inward = !largest.empty() && largest[vertex] != 0
                              ? field->inner * (at - field->centre) + field->outer * field->centre
                              : field->outer * at;
    const float mass = mass_of[vertex];
    const Vector outward = mass * (kRepulsion * push[vertex] - inward);
    return (outward + pull[vertex]) / (stiffness[vertex] + 4 * field->outer * mass);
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

}  // namespace

template <class Vector>
Simulation<Vector>::Simulation(Context& context, Springs its_springs, Buffer<float> its_masses,
                               Gravity its_gravity)
    : springs(std::move(its_springs)),
      masses(std::move(its_masses)),
      gravity(std::move(its_gravity)),
      context_(&context),
      last_drives_(zeros<Vector>(context, masses.size())),
      speed_(upload(context, std::vector{kFirstSpeed})) {}

template <class Vector>
void Simulation<Vector>::place(Buffer<Vector> start) {
  velocities_ = zeros<Vector>(*context_, start.size());
  positions = std::move(start);
}

template <class Vector>
void Simulation<Vector>::step(Fixed fixed) {
  Buffer<Vector> drives = compute_drives(*context_, springs, masses, positions, gravity, fixed);
  adapt_speed(*context_, drives, last_drives_, masses, speed_.data());
  move(*context_, drives, last_drives_, speed_.data(), velocities_, positions);
  last_drives_ = std::move(drives);
}

template class Simulation<Point>;
template class Simulation<Point3>;

}  // namespace weft::WEFT_BACKEND
