#include "engine/mining/json_text.h"

#include <algorithm>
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

std::string json_string(const std::string& text) {
  // A result may hold millions of short labels.
  const bool is_plain = std::ranges::all_of(text, [](unsigned char letter) {
    return letter >= ' ' && letter < 127 && letter != '"' && letter != '\\';
  });
  return is_plain ? '"' + text + '"' : nlohmann::json(text).dump();
}

}  // namespace weft
