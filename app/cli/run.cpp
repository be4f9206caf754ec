#include "app/cli/run.h"

#include <algorithm>
#include <filesystem>

#include "app/cli/backend_start.h"
#include "app/cli/terminal.h"
#include "engine/core/stopwatch.h"
#include "engine/graph/generators.h"
#include "engine/mining/embedding_table.h"
#include "engine/project/file_stamp.h"
#include "engine/project/inputs.h"
#include "engine/project/project_file.h"
#include "engine/project/replay.h"
#include "engine/session/apply.h"
#include "engine/session/export.h"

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

Project load(const Invocation& invocation, const Resources& resources, Report& report) {
  if (invocation.name == "generate" && !is_generator_spec(invocation.graph)) {
    throw UsageError("'" + invocation.graph + "' names no generator; see weft-cli generate --help");
  }
  if (invocation.name == "replay" && !is_project_file(invocation.graph)) {
    throw InputError(invocation.graph, "there is no Weft project of this name");
  }
  Project project;
  std::vector<std::string> notes;
  {
    const Task task(resources);
    const Stopwatch loading;
    project = open_project(resources, invocation.graph, invocation.load, notes);
    report.load_seconds = loading.seconds();
  }
  if (project.state.outer) {
    notes.push_back("Took the graph that was on show: " + project.state.stage->name + ".");
  }
  print_messages("note", notes);
  return project;
}

void name_backend(Context& context, Report& report) {
  report.backend = context.backend().name();
  report.device = context.backend().description();
}

State compute(const Command& command, const Resources& resources, const State& state,
              Report& report, BackendStart* rival = nullptr) {
  const Task task(resources);
  if (rival != nullptr) {
    rival->when_open([progress = task.shared_progress()](const Backend& backend) {
      if (backend.kind() == BackendKind::kCuda) progress->cancel();
    });
  }
  StepReport done;
  State next = apply(resources, state, step_of(command), &done);
  report.upload_seconds = done.upload_seconds;
  report.result = std::move(done.result);
  report.is_by_period = !command.every.empty();
  name_backend(resources.context, report);
  return next;
}

/// Whether the command reads a pipe, and so cannot be run twice.
bool reads_a_stream(const Command& command) {
  return std::ranges::any_of(command.analysis->parameters, [&](const Parameter& parameter) {
    const std::string text = command.request.arguments.text(parameter.name);
    std::error_code no_file;
    return text == "-" || std::filesystem::is_other(text, no_file);
  });
}

bool leaves_the_choice(const BackendOptions& options) {
  return options.choice == BackendChoice::kAuto && options.devices.empty() &&
         options.memory_limit == 0;
}

/// The processor has a go at a small graph while the GPU starts. Null if the GPU is to do the work.
std::shared_ptr<Context> compute_without_waiting(const Invocation& invocation, Context& host,
                                                 BackendStart& gpu, State& state, Report& report) {
  // In vertices and edges. A layout of this size takes a few cores about as long as that start.
  constexpr Offset kSmallLayout = 10'000;
  constexpr Offset kSmallGraph = 2'000'000;
  if (!invocation.command || !leaves_the_choice(invocation.backend)) return nullptr;
  const Command& command = *invocation.command;
  // Its picture depends on the back end, and so must not depend on a race.
  const bool is_layout = command.analysis->name == "layout";
  const Offset size = state.graph().vertex_count() + state.graph().edge_count();
  if (size > (is_layout ? kSmallLayout : kSmallGraph) || reads_a_stream(command)) return nullptr;
  std::shared_ptr<Context> context = create_host_context(invocation.backend.threads);
  try {
    state = compute(command, {host, *context}, state, report, is_layout ? nullptr : &gpu);
  } catch (const Cancelled&) {
    return nullptr;  // after Ctrl-C, the next task is cancelled too
  }
  return context;
}

State replay_steps(const Resources& resources, const State& saved, Report& report) {
  const Task task(resources);
  const Stopwatch replaying;
  State state = replay(resources, saved, report.result.warnings);
  report.result.compute_seconds = replaying.seconds();
  name_backend(resources.context, report);
  describe_replay(state.findings, report);
  return state;
}

/// The new columns come first, under their usual names, whatever a project had to call them.
void put_first(const Table& fresh, Table& columns, bool is_layout) {
  std::erase_if(columns, [&](const Column& column) {
    const bool is_same_again =
        (is_layout || column.name == kDegreeColumn) && find_column(fresh, column.name) != nullptr;
    return is_same_again || std::ranges::any_of(fresh, [&](const Column& other) {
             return other.shares_values_with(column);
           });
  });
  columns.insert(columns.begin(), fresh.begin(), fresh.end());
}

void save(Destination& destination, TableContent table, const Invocation& invocation,
          const Resources& resources, const State& state, const Result& result) {
  std::vector<std::string> warnings;
  {
    const Task task(resources);
    Progress& progress = task.progress();
    progress.begin_phase("Saving", 0, 1);
    const std::optional<char> separator = destination.format->table_separator;
    if (result.write_table && separator && table == TableContent::kVertices) {
      result.write_table(destination.file, *separator, resources.context);
    } else if (result.mined && separator && table == TableContent::kVertices) {
      write_embedding_table({progress, destination.file, state.graph(), {}, warnings}, *separator,
                            resources.context, *result.mined);
    } else {
      SaveOptions options = columns_to_export(state, warnings);
      put_first(result.columns, options.vertex_columns, invocation.name == "layout");
      put_first(result.edge_columns, options.edge_columns, false);
      options.table = table;
      options.threads = resources.host.backend().host_threads();
      options.merged = table == TableContent::kEdges || invocation.load.merge;
      std::ranges::move(
          write_graph(progress, state.graph(), *destination.format, destination.file, options),
          std::back_inserter(warnings));
    }
    destination.file.commit();
  }
  print_messages("warning", warnings);
}

void save_as_project(Destination& destination, const Resources& resources, const State& state) {
  const Task task(resources);
  task.progress().begin_phase("Saving", 0, 1);
  write_project(task.progress(), {state}, destination.file);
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
  // A job that is over by then never wakes the driver.
  constexpr std::chrono::milliseconds kHeadStart(30);
  BackendStart start([options = invocation.backend] { return open_backend(options); },
                     computes ? kHeadStart : std::chrono::milliseconds(std::chrono::hours(1000)));
  // A GPU that was asked for and is not there shows at once.
  if (computes && !leaves_the_choice(invocation.backend)) start.wait_for(kHeadStart);

  State state = load(invocation, {*host, *host}, report).state;
  std::shared_ptr<Context> context =
      computes ? compute_without_waiting(invocation, *host, start, state, report) : host;
  const bool is_computed = context != nullptr;
  if (!is_computed) context = start.wait()->create_context(Priority::kNormal);
  const Resources resources{*host, *context};
  if (invocation.command && !is_computed)
    state = compute(*invocation.command, resources, state, report);
  if (replays) state = replay_steps(resources, state, report);
  report.stage = state.stage;
  print_messages("warning", report.result.warnings);

  if (destinations.out) {
    if (destinations.out->format == nullptr) {
      save_as_project(*destinations.out, resources, state);
    } else {
      save(*destinations.out, computes ? TableContent::kVertices : TableContent::kGraph, invocation,
           resources, state, report.result);
    }
    report.saved_to.push_back(invocation.out);
  }
  if (destinations.edges_out) {
    save(*destinations.edges_out, TableContent::kEdges, invocation, resources, state,
         report.result);
    report.saved_to.push_back(invocation.edges_out);
  }
  report.peak_bytes = context->backend().peak_bytes();
  return report;
}

}  // namespace weft::cli
