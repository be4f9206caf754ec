#include "engine/analysis/analysis.h"
#include "engine/mining/motifs/shapes.h"

namespace weft {

// Each is defined in its folder's analysis.cpp.
Analysis cliques_analysis();
Analysis motifs_analysis();
Analysis match_analysis();
Analysis frequent_analysis();
Analysis orbits_analysis();

std::vector<Analysis> mining_analyses() {
  shapes_by_code();  // constant tables, which no job should wait for
  std::vector<Analysis> analyses{cliques_analysis(), motifs_analysis(), match_analysis(),
                                 frequent_analysis(), orbits_analysis()};
  for (Analysis& analysis : analyses) analysis.placement = Placement::kCopiedIfRoomy;
  return analyses;
}

}  // namespace weft
