// The analyses of groups that a column already holds.

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/analysis/analysis.h"
#include "engine/analysis/table_writer.h"
#include "engine/core/text.h"
#include "engine/graph/graph_columns.h"
#include "engine/graph/weights.h"
#include "engine/measures/group_profile.h"
#include "engine/measures/statistics.h"
#include "engine/table/categories.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

Table all_columns(const Graph& graph, const Request& request) {
  Table columns = graph.attributes;
  columns.insert(columns.end(), request.known_columns.begin(), request.known_columns.end());
  if (find_column(columns, kDegreeColumn) == nullptr) columns.push_back(degree_column(graph));
  return columns;
}

Column groups_named(const Table& columns, const std::string& name) {
  const Column* const column = find_column(columns, name);
  if (column == nullptr)
    throw UsageError("the vertices have no column " + excerpt(name) +
                     expression::suggest(name, names_of(columns)));
  return as_categories(*column);
}

/// A name may hold a comma too.
std::array<Column, 2> two_groupings(const Table& columns, const std::string& names) {
  std::size_t comma = names.find(',');
  if (comma == std::string::npos)
    throw UsageError("--columns takes two columns, with a comma between them");
  while (find_column(columns, names.substr(0, comma)) == nullptr &&
         names.find(',', comma + 1) != std::string::npos)
    comma = names.find(',', comma + 1);
  return {groups_named(columns, names.substr(0, comma)),
          groups_named(columns, names.substr(comma + 1))};
}

/// A vertex with no value is a group by itself.
double modularity_by(Context& context, GraphView graph, const Column& groups) {
  std::vector<Vertex> codes = codes_of(groups);
  Vertex count = groups.category_count();
  for (Vertex& code : codes) code = code == kNoRow ? count++ : code;
  return modularity_of(context, graph, {upload(context, codes), count});
}

/// Sums over the counts of a table's cells, or of one of its margins.
struct CountSums {
  double pairs = 0;
  double entropy = 0;

  template <class Counts>
  CountSums(const Counts& counts, double total) {
    for (const auto& [key, count] : counts) {
      pairs += count * (count - 1.0) / 2;
      entropy -= count / total * std::log(count / total);
    }
  }
};

Result compute_comparison(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  require_strengths(host, host.undirected, false, "modularity");
  const auto [first, second] =
      two_groupings(all_columns(host, request), request.arguments.text("columns"));
  context.progress().begin_phase("Counting", 0, 1);
  std::map<std::pair<Vertex, Vertex>, Vertex> cells;
  std::map<Vertex, Vertex> rows;
  std::map<Vertex, Vertex> columns;
  Vertex total = 0;
  for (Vertex vertex = 0; vertex < host.vertex_count(); ++vertex) {
    if (!first.has(vertex) || !second.has(vertex)) continue;
    ++cells[{first.integer(vertex), second.integer(vertex)}];
    ++rows[first.integer(vertex)];
    ++columns[second.integer(vertex)];
    ++total;
  }
  if (total == 0)
    throw InputError("no vertex has a value in both " + excerpt(first.name) + " and " +
                     excerpt(second.name));
  context.progress().advance(0.5);
  const CountSums both(cells, total);
  const CountSums one(rows, total);
  const CountSums other(columns, total);
  const double entropies = one.entropy + other.entropy;
  const double nmi = entropies > 0 ? std::max(2 * (entropies - both.entropy) / entropies, 0.0) : 1;
  const double expected = total > 1 ? one.pairs * other.pairs / (total * (total - 1.0) / 2) : 0;
  const double most = (one.pairs + other.pairs) / 2;
  const double ari = most != expected ? (both.pairs - expected) / (most - expected) : 1;

  Result result;
  Json json{{"nmi", nmi}, {"ari", ari}, {"columns", {first.name, second.name}}};
  result.facts = {{"NMI", format_fixed(nmi, 4)}, {"ARI", format_fixed(ari, 4)}};
  for (const Column& groups : {first, second}) {
    const double modularity = modularity_by(context, graph.undirected(), groups);
    json["modularity"][groups.name] = modularity;
    result.facts.push_back({"Modularity of " + groups.name, format_fixed(modularity, 4)});
  }
  SummaryTable table{{first.name, second.name, "vertices"}};
  for (const auto& [groups, count] : cells) {
    table.push_back({first.category_name(groups.first), second.category_name(groups.second),
                     std::to_string(count)});
    json["table"].push_back(
        {{"first", table.back()[0]}, {"second", table.back()[1]}, {"count", count}});
  }
  result.json = json.dump();
  result.write_table = table_writer(table);
  constexpr std::size_t kMostListed = 12;
  std::ranges::stable_sort(table.begin() + 1, table.end(), std::greater(),
                           [](const auto& line) { return parse_number<Vertex>(line[2]); });
  table.resize(std::min(table.size(), kMostListed + 1));
  result.tables = {table};
  result.definition =
      "Both scores are 1 if the groupings agree. NMI is their mutual information over the mean of "
      "their entropies. ARI counts the pairs that they treat alike, and is 0 by chance.";
  if (total != host.vertex_count()) {
    result.warnings.push_back("the scores leave out " +
                              counted(host.vertex_count() - total, "vertex", "vertices") +
                              " with no value. For modularity, each is a group by itself");
  }
  return result;
}

