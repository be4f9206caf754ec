#pragma once

// What the window adds to a state. All but drawable_of() is work for a worker.

#include <any>
#include <memory>
#include <optional>

#include "engine/session/state.h"
#include "render/scene.h"

namespace weft {

/// For Resources::prepare.
std::any prepare_drawing(Context& context, Worker& janitor, const Stage& stage);
const std::shared_ptr<const DrawableGraph>& drawable_of(const Stage& stage);

/// If it has no places yet, puts the vertices at their `x` and `y`, and returns whether all had
/// them.
bool place_as_in_file(const State& state);

/// The groups, or else the amounts, that a property of the picture reads from a column: one for
/// each vertex or edge. Nothing if it has neither.
std::optional<Column> reading_of(Context& context, const ListedColumn& column, const Graph& graph,
                                 bool takes_groups, Scale scale);

/// Puts what the picture will read in the back end's memory.
void prepare_readings(Context& context, const State& state);

/// After a fault a GPU gives nothing back, so a result's columns are copied to the host at once.
void copy_to_host(const Result& result);

}  // namespace weft
