#include "app/gui/model/styling.h"

#include <QColor>
#include <algorithm>
#include <cmath>
#include <tuple>

#include "app/gui/model/text.h"
#include "render/look_kernels.h"

namespace weft {
namespace {

Rgba parsed_colour(const std::string& text) { return from_hex(QColor(to_qt(text)).rgb()); }

/// The colours that the groups are named after, if they all are: "#ff8000".
std::vector<Rgba> named_colours(const Column& groups) {
  std::vector<Rgba> colours;
  for (std::uint32_t group = 0; group < groups.category_count(); ++group) {
    const std::string name = groups.category_name(group);
    if (!name.starts_with('#') || !QColor::isValidColorName(to_qt(name))) return {};
    colours.push_back(parsed_colour(name));
  }
  return colours;
}

HeatScale scale_for(Context& context, const Column& reading, Scale scale, bool from_zero) {
  const ColumnSummary& summary = reading.summary();
  return fit_heat_scale(context, *reading.resident(context), from_zero ? 0 : summary.minimum,
                        summary.maximum, scale == Scale::kGroups ? Scale::kAutomatic : scale);
}

/// A diverging ramp is palest at 0, if there are values on both sides of it.
void centre_on_zero(HeatScale& scale) {
  if (scale.minimum >= 0 || scale.maximum <= 0 || scale.kind == Scale::kRank) return;
  const double reach = std::max(-scale.minimum, scale.maximum);
  scale = {.maximum = reach, .minimum = -reach, .kind = Scale::kLinear};
}

}  // namespace

Colouring colouring_for(Context& context, const Mapping& mapping, Element element,
                        const Appearance& look, bool coverage) {
  Colouring colouring;
  if (!mapping.reading) {
    const std::string& plain =
        element == Element::kVertex ? look.plain_colour : look.plain_edge_colour;
    if (!plain.empty()) colouring.colours = {parsed_colour(plain)};
    return colouring;
  }
  colouring.values = mapping.reading->resident(context);
  colouring.muted = coverage ? colouring.values->size() - mapping.reading->summary().nonzero
                             : count_missing(context, *colouring.values);
  if (mapping.reading->is_category()) {
    colouring.rule = ColourRule::kCategory;
    colour_groups(colouring, mapping, look, {});
    return colouring;
  }
  colouring.rule = coverage ? ColourRule::kCoverage : ColourRule::kHeat;
  colouring.scale = scale_for(context, *mapping.reading, mapping.scale, coverage);
  colouring.colours = named_ramp(look.ramp);
  if (look.ramp == "diverging") centre_on_zero(colouring.scale);
  return colouring;
}

void colour_groups(Colouring& colouring, const Mapping& mapping, const Appearance& look,
                   const std::vector<std::uint32_t>& numbers) {
  const Column groups = mapping.column.groups();
  std::vector<Rgba>& colours = colouring.colours;
  colours = named_colours(groups);
  colouring.is_literal = !colours.empty();
  if (!colouring.is_literal) {
    const std::vector<Rgba> palette = named_categories(look.palette);
    // There may be millions of groups, so the palette is copied whole.
    const std::size_t count = groups.category_count();
    colours.reserve(count + palette.size());
    while (colours.size() < count) colours.insert(colours.end(), palette.begin(), palette.end());
    colours.resize(count);
    for (std::size_t group = 0; group < std::min(count, numbers.size()); ++group)
      colours[group] = palette[numbers[group] % palette.size()];
  }
  const auto picked = look.group_colours.find(mapping.column.name);
  if (picked == look.group_colours.end()) return;
  for (std::uint32_t group = 0; group < colours.size(); ++group) {
    const auto own = picked->second.find(groups.category_name(group));
    if (own != picked->second.end()) colours[group] = parsed_colour(own->second);
  }
}

Sizing sizing_for(Context& context, const Mapping& mapping) {
  if (!mapping.reading) return {};
  Sizing sizing{mapping.reading->resident(context),
                scale_for(context, *mapping.reading, mapping.scale, false)};
  // Twice the value is then about twice the area.
  if (mapping.scale == Scale::kLinear) sizing.scale.minimum = std::min(sizing.scale.minimum, 0.0);
  // Values that are all far from 0 would make everything large.
  sizing.scale.size_factor =
      std::min(1.F, 1 / size_on(sizing.scale, mapping.reading->summary().minimum));
  return sizing;
}

bool paints_alike(const Appearance& one, const Appearance& other) {
  const auto paints = [](const Appearance& look) {
    return std::tie(look.palette, look.ramp, look.plain_colour, look.plain_edge_colour,
                    look.group_colours);
  };
  return paints(one) == paints(other);
}

Rgba group_colour(const Colouring& colouring, Vertex group) {
  return colouring.colours.empty() ? canvas_palette().category(group)
                                   : colouring.colours[group % colouring.colours.size()];
}

Rgba ramp_colour(const Colouring& colouring, float position) {
  return colouring.colours.empty()
             ? canvas_palette().heat_at(position)
             : colouring.colours[ramp_index(position, colouring.colours.size())];
}

}  // namespace weft
