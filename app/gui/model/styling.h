#pragma once

// From columns and the look to the colours and sizes that a scene takes.

#include <optional>
#include <vector>

#include "engine/explore/listed_column.h"
#include "render/colouring.h"

namespace weft {

/// A column, and how one property of the picture reads it.
struct Mapping {
  ListedColumn column{};
  std::optional<Column> reading{};  ///< Unset: no column decides that property.
  Scale scale = Scale::kAutomatic;

  bool operator==(const Mapping& other) const {
    return scale == other.scale && reading.has_value() == other.reading.has_value() &&
           (!reading || reading->shares_values_with(*other.reading));
  }
};

/// With `coverage`, the vertices at 0 are muted.
Colouring colouring_for(Context& context, const Mapping& mapping, Element element,
                        const Appearance& look, bool coverage = false);
Sizing sizing_for(Context& context, const Mapping& mapping);

/// Gives each group the palette's colour of that number, unless the user has picked one.
void colour_groups(Colouring& colouring, const Mapping& mapping, const Appearance& look,
                   const std::vector<std::uint32_t>& numbers);

/// Whether the same columns have the same colours in both.
bool paints_alike(const Appearance& one, const Appearance& other);

/// Under a colouring of groups.
Rgba group_colour(const Colouring& colouring, Vertex group);
/// Under a colouring of amounts, from 0 to 1.
Rgba ramp_colour(const Colouring& colouring, float position);

}  // namespace weft
