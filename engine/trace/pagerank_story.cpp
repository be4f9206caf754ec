#include <algorithm>
#include <cmath>

#include "engine/centrality/pagerank.h"
#include "engine/trace/story.h"

namespace weft {
namespace {

enum Line : unsigned { kStart, kRepeat, kShare, kUpdate, kEnd };

class PageRankStory : public Story, public RankObserver {
 public:
  explicit PageRankStory(const Setting& given)
      : Story(given, "PageRank",
              {"every rank = 1 / n",
               "until the ranks stop changing:", "  share each rank among its edges",
               "  rank = d × received + jumps", "return the ranks"}),
        incoming_((graph.directed ? graph.incoming : graph.undirected).view()),
        ranks_(vertex_count, 1.0 / vertex_count),
        example_(given.focus) {
    trace.uses_direction = true;
    note_edges(Metric::kWeight);
    if (example_ == kNoVertex) example_ = typical_vertex();
    shade(tell(kStart, "Every vertex starts with the same rank: 1/" + format_count(vertex_count) +
                           " = " + figure(ranks_[0]) + '.'),
          "rank", ranks_);
  }

  void iterated(const Buffer<double>& offers, const Buffer<double>& ranks) override {
    constexpr unsigned kIterationsWithExample = 2;
    const std::vector<double> before = std::exchange(ranks_, download(setting.context, ranks));
    if (++iteration_ <= kIterationsWithExample && trace.detailed) {
      tell_example(download(setting.context, offers), before);
    }
    if (!has_room()) return;
    Vertex moved = 0;
    const auto change = [&](Vertex vertex) { return std::abs(ranks_[vertex] - before[vertex]); };
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      if (change(vertex) > change(moved)) moved = vertex;
    }
    const std::string start = "Iteration " + format_count(iteration_);
    TraceStep& told =
        tell_ranks(kUpdate, change(moved) == 0
                                ? start + " changes no rank."
                                : start + " updates every rank, and that of " + name(moved) +
                                      " changes most: it " +
                                      (ranks_[moved] > before[moved] ? "rises" : "falls") + " by " +
                                      figure(change(moved)) + " to " + figure(ranks_[moved]) + '.');
    accent(told, {moved}, Role::kFound);
  }

 private:
  /// One whose sum is short enough to read.
  Vertex typical_vertex() const {
    const auto awkwardness = [&](Vertex vertex) {
      return std::abs(incoming_.degree(vertex) - 3.4);
    };
    Vertex best = 0;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      if (awkwardness(vertex) < awkwardness(best)) best = vertex;
    }
    return best;
  }

  void tell_example(const std::vector<double>& offers, std::vector<double> shown) {
    const double damping = setting.request.arguments.real("damping");
    std::vector<Link> links;
    SummaryTable table{{"From", "Its rank", "Sends"}};
    double received = 0;
    for (const Offset arc : incoming_.arcs(example_)) {
      const Vertex from = incoming_.targets[arc];
      const double sent = offers[from] * incoming_.weight(arc);
      received += sent;
      links.push_back({from, example_, Role::kActive, true, figure(sent)});
      table.push_back({name(from), figure(shown[from]), figure(sent)});
    }
    for (const SelfLoop& loop : graph.self_loops) {
      if (loop.vertex != example_ || !setting.request.arguments.flag("keep-loops")) continue;
      const double sent = offers[example_] * loop.weight * (graph.directed ? 1 : 2);
      received += sent;
      table.push_back({name(example_), figure(shown[example_]), figure(sent)});
    }
    TraceStep& sharing =
        tell(kShare, "Each vertex shares its rank out among its " +
                         std::string(graph.directed ? "arcs" : "edges") + ", so that " +
                         name(example_) + " receives " + figure(received) + " from " +
                         counted(table.size() - 1, "neighbour") + '.');
    sharing.links = std::move(links);
    sharing.table = table;
    accent(sharing, {example_}, Role::kActive);

    TraceStep& updating = tell(
        kUpdate, "The new rank of " + name(example_) + " is " + figure(damping) + " × " +
                     figure(received) + ", plus " + figure(ranks_[example_] - damping * received) +
                     " from walkers who jump, which makes " + figure(ranks_[example_]) + '.');
    shown[example_] = ranks_[example_];
    shade(updating, "rank", std::move(shown));
    updating.table = std::move(table);
    accent(updating, {example_}, Role::kFound);
  }

  TraceStep& tell_ranks(Line line, std::string sentence) {
    TraceStep& told = tell(line, std::move(sentence));
    shade(told, "rank", ranks_);
    told.table = ranking(*told.shading);
    return told;
  }

  void conclude(const Result& /*result*/) override {
    const auto top = static_cast<Vertex>(std::ranges::max_element(ranks_) - ranks_.begin());
    tell_ranks(kEnd, "After " + counted(iteration_, "iteration") + " the ranks have settled, and " +
                         name(top) + " has the highest, " + figure(ranks_[top]) + '.');
  }

  GraphView incoming_;
  std::vector<double> ranks_;
  Vertex example_;
  unsigned iteration_ = 0;
};

}  // namespace

std::unique_ptr<Story> pagerank_story(const Setting& setting) {
  return std::make_unique<PageRankStory>(setting);
}

}  // namespace weft
