// The names given here are in users' files, so none of them may ever change.

#include <cmath>

#include "engine/core/text.h"
#include "engine/project/records.h"
#include "engine/session/look.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

void transfer_channel(Record& record, const char* key, Channel& channel) {
  record.object(key, [&](Record& object) {
    object.field("column", channel.column);
    object.choice("scale", channel.scale,
                  {{Scale::kAutomatic, "automatic"},
                   {Scale::kLinear, "linear"},
                   {Scale::kLogarithmic, "logarithmic"},
                   {Scale::kRank, "rank"},
                   {Scale::kGroups, "groups"}});
    object.field("chosen", channel.chosen);
  });
}

void transfer_path(Record& record, const char* key, std::string& path,
                   const std::filesystem::path& folder) {
  record.object(key, [&](Record& object) {
    std::string relative = std::filesystem::path(path).lexically_relative(folder);
    object.field("path", path);
    object.field("relative", relative);
    std::error_code unreadable;
    if (object.reading() && !relative.empty() &&
        std::filesystem::is_regular_file(folder / relative, unreadable)) {
      path = (folder / relative).lexically_normal();
    }
  });
}

void transfer_character(Record& record, const char* key, std::optional<char>& character) {
  std::string text(character ? 1 : 0, character.value_or(' '));
  record.field(key, text);
  if (!text.empty()) character = text[0];
}

void transfer_input(Record& record, InputOptions& options) {
  record.field("encoding", options.encoding);
  record.field("member", options.member);
  record.field("sheet", options.sheet);
  if (record.reading()) options.controls = InputOptions::Controls::kNone;
}

void transfer_element(Record& record, Element& element) {
  record.choice("element", element, {{Element::kVertex, "vertex"}, {Element::kEdge, "edge"}});
}

/// Format 1 has two kinds of filter by a column, which are conditions now.
std::string read_column_filter(Record& record, bool is_range) {
  std::string column;
  std::vector<std::string> names;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  record.field("column", column);
  record.field("names", names);
  record.field("low", low);
  record.field("high", high);
  const auto bound = [](double value) { return std::isinf(value) ? "" : format_exact(value); };
  return is_range ? range_condition(column, bound(low), bound(high))
                  : group_condition(column, names);
}

void transfer_filter(Record& record, Filter& filter) {
  constexpr std::array<std::string_view, 5> kKindWords{"condition", "core", "giant",
                                                       "neighbourhood", "period"};
  transfer_element(record, filter.element);
  std::string kind;
  if (record.reading()) record.field("kind", kind);
  if (kind == "range" || kind == "groups") {
    filter = where(filter.element, read_column_filter(record, kind == "range"));
  } else {
    record.word("kind", filter.kind, kKindWords);
    record.field("condition", filter.condition);
    record.field("names", filter.names);
    record.field("steps", filter.steps);
    record.field("from", filter.from);
    record.field("to", filter.to);
    record.field("off", filter.is_off);
    record.field("negated", filter.is_negated);
    record.field("alternative", filter.is_alternative);
    record.require(filter.kind != Filter::Kind::kPeriod || filter.names.size() == 1,
                   "a period has no column");
  }
  if (record.reading() && filter.kind == Filter::Kind::kCondition)
    expression::parse(filter.condition);
}

void transfer_plan(Record& record, LayoutPlan& plan) {
  record.field("seed", plan.seed);
  record.choice("method", plan.method,
                {{LayoutMethod::kForces, "forces"},
                 {LayoutMethod::kCircle, "circle"},
                 {LayoutMethod::kGroups, "groups"},
                 {LayoutMethod::kColumns, "columns"},
                 {LayoutMethod::kMap, "map"},
                 {LayoutMethod::kSides, "sides"}});
  record.field("dimensions", plan.dimensions);
  record.field("linlog", plan.linlog);
  record.field("gravity", plan.gravity);
  record.field("weight_influence", plan.weight_influence);
  record.field("no_overlap", plan.no_overlap);
  record.field("group_column", plan.group_column);
  record.field("x_column", plan.x_column);
  record.field("y_column", plan.y_column);
  record.field("forceatlas2", plan.forceatlas2);
  record.field("centre", plan.centre);
  if (record.is_format(1)) plan.forceatlas2 = plan.method == LayoutMethod::kForces;
}

void transfer_note(Record& record, Annotation& note) {
  record.field("text", note.text);
  record.field("vertex", note.vertex);
  for (const auto& [key, value] :
       {std::pair{"x", &note.x}, {"y", &note.y}, {"right", &note.right}, {"down", &note.down}}) {
    record.field(key, *value);
    record.require(std::isfinite(*value), "a note has no place");
  }
}

