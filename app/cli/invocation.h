#pragma once

#include <optional>
#include <string>

#include "app/command/command.h"
#include "engine/project/open.h"

namespace weft::cli {

/// What the command line asks for.
struct Invocation {
  std::string name;                ///< Of the command.
  std::optional<Command> command;  ///< Unset for `generate`, `convert`, `replay` and `devices`.
  std::string graph;               ///< A file or a generator spec.
  std::string out;                 ///< Empty: write no file.
  std::string edges_out;           ///< For an analysis's edge table. Empty: write none.
  bool json = false;
  OpenOptions load;
  BackendOptions backend;
};

/// Prints the help or the version, and returns nothing, if that is what was asked for.
/// Throws UsageError.
std::optional<Invocation> parse_invocation(int argc, const char* const* argv);

}  // namespace weft::cli
