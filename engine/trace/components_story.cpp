#include <algorithm>
#include <numeric>

#include "engine/trace/story.h"
#include "engine/traversal/observers.h"

namespace weft {
namespace {

enum Line : unsigned { kStart, kEach, kJoinTwo, kOutside, kJoinAll, kEnd };

std::vector<Vertex> roots_in(std::vector<Vertex> parents) {
  for (Vertex& parent : parents) parent = parents[parent];  // a parent comes before its children
  return parents;
}

class ComponentsStory : public Story, public ForestObserver {
 public:
  explicit ComponentsStory(const Setting& given)
      : Story(given, "Components",
              {"each vertex is a tree of its own",
               "for each vertex:", "  join its tree to those of\n  its first two neighbours",
               "for each outside the hub's tree:", "  join its tree to all its neighbours'",
               "the trees are the components"}),
        roots_(vertex_count),
        trees_(vertex_count) {
    std::iota(roots_.begin(), roots_.end(), Vertex{0});
    tell_forest(kStart,
                "At first there " + std::string(agreeing(trees_, "is ", "are ")) +
                    counted(trees_, "tree") + ", one for each vertex.",
                roots_);
  }

  Vertex vertices_at_once() const override { return trace.detailed ? 1 : vertex_count; }

  void sampled(Vertex first, const std::vector<Vertex>& parents) override {
    const std::vector<Vertex> before = roots_;
    if (take(parents) == 0) return;
    if (!trace.detailed) {
      tell_forest(kJoinTwo,
                  "Every vertex joins its first two neighbours, which leaves " +
                      counted(trees_, "tree") + '.',
                  parents);
      return;
    }
    std::vector<Link> links = joining_edges(first, before);
    std::vector<Vertex> joined(links.size());
    std::ranges::transform(links, joined.begin(), &Link::to);
    TraceStep& told =
        tell_forest(kJoinTwo,
                    "Vertex " + name(first) + " joins its tree to " +
                        agreeing(joined.size(), "that of ", "those of ") + names(joined) +
                        ", which leaves " + counted(trees_, "tree") + '.',
                    parents);
    told.links = std::move(links);
    told.marked_rows = {std::size_t{first} + 1};
    accent(told, {first}, Role::kActive);
  }

  void completed(Offset arcs, const std::vector<Vertex>& parents) override {
    const std::vector<Vertex> before = roots_;
    const Vertex joins = take(parents);
    TraceStep& told = tell_forest(
        kJoinAll,
        arcs == 0
            ? "No vertex outside the busiest vertex's tree has an edge, so no more need be read."
            : "The vertices outside the busiest vertex's tree look along their " +
                  counted(arcs, "edge") +
                  (joins == 0 ? ", and find no other tree."
                              : ", which leaves " + counted(trees_, "tree") + '.'),
        parents);
    for (Vertex vertex = 0; trace.detailed && vertex < vertex_count; ++vertex) {
      for (const Link& link : joining_edges(vertex, before, kNoVertex))
        told.links.push_back({link.from, link.to, link.role, false});
    }
  }

 private:
  /// Returns how many fewer trees there are.
  Vertex take(const std::vector<Vertex>& parents) {
    roots_ = roots_in(parents);
    Vertex trees = 0;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
      trees += roots_[vertex] == vertex ? 1 : 0;
    return std::exchange(trees_, trees) - trees;
  }

  /// Those among the vertex's first edges that were between trees.
  std::vector<Link> joining_edges(Vertex vertex, const std::vector<Vertex>& before,
                                  Vertex first = 2) const {
    const GraphView lists = graph.undirected.view();
    std::vector<Link> links;
    for (Vertex index = 0; index < std::min(first, lists.degree(vertex)); ++index) {
      const Vertex other = lists.targets[lists.begin(vertex) + index];
      if (before[other] != before[vertex]) links.push_back({vertex, other, Role::kFound});
    }
    return links;
  }

  TraceStep& tell_forest(Line line, std::string sentence, const std::vector<Vertex>& parents) {
    TraceStep& told = tell(line, std::move(sentence));
    shade_groups(told, "tree", roots_);
    if (!trace.detailed) return told;
    told.table = {{"Vertex", "Parent", "Root"}};
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      told.table.push_back({name(vertex), name(parents[vertex]), name(roots_[vertex])});
    }
    return told;
  }

  void conclude(const Result& /*result*/) override {
    std::vector<Vertex> sizes(vertex_count);
    for (const Vertex root : roots_) ++sizes[root];
    TraceStep& told =
        tell(kEnd, trees_ == 1 ? "One tree holds every vertex, so the graph is connected."
                               : "The " + format_count(trees_) +
                                     " trees are the components, and the largest has " +
                                     counted(std::ranges::max(sizes), "vertex", "vertices") + '.');
    shade_groups(told, "component", roots_);
  }

  std::vector<Vertex> roots_;
  Vertex trees_;
};

}  // namespace

std::unique_ptr<Story> components_story(const Setting& setting) {
  return std::make_unique<ComponentsStory>(setting);
}

}  // namespace weft
