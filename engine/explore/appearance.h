#pragma once

#include <array>
#include <map>
#include <optional>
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
  kGroups,  ///< Each value is a group, whatever the column holds.
};

/// One property of the picture, and the column that decides it.
struct Channel {
  std::string column{};  ///< Empty, or the name of no column: none does.
  Scale scale = Scale::kAutomatic;
  bool chosen = false;  ///< By the user. No result then takes it over.

  bool operator==(const Channel&) const = default;
};

enum class LabelRule {
  kInView,  ///< The foremost of those in view, so more come in as one zooms.
  kTop,     ///< The foremost `label_count` of the whole graph.
  kNone,
};

/// The names that the user gave to groups of one column, by the groups' own names.
using GroupTitles = std::map<std::string, std::string>;

enum class EdgePath {
  kAutomatic,  ///< Great circles on a map, and else straight.
  kStraight,
  kCurved,
  kBundled,
};

/// Some words, with an arrow to a vertex or to a place in the layout.
struct Annotation {
  std::string text;
  std::string vertex{};  ///< Its id. Empty: the arrow points at x and y.
  float x = 0;
  float y = 0;
  // From there to the middle of the words, in logical pixels.
  float right = 90;
  float down = -70;

  bool operator==(const Annotation&) const = default;
};

/// The size of an exported picture, and the part of the layout that it shows.
struct Page {
  double width = 0;  ///< 0: the canvas's size.
  double height = 0;
  bool in_millimetres = false;  ///< Else in pixels.
  double dots_per_inch = 300;
  std::optional<std::array<float, 4>> crop{};  ///< Left, bottom, right and top. Unset: the view.

  bool operator==(const Page&) const = default;
};

/// What the picture looks like, on screen and in every export.
struct Appearance {
  Channel colour;
  Channel size;  ///< With no column, it follows a heat-map's colours, or else the degree.
  bool equal_sizes = false;
  Channel edge_colour;  ///< With no column, an edge has the colours of its ends.
  Channel edge_width;
  bool arrows = true;
  Channel shape;
  EdgePath edge_path = EdgePath::kAutomatic;
  float edge_opacity = 1;  ///< Against what suits their number.
  bool coastlines = true;

  // Colours are spelled #rrggbb. What is empty is the theme's.
  std::string palette;
  std::string ramp;
  std::string plain_colour;
  std::string plain_edge_colour;                     ///< Unless a column colours the edges.
  std::map<std::string, GroupTitles> group_colours;  ///< As group_titles, and for edges too.

  LabelRule labels = LabelRule::kInView;
  unsigned label_count = 20;
  std::string label_text;       ///< A column. Empty: the label, or else the id.
  std::string edge_label_text;  ///< A column. Empty: edges have no labels.
  std::string label_order;      ///< A column. Empty: whatever decides the size.

  bool labels_grow = false;  ///< With their vertices.
  bool group_names = true;   ///< Whether large groups are named on the canvas.

  std::string title;
  std::vector<Annotation> notes;
  bool legend = true;
  bool legend_facts = true;
  std::map<std::string, std::string>
      legend_headings;  ///< The user's, by the column that is explained.
  Page page;
  std::vector<std::string>
      hidden_columns;  ///< In the table. Those of the edges start with "edge ".

  float vertex_scale = 1;
  float edge_scale = 1;
  float text_scale = 1;

  std::map<std::string, GroupTitles> group_titles;  ///< By the name of a vertex column.
  std::vector<Vertex>
      pinned;  ///< The keys, ascending, of the vertices that layouts leave in place.

  bool operator==(const Appearance&) const = default;
};

}  // namespace weft
