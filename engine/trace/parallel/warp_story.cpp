// How a warp tests the wedges that end at one vertex against a bitmap of its list.

#include <algorithm>

#include "engine/trace/parallel/parallel_story.h"
#include "engine/triangles/triangles.h"

namespace weft {
namespace {

enum Line : unsigned { kOrient, kLoad, kStream, kAdd, kEnd };

class WarpStory : public ParallelStory, public WedgeObserver {
 public:
  explicit WarpStory(const Setting& given)
      : ParallelStory(given, "triangles",
                      {"point each edge at its earlier end",
                       "for each pivot v: put its list in\n  shared memory, as a bitmap",
                       "  8 lanes for each arc u → v test\n  u's list, up to v, against it",
                       "  add up the warp's hits", "return the total"},
                      "The lists and the counts are recorded. The 32 lanes are a model of Weft's "
                      "kernel for hubs; a list this short would get one thread.") {}

  Arc oriented(const OrientedGraph& lists) override {
    ranks_ = std::make_shared<const std::vector<Vertex>>(download(setting.context, lists.rank_of));
    vertex_at_.resize(vertex_count);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) vertex_at_[(*ranks_)[vertex]] = vertex;
    offsets_ = download(setting.context, lists.offsets);
    targets_ = download(setting.context, lists.targets);
    closed_by_.resize(targets_.size());
    return 1;
  }

  void closed(Arc first, Arc /*last*/, std::uint64_t triangles,
              const Buffer<std::uint64_t>& /*per_rank*/) override {
    if (triangles != 0) closed_by_[first] = triangles;
  }

 private:
  static constexpr std::size_t kArcsInAWarp = 4;

  /// An arc into the pivot, and the part of its source's list before it.
  struct Wedges {
    Vertex source;
    Arc begin;
    Arc end;
  };

  bool is_listed(Vertex pivot, Vertex rank) const {
    return std::ranges::binary_search(
        std::span(targets_).subspan(offsets_[pivot], offsets_[pivot + 1] - offsets_[pivot]), rank);
  }

  Diagram bitmap_of(Vertex pivot) const {
    return {vertices("earlier vertex", std::span(vertex_at_).first(pivot), Tone::kHeading),
            strip("in " + name(vertex_at_[pivot]) + "'s list?", pivot, [&](Vertex rank) {
              return is_listed(pivot, rank) ? DiagramCell{"1", Tone::kBusy} : DiagramCell{"0"};
            })};
  }

  void tell_warp(Vertex pivot, std::span<const Wedges> arcs) {
    const Vertex centre = vertex_at_[pivot];
    Diagram diagram = bitmap_of(pivot);
    std::vector<Link> links;
    Offset tested = 0;
    Offset longest = 1;
    for (const Wedges& arc : arcs) longest = std::max<Offset>(longest, arc.end - arc.begin);
    const Offset ticks = divide_up(longest, Offset{kLanesShown});
    std::uint64_t hits = 0;
    for (std::size_t group = 0; group < kArcsInAWarp; ++group) {
      Strip& lanes = diagram.emplace_back(
          Strip{"lanes " + format_count(group * kLanesShown) + "–" +
                    format_count((group + 1) * kLanesShown - 1),
                std::vector(ticks * kLanesShown, DiagramCell{{}, Tone::kIdle})});
      if (group >= arcs.size()) continue;
      const auto [source, begin, end] = arcs[group];
      lanes.cells.push_back(
          {"from the list of vertex " + name(vertex_at_[source]), Tone::kHeading});
      links.push_back({vertex_at_[source], centre, Role::kActive});
      for (Arc arc = begin; arc < end; ++arc) {
        const Vertex third = vertex_at_[targets_[arc]];
        const bool closes = is_listed(pivot, targets_[arc]);
        lanes.cells[arc - begin] = {name(third), closes ? Tone::kKept : Tone::kDropped};
        links.push_back({vertex_at_[source], third, closes ? Role::kFound : Role::kRejected});
        if (closes) links.push_back({centre, third, Role::kFound});
      }
      tested += end - begin;
      hits += closed_by_[end];
    }
    total_ += hits;
    if (!has_room()) return;
    TraceStep& told =
        show(hits != 0 ? kAdd : kStream,
             "A warp takes " + counted(arcs.size(), "arc") + " into vertex " + name(centre) +
                 ", and its lanes look " + counted(tested, "vertex", "vertices") +
                 " up in the bitmap. " +
                 (hits == 0 ? "None is there"
                            : counted(hits, "is", "are") + " there, and each closes a triangle") +
                 ". That makes " + format_count(total_) + " so far.",
             diagram);
    told.links = std::move(links);
    accent(told, {centre}, Role::kActive);
  }