void transfer_page(Record& record, Page& page) {
  record.field("width", page.width);
  record.field("height", page.height);
  record.field("millimetres", page.in_millimetres);
  record.field("dpi", page.dots_per_inch);
  record.optional("crop", page.crop, [](Record& object, std::array<float, 4>& sides) {
    for (std::size_t side = 0; const char* const key : {"left", "bottom", "right", "top"})
      object.field(key, sides.at(side++));
    object.require(sides[0] < sides[2] && sides[1] < sides[3], "a crop is empty");
  });
  record.require(page.width >= 0 && page.width < 1e6 && page.height >= 0 && page.height < 1e6 &&
                     page.dots_per_inch >= 30 && page.dots_per_inch <= 2400,
                 "a page's size is out of range");
}

void transfer_figure(Record& record, Appearance& appearance) {
  transfer_channel(record, "shape", appearance.shape);
  record.word("edge_path", appearance.edge_path, kPathWords);
  record.field("edge_opacity", appearance.edge_opacity);
  record.require(appearance.edge_opacity >= 0 && appearance.edge_opacity < 100,
                 "an opacity is out of range");
  record.field("coastlines", appearance.coastlines);
  record.field("palette", appearance.palette);
  record.field("ramp", appearance.ramp);
  record.field("plain_colour", appearance.plain_colour);
  record.field("plain_edge_colour", appearance.plain_edge_colour);
  record.field("group_colours", appearance.group_colours);
  record.field("labels_grow", appearance.labels_grow);
  record.field("group_names", appearance.group_names);
  record.field("title", appearance.title);
  record.list("notes", appearance.notes, transfer_note);
  record.field("legend", appearance.legend);
  record.field("legend_facts", appearance.legend_facts);
  record.field("legend_headings", appearance.legend_headings);
  record.object("page", [&](Record& object) { transfer_page(object, appearance.page); });
  record.field("hidden_columns", appearance.hidden_columns);
}

}  // namespace

void transfer_appearance(Record& record, Appearance& appearance) {
  transfer_figure(record, appearance);
  transfer_channel(record, "colour", appearance.colour);
  transfer_channel(record, "size", appearance.size);
  transfer_channel(record, "edge_colour", appearance.edge_colour);
  transfer_channel(record, "edge_width", appearance.edge_width);
  record.field("equal_sizes", appearance.equal_sizes);
  record.field("arrows", appearance.arrows);
  record.choice(
      "labels", appearance.labels,
      {{LabelRule::kInView, "in view"}, {LabelRule::kTop, "top"}, {LabelRule::kNone, "none"}});
  record.field("label_count", appearance.label_count);
  record.field("label_text", appearance.label_text);
  record.field("edge_label_text", appearance.edge_label_text);
  record.field("label_order", appearance.label_order);
  for (const auto& [key, scale] : {std::pair{"vertex_scale", &appearance.vertex_scale},
                                   std::pair{"edge_scale", &appearance.edge_scale},
                                   std::pair{"text_scale", &appearance.text_scale}}) {
    record.field(key, *scale);
    record.require(*scale > 0 && *scale < 100, "a scale is out of range");
  }
  record.field("group_titles", appearance.group_titles);
  record.array("pinned", appearance.pinned);
  record.require(std::ranges::is_sorted(appearance.pinned), "the pins are out of order");
}

void transfer_arrangement(Record& record, Arrangement& arrangement) {
  constexpr float kFarthest = 1e18F;
  record.object("plan", [&](Record& object) { transfer_plan(object, arrangement.plan); });
  record.optional("map", arrangement.map, [](Record& object, MapFrame& map) {
    object.field("centre", map.centre);
    object.field("floor", map.floor);
    object.require(std::abs(map.centre) <= 720, "a map's centre is out of range");
  });
  record.array("positions", arrangement.positions);
  record.array("depths", arrangement.depths);
  record.require(
      arrangement.depths.empty() || arrangement.depths.size() == arrangement.positions.size(),
      "the depths do not fit the positions");
  for (Point& place : arrangement.positions) {
    if (!(std::abs(place.x) < kFarthest && std::abs(place.y) < kFarthest)) place = {NAN, NAN};
  }
  for (float& depth : arrangement.depths) {
    if (!(std::abs(depth) < kFarthest)) depth = 0;
  }
}

void transfer_camera(Record& record, SavedCamera& camera) {
  record.field("following", camera.following);
  record.field("yaw", camera.yaw);
  record.field("pitch", camera.pitch);
  record.field("x", camera.centre.x);
  record.field("y", camera.centre.y);
  record.field("scale", camera.scale);
  record.require(camera.scale > 0, "a scale is out of range");
}

