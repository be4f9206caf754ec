#include "engine/io/appearance.h"

#include <charconv>
#include <cmath>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/words.h"

namespace weft {
namespace {

struct NamedColor {
  std::string_view name;
  std::string_view code;
};

/// As X11 has them, and with it Graphviz.
constexpr auto kNamedColors = std::to_array<NamedColor>({{"black", "#000"},
                                                         {"white", "#fff"},
                                                         {"red", "#f00"},
                                                         {"green", "#0f0"},
                                                         {"blue", "#00f"},
                                                         {"yellow", "#ff0"},
                                                         {"cyan", "#0ff"},
                                                         {"magenta", "#f0f"},
                                                         {"orange", "#ffa500"},
                                                         {"purple", "#a020f0"},
                                                         {"brown", "#a52a2a"},
                                                         {"pink", "#ffc0cb"},
                                                         {"gray", "#bebebe"},
                                                         {"grey", "#bebebe"},
                                                         {"gold", "#ffd700"},
                                                         {"navy", "#000080"},
                                                         {"lightblue", "#add8e6"},
                                                         {"lightgray", "#d3d3d3"},
                                                         {"lightgrey", "#d3d3d3"}});

}  // namespace

std::optional<Rgb> parse_color(std::string_view text) {
  for (const NamedColor& named : kNamedColors) {
    if (equals_ignoring_case(text, named.name)) text = named.code;
  }
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7 && text.size() != 9)) {
    return std::nullopt;
  }
  const std::size_t digits = text.size() == 4 ? 1 : 2;
  Rgb color{};
  for (std::size_t channel = 0; channel < color.size(); ++channel) {
    const std::string_view part = text.substr(1 + channel * digits, digits);
    if (std::from_chars(part.begin(), part.end(), color[channel], 16).ptr != part.end()) {
      return std::nullopt;
    }
    if (digits == 1) color[channel] *= 0x11;
  }
  return color;
}

std::optional<Rgb> parse_color(std::string_view red, std::string_view green,
                               std::string_view blue) {
  Rgb color{};
  std::size_t channel = 0;
  for (const std::string_view text : {red, green, blue}) {
    const double level = parse_real(text).value_or(-1);
    if (level < 0 || level > 255) return std::nullopt;
    color[channel++] = static_cast<unsigned>(std::lround(level));
  }
  return color;
}

NamedValue color_value(const Rgb& color) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "#";
  for (const unsigned level : color) text.append({kDigits[level / 16], kDigits[level % 16]});
  return {"color", text, ValueType::kText};
}

NamedValue color_value(std::string_view text) {
  const std::optional<Rgb> color = parse_color(text);
  return color ? color_value(*color)
               : NamedValue{"color_name", std::string(text), ValueType::kText};
}

NamedValue real_value(std::string name, double number) {
  // Adding 0 turns the -0 of a mirrored coordinate into 0.
  return {std::move(name), std::isfinite(number) ? format_exact(number + 0.0) : "",
          ValueType::kReal};
}

}  // namespace weft
