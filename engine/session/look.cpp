#include "engine/session/look.h"

#include <algorithm>
#include <functional>
#include <map>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/words.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

constexpr double kMillimetresPerInch = 25.4;
constexpr std::array<std::string_view, 5> kScaleWords{"automatic", "linear", "log", "rank",
                                                      "groups"};
constexpr std::array<std::string_view, 2> kSwitchWords{"off", "on"};

/// One setting on its way into a look.
struct Setting {
  const State& state;
  Appearance& look;
  std::string key;
  std::string value;

  [[noreturn]] void refuse(const std::string& wanted) const {
    throw UsageError("the look's " + key + " takes " + wanted + ", not " + excerpt(value));
  }

  std::size_t word_among(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, value);
    if (found != words.end()) return found - words.begin();
    std::string list;
    for (const std::string_view word : words) append_to_list(list, word);
    refuse("one of " + list);
  }
  bool is_on() const { return word_among(kSwitchWords) == 1; }

  float number(double least, double most) const {
    const double given = parse_real(value).value_or(NAN);
    if (!(given >= least && given <= most))
      refuse("a number from " + format_exact(least) + " to " + format_exact(most));
    return static_cast<float>(given);
  }

  /// A channel that named no column would quietly be drawn plain.
  ListedColumn column(Element element) const {
    std::vector<std::string> names;
    for (const ListedColumn& listed : state.columns()) {
      if (listed.element != element) continue;
      if (listed.name == value) return listed;
      names.push_back(listed.name);
    }
    throw UsageError(std::string(element == Element::kEdge ? "the edges" : "the vertices") +
                     " have no column " + excerpt(value) + expression::suggest(value, names));
  }

  std::string colour(const std::string& text) const {
    const std::optional<Rgb> parsed = parse_color(text);
    if (!parsed) refuse("a colour such as #1f77b4");
    return color_value(*parsed).text;
  }

  void choose_colour(Channel& channel, std::string& plain, Element element) const {
    if (find_column(state.columns(), element, value) == nullptr && parse_color(value)) {
      channel = {.chosen = true};
      plain = colour(value);
      return;
    }
    const ListedColumn chosen = column(element);
    channel = {value,
               chosen.has_amounts() || chosen.offers_groups() ? Scale::kAutomatic : Scale::kGroups,
               true};
  }

  void choose_amounts(Channel& channel, Element element) const {
    const bool is_equal =
        value == "equal" && find_column(state.columns(), element, value) == nullptr;
    if (!is_equal && !column(element).has_amounts()) refuse("a column of numbers");
    channel = {is_equal ? "" : value, Scale::kAutomatic, true};
    if (element == Element::kVertex) look.equal_sizes = is_equal;
  }

  /// From "NAME: TEXT". An id may hold colons too, so the first that fits counts.
  std::pair<std::string, std::string> split(const std::function<bool(const std::string&)>& fits,
                                            const std::string& wanted) const {
    for (std::size_t colon = value.find(':'); colon != std::string::npos;
         colon = value.find(':', colon + 1)) {
      if (fits(value.substr(0, colon)))
        return {value.substr(0, colon), std::string(trim(value.substr(colon + 1)))};
    }
    refuse(wanted);
  }

  std::pair<std::string, std::string> group_and_text(const Channel& channel,
                                                     Element element) const {
    const std::vector<ListedColumn> columns = state.columns();
    const ListedColumn* const coloured = find_column(columns, element, channel.column);
    if (coloured == nullptr)
      throw UsageError("the look's " + key + " must follow a colouring by groups");
    const std::vector<std::string> names = coloured->as_groups().groups().category_names();
    return split([&](const std::string& name) { return std::ranges::count(names, name) != 0; },
                 "GROUP:VALUE, with a group of " + excerpt(channel.column));
  }

  void colour_group(const Channel& channel, Element element) const {
    const auto [group, text] = group_and_text(channel, element);
    look.group_colours[channel.column][group] = colour(text);
  }

  void add_note() const {
    const Graph& graph = state.graph();
    std::string id;
    const auto is_vertex = [&](const std::string& name) {
      for (Vertex vertex = graph.vertex_count(); vertex-- > 0;) {
        if (graph.ids[vertex] == name || (id != name && graph.display_name(vertex) == name))
          id = graph.ids[vertex];
      }
      return !id.empty();
    };
    const std::string text = split(is_vertex, "VERTEX:TEXT, with a visible vertex").second;
    look.notes.push_back({text, id});
  }

  void crop() const {
    std::array<float, 4> sides{};
    std::string_view rest = value;
    for (float& side : sides) {
      const std::string_view number = rest.substr(0, rest.find(','));
      side = static_cast<float>(parse_real(trim(number)).value_or(NAN));
      rest.remove_prefix(std::min(number.size() + 1, rest.size()));
    }
    if (!rest.empty() || !(sides[0] < sides[2] && sides[1] < sides[3]) ||
        !std::isfinite(sides[2] - sides[0] + sides[3] - sides[1]))
      refuse("LEFT,BOTTOM,RIGHT,TOP in the layout's x and y");
    look.page.crop = sides;
  }

  void choose_labels() const {
    const std::optional<unsigned> count = parse_number<unsigned>(value);
    if (value != "none" && value != "automatic" && !(count >= 1U && count <= 500U))
      refuse("none, automatic or a number up to 500");
    look.labels = count ? LabelRule::kTop : value == "none" ? LabelRule::kNone : LabelRule::kInView;
    look.label_count = count.value_or(look.label_count);
  }

  void head_legend() const {
    const std::vector<ListedColumn> columns = state.columns();
    const auto [name, words] = split(
        [&](const std::string& text) {
          return std::ranges::count(columns, text, &Column::name) != 0;
        },
        "COLUMN:TEXT");
    look.legend_headings[name] = words;
  }
};

