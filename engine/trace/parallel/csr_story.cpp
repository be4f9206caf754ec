// From a list of edges to compressed sparse rows, by count, scan and scatter.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "engine/graph/graph_columns.h"
#include "engine/trace/parallel/parallel_story.h"

namespace weft {
namespace {

enum Line : unsigned { kEdges, kCount, kScan, kScatter, kSort, kEnd };

class CsrStory : public ParallelStory {
 public:
  explicit CsrStory(const Setting& given)
      : ParallelStory(
            given, "building the lists",
            {"a thread for each edge u–v", "count: add 1 to degree[u]\n  and degree[v], atomically",
             "scan: offset = prefix sums\n  of the degrees",
             "scatter: put v at u's next free\n  place, and u at v's", "sort each list",
             "v's list starts at offset[v]"},
            "A model of the usual GPU method, with 8 lanes to a warp instead of 32. The finished "
            "lists are Weft's own, which it sorts on the processor."),
        all_(each_alone(vertex_count)),
        degrees_(vertex_count) {
    std::set<std::pair<Vertex, Vertex>> seen;
    for (RowNumber row = 0; row < rows_of(graph).size(); ++row) {
      const EdgeRow edge = rows_of(graph)[row];
      if (edge.source == edge.target || !seen.insert(std::minmax(edge.source, edge.target)).second)
        continue;
      sources_.push_back(edge.source);
      targets_.push_back(edge.target);
    }
  }

 private:
  /// With the edges of one warp busy.
  Diagram edge_strips(std::size_t first) const {
    Diagram diagram{places("thread", sources_.size()), vertices("u", sources_),
                    vertices("v", targets_)};
    for (std::size_t edge = first; edge < std::min(first + kLanesShown, sources_.size()); ++edge)
      diagram[1].cells[edge].tone = diagram[2].cells[edge].tone = Tone::kBusy;
    return diagram;
  }

  /// Calls visit(vertex, neighbour) for both ends of each of a warp's edges, and lights them.
  template <class Visit>
  std::vector<Link> run_warp(std::size_t first, Visit visit) const {
    std::vector<Link> links;
    for (std::size_t edge = first; edge < std::min(first + kLanesShown, sources_.size()); ++edge) {
      visit(sources_[edge], targets_[edge]);
      visit(targets_[edge], sources_[edge]);
      links.push_back({sources_[edge], targets_[edge], Role::kActive, false});
    }
    return links;
  }

  void count() {
    for (std::size_t first = 0; first < sources_.size(); first += kLanesShown) {
      std::map<Vertex, Offset> additions;
      std::vector<Link> links = run_warp(first, [&](Vertex vertex, Vertex) {
        ++additions[vertex];
        ++degrees_[vertex];
      });
      Diagram diagram = edge_strips(first);
      diagram.insert(diagram.end(),
                     {vertices("vertex", all_, Tone::kHeading), numbers("degree", degrees_)});
      for (const auto& [vertex, added] : additions)
        diagram.back().cells[vertex].tone = added > 1 ? Tone::kDropped : Tone::kKept;
      const auto [busiest, most] =
          *std::ranges::max_element(additions, {}, [](const auto& entry) { return entry.second; });
      TraceStep& told = show(
          kCount,
          "Warp " + format_count(first / kLanesShown) + " counts the ends of " +
              counted(links.size(), "edge") +
              (most > 1 ? ". Vertex " + name(busiest) + " is an end of " + format_count(most) +
                              " of them, so the additions must be atomic, or some would be lost."
                        : ", and no two of its lanes meet at a vertex."),
          diagram);
      told.links = std::move(links);
      shade(told, "degree", {degrees_.begin(), degrees_.end()});
    }
  }

