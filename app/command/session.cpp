#include "app/command/session.h"

#include <algorithm>

#include "app/command/options.h"
#include "engine/core/stopwatch.h"

namespace weft {
namespace {

template <class Arguments>
SessionOptions parse(Arguments& arguments) {
  SessionOptions options;
  CLI::App parser;
  add_session_options(parser, options);
  try {
    parser.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  return options;
}

}  // namespace

void add_session_options(CLI::App& parser, SessionOptions& options) {
  parser.set_help_flag();
  add_open_options(parser, options.open);
  add_backend_options(parser, options.backend);
  add_seed_option(parser, options.open.seed);
}

SessionOptions parse_session_options(const std::string& line) { return parse(line); }

SessionOptions parse_session_options(std::vector<std::string> words) {
  std::ranges::reverse(words);  // CLI11 takes them from the back
  return parse(words);
}

Session::Session(SessionOptions options)
    : options_(std::move(options)),
      host_(create_host_context(options_.backend.threads)),
      context_(open_backend(options_.backend)->create_context(Priority::kNormal)) {}

void Session::report_to(const std::shared_ptr<Progress>& progress) {
  host_->report_to(progress);
  context_->report_to(progress);
}

std::vector<std::string> Session::open(const std::string& source) {
  std::vector<std::string> notes;
  state = open_project(resources(), source, options(), notes).state;
  return notes;
}

std::vector<std::string> Session::open(LoadedGraph loaded, const std::string& name) {
  const auto version = std::make_shared<GraphVersion>(first_version(loaded.graph));
  state = first_state(resources(),
                      {name, options().seed, {version, record_step(GivenStep{version, name})}});
  follow_options(resources(), options(), true, state, loaded.notes);
  return loaded.notes;
}

ResidentGraph Session::place(const Analysis& analysis) {
  const std::shared_ptr<const Graph>& graph = state.stage->visible.version->graph;
  if (resident_ && resident_->host().undirected.targets.data() != graph->undirected.targets.data())
    resident_.reset();
  resident_ = ResidentGraph(*context_, graph, analysis.placement);
  return *resident_;
}

State Session::analyse(const Command& command, StepReport& report) {
  const Analysis& analysis = *command.analysis;
  const Stopwatch uploading;
  place(analysis);
  // The step will judge the room again, with the copy in it. If it then streams the graph, the copy
  // would only be in its way.
  place(analysis);
  const double upload_seconds = uploading.seconds();
  AnalysisStep step = step_of(command);
  if (step.every.empty() && analysis.name != "layout") step.every = options().every;
  if (step.time_column.empty()) step.time_column = options().time_column;
  State next = apply(resources(), state, step, &report);
  report.upload_seconds += upload_seconds;
  return next;
}

}  // namespace weft