using Setter = void (*)(const Setting&);

const std::map<std::string, Setter>& setters() {
  using enum Element;
  using With = const Setting&;
  static const std::map<std::string, Setter> all{
      {"color", [](With it) { it.choose_colour(it.look.colour, it.look.plain_colour, kVertex); }},
      {"color-scale",
       [](With it) { it.look.colour.scale = static_cast<Scale>(it.word_among(kScaleWords)); }},
      {"size", [](With it) { it.choose_amounts(it.look.size, kVertex); }},
      {"size-scale",
       [](With it) {
         it.look.size.scale = static_cast<Scale>(it.word_among(std::span(kScaleWords).first(4)));
       }},
      {"shape",
       [](With it) { it.look.shape = {it.value == "none" ? "" : it.column(kVertex).name}; }},
      {"vertex-scale", [](With it) { it.look.vertex_scale = it.number(0.1, 10); }},
      {"palette",
       [](With it) { it.look.palette = kPaletteNames.at(it.word_among(kPaletteNames)); }},
      {"ramp", [](With it) { it.look.ramp = kRampNames.at(it.word_among(kRampNames)); }},
      {"group-color", [](With it) { it.colour_group(it.look.colour, kVertex); }},
      {"group-title",
       [](With it) {
         const auto [group, title] = it.group_and_text(it.look.colour, kVertex);
         it.look.group_titles[it.look.colour.column][group] = title;
       }},
      {"group-names", [](With it) { it.look.group_names = it.is_on(); }},
      {"edge-color",
       [](With it) { it.choose_colour(it.look.edge_colour, it.look.plain_edge_colour, kEdge); }},
      {"edge-color-scale",
       [](With it) { it.look.edge_colour.scale = static_cast<Scale>(it.word_among(kScaleWords)); }},
      {"edge-group-color", [](With it) { it.colour_group(it.look.edge_colour, kEdge); }},
      {"edge-width", [](With it) { it.choose_amounts(it.look.edge_width, kEdge); }},
      {"edge-scale", [](With it) { it.look.edge_scale = it.number(0.1, 10); }},
      {"edge-opacity", [](With it) { it.look.edge_opacity = it.number(0, 10); }},
      {"edge-label", [](With it) { it.look.edge_label_text = it.column(kEdge).name; }},
      {"edges",
       [](With it) { it.look.edge_path = static_cast<EdgePath>(it.word_among(kPathWords)); }},
      {"arrows", [](With it) { it.look.arrows = it.is_on(); }},
      {"label", [](With it) { it.look.label_text = it.column(kVertex).name; }},
      {"labels", [](With it) { it.choose_labels(); }},
      {"label-order", [](With it) { it.look.label_order = it.column(kVertex).name; }},
      {"labels-grow", [](With it) { it.look.labels_grow = it.is_on(); }},
      {"text-scale", [](With it) { it.look.text_scale = it.number(0.3, 4); }},
      {"coastlines", [](With it) { it.look.coastlines = it.is_on(); }},
      {"title", [](With it) { it.look.title = it.value; }},
      {"note", [](With it) { it.add_note(); }},
      {"legend", [](With it) { it.look.legend = it.is_on(); }},
      {"legend-facts", [](With it) { it.look.legend_facts = it.is_on(); }},
      {"legend-heading", [](With it) { it.head_legend(); }},
      {"page", [](With it) { set_page_size(it.look.page, it.value); }},
      {"dpi", [](With it) { it.look.page.dots_per_inch = it.number(30, 2400); }},
      {"crop", [](With it) { it.crop(); }}};
  return all;
}

}  // namespace

void set_look(State& state, const std::string& setting) {
  const std::size_t sign = setting.find('=');
  if (sign == std::string::npos)
    throw UsageError("a look is set as KEY=VALUE, not as " + excerpt(setting));
  const std::string key = setting.substr(0, sign);
  const auto setter = setters().find(key);
  if (setter == setters().end()) {
    std::vector<std::string> keys;
    for (const auto& [known, unused] : setters()) keys.push_back(known);
    throw UsageError("the look has no " + excerpt(key) + expression::suggest(key, keys));
  }
  setter->second({state, state.appearance, key, setting.substr(sign + 1)});
}

void set_page_size(Page& page, const std::string& text) {
  const bool in_millimetres = text.ends_with("mm");
  const std::string_view numbers =
      std::string_view(text).substr(0, text.size() - (in_millimetres ? 2 : 0));
  const std::size_t cross = std::min(numbers.find('x'), numbers.size());
  const double width = parse_real(numbers.substr(0, cross)).value_or(0);
  const double height = parse_real(numbers.substr(std::min(cross + 1, numbers.size()))).value_or(0);
  if (!(width > 0 && height > 0 && width < 1e6 && height < 1e6))
    throw UsageError("a page's size is like 1920x1080 or 180x120mm, not " + excerpt(text));
  page = {width, height, in_millimetres, page.dots_per_inch, page.crop};
}

void check_page(const Page& page) {
  const auto [width, height] = pixels_of(page);
  if (page.width == 0 || (std::min(width, height) >= 64 && std::max(width, height) <= 16'384))
    return;
  throw UsageError("a picture has from 64 to 16,384 pixels a side, not " + format_count(width) +
                   " by " + format_count(height));
}

std::array<int, 2> pixels_of(const Page& page) {
  const double unit = page.in_millimetres ? page.dots_per_inch / kMillimetresPerInch : 1;
  return {static_cast<int>(std::lround(page.width * unit)),
          static_cast<int>(std::lround(page.height * unit))};
}

}  // namespace weft