Result compute_profiles(Context& context, const ResidentGraph& graph, const Request& request) {
  constexpr std::uint32_t kMostGroups = 1000;
  const Graph& host = graph.host();
  Table columns = all_columns(host, request);
  const Column groups = groups_named(columns, request.arguments.text("column"));
  // Of the results, a replay has only those that are named.
  columns = host.attributes;
  std::erase_if(columns, [&](const Column& column) {
    return column.name == groups.name || column.name == "label";
  });
  if (find_column(columns, kDegreeColumn) == nullptr)
    columns.insert(columns.begin(), Column::of_reals(kDegreeColumn, degree_column(host).numbers()));
  context.progress().begin_phase("Describing the groups", 0, 1);
  const std::vector<GroupProfile> profiles =
      profile_groups(host, codes_of(groups), std::min(groups.category_count(), kMostGroups),
                     columns, context.progress());

  context.progress().advance(1);
  const auto rounded = [](double value) {
    return std::isnan(value) ? "" : format_exact(std::round(value * 1e4) / 1e4);
  };
  Json list = Json::array();
  SummaryTable table{
      {groups.name, "size", "density", "ties inside", "ties outside", "top members"}};
  for (std::uint32_t group = 0; const GroupProfile& profile : profiles) {
    const std::string name = groups.category_name(group++);
    if (profile.size == 0) continue;
    Json& entry = list.emplace_back(Json{{"group", name},
                                         {"size", profile.size},
                                         {"density", profile.density},
                                         {"inside", profile.inside},
                                         {"outside", profile.outside}});
    std::string top;
    for (const Vertex member : profile.top) {
      entry["top"].push_back(host.ids[member]);
      append_to_list(top, host.display_name(member));
    }
    table.push_back({name, std::to_string(profile.size), rounded(profile.density),
                     std::to_string(profile.inside), std::to_string(profile.outside), top});
    for (const GroupTrait& trait : profile.traits) {
      const Column& column = *find_column(columns, trait.column);
      if (!std::isnan(trait.mean)) entry["means"][trait.column] = trait.mean;
      if (!trait.commonest.empty())
        entry["commonest"][trait.column] = {{"value", trait.commonest}, {"share", trait.share}};
      if (table.size() == 2)
        table[0].push_back((column.has_amounts() ? "mean " : "commonest ") + trait.column);
      table.back().push_back(column.has_amounts() || trait.commonest.empty()
                                 ? rounded(trait.mean)
                                 : trait.commonest + " (" + format_fixed(100 * trait.share, 0) +
                                       "%)");
    }
  }
  Result result;
  result.json = Json{{"groups", list}}.dump();
  result.facts = {{"Groups", format_count(list.size())}};
  result.tables = {table};
  result.write_table = table_writer(table);
  result.definition =
      "Ties are counted without their weights. The top members have the most ties inside their "
      "group.";
  if (groups.category_count() > kMostGroups)
    result.warnings.emplace_back("only the 1,000 largest groups are described");
  return result;
}

}  // namespace

std::vector<Analysis> group_analyses() {
  return {{"groups",
           "Profile of the groups",
           "Describe each group of a column: its size, its ties and its typical members",
           "",
           {{.name = "column",
             .label = "Groups",
             .help = "The column that holds the groups",
             .kind = ParameterKind::kLabels,
             .required = true}},
           compute_profiles},
          {"compare",
           "Compare two groupings",
           "Cross two columns of groups, and score how well they agree",
           "NMI: Danon and others 2005; ARI: Hubert and Arabie 1985",
           {{.name = "columns",
             .label = "Columns",
             .help = "The two columns, with a comma between them",
             .kind = ParameterKind::kLabels,
             .required = true}},
           compute_comparison,
           false,
           Placement::kCopied,
           WeightUse::kStrengths}};
}

}  // namespace weft
