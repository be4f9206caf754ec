#include "render/edge_density.h"

#include <algorithm>

#include "engine/core/stopwatch.h"
#include "render/density_kernels.h"
#include "render/scene.h"

namespace weft {
namespace {

struct Pace {
  double seconds;             ///< What a portion should take.
  std::size_t least_portion;  ///< Enough to show a graph's shape, however busy the machine is.
  /// Nobody waits for the next frame then, and fewer of them finish the picture sooner.
  std::size_t portions_at_rest;
};

Pace pace_of(const Context& context) {
  return context.kind() == BackendKind::kCuda ? Pace{0.0055, 200'000, 4} : Pace{0.025, 12'000, 3};
}

}  // namespace

EdgeDensity::EdgeDensity(Context& context)
    : context_(context), portion_(4 * pace_of(context).least_portion) {}

Slice<InkCell> EdgeDensity::cells() const {
  return {cells_.data(), static_cast<std::size_t>(projection_.width) * projection_.height};
}

void EdgeDensity::restart(const Projection& projection) {
  projection_ = projection;
  drawn_ = 0;
  const std::size_t pixels = cells().count;
  // A view that has grown once is likely to grow again.
  if (cells_.size() < pixels) cells_ = Buffer<InkCell>(context_, pixels + cells_.size() / 4);
  context_.fill_bytes(cells_.data(), 0, pixels * sizeof(InkCell));
}

void EdgeDensity::draw(const Scene& scene, const Routing& routing, std::size_t count) {
  const Edge* const edges = scene.edges().first + drawn_;
  const Buffer<Look> colours = scene.edge_colours(drawn_, count);
  const Look* const looks = colours.data();
  if (routing.is_plain()) {
    return rasterise_lines(context_, {count, nullptr, scene.unlit_arrays(), edges, looks},
                           projection_, cells_.data());
  }
  constexpr std::size_t kRoutedAtOnce = 1 << 16;
  Buffer<Mark> marks(context_, 2 * std::min(count, kRoutedAtOnce) * routing.pieces());
  for (std::size_t first = 0; first < count; first += kRoutedAtOnce) {
    const Slice<Edge> batch{edges + first, std::min(kRoutedAtOnce, count - first)};
    write_edge_marks(context_, scene.unlit_arrays(), batch,
                     looks != nullptr ? looks + first : nullptr, routing, projection_,
                     marks.data());
    rasterise_lines(context_, {batch.count * routing.pieces(), marks.data()}, projection_,
                    cells_.data());
  }
}

void EdgeDensity::advance(const Scene& scene) {
  const Slice<Edge> edges = scene.edges();
  const Pace pace = pace_of(context_);
  const std::size_t count =
      std::min(drawn_ == 0 ? portion_ : pace.portions_at_rest * portion_, edges.count - drawn_);
  const Routing routing = scene.routing();
  context_.synchronize();
  const Stopwatch drawing;
  draw(scene, routing, count);
  context_.synchronize();
  drawn_ += count;
  if (count < portion_ && drawn_ != count) return;  // too short a remainder to measure by

  // The portion changes only when it is far off, or the sample would shimmer from frame to frame.
  const double fitting = static_cast<double>(count) * pace.seconds / drawing.seconds();
  const auto current = static_cast<double>(portion_);
  if (fitting < current / 1.5 || fitting > current * 1.5) {
    const double next = std::clamp(fitting, current / 2, current * 2);
    portion_ = std::max(static_cast<std::size_t>(next), pace.least_portion);
    portion_ = std::min(portion_, std::max(edges.count, pace.least_portion));
  }
}

}  // namespace weft
