#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>
#include <vector>

#include "app/command/command.h"
#include "engine/project/open.h"
#include "engine/session/apply.h"

namespace weft {

struct SessionOptions {
  BackendOptions backend;
  OpenOptions open;
};

/// The options for the back end, the seed and reading a graph.
void add_session_options(CLI::App& parser, SessionOptions& options);

/// From a line, or from single words. Both throw UsageError.
SessionOptions parse_session_options(const std::string& line);
SessionOptions parse_session_options(std::vector<std::string> words);

/// A graph and the back end that analyses it, as the C++ and Python libraries hold them between
/// calls. One thread uses it at a time.
class Session {
 public:
  explicit Session(SessionOptions options);

  const OpenOptions& options() const { return options_.open; }
  Resources resources() const { return {*host_, *context_}; }
  void report_to(const std::shared_ptr<Progress>& progress);

  // Both return what there is to tell.
  std::vector<std::string> open(const std::string& source);
  std::vector<std::string> open(LoadedGraph loaded, const std::string& name);

  /// The visible graph as the analysis needs it. It stays in the back end's memory for the next.
  ResidentGraph place(const Analysis& analysis);
  /// The state with the command's result. This one's is not changed.
  State analyse(const Command& command, StepReport& report);

  State state;

 private:
  SessionOptions options_;
  std::shared_ptr<Context> host_;
  std::shared_ptr<Context> context_;
  std::optional<ResidentGraph> resident_;
};

}  // namespace weft
