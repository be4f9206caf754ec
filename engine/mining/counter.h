#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/mining/counting_crew.h"
#include "engine/mining/list/sweep.h"
#include "engine/mining/orbits/orbits.h"
#include "engine/triangles/partitions.h"

namespace weft {

struct Elimination;
struct FringePlan;

/// Counts subgraphs without storing any, each by the quickest method that applies. Counts may be
/// too_many().
class Counter {
 public:
  Counter(Context& context, const ResidentGraph& graph)
      : context_(context), graph_(graph), crew_(context, graph) {}

  Count cliques(unsigned size, Span span);
  /// The induced copies of each of motifs_of_size(), in that order.
  std::vector<Count> census(unsigned size, Span span);
  /// For a query of one pattern, without its prefix.
  Count matches(const Query& query, Span span);

  /// For each vertex, the cliques that hold it; nothing if there is no room to work that out.
  std::optional<Buffer<double>> cliques_per_vertex(unsigned size, Span span);
  /// The same for induced graphlets of up to `size` vertices.
  std::optional<Orbits> orbits(unsigned size, OrbitColumns columns, Span span);

  /// Two of the ways in which matches() counts a plain pattern's maps. Nothing if there is no room.
  std::optional<Count> maps_by_fringe(const FringePlan& plan, Span span);
  std::optional<Count> maps_by_elimination(const Elimination& plan, Span span);

  double prepare_seconds() const { return crew_.prepare_seconds(); }
  /// What a user should know of where the counting was done. Empty if nothing.
  const std::string& warning() const { return warning_; }

 private:
  /// Calls visit(pattern) for each way to merge some of a pattern's vertices into one, other than
  /// neighbours and those in `distinct`.
  static void for_each_merge(const Pattern& pattern, PlaceSet distinct,
                             const std::function<void(const Pattern&)>& visit);
  static GraphView ranked_lists(Context& context, MotifTables& tables);

  /// As CountingCrew's, with a warning where that is due.
  template <class Task>
  auto anywhere(Task task);
  /// On GPUs, with the graph on the host. Empty if that does not apply or fit.
  std::vector<Count> stream_cliques(unsigned size, Span span);
  bool should_enumerate(unsigned size, Span span);
  /// Induced or not.
  Count copies(const Motif& motif, Span span);
  Count induced_copies(const Motif& motif, Span span);
  Count large_copies(const Query& query, Span span);
  /// Nothing if that is a search for the whole pattern.
  std::optional<Count> maps_by_the_quickest(const Query& query, Span span);
  Count by_sweep(Query query, Span span);

  Context& context_;
  const ResidentGraph& graph_;
  CountingCrew crew_;
  std::optional<OrientedLists> streamed_lists_;
  std::map<unsigned, Count> cliques_;
  std::map<Shape, Count> copies_;
  std::map<Shape, Count> induced_;
  std::map<Pattern, Count> large_copies_;
  bool wants_many_motifs_ = false;
  std::string warning_;
};

/// The number of rows on each level of a search, which may have a prefix that stops before its
/// twins. The levels of the twins are not visited.
std::vector<Count> count_levels(Context& context, const Search& search,
                                const std::vector<LevelForecast>& forecast, Span span,
                                Portion portion = {});

}  // namespace weft
