#include "app/command/command.h"

#include <sstream>

#include "app/command/options.h"
#include "engine/core/error.h"
#include "engine/project/project_pattern.h"
#include "engine/session/finding.h"
#include "engine/trace/trace.h"

namespace weft {

AnalysisStep step_of(const Command& command) {
  AnalysisStep step =
      step_for(*command.analysis, with_project_patterns(*command.analysis, command.request));
  step.every = command.every;
  step.time_column = command.time_column;
  return step;
}

namespace {

Command parse(const std::string& line, std::uint64_t default_seed, bool is_for_steps) {
  std::istringstream words(line);
  std::string name;
  std::string options;
  if (!(words >> name)) throw UsageError("the command is empty");
  std::getline(words, options, '\0');

  const Analysis& analysis = find_analysis(name);
  Command command{&analysis, analysis.default_request()};
  command.request.seed = default_seed;

  CLI::App parser;
  parser.set_help_flag();
  add_analysis_options(parser, analysis, command.request.arguments);
  add_seed_option(parser, command.request.seed);
  if (is_for_steps) {
    parser.add_flag("--parallel", command.is_parallel);
  } else {
    parser.add_option("--every", command.every);
    parser.add_option("--time", command.time_column);
  }
  try {
    parser.parse(options);
  } catch (const CLI::ParseError& error) {
    throw UsageError(name + ": " + error.what());
  }
  return command;
}

}  // namespace

Command parse_command(const std::string& line, std::uint64_t default_seed) {
  return parse(line, default_seed, false);
}

Command parse_steps(const std::string& line, std::uint64_t default_seed) {
  Command command = parse(line, default_seed, true);
  require_traceable(*command.analysis, command.request, command.is_parallel);
  return command;
}

}  // namespace weft
