#pragma once

#include <string>
#include <vector>

#include "engine/io/save.h"
#include "engine/session/state.h"

namespace weft {

/// The computed ones among `columns`, the titles of renamed groups as `NAME_title`, and then the
/// positions, if there are any. `cautions` gets a sentence for each that is stale or an estimate.
SaveOptions columns_to_export(const std::vector<ListedColumn>& columns,
                              const Arrangement& arrangement, std::vector<std::string>& cautions);

/// Those of a state. One that was in a window has the degree and the levels too, as it had there.
SaveOptions columns_to_export(const State& state, std::vector<std::string>& cautions);

}  // namespace weft
