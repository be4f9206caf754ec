// A table in memory means what it would in a file. Python writes its first rows to one, the
// `sample`, from which the roles of its columns are guessed.

#include <numeric>

#include "app/python/bridge.h"
#include "engine/io/arrays.h"
#include "engine/io/input/contents.h"
#include "engine/io/sides.h"
#include "engine/io/tables/all_pairs.h"
#include "engine/io/tables/layout.h"
#include "engine/project/archive.h"
#include "engine/project/file_stamp.h"
#include "engine/table/column_builder.h"

namespace weft::python {
namespace {

SessionOptions options_of(const Call& call) {
  return parse_session_options(call["options"].get<std::vector<std::string>>());
}

OpenGraph& start_graph(const Call& call) {
  const auto graph = std::make_shared<OpenGraph>(options_of(call));
  graph->report_to(call.progress);
  call.reply.object = graph;
  return *graph;
}

void add_columns(const Call& call, EdgeList& edges) {
  for (const Json& column : call["edge_columns"])
    edges.edge_attributes.push_back(column_of(column, true));
  for (const Json& column : call["vertex_columns"]) {
    Column& added = edges.attributes.emplace_back(column_of(column, true));
    if (added.size() == edges.ids.size()) continue;
    // The listed vertices come first.
    std::vector<RowNumber> listed(added.size());
    std::iota(listed.begin(), listed.end(), 0);
    added = spread_over(added, listed, edges.ids.size());
  }
  if (const Json& weights = call["weights"]; !weights.is_null())
    weigh_edges(edges, weights.at("name"), array_of<double>(weights.at("values")));
  const std::span two_way = array_of<std::uint8_t>(call["two_way"]);
  edges.two_way.assign(two_way.begin(), two_way.end());
}

}  // namespace

Json open_file(const Call& call) {
  OpenGraph& graph = start_graph(call);
  const std::string path = call["path"];
  graph.inputs.add_graph(path, graph.options());
  if (is_project_file(path)) graph.stamps[full_path(path)] = file_stamp(path);
  return graph.open(path);
}

Json guess_roles(const Call& call) {
  const std::shared_ptr<Context> host = create_host_context(1);
  const LoadOptions options = options_of(call).open;
  TextInput input(open_contents(call["sample"], *call.progress, {}));
  std::vector<std::string> notes;
  const Reading reading{*host, input, options, notes};
  TableLayout layout;
  guess_table_layout(reading, sample_table(reading), layout);
  if (layout.shape != TableShape::kEdges) {
    throw InputError(
        "the table looks like a matrix: index it by its columns' names, or else name the ends with "
        "--source-column and --target-column");
  }
  Json roles = Json::array();
  for (const ColumnRole role : layout.roles) roles.push_back(kRoleWords.at(static_cast<int>(role)));
  return {{"roles", roles},
          {"names", layout.names},
          {"directed", layout.declares_direction},
          {"two_mode", layout.is_two_mode},
          {"presence", layout.presence ? Json(*layout.presence) : Json()},
          {"notes", notes}};
}

Json open_arrays(const Call& call) {
  OpenGraph& graph = start_graph(call);
  Context& host = graph.resources().host;
  const Texts names = texts_of(call["names"]);
  EdgeList edges = list_edges(
      host, {array_of<std::int64_t>(call["sources"]), array_of<std::int64_t>(call["targets"]),
             array_of<std::int64_t>(call["vertices"]), names.size() != 0 ? &names : nullptr});
  edges.directed = call["directed"];
  add_columns(call, edges);

  std::vector<std::string> notes;
  const std::span absent = array_of<RowNumber>(call["absent"]);
  if (!absent.empty() || call["two_mode"] == true) {
    TextInput input(open_contents(call["sample"], *call.progress, {}));
    const Reading reading{host, input, graph.options(), notes};
    drop_absent_pairs(reading, edges, {absent.begin(), absent.end()});
    if (call["two_mode"] == true) split_sides(reading, edges);
  }
  graph.inputs.add(graph.options().vertex_table, "the vertex table");
  std::ranges::move(graph.open(build_in_order(host, std::move(edges), graph.options()), "Network"),
                    std::back_inserter(notes));
  return notes;
}

}  // namespace weft::python
