#include "app/gui/model/data_files.h"

#include "app/gui/model/document.h"
#include "engine/io/vertex_table.h"

namespace weft {

std::shared_ptr<Job> join_table(Document& document, const std::string& path) {
  const auto notes = std::make_shared<std::vector<std::string>>();
  return document.revise(
      "join a table",
      [path, notes](const Workshop& workshop, Stage& draft) {
        JoinedTable table = join_vertex_table(workshop.host, *draft.whole->graph, path);
        *notes = std::move(table.notes);
        auto graph = std::make_shared<Graph>(*draft.whole->graph);
        add_attributes(*graph, std::move(table.attributes));
        draft.whole = std::make_shared<GraphVersion>(
            GraphVersion{std::move(graph), draft.whole->keys, draft.whole->next_key});
      },
      [&document, notes](const Stage&) { emit document.noted("Joined the table", *notes); });
}

std::shared_ptr<Job> export_data(Document& document, const std::string& path,
                                 TableContent content) {
  std::vector<Column> of_vertices;
  std::vector<Column> of_edges;
  std::vector<std::string> cautions;
  for (const DataColumn& column : document.presentation().columns()) {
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
  const auto notes = std::make_shared<std::vector<std::string>>(std::move(cautions));
  Arrangement arrangement;
  document.jobs().guard("Reading the positions",
                        [&] { arrangement = document.layout().arrangement(); });

  auto work = [=, graph = document.presentation().shared_graph()](Context& context) {
    SaveOptions options{download_columns(context, of_vertices), download_columns(context, of_edges),
                        content};
    if (!arrangement.positions.empty()) {
      const auto placed = download_columns(context, coordinate_columns(context, arrangement));
      options.vertex_columns.insert(options.vertex_columns.end(), placed.begin(), placed.end());
    }
    for (std::string& warning : save_graph(context.progress(), *graph, path, options))
      notes->push_back(std::move(warning));
  };
  const std::string name = path.substr(path.find_last_of('/') + 1);
  return document.run_errand("Exporting " + name, false, std::move(work), [&document, notes, name] {
    if (!notes->empty()) emit document.noted("Exported " + name, *notes);
  });
}

}  // namespace weft
