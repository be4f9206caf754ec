#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/core/types.h"

namespace weft {

/// Up to this many edges are drawn as lines, which can differ in width. More are drawn as ink.
inline constexpr std::size_t kMostLines = 4000;

/// How a column's values are spread over colours or sizes.
enum class Scale {
  kAutomatic,  ///< Groups if it has them; else linear up to a typical value and logarithmic beyond.
  kLinear,
  kLogarithmic,
  kRank,
};

/// One property of the picture, and the column that decides it.
struct Channel {
  std::string column{};  ///< Empty, or the name of no column: none does.
  Scale scale = Scale::kAutomatic;

  bool operator==(const Channel&) const = default;
};

enum class LabelRule {
  kInView,  ///< The foremost of those in view, so more come in as one zooms.
  kTop,     ///< The foremost `label_count` of the whole graph.
  kNone,
};

/// The names that the user gave to groups of one column, by the groups' own names.
using GroupTitles = std::map<std::string, std::string>;

/// What the picture looks like, on screen and in every export.
struct Appearance {
  Channel colour;
  Channel size;  ///< With no column, it follows a heat-map's colours, or else the degree.
  bool equal_sizes = false;
  Channel edge_colour;  ///< With no column, an edge has the colours of its ends.
  Channel edge_width;
  bool arrows = true;

  LabelRule labels = LabelRule::kInView;
  unsigned label_count = 20;
  std::string label_text;       ///< A column. Empty: the label, or else the id.
  std::string edge_label_text;  ///< A column. Empty: edges have no labels.
  std::string label_order;      ///< A column. Empty: whatever decides the size.

  float vertex_scale = 1;
  float edge_scale = 1;
  float text_scale = 1;

  std::map<std::string, GroupTitles> group_titles;  ///< By the name of a vertex column.
  std::vector<Vertex>
      pinned;  ///< The keys, ascending, of the vertices that layouts leave in place.

  bool operator==(const Appearance&) const = default;
};

}  // namespace weft
