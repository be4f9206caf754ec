#include "app/gui/model/data_files.h"

#include "app/gui/model/document.h"
#include "engine/project/sheet.h"

namespace weft {

std::shared_ptr<Job> join_table(Document& document, const std::string& path,
                                const JoinOptions& options) {
  const auto notes = std::make_shared<std::vector<std::string>>();
  document.inputs().add(path, "the vertex table");
  return document.revise(
      "join a table",
      [join = JoinStep{full_path(path), options}, notes](const Workshop& workshop, Stage& draft) {
        draft.whole =
            std::make_shared<GraphVersion>(apply_join(workshop.host, *draft.whole, join, *notes));
        draft.whole_origin = record_step(join, {draft.whole_origin});
      },
      [&document, notes](const Stage&) { emit document.noted("Joined the table", *notes); });
}

std::shared_ptr<Job> export_data(Document& document, const std::string& path,
                                 TableContent content) {
  const auto notes = std::make_shared<std::vector<std::string>>();
  Arrangement arrangement;
  document.jobs().guard("Reading the positions",
                        [&] { arrangement = document.layout().arrangement(); });

  auto work = [=, inputs = document.inputs(), graph = document.presentation().shared_graph(),
               columns = document.presentation().columns()](Context& context) {
    inputs.check_export(path);
    SaveOptions options = columns_to_export(context, columns, arrangement, *notes);
    options.table = content;
    for (std::string& warning : save_graph(context.progress(), *graph, path, options))
      notes->push_back(std::move(warning));
  };
  const std::string name = path.substr(path.find_last_of('/') + 1);
  return document.run_errand("Exporting " + name, false, std::move(work), [&document, notes, name] {
    if (!notes->empty()) emit document.noted("Exported " + name, *notes);
  });
}

}  // namespace weft
