#pragma once

#include <QSize>
#include <optional>

#include "app/gui/script.h"
#include "engine/exec/backend.h"
#include "render/render_options.h"

namespace weft {

/// The command line of `weft`.
struct LaunchOptions {
  BackendOptions backend;
  RenderOptions render;
  Script script;
  QSize window_size;  ///< Invalid unless given.
  bool light = false;
  bool quit = false;
};

/// Throws UsageError. Returns nothing if it has printed the help or the version instead.
std::optional<LaunchOptions> parse_launch_options(int argc, char** argv);

}  // namespace weft
