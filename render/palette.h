#pragma once

#include <string>
#include <vector>

#include "render/rgba.h"

namespace weft {

/// Every colour on the canvas. The files in resources/palettes credit their sources.
struct Palette {
  Rgba background = from_hex(0x12151C);
  Rgba plain = from_hex(0x8FB8E8);       ///< Vertices, before any result colours them.
  Rgba muted = from_hex(0x3A404D, 200);  ///< Vertices that a result leaves out.
  Rgba highlight = from_hex(0xFFFFFF);
  Rgba land = from_hex(0x232936);
  Rgba coast = from_hex(0x3C4558);
  std::vector<Rgba> categories;  ///< The largest group's first. They repeat after the last.
  std::vector<Rgba> heat;        ///< Evenly spaced, from the lowest value to the highest.

  Rgba category(Vertex group) const { return categories[group % categories.size()]; }
  Rgba heat_at(float position) const;
};

/// The index of the colour at `position`, from 0 to 1, in a ramp of `steps`.
WEFT_HOST_DEVICE constexpr unsigned ramp_index(float position, unsigned steps) {
  const auto index = static_cast<unsigned>(position * static_cast<float>(steps));
  return index < steps ? index : steps - 1;
}

/// The one in use. A scene's looks must be made anew after a change. For the GUI thread only.
const Palette& canvas_palette();
void use_light_palette(bool light);

/// How many times a palette's hues come round, each in another shade.
inline constexpr std::size_t kShades = 3;

// As Palette has them, to suit the background in use. An unknown name gives the palette's own.
std::vector<Rgba> named_categories(const std::string& name);
std::vector<Rgba> named_ramp(const std::string& name);

}  // namespace weft
