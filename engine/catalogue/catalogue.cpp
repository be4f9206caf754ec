#include "engine/catalogue/catalogue.h"

#include <algorithm>

namespace weft {

// Each is defined in its own folder.
std::vector<Analysis> traversal_analyses();
std::vector<Analysis> layout_analyses();
std::vector<Analysis> community_analyses();
std::vector<Analysis> centrality_analyses();
std::vector<Analysis> triangle_analyses();
std::vector<Analysis> measure_analyses();
std::vector<Analysis> group_analyses();
std::vector<Analysis> mining_analyses();

const std::vector<Analysis>& catalogue() {
  static const std::vector<Analysis> analyses = [] {
    std::vector<Analysis> all;
    for (const auto& family :
         {traversal_analyses(), layout_analyses(), community_analyses(), centrality_analyses(),
          triangle_analyses(), measure_analyses(), group_analyses(), mining_analyses()}) {
      all.insert(all.end(), family.begin(), family.end());
    }
    return all;
  }();
  return analyses;
}

const Analysis& find_analysis(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &Analysis::name);
  if (found == catalogue().end()) {
    throw UsageError("there is no analysis named '" + std::string(name) + "'");
  }
  return *found;
}

}  // namespace weft