void transfer_action(Record& record, ImportStep& step, const std::filesystem::path& folder) {
  LoadOptions& options = step.options;
  transfer_path(record, "source", step.source, folder);
  record.field("format", options.format);
  record.field("directed", options.directed);
  record.field("unweighted", options.unweighted);
  record.field("weight", options.weight_column);
  record.word("merge", options.merge, kMergeWords);
  record.word("weight_as", options.weight_as, kMeaningWords);
  // There the name of the weights told nothing.
  if (record.is_format(1)) options.weight_as = WeightMeaning::kUnknown;
  record.field("seed", options.seed);
  transfer_character(record, "separator", options.separator);
  transfer_character(record, "decimal", options.decimal_mark);
  record.field("header", options.header);
  record.field("skip_lines", options.skip_lines);
  record.field("source_column", options.source_column);
  record.field("target_column", options.target_column);
  transfer_path(record, "vertices", options.vertex_table, folder);
  record.field("vertex_key", options.vertex_key);
  record.field("join_by", options.join_by);
  record.field("vertex_member", options.vertex_member);
  record.field("vertex_sheet", options.vertex_sheet);
  record.field("two_mode", options.two_mode);
  record.field("na_is_id", options.na_is_id);
  record.list("roles", options.roles,
              [](Record& item, ColumnRole& role) { item.word("role", role, kRoleWords); });
  transfer_input(record, options.input);
}

void transfer_action(Record& record, JoinStep& step, const std::filesystem::path& folder) {
  transfer_path(record, "vertices", step.path, folder);
  record.field("vertex_key", step.options.key_column);
  record.field("join_by", step.options.graph_attribute);
  record.field("taken", step.taken);
  transfer_element(record, step.element);
  record.field("columns", step.columns);
  transfer_character(record, "decimal", step.options.decimal_mark);
  transfer_input(record, step.options.input);
}

void transfer_weight_rule(Record& record, WeightRule& rule) {
  record.word("weight_as", rule.meaning, kMeaningWords);
  record.word("merge", rule.chosen_merge, kMergeWords);
}

void transfer_action(Record& record, WeighStep& step) { transfer_weight_rule(record, step.rule); }

void transfer_action(Record& record, Edit& edit) {
  using Kind = Edit::Kind;
  record.choice("kind", edit.kind,
                {{Kind::kAddVertex, "add vertex"},
                 {Kind::kRemoveVertices, "remove vertices"},
                 {Kind::kAddEdge, "add edge"},
                 {Kind::kRemoveEdge, "remove edge"},
                 {Kind::kSetAttribute, "set attribute"},
                 {Kind::kSetEdgeAttribute, "set edge attribute"}});
  record.field("ids", edit.ids);
  record.field("attribute", edit.attribute);
  record.field("value", edit.value);
  record.field("row", edit.row);
}

void transfer_action(Record& record, ColumnEdit& edit) {
  constexpr std::array<std::string_view, 4> kKindWords{"define", "rename", "retype", "delete"};
  record.word("kind", edit.kind, kKindWords);
  transfer_element(record, edit.element);
  record.field("column", edit.column);
  record.field("value", edit.value);
}

void transfer_action(Record& record, SideProjection& projection) {
  record.field("side", projection.side);
  record.field("jaccard", projection.by_jaccard);
  record.field("least_weight", projection.least_weight);
}

void transfer_action(Record& record, FilterStep& step) {
  record.list("filters", step.filters, transfer_filter);
}

void transfer_action(Record& record, AnalysisStep& step) {
  record.field("command", step.command);
  record.field("arguments", step.arguments);
  record.field("seed", step.seed);
  record.field("inspected", step.inspected);
  record.field("pattern", step.pattern);
  record.field("column_names", step.column_names);
  record.field("every", step.every);
  record.field("time", step.time_column);
  if (!record.is_format(1)) return;
  // Mining knew no direction then, and heeded edge labels only from a column that was named.
  if (step.command == "motifs" || step.command == "frequent" || step.command == "match") {
    step.arguments["ignore-direction"] = "true";
  }
  if (step.command == "match" && !step.arguments.contains("edge-label") &&
      step.arguments["pattern"].find('[') != std::string::npos) {
    step.arguments["ignore-edge-labels"] = "true";
  }
  // There were no other forces.
  if (step.command == "layout" && step.arguments["method"] == "forces")
    step.arguments["forceatlas2"] = "true";
  if (step.command == "cliques" && step.arguments["size"] == "4") step.arguments.erase("size");
}

}  // namespace weft
