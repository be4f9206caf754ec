#include "engine/graph/weight_rule.h"

#include <cctype>
#include <set>
#include <string>

#include "engine/core/text.h"

namespace weft {

WeightMeaning meaning_of_name(std::string_view name) {
  static const std::set<std::string> lengths{
      "cost",       "delay", "dissimilarity", "dist",      "distance", "kilometers",
      "kilometres", "km",    "latency",       "length",    "meters",   "metres",
      "mileage",    "miles", "travel",        "traveltime"};
  static const std::set<std::string> strengths{
      "affinity",   "calls", "capacity",   "confidence", "count",        "counts",
      "flow",       "freq",  "frequency",  "intensity",  "interactions", "messages",
      "passengers", "score", "similarity", "strength",   "traffic",      "volume"};
  bool is_length = false;
  bool is_strength = false;
  std::string word;
  for (std::size_t at = 0; at <= name.size(); ++at) {
    const unsigned char letter = at < name.size() ? name[at] : ' ';
    const bool starts_word =
        std::isupper(letter) != 0 && !word.empty() && std::islower(word.back()) != 0;
    if (std::isalpha(letter) == 0 || starts_word) {
      is_length = is_length || lengths.contains(lower_case(word));
      is_strength = is_strength || strengths.contains(lower_case(word));
      word.clear();
    }
    if (std::isalpha(letter) != 0) word += static_cast<char>(letter);
  }
  if (is_length == is_strength) return WeightMeaning::kUnknown;
  return is_length ? WeightMeaning::kLength : WeightMeaning::kStrength;
}

}  // namespace weft
