#include <algorithm>
#include <span>

#include "engine/trace/story.h"
#include "engine/triangles/triangles.h"

namespace weft {
namespace {

enum Line : unsigned { kOrient, kEach, kMeet, kClose, kEnd };

class TrianglesStory : public Story, public WedgeObserver {
 public:
  explicit TrianglesStory(const Setting& given)
      : Story(given, "Triangles",
              {"point each edge at its earlier end",
               "for each arc u → v:", "  compare u's sorted list, up to v,\n  with v's sorted list",
               "  each vertex in both is a triangle", "return the counts"}),
        counts_(vertex_count) {}

  Arc oriented(const OrientedGraph& lists) override {
    constexpr Arc kLargeSteps = 10;
    const auto ranks =
        std::make_shared<const std::vector<Vertex>>(download(setting.context, lists.rank_of));
    vertex_at_.resize(vertex_count);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) vertex_at_[(*ranks)[vertex]] = vertex;
    offsets_ = download(setting.context, lists.offsets);
    Arc longest = 0;
    for (Vertex rank = 0; rank < vertex_count; ++rank)
      longest = std::max(longest, offsets_[rank + 1] - offsets_[rank]);
    TraceStep& told = tell(
        kOrient,
        "Each of the " + counted(offsets_.back(), "edge") + " points at the end " +
            (std::ranges::is_sorted(*ranks) ? "that comes first in the file" : "of higher degree") +
            ", so no vertex's list is longer than " + format_count(longest) + '.');
    if (!trace.detailed) return divide_up(offsets_.back() + 1, kLargeSteps);
    targets_ = download(setting.context, lists.targets);
    told.ranks = ranks;
    told.table = {{"Vertex", "Its list"}};
    for (Vertex rank = 0; rank < vertex_count; ++rank) {
      std::string list;
      for (const Vertex target : list_of(rank))
        list.append(list.empty() ? "" : " ").append(name(vertex_at_[target]));
      told.table.push_back({name(vertex_at_[rank]), list});
    }
    return 1;
  }

  void closed(Arc first, Arc last, std::uint64_t triangles,
              const Buffer<std::uint64_t>& per_rank) override {
    const std::vector<double> before = counts_;
    const std::vector<std::uint64_t> ranked = download(setting.context, per_rank);
    for (Vertex rank = 0; rank < vertex_count; ++rank)
      counts_[vertex_at_[rank]] = static_cast<double>(ranked[rank]);
    total_ += triangles;
    if (trace.detailed) return tell_arc(first, triangles, before);
    shade(tell(kClose, "Arcs " + format_count(first + 1) + " to " + format_count(last) + " close " +
                           counted(triangles, "triangle") + ", which makes " +
                           format_count(total_) + " so far."),
          "triangles", counts_);
  }

 private:
  std::span<const Vertex> list_of(Vertex rank) const {
    return {targets_.data() + offsets_[rank], targets_.data() + offsets_[rank + 1]};
  }

  void tell_arc(Arc arc, std::uint64_t triangles, const std::vector<double>& before) {
    const auto source =
        static_cast<Vertex>(std::ranges::upper_bound(offsets_, arc) - offsets_.begin() - 1);
    const std::span<const Vertex> left = list_of(source).first(arc - offsets_[source]);
    const std::span<const Vertex> right = list_of(targets_[arc]);
    if (left.empty() || right.empty()) return;
    const Vertex from = vertex_at_[source];
    const Vertex to = vertex_at_[targets_[arc]];
    std::vector<Vertex> either;
    std::ranges::set_union(left, right, std::back_inserter(either));

    TraceStep& told = tell(triangles != 0 ? kClose : kMeet, {});
    told.table = {{"List of " + name(from), "List of " + name(to), "Triangle"}};
    std::vector<Vertex> thirds;
    for (const Vertex rank : either) {
      const Vertex third = vertex_at_[rank];
      const bool closes = counts_[third] != before[third];
      if (closes) {
        thirds.push_back(third);
        told.marked_rows.push_back(told.table.size());
      }
      std::vector<std::string>& row = told.table.emplace_back();
      for (const auto& [end, list] : {std::pair{from, left}, std::pair{to, right}}) {
        const bool listed = std::ranges::binary_search(list, rank);
        row.push_back(listed ? name(third) : "");
        if (listed) told.links.push_back({end, third, closes ? Role::kFound : Role::kRejected});
      }
      row.emplace_back(closes ? "yes" : "no");
    }
    told.sentence = "For the arc " + name(from) + " → " + name(to) + ", the two lists share " +
                    (triangles == 0 ? "no vertex, so the count stays at " + format_count(total_)
                                    : names(thirds) + ": " + counted(triangles, "more triangle") +
                                          ", and " + format_count(total_) + " so far") +
                    '.';
    told.links.push_back({from, to, Role::kActive});
    shade(told, "triangles", counts_);
    accent(told, {from, to}, Role::kActive);
    accent(told, thirds, Role::kFound);
  }

  void conclude(const Result& /*result*/) override {
    if (trace.steps.empty())
      throw ResourceError("stepping through needs the whole graph in one device's memory");
    const auto top = static_cast<Vertex>(std::ranges::max_element(counts_) - counts_.begin());
    TraceStep& told =
        tell(kEnd, total_ == 0 ? "No two lists met, so there is no triangle."
                               : "Each triangle was met once: the graph has " +
                                     format_count(total_) + ", and " + name(top) +
                                     " is in the most, " + figure(counts_[top]) + '.');
    shade(told, "triangles", counts_);
    told.ranks = nullptr;
    told.table = ranking(*told.shading);
  }

  std::vector<Vertex> vertex_at_;  // by rank, as are the lists
  std::vector<Arc> offsets_;
  std::vector<Vertex> targets_;
  std::vector<double> counts_;
  std::uint64_t total_ = 0;
};

}  // namespace

std::unique_ptr<Story> triangles_story(const Setting& setting) {
  return std::make_unique<TrianglesStory>(setting);
}

}  // namespace weft
