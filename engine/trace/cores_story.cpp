#include <algorithm>
#include <map>

#include "engine/trace/story.h"
#include "engine/traversal/observers.h"

namespace weft {
namespace {

enum Line : unsigned { kCount, kWhile, kLeast, kRemove, kLower, kEnd };
constexpr const char* kCaption = "neighbours left, then core";

class CoresStory : public Story, public FrontierObserver {
 public:
  explicit CoresStory(const Setting& given)
      : Story(given, "Core peeling",
              {"count each vertex's neighbours", "while vertices are left:",
               "  k = the least count", "  remove those with k: their core is k",
               "  lower their neighbours' counts,\n  but not below k", "return the core numbers"}),
        lists_(graph.undirected.view()) {
    std::vector<double> degrees(vertex_count);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
      degrees[vertex] = lists_.degree(vertex);
    const auto [least, most] = std::ranges::minmax(degrees);
    shade(tell(kCount, "Each vertex starts with its number of neighbours, from " + figure(least) +
                           " to " + figure(most) + '.'),
          kCaption, std::move(degrees));
  }

  void stepped(FrontierStep step, const std::function<std::vector<double>()>& values) override {
    const bool begins_shell = std::exchange(shell_ended_, step.activated.empty());
    const std::size_t earlier = removed_.size();
    removed_.insert(removed_.end(), step.active.begin(), step.active.end());
    if (!trace.detailed && !shell_ended_) return;
    if (!has_room() && removed_.size() != vertex_count) return;
    std::vector<double> counts = values();
    const std::string core = figure(counts[step.active[0]]);
    if (trace.detailed) {
      tell_removal(step, begins_shell, core, earlier);
      tell_lowering(step, core);
    } else {
      tell(kRemove, "With the vertices of core " + core + " peeled off, " +
                        counted(vertex_count - removed_.size(), "vertex is", "vertices are") +
                        " left.");
    }
    shade(trace.steps.back(), kCaption, std::move(counts));
  }

 private:
  void tell_removal(const FrontierStep& step, bool begins_shell, const std::string& core,
                    std::size_t earlier) {
    const std::size_t count = step.active.size();
    TraceStep& told = tell(begins_shell ? kLeast : kRemove,
                           (begins_shell ? "The least count is now " + core + ", so " : "Next, ") +
                               names(step.active) + agreeing(count, " is removed", " are removed") +
                               " with core number " + core + '.');
    accent(told, {removed_.begin(), removed_.begin() + earlier}, Role::kGone);
    accent(told, step.active, Role::kActive);
  }

  void tell_lowering(const FrontierStep& step, const std::string& core) {
    std::vector<Link> links;
    for (const Vertex from : step.active) {
      for (const Vertex neighbour : lists_.neighbours(from)) {
        if (std::ranges::count(removed_, neighbour) != 0) continue;
        links.push_back({from, neighbour, Role::kActive});
      }
    }
    TraceStep& told =
        tell(kLower, "The rest lose " + counted(links.size(), "edge") +
                         (step.activated.empty()
                              ? ", and no count falls to "
                              : ", which brings " + names(step.activated) + " down to ") +
                         core + '.');
    told.links = std::move(links);
    accent(told, removed_, Role::kGone);
    accent(told, step.activated, Role::kFound);
  }

  void conclude(const Result& /*result*/) override {
    const std::vector<double> cores = trace.steps.back().shading->values;
    const double highest = std::ranges::max(cores);
    TraceStep& told =
        tell(kEnd, "All are peeled: the innermost core has " +
                       counted(std::ranges::count(cores, highest), "vertex", "vertices") +
                       " with at least " + counted(static_cast<Vertex>(highest), "neighbour") +
                       " inside it.");
    shade(told, "core", cores);
    std::map<double, Vertex, std::greater<>> sizes;
    for (const double core : cores) ++sizes[core];
    told.table = {{"Core", "Vertices"}};
    for (const auto& [core, size] : sizes) told.table.push_back({figure(core), format_count(size)});
  }

  GraphView lists_;
  std::vector<Vertex> removed_;
  bool shell_ended_ = true;
};

}  // namespace

std::unique_ptr<Story> cores_story(const Setting& setting) {
  return std::make_unique<CoresStory>(setting);
}

}  // namespace weft
