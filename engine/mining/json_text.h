#pragma once

#include <string>
#include <utility>
#include <vector>

namespace weft {

/// JSON as text, because a count can have more digits than a JSON library's numbers hold.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;
std::string json_object(const JsonMembers& members);
std::string json_array(const std::vector<std::string>& values);
std::string json_string(const std::string& text);

}  // namespace weft