  void tell_pivot(Vertex pivot, const std::vector<Wedges>& arcs) {
    const Vertex centre = vertex_at_[pivot];
    if (has_room()) {
      TraceStep& told = show(kLoad,
                             "A block of threads takes vertex " + name(centre) +
                                 " as its pivot, and sets a bit in its fast shared memory for each "
                                 "vertex in that one's list.",
                             bitmap_of(pivot));
      accent(told, {centre}, Role::kActive);
      for (Arc arc = offsets_[pivot]; arc < offsets_[pivot + 1]; ++arc)
        told.links.push_back({centre, vertex_at_[targets_[arc]], Role::kActive});
    }
    for (std::size_t first = 0; first < arcs.size(); first += kArcsInAWarp)
      tell_warp(pivot, std::span(arcs).subspan(first, std::min(kArcsInAWarp, arcs.size() - first)));
  }

  void conclude(const Result& result) override {
    if (!ranks_)
      throw ResourceError("stepping through needs the whole graph in one device's memory");
    std::vector<std::vector<Wedges>> arcs_into(vertex_count);
    std::vector<Offset> degrees;
    std::vector<Offset> lengths;
    for (Vertex rank = 0; rank < vertex_count; ++rank) {
      degrees.push_back(graph.undirected.view().degree(vertex_at_[rank]));
      lengths.push_back(offsets_[rank + 1] - offsets_[rank]);
      for (Arc arc = offsets_[rank] + 1; arc < offsets_[rank + 1]; ++arc)
        arcs_into[targets_[arc]].push_back({rank, offsets_[rank], arc});
    }
    const Offset longest = std::ranges::max(lengths);
    show(kOrient,
         "Each edge stays only in the list of its later end, so a triangle is met once. " +
             (longest < std::ranges::max(degrees)
                  ? "The longest list shrinks from " + format_count(std::ranges::max(degrees)) +
                        " to " + format_count(longest) + '.'
                  : "Were the lists longer, the hubs would be put first, which shortens theirs."),
         {vertices("vertex, in order", vertex_at_, Tone::kHeading), numbers("degree", degrees),
          numbers("left in its list", lengths, Tone::kBusy)})
        .ranks = ranks_;
    std::vector<Offset> by_pivot;
    for (Vertex pivot = 0; pivot < vertex_count; ++pivot) {
      const std::uint64_t before = total_;
      if (!arcs_into[pivot].empty() && lengths[pivot] != 0) tell_pivot(pivot, arcs_into[pivot]);
      by_pivot.push_back(total_ - before);
    }
    TraceStep& told = show(
        kEnd,
        "No pivot needs another's result, so a GPU takes them all at once. Their hits add up to " +
            counted(total_, "triangle") + '.',
        {vertices("pivot", vertex_at_, Tone::kHeading), numbers("hits", by_pivot)});
    shade(told, "triangles", result.columns[0].numbers());
    told.ranks = nullptr;
  }

  std::shared_ptr<const std::vector<Vertex>> ranks_;
  std::vector<Vertex> vertex_at_;  // by rank, as are the lists
  std::vector<Arc> offsets_;
  std::vector<Vertex> targets_;
  std::vector<std::uint64_t> closed_by_;  // each arc
  std::uint64_t total_ = 0;
};

}  // namespace

std::unique_ptr<Story> warp_story(const Setting& setting) {
  return std::make_unique<WarpStory>(setting);
}

}  // namespace weft
