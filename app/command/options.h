#pragma once

// The options that both programs share. Each writes into its last argument, which must outlive
// the parser. A bad value is a CLI::ParseError.

#include <CLI/CLI.hpp>
#include <cstdint>

#include "engine/catalogue/catalogue.h"
#include "engine/exec/backend.h"
#include "engine/project/open.h"

namespace weft {

/// --backend, --threads and --memory-limit.
void add_backend_options(CLI::App& parser, BackendOptions& options);

/// --threads alone, for work that stays on the host.
void add_threads_option(CLI::App& parser, unsigned& threads);

/// How a graph is read: --format, --directed, --weight, --where and the like.
void add_open_options(CLI::App& parser, OpenOptions& options);

void add_seed_option(CLI::App& parser, std::uint64_t& seed);

/// An option for each of the analysis's parameters that the parser does not have yet.
void add_analysis_options(CLI::App& parser, const Analysis& analysis, Arguments& arguments);

}  // namespace weft
