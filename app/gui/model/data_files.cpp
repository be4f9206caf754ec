#include "app/gui/model/data_files.h"

#include "app/gui/model/document.h"
#include "engine/analysis/table_writer.h"
#include "engine/io/appearance.h"
#include "engine/io/output_file.h"
#include "engine/session/export.h"

namespace weft {
namespace {

Column color_column(const std::vector<Rgba>& colours) {
  Texts codes;
  for (const Rgba colour : colours)
    codes.push_back(color_value(Rgb{colour.red, colour.green, colour.blue}).text);
  return Column::of_texts("color", std::move(codes));
}

}  // namespace

std::shared_ptr<Job> join_table(Document& document, const std::string& path,
                                const JoinOptions& options, Element element,
                                const std::vector<std::string>& columns) {
  document.inputs().add(path, element == Element::kVertex ? "the vertex table" : "the edge table");
  return document.revise(
      "join a table",
      [join = JoinStep{full_path(path), options, {}, element, columns}](const Stage&) {
        return join;
      },
      [&document](const State&, const StepReport& report) {
        emit document.noted("Joined the table", report.notes);
      });
}

std::shared_ptr<Job> export_result_table(Document& document, const Result& result,
                                         const std::string& path) {
  auto work = [path, inputs = document.inputs(),
               write = result.write_table ? result.write_table
                                          : table_writer(result.tables.at(0))](Context& context) {
    inputs.check_export(path);
    OutputFile file(path);
    write(file, path.ends_with(".tsv") ? '\t' : ',', context);
    file.commit();
  };
  return document.run_aside("Exporting the table", false, std::move(work));
}

std::shared_ptr<Job> export_data(Document& document, const std::string& path, TableContent content,
                                 const ListRows& list_rows) {
  const auto notes = std::make_shared<std::vector<std::string>>();
  Arrangement arrangement;
  std::vector<Rgba> colours;
  document.jobs().guard("Reading the positions", [&] {
    arrangement = document.layout().arrangement();
    const bool is_coloured = !document.appearance().colour.column.empty();
    if (is_coloured && document.scene().ready()) colours = document.scene().colours();
  });

  auto work = [=, inputs = document.inputs(), graph = document.presentation().shared_graph(),
               columns = document.presentation().columns()](Context& context) {
    inputs.check_export(path);
    std::vector<ListedColumn> written = columns;
    std::erase_if(written, [&](const ListedColumn& column) {
      return content ==
             (column.element == Element::kEdge ? TableContent::kVertices : TableContent::kEdges);
    });
    SaveOptions options = columns_to_export(written, arrangement, *notes);
    options.table = content;
    options.threads = context.backend().host_threads();
    if (!colours.empty() && format_for_writing(path).name == "gexf") {
      options.vertex_columns.push_back(color_column(colours));
    }
    if (list_rows) options.order = list_rows(context.progress());
    for (std::string& warning : save_graph(context.progress(), *graph, path, options))
      notes->push_back(std::move(warning));
  };
  const std::string name = path.substr(path.find_last_of('/') + 1);
  return document.run_aside("Exporting " + name, false, std::move(work), [&document, notes, name] {
    if (!notes->empty()) emit document.noted("Exported " + name, *notes);
  });
}

}  // namespace weft
