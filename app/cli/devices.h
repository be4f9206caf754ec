#pragma once

#include <string>

namespace weft::cli {

/// What `weft-cli devices` prints.
std::string describe_devices(bool as_json);

}  // namespace weft::cli
