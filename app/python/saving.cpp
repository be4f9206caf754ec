#include "app/python/bridge.h"
#include "engine/core/text.h"
#include "engine/project/project_file.h"
#include "engine/session/export.h"

namespace weft::python {
namespace {

/// A channel that names no column would quietly be drawn plain.
std::string drawable_column(const State& state, Element element, const std::string& name) {
  std::string choices;
  for (const ListedColumn& column : state.columns()) {
    if (column.element != element) continue;
    if (column.name == name) return name;
    append_to_list(choices, column.name);
  }
  throw UsageError(std::string("the ") + (element == Element::kEdge ? "edges" : "vertices") +
                   " have no column '" + name + "'" +
                   (choices.empty() ? "" : "; they have " + choices));
}

void choose_look(const Json& look, State& state) {
  const auto choose = [&](const char* key, Element element, std::string& column) {
    if (look.contains(key)) column = drawable_column(state, element, look[key]);
  };
  Appearance& appearance = state.appearance;
  choose("color", Element::kVertex, appearance.colour.column);
  choose("size", Element::kVertex, appearance.size.column);
  choose("label", Element::kVertex, appearance.label_text);
  choose("edge_color", Element::kEdge, appearance.edge_colour.column);
  choose("edge_width", Element::kEdge, appearance.edge_width.column);
  state.has_been_drawn = true;  // else the project would not hold its appearance
}

}  // namespace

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
  if (!call["look"].empty()) choose_look(call["look"], state);
  call.progress->begin_phase("Saving", 0, 1);
  save_project(*call.progress, {state}, call["path"]);
  return {};
}

}  // namespace weft::python
