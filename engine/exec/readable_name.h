#pragma once

#include <string>
#include <string_view>

namespace weft {

/// The function that a kernel or a loop was written in, from its mangled name: "apply moves".
std::string readable_name(std::string_view symbol);

}  // namespace weft
