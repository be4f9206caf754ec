#include "app/cli/run.h"

#include <algorithm>

#include "app/cli/terminal.h"
#include "engine/core/stopwatch.h"
#include "engine/graph/generators.h"
#include "engine/mining/embedding_table.h"
#include "engine/project/file_stamp.h"
#include "engine/project/inputs.h"
#include "engine/project/project_file.h"
#include "engine/project/replay.h"
#include "engine/project/sheet.h"

namespace weft::cli {
namespace {

/// A file to write. It is opened first, so that a wrong name does not cost a long computation.
struct Destination {
  Destination(const std::string& path, const Inputs& inputs)
      : format(has_project_name(path) ? nullptr : &format_for_writing(path)),
        file(path),
        stamp(file_stamp(path)) {
    format == nullptr ? inputs.check_project(path) : inputs.check_export(path);
  }

  const Format* format;  ///< Null for a project.
  OutputFile file;
  std::string stamp;  ///< From before anything was read.
};

struct Destinations {
  std::optional<Destination> out;
  std::optional<Destination> edges_out;
};

void open_destinations(const Invocation& invocation, Destinations& destinations) {
  Inputs inputs;
  inputs.add_graph(invocation.graph, invocation.load);
  if (const std::optional<Command>& command = invocation.command) {
    inputs.add_arguments(*command->analysis, command->request.arguments);
  }
  if (!invocation.out.empty()) destinations.out.emplace(invocation.out, inputs);
  if (invocation.edges_out.empty()) return;
  const Destination& edges = destinations.edges_out.emplace(invocation.edges_out, inputs);
  if (edges.format == nullptr || !edges.format->table_separator) {
    throw UsageError("--edges-out takes a .csv or .tsv file");
  }
  if (destinations.out && destinations.out->file.destination() == edges.file.destination()) {
    throw UsageError("--out and --edges-out name the same file");
  }
}

Project load(const Invocation& invocation, Context& host, Context& context, Report& report) {
  if (invocation.name == "generate" && !is_generator_spec(invocation.graph)) {
    throw UsageError("'" + invocation.graph + "' names no generator; see weft-cli generate --help");
  }
  if (invocation.name == "replay" && !is_project_file(invocation.graph)) {
    throw InputError(invocation.graph, "there is no Weft project of this name");
  }
  Project project;
  std::vector<std::string> notes;
  {
    const Step step(host);
    const Stopwatch loading;
    project = open_project(host, context, invocation.graph, invocation.load, notes);
    report.load_seconds = loading.seconds();
  }
  if (project.sheets.size() > 1) {
    notes.push_back("Took the graph that was on show: " + project.sheets.back().name + ".");
  }
  print_messages("note", notes);
  return project;
}

void name_backend(Context& context, Report& report) {
  report.backend = context.backend().name();
  report.device = context.backend().description();
}

Finding compute(const Command& command, const Sheet& sheet, Context& context, Report& report) {
  const Step step(context);
  Finding finding =
      ask(*command.analysis, command.request, sheet.visible, findings_in(context, sheet));
  const Stopwatch uploading;
  const ResidentGraph resident(context, finding.scope->graph, command.analysis->placement);
  report.upload_seconds = uploading.seconds();
  report.result = finding.result =
      run_analysis(context, *command.analysis, resident, finding.request);
  name_backend(context, report);
  return finding;
}

void replay_steps(Sheet& sheet, Context& host, Context& context, Report& report) {
  const Step step(context);
  host.report_with(context);
  const Stopwatch replaying;
  sheet = replay(host, context, sheet, report.result.warnings);
  report.result.compute_seconds = replaying.seconds();
  name_backend(context, report);
  describe_replay(sheet, report);
}

/// The new columns, then those of a project's earlier results that have other names.
SaveOptions columns_to_save(Context& context, const Result& result, const Sheet& sheet,
                            std::vector<std::string>& cautions) {
  SaveOptions options = columns_to_export(context, sheet, cautions);
  const auto put_first = [&](const std::vector<Column>& columns, std::vector<NumberColumn>& older) {
    std::erase_if(older, [&](const NumberColumn& column) {
      return std::ranges::count(columns, column.name, &Column::name) != 0;
    });
    std::vector<NumberColumn> fresh = download_columns(context, columns);
    older.insert(older.begin(), std::move_iterator(fresh.begin()), std::move_iterator(fresh.end()));
  };
  put_first(result.columns, options.vertex_columns);
  put_first(result.edge_columns, options.edge_columns);
  return options;
}

void save(Destination& destination, TableContent table, Context& context, const Sheet& sheet,
          const Result& result) {
  std::vector<std::string> warnings;
  {
    const Step step(context);
    Progress& progress = step.progress();
    progress.begin_phase("Saving", 0, 1);
    const std::optional<char> separator = destination.format->table_separator;
    if (result.mined && separator && table == TableContent::kVertices) {
      write_embedding_table({progress, destination.file, sheet.graph(), {}, warnings}, *separator,
                            context, *result.mined);
    } else {
      SaveOptions options = columns_to_save(context, result, sheet, warnings);
      options.table = table;
      std::ranges::move(
          write_graph(progress, sheet.graph(), *destination.format, destination.file, options),
          std::back_inserter(warnings));
    }
    destination.file.commit();
  }
  print_messages("warning", warnings);
}

void save(Destination& destination, Context& context, Project project,
          const std::optional<Finding>& found) {
  const Step step(context);
  step.progress().begin_phase("Saving", 0, 1);
  if (found) add_result(context, project.sheets.back(), *found);
  project.copy_of.reset();
  project.copy_of_stamp.reset();
  write_project(context, std::move(project), destination.file);
  commit_project(destination.file, destination.stamp);
}

}  // namespace

Report run(const Invocation& invocation) {
  Report report;
  report.command = invocation.name;
  report.source = invocation.graph;

  Destinations destinations;
  open_destinations(invocation, destinations);
  const bool replays = invocation.name == "replay";
  const bool computes = invocation.command || replays;
  const std::shared_ptr<Context> host = create_host_context(invocation.backend.threads);
  const std::shared_ptr<Context> context =
      computes ? open_backend(invocation.backend)->create_context(Priority::kNormal) : host;

  Project project = load(invocation, *host, *context, report);
  Sheet& sheet = project.sheets.back();
  std::optional<Finding> found;
  if (invocation.command) found = compute(*invocation.command, sheet, *context, report);
  if (replays) replay_steps(sheet, *host, *context, report);
  report.graph = sheet.visible.version->graph;
  print_messages("warning", report.result.warnings);

  if (destinations.out) {
    if (destinations.out->format == nullptr) {
      save(*destinations.out, *context, project, found);
    } else {
      save(*destinations.out, computes ? TableContent::kVertices : TableContent::kGraph, *context,
           sheet, report.result);
    }
    report.saved_to.push_back(invocation.out);
  }
  if (destinations.edges_out) {
    save(*destinations.edges_out, TableContent::kEdges, *context, sheet, report.result);
    report.saved_to.push_back(invocation.edges_out);
  }
  report.peak_bytes = context->backend().peak_bytes();
  return report;
}

}  // namespace weft::cli
