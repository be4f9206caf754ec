#pragma once

// The look by name, as `weft --look` and the Python package set it.

#include <array>
#include <string>
#include <string_view>

#include "engine/session/state.h"

namespace weft {

// The first of each is the usual one. resources/palettes has their colours.
inline constexpr std::array<std::string_view, 5> kPaletteNames{"standard", "tableau", "muted",
                                                               "dark", "bright"};
inline constexpr std::array<std::string_view, 6> kRampNames{"plasma", "viridis", "blues",
                                                            "reds",   "greys",   "diverging"};
/// In the order of EdgePath.
inline constexpr std::array<std::string_view, 4> kPathWords{"automatic", "straight", "curved",
                                                            "bundled"};

/// From "KEY=VALUE". docs/figures.md lists the keys. Throws UsageError.
void set_look(State& state, const std::string& setting);

/// From "1920x1080" or "180x120mm". Throws UsageError.
void set_page_size(Page& page, const std::string& text);
/// Throws UsageError if a side would have too few or too many pixels.
void check_page(const Page& page);
/// The width and the height in pixels.
std::array<int, 2> pixels_of(const Page& page);

}  // namespace weft
