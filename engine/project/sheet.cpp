#include "engine/project/sheet.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "engine/project/filtering.h"
#include "engine/project/project_file.h"

namespace weft {
namespace {

void join_onto(Context& host, Context& context, Sheet& sheet, const JoinStep& join,
               std::vector<std::string>& notes) {
  const bool filtered = sheet.visible.version != sheet.whole.version;
  sheet.whole = {
      std::make_shared<GraphVersion>(apply_join(host, *sheet.whole.version, join, notes)),
      record_step(join, {sheet.whole.origin})};
  if (!filtered) {
    sheet.visible = sheet.whole;
    return;
  }
  Findings results;
  for (const SavedResult& saved : sheet.results) {
    results.push_back(std::make_shared<Finding>(finding_from(saved)));
  }
  sheet.visible =
      filter_graph(host, context, sheet.whole, sheet.filters(), results, sheet.left_by_filters);
}

/// The names that the graph itself gives its columns, without their values.
std::vector<DataColumn> own_names(const Graph& graph) {
  std::vector<DataColumn> names;
  names.reserve(graph.attributes.size() + graph.edge_attributes.size());
  for (const Attribute& attribute : graph.attributes) {
    names.push_back({attribute.name, Element::kVertex, DataColumn::Origin::kAttribute});
  }
  for (const Attribute& attribute : graph.edge_attributes) {
    names.push_back({attribute.name, Element::kEdge, DataColumn::Origin::kAttribute});
  }
  return names;
}

Arrangement visible_places(const Sheet& sheet) {
  const Arrangement& all = sheet.places;
  Arrangement visible;
  for (const Vertex key : sheet.visible.version->keys) {
    if (key >= all.positions.size()) return {};
    visible.positions.push_back(all.positions[key]);
    if (!all.depths.empty()) visible.depths.push_back(all.depths[key]);
  }
  return has_places(visible) ? visible : Arrangement();
}

}  // namespace

bool opens_as_project(const std::string& source, const LoadOptions& options) {
  return !options.directed && !options.unweighted && options.weight_column.empty() &&
         options.format.empty() && is_project_file(source);
}

Project open_project(Context& host, Context& context, const std::string& source,
                     const LoadOptions& options, std::vector<std::string>& notes) {
  if (!opens_as_project(source, options)) {
    LoadedGraph loaded = load_graph(host, source, options);
    notes = std::move(loaded.notes);
    Project project;
    Sheet& sheet = project.sheets.emplace_back();
    sheet.name = std::filesystem::path(source).filename();
    sheet.places.plan.seed = options.seed;
    const auto version = std::make_shared<GraphVersion>(first_version(std::move(loaded.graph)));
    sheet.visible = sheet.whole = {version, record_loading(source, options, version)};
    return project;
  }
  Project project = read_project(host, context, source);
  for (const Sheet* const sheet : all_sheets(project)) {
    try {
      layout_request(sheet->places.plan);
      for (const SavedResult& saved : sheet->results) finding_from(saved);
    } catch (const UsageError& error) {
      throw InputError(source, std::string("a newer Weft saved this project: ") + error.what());
    }
  }
  Sheet& sheet = project.sheets.back();
  if (!options.vertex_table.empty()) {
    join_onto(host, context, sheet,
              {full_path(options.vertex_table), {options.vertex_key, options.join_by}}, notes);
  }
  return project;
}

Findings findings_in(Context& context, const Sheet& sheet) {
  Findings findings;
  for (const SavedResult& saved : sheet.results) {
    auto finding = std::make_shared<const Finding>(finding_from(saved));
    if (saved.scope != sheet.visible.version) {
      finding = carry_finding(context, finding, sheet.visible.version);
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

void add_result(Context& context, Sheet& sheet, Finding finding) {
  if (finding.analysis->name == "layout") {
    place_vertices(context, sheet, finding);
    sheet.layout = finding.origin;
    sheet.camera = {};
    return;
  }
  const std::vector<Filter> filters = sheet.filters();
  std::vector<DataColumn> taken =
      sheet.appearance ? own_names(sheet.graph()) : std::vector<DataColumn>();
  std::erase_if(sheet.results, [&](const SavedResult& saved) {
    const auto other = std::make_shared<const Finding>(finding_from(saved));
    if (other->title() == finding.title() && !is_read_by(other, filters)) return true;
    std::ranges::move(columns_of(other), std::back_inserter(taken));
    return false;
  });
  name_columns(finding, taken);
  finding.scope_note = describe_scope(*sheet.whole.version->graph, sheet.graph(), filters);
  sheet.shown = sheet.results.size();
  if (sheet.appearance && !finding.result.columns.empty()) {
    sheet.appearance->colour = {finding.result.columns[0].name};
    sheet.appearance->group_titles.erase(sheet.appearance->colour.column);
  }
  sheet.results.push_back(saved_form(finding));
}

void place_vertices(Context& context, Sheet& sheet, const Finding& layout) {
  const std::vector<NumberColumn> axes = download_columns(context, layout.result.columns);
  const std::vector<Vertex>& keys = sheet.visible.version->keys;
  Arrangement& places = sheet.places;
  places.plan = read_layout_plan(layout.request);
  places.positions.resize(sheet.whole.version->next_key, {NAN, NAN});
  places.depths.resize(axes.size() > 2 ? places.positions.size() : 0);
  for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) {
    const auto along = [&](std::size_t axis) {
      return static_cast<float>(axes[axis].values[vertex]);
    };
    places.positions[keys[vertex]] = {along(0), along(1)};
    if (axes.size() > 2) places.depths[keys[vertex]] = along(2);
  }
}

SaveOptions columns_to_export(Context& context, const std::vector<DataColumn>& columns,
                              const Arrangement& arrangement, std::vector<std::string>& cautions) {
  std::vector<Column> of_vertices;
  std::vector<Column> of_edges;
  for (const DataColumn& column : columns) {
    const bool of_edge = column.element == Element::kEdge;
    if (column.origin == DataColumn::Origin::kAttribute ||
        (of_edge && column.origin == DataColumn::Origin::kStructure)) {
      continue;  // the graph itself holds these
    }
    (of_edge ? of_edges : of_vertices)
        .push_back(*(column.amounts ? column.amounts : column.groups));
    if (column.origin == DataColumn::Origin::kHierarchy) continue;
    if (column.stale) cautions.push_back("the column " + column.name + " is stale");
    if (column.estimate) cautions.push_back("the column " + column.name + " is an estimate");
  }
  if (!arrangement.positions.empty()) {
    std::ranges::move(coordinate_columns(context, arrangement), std::back_inserter(of_vertices));
  }
  return {download_columns(context, of_vertices), download_columns(context, of_edges)};
}

SaveOptions columns_to_export(Context& context, const Sheet& sheet,
                              std::vector<std::string>& cautions) {
  std::vector<DataColumn> columns;
  if (sheet.appearance) {
    columns = own_names(sheet.graph());
    if (find_column(columns, Element::kVertex, kDegreeColumn) == nullptr) {
      columns.push_back(degree_column(context, sheet.graph()));
    }
  }
  append_columns(columns, findings_in(context, sheet));
  std::erase_if(columns, [&](const DataColumn& column) {
    return column.origin == DataColumn::Origin::kHierarchy && !sheet.appearance;
  });
  return columns_to_export(context, columns, visible_places(sheet), cautions);
}

}  // namespace weft
