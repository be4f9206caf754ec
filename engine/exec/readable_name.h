#pragma once

#include <string>
#include <string_view>

namespace weft {

/// What a kernel or a loop does, from the mangled name of the function that it was written in:
/// "apply moves".
std::string readable_name(std::string_view symbol);

}  // namespace weft
