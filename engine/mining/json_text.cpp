#include "engine/mining/json_text.h"

#include <nlohmann/json.hpp>

namespace weft {

std::string json_object(const JsonMembers& members) {
  std::string text;
  for (const auto& [key, value] : members) {
    text.append(text.empty() ? "" : ",").append(json_string(key)).append(":").append(value);
  }
  return '{' + text + '}';
}

std::string json_array(const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) text.append(text.empty() ? "" : ",").append(value);
  return '[' + text + ']';
}

std::string json_string(const std::string& text) { return nlohmann::json(text).dump(); }

}  // namespace weft
