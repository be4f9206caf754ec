#pragma once

#include "engine/io/input/text_input.h"

namespace weft {

/// Throws InputError for a file in a format that Weft does not read, which would otherwise pass for
/// a table and give a wrong graph.
void refuse_unread_formats(const TextInput& input);

}  // namespace weft
