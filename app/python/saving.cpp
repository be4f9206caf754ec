#include "app/python/bridge.h"
#include "engine/project/project_file.h"
#include "engine/session/export.h"
#include "engine/session/look.h"

namespace weft::python {

Json save(const Call& call) {
  OpenGraph& open = call.graph();
  const std::string path = call["path"];
  std::vector<std::string> warnings;
  call.progress->begin_phase("Saving", 0, 1);
  if (has_project_name(path)) {
    open.inputs.check_project(path);
    const auto known = open.stamps.find(full_path(path));
    open.stamps[full_path(path)] =
        save_project(*call.progress, {open.state}, path,
                     known != open.stamps.end() ? std::optional(known->second) : std::nullopt);
    return warnings;
  }
  open.inputs.check_export(path);
  SaveOptions options = columns_to_export(open.state, warnings);
  options.threads = open.resources().host.backend().host_threads();
  std::ranges::move(save_graph(*call.progress, open.state.graph(), path, options),
                    std::back_inserter(warnings));
  return warnings;
}

/// For the window, or for the workers of a cluster.
Json save_copy(const Call& call) {
  State state = call.graph().state;
  for (const Json& setting : call["look"]) set_look(state, setting);
  // Or the project would not hold its appearance.
  if (!call["look"].empty()) state.has_been_drawn = true;
  call.progress->begin_phase("Saving", 0, 1);
  save_project(*call.progress, {state}, call["path"]);
  return {};
}

}  // namespace weft::python
