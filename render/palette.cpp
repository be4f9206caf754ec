#include "render/palette.h"

#include <QFile>
#include <algorithm>
#include <stdexcept>

namespace weft {
namespace {

bool light_in_use = false;

/// One colour a line, as RRGGBB. Lines that start with # are comments.
std::vector<Rgba> read_colours(const QString& name) {
  QFile file(":/palettes/" + name + ".txt");
  if (!file.open(QIODevice::ReadOnly)) throw std::logic_error("a palette is missing");
  std::vector<Rgba> colours;
  while (!file.atEnd()) {
    const QByteArray line = file.readLine().trimmed();
    if (line.isEmpty() || line.startsWith('#')) continue;
    colours.push_back(from_hex(line.toUInt(nullptr, 16)));
  }
  return colours;
}

/// The colours, then each one lighter, then each one darker.
std::vector<Rgba> with_shades(const std::vector<Rgba>& colours) {
  std::vector<Rgba> shades = colours;
  for (const Rgba colour : colours) shades.push_back(blend(colour, from_hex(0xFFFFFF), 0.5F));
  for (const Rgba colour : colours) shades.push_back(blend(colour, from_hex(0x000000), 0.35F));
  return shades;
}

std::vector<Rgba> smooth_ramp(const std::vector<Rgba>& stops) {
  constexpr std::size_t kSteps = 256;
  std::vector<Rgba> ramp;
  for (std::size_t step = 0; step < kSteps; ++step) {
    const float place = static_cast<float>(step * (stops.size() - 1)) / (kSteps - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    ramp.push_back(blend(stops[stop], stops[stop + 1], place - static_cast<float>(stop)));
  }
  return ramp;
}

}  // namespace

Rgba Palette::heat_at(float position) const { return heat[ramp_index(position, heat.size())]; }

const Palette& canvas_palette() {
  static const Palette dark{.categories = with_shades(read_colours("categories")),
                            .heat = smooth_ramp(read_colours("heat"))};
  static const Palette light{.background = from_hex(0xFFFFFF),
                             .plain = from_hex(0x4A80C2),
                             .muted = from_hex(0xC3C9D4, 200),
                             .highlight = from_hex(0x12151C),
                             .land = from_hex(0xEEF0F3),
                             .coast = from_hex(0xC5CBD5),
                             .categories = with_shades(read_colours("categories-light")),
                             .heat = smooth_ramp(read_colours("heat-light"))};
  return light_in_use ? light : dark;
}

std::vector<Rgba> named_categories(const std::string& name) {
  const QString file = "categories-" + QString::fromStdString(name);
  return QFile::exists(":/palettes/" + file + ".txt") ? with_shades(read_colours(file))
                                                      : canvas_palette().categories;
}

std::vector<Rgba> named_ramp(const std::string& name) {
  const QString file = "ramp-" + QString::fromStdString(name);
  if (!QFile::exists(":/palettes/" + file + ".txt")) return canvas_palette().heat;
  std::vector<Rgba> stops = read_colours(file);
  if (name == "diverging") return smooth_ramp(stops);
  // The files go from dark to light. The highest values stand out most, and the end that would
  // vanish on the background is left out.
  if (light_in_use) std::ranges::reverse(stops);
  stops.erase(stops.begin());
  return smooth_ramp(stops);
}

void use_light_palette(bool light) { light_in_use = light; }

}  // namespace weft