  void scan() {
    Diagram diagram{vertices("vertex", all_, Tone::kHeading), numbers("degree", degrees_)};
    std::vector<Offset> sums = degrees_;
    for (std::size_t stride = 1; stride < sums.size(); stride *= 2) {
      const std::vector<Offset> before = sums;
      for (std::size_t place = stride; place < sums.size(); ++place)
        sums[place] += before[place - stride];
      Diagram shown = diagram;
      shown.push_back(numbers("+ " + format_count(stride) + " back", sums, Tone::kBusy));
      for (std::size_t place = 0; place < stride; ++place)
        shown.back().cells[place].tone = Tone::kIdle;
      show(kScan,
           "A thread for each vertex adds the sum that is " + counted(stride, "place") +
               " to its left, all at once. Each now holds the sum of up to " +
               format_count(2 * stride) + " degrees.",
           shown);
      diagram.push_back(numbers(shown.back().name, sums));
    }
    sums.insert(sums.begin(), 0);
    offsets_ = sums;
    diagram.push_back(numbers("offset", offsets_, Tone::kKept));
    show(kScan,
         "That prefix sum took " + counted(diagram.size() - 3, "pass", "passes") + ", not " +
             format_count(vertex_count - 1) +
             " additions in a row. Moved one place to the right, it says where each list starts.",
         diagram);
  }

  Diagram list_strips(const std::vector<Vertex>& lists, const std::set<Offset>& fresh) const {
    Diagram diagram{vertices("vertex", all_, Tone::kHeading),
                    numbers("offset", offsets_),
                    places("place", lists.size()),
                    {"lists"}};
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      if (degrees_[vertex] != 0) diagram[1].cells[vertex].owner = vertex;
      for (Offset place = offsets_[vertex]; place < offsets_[vertex + 1]; ++place)
        diagram[3].cells.push_back({lists[place] != kNoVertex ? name(lists[place]) : "",
                                    fresh.contains(place) ? Tone::kBusy : Tone::kStored, vertex});
    }
    return diagram;
  }

  void scatter() {
    std::vector<Vertex> lists(offsets_.back(), kNoVertex);
    std::vector<Offset> next = offsets_;
    for (std::size_t first = 0; first < sources_.size(); first += kLanesShown) {
      std::set<Offset> fresh;
      std::vector<Link> links = run_warp(first, [&](Vertex vertex, Vertex neighbour) {
        fresh.insert(next[vertex]);
        lists[next[vertex]++] = neighbour;
      });
      Diagram diagram = edge_strips(first);
      std::ranges::move(list_strips(lists, fresh), std::back_inserter(diagram));
      show(kScatter,
           "Warp " + format_count(first / kLanesShown) + " writes " +
               counted(fresh.size(), "neighbour") +
               ". An atomic counter for each vertex hands out its free places, to whichever lane "
               "comes first.",
           diagram)
          .links = std::move(links);
    }
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
      std::ranges::sort(std::span(lists).subspan(offsets_[vertex], degrees_[vertex]));
    show(kSort, "Each list is sorted, so it no longer matters which thread came first.",
         list_strips(lists, {}));
  }

  void conclude(const Result& /*result*/) override {
    show(kEdges,
         "The file lists " + counted(sources_.size(), "edge") +
             " in any order. Each gets a thread, and threads run side by side in warps.",
         edge_strips(sources_.size()));
    count();
    scan();
    scatter();
    const GraphView own = graph.undirected.view();
    offsets_.assign(own.offsets, own.offsets + vertex_count + 1);
    const Vertex example =
        setting.focus != kNoVertex
            ? setting.focus
            : static_cast<Vertex>(std::ranges::max_element(degrees_) - degrees_.begin());
    std::set<Offset> list;
    for (const Offset arc : own.arcs(example)) list.insert(arc);
    TraceStep& told =
        show(kEnd,
             "These two arrays are the graph, as compressed sparse rows (CSR). Vertex " +
                 name(example) + " has its " + counted(list.size(), "neighbour") + " from place " +
                 format_count(offsets_[example]) +
                 " on, side by side, where a warp reads them in one go.",
             list_strips({own.targets, own.targets + own.arc_count}, list));
    accent(told, {example}, Role::kActive);
    for (const Vertex neighbour : own.neighbours(example))
      told.links.push_back({example, neighbour, Role::kFound});
  }

  std::vector<Vertex> all_;
  std::vector<Vertex> sources_;
  std::vector<Vertex> targets_;
  std::vector<Offset> degrees_;
  std::vector<Offset> offsets_;
};

}  // namespace

std::unique_ptr<Story> csr_story(const Setting& setting) {
  return std::make_unique<CsrStory>(setting);
}

}  // namespace weft
