#pragma once

// How values become colours and sizes.

#include <cmath>
#include <memory>
#include <vector>

#include "engine/core/search.h"
#include "engine/exec/buffer.h"
#include "engine/explore/appearance.h"
#include "engine/layout/vertex_size.h"
#include "render/rgba.h"

namespace weft {

/// Places amounts between 0 and 1. The automatic kind is linear up to about `knee` above the
/// minimum and logarithmic beyond: with a typical value as the knee, even spreads and heavy tails
/// both use the whole range. The logarithmic kind is the same with the minimum as the knee.
struct HeatScale {
  static constexpr int kRankSteps = 32;

  double maximum = 0;
  double knee = 1;
  double minimum = 0;
  Scale kind = Scale::kAutomatic;
  float size_factor = 1;                  ///< For sizes only.
  double quantiles[kRankSteps + 1] = {};  ///< For ranks only.

  /// How far the maximum is above the knee, as a natural logarithm.
  WEFT_HOST_DEVICE float span() const {
    return log1pf(static_cast<float>((maximum - minimum) / knee));
  }

  WEFT_HOST_DEVICE float position(double value) const {
    if (value <= minimum || maximum <= minimum) return 0;
    if (value >= maximum) return 1;
    if (kind == Scale::kLinear) return static_cast<float>((value - minimum) / (maximum - minimum));
    if (kind != Scale::kRank) return log1pf(static_cast<float>((value - minimum) / knee)) / span();
    const int from = first_at_least(quantiles, 1, int{kRankSteps}, value);
    const int to = first_above(quantiles, 1, int{kRankSteps}, value);
    // Equal values share the middle of their ranks.
    if (from != to) return 0.5F * static_cast<float>(from + to - 1) / kRankSteps;
    const double share = (value - quantiles[to - 1]) / (quantiles[to] - quantiles[to - 1]);
    return static_cast<float>((to - 1 + share) / kRankSteps);
  }
};

enum class ColourRule {
  kPlain,     ///< One colour for vertices; for an edge, those of its ends.
  kCategory,  ///< A colour for each group.
  kHeat,      ///< Colour by amount.
  kCoverage,  ///< As kHeat, with the vertices at 0 muted.
};

/// A vertex or edge whose value is NaN is muted.
struct Colouring {
  ColourRule rule = ColourRule::kPlain;
  std::shared_ptr<const Buffer<double>> values{};
  HeatScale scale{};
  Vertex only_category = kNoVertex;  ///< If set, all other groups are muted.
  std::vector<Rgba>
      colours{};  ///< The groups', which repeat; a ramp; or the plain one. Empty: the palette's.
  bool is_literal = false;  ///< Whether the groups are named after their colours.
  Offset muted = 0;         ///< How many have no value, or are not covered. For legends.

  bool is_heat() const { return rule == ColourRule::kHeat || rule == ColourRule::kCoverage; }
};

/// Without values, vertices are sized by their heat or else their degree, and edges are all alike.
struct Sizing {
  std::shared_ptr<const Buffer<double>> values{};
  HeatScale scale{};
  bool equal = false;
};

/// A vertex's radius, or an edge's width, against a typical one's. No value gives the least.
WEFT_HOST_DEVICE inline float size_on(const HeatScale& scale, double value) {
  constexpr float kLeast = 0.6F;
  constexpr float kMost = kLargestSize;
  const float position = std::isnan(value) ? 0 : scale.position(value);
  if (scale.kind == Scale::kLinear) {  // in area
    return scale.size_factor *
           sqrtf(kLeast * kLeast + (kMost * kMost - kLeast * kLeast) * position);
  }
  return kLeast + (kMost - kLeast) * position * position;
}

struct EdgeStyle {
  Colouring colouring{};
  Sizing widths{};
  /// What colours each row, if the column has a value for each.
  std::shared_ptr<const Buffer<double>> row_values{};

  bool plain() const { return !colouring.values && !widths.values; }
};

}  // namespace weft
