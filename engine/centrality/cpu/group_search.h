#pragma once

// Searches by hops from a group of sources at once (after Then et al. 2014). A visit is a vertex on
// one level, with a bit and a number for each source that has it there. One read of an arc serves
// them all, and the numbers are added in vector lanes.

#include <array>
#include <span>

#include "engine/centrality/path_sums.h"

namespace weft::cpu {

class GroupSearch {
 public:
  static constexpr unsigned kSources = 16;

  GroupSearch(Context& context, GraphView graph, const PathSums& wanted);
  static std::size_t bytes_needed(GraphView graph, const PathSums& wanted);

  /// Fails, having added nothing, if the sources meet too seldom to gain by it, or if a number of
  /// paths outgrows a double.
  bool add_paths_from(std::span<const Vertex> sources, PathSums& sums);

 private:
  using Sources = std::uint16_t;
  using Lanes = std::array<double, kSources>;
  struct Visit {
    Offset first_successor;
    Vertex vertex;
    Sources sources;
  };

  static Lanes ones_at(Sources sources);
  bool search(std::span<const Vertex> sources);
  Vertex visit_of(Vertex vertex, Vertex level_end);
  bool expand(Vertex index, Vertex level_end);
  bool close_level(Vertex first);
  void add_arrivals(PathSums& sums) const;
  void carry_back(std::span<const Vertex> sources, PathSums& sums);

  const Progress* progress_;
  GraphView graph_;
  Buffer<Sources> reached_;
  Buffer<Vertex> latest_visit_;
  Buffer<Visit> visits_;
  Buffer<Lanes> numbers_;  // for each visit; empty if only distances are wanted
  Buffer<Vertex> successors_;
  std::vector<Vertex> level_ends_;
  Vertex visit_count_ = 0;
  Offset successor_count_ = 0;
};

}  // namespace weft::cpu
