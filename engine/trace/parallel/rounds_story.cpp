// Louvain's first level, in the rounds whose vertices choose at the same time.

#include <algorithm>
#include <cmath>

#include "engine/community/observer.h"
#include "engine/trace/modularity_terms.h"
#include "engine/trace/parallel/parallel_story.h"

namespace weft {
namespace {

enum Line : unsigned { kDeal, kChoose, kMove, kMerge, kEnd };

class RoundsStory : public ParallelStory, public CommunityObserver {
 public:
  explicit RoundsStory(const Setting& given)
      : ParallelStory(
            given, "Louvain's moves",
            {"deal the vertices into rounds",
             "for each round: its threads read\n  the same state, and choose",
             "  then all of them move", "merge, and go on likewise", "return the communities"},
            "A record of the run. A thread is shown as idle if its vertex is in another round, or "
            "chose to stay."),
        all_(each_alone(vertex_count)),
        community_of_(all_),
        modularity_(modularity_in(given, all_)) {
    tell_state(kDeal,
               "If all vertices moved at once, neighbours could trade places for ever. So they are "
               "dealt into rounds, and only those of one round move together.",
               state());
  }

  void began(double total_strength) override { gain_unit_ = 2 / total_strength; }

  void moved(const std::vector<Move>& moves) override {
    if (moves.empty() || has_merged_) return;
    ++rounds_;
    Diagram diagram = state();
    diagram.push_back({"chooses", std::vector(vertex_count, DiagramCell{{}, Tone::kIdle})});
    std::vector<Vertex> movers;
    std::vector<Link> links;
    SummaryTable table{{"Thread", "Chooses", "To gain"}};
    double promised = 0;
    for (const Move& move : moves) {
      diagram.back().cells[move.vertex] = {name(move.community), Tone::kBusy, move.community};
      movers.push_back(move.vertex);
      promised += move.gain * gain_unit_;
      table.push_back(
          {name(move.vertex), name(move.community), format_fixed(move.gain * gain_unit_, 4)});
      for (const Vertex neighbour : graph.undirected.view().neighbours(move.vertex)) {
        if (community_of_[neighbour] == move.community)
          links.push_back({move.vertex, neighbour, Role::kActive});
      }
    }
    const auto decorate = [&](TraceStep& step) {
      step.links = links;
      step.table = table;
      accent(step, movers, Role::kActive);
    };
    const bool is_told = has_room();
    if (is_told && moves.size() > 1)
      decorate(tell_state(
          kChoose,
          "The threads of " + std::string(moves.size() > 5 ? "" : "the vertices ") + names(movers) +
              " each choose a community, unaware of one another. Together they expect to gain " +
              format_fixed(promised, 4) + '.',
          diagram));
    const std::string conflict = find_conflict(moves, diagram.back());
    for (const Move& move : moves) community_of_[move.vertex] = move.community;
    const double before = std::exchange(modularity_, modularity_in(setting, community_of_));
    const double gained = modularity_ - before;
    const bool differs = std::abs(gained - promised) >= 5e-5;
    conflicts_ += differs ? 1 : 0;
    if (!is_told) return;
    diagram.push_back(state().back());
    diagram.back().name = "afterwards";
    decorate(tell_state(kMove,
                        differs ? conflict + ", so the round gains " + format_fixed(gained, 4) +
                                      " instead of " + format_fixed(promised, 4) + '.'
                        : moves.size() == 1
                            ? "In this round only vertex " + name(movers[0]) +
                                  " moves, and gains " + format_fixed(gained, 4) + '.'
                            : "Their moves do not get in each other's way, so the modularity rises "
                              "by just that, to " +
                                  format_fixed(modularity_, 4) + '.',
                        diagram));
  }

  void merged(const std::vector<Vertex>& /*part_of*/) override {
    if (std::exchange(has_merged_, true)) return;
    tell_state(kMerge,
               "The first level took " + counted(rounds_, "round") + " with moves, of which " +
                   format_count(conflicts_) +
                   " had a conflict. Later rounds mend what those spoil, and no thread ever waits "
                   "for a lock.",
               state());
  }

  void unfolded(const std::vector<Vertex>& /*community_of*/) override {}
  void ended(const std::vector<Vertex>& community_of) override { community_of_ = community_of; }

 private:
  Diagram state() const {
    return {vertices("thread of", all_, Tone::kHeading),
            strip("community", vertex_count, [this](std::size_t vertex) {
              const Vertex community = community_of_[vertex];
              return DiagramCell{
                  name(community), Tone::kStored,
                  std::ranges::count(community_of_, community) > 1 ? community : kNoVertex};
            })};
  }

  TraceStep& tell_state(Line line, std::string sentence, Diagram diagram) {
    TraceStep& told = show(line, std::move(sentence), std::move(diagram));
    shade_groups(told, "community", community_of_);
    return told;
  }

  /// Words the worst one, and marks its two choices.
  std::string find_conflict(const std::vector<Move>& moves, Strip& choices) const {
    using Clash = bool (*)(Vertex, Vertex, Vertex, Vertex);
    const std::array<std::pair<Clash, const char*>, 3> kinds{
        {{[](Vertex, Vertex to, Vertex other_from, Vertex) { return to == other_from; },
          " joins the community that vertex "},
         {[](Vertex, Vertex to, Vertex, Vertex other_to) { return to == other_to; },
          " joins the same community as vertex "},
         {[](Vertex from, Vertex, Vertex other_from, Vertex) { return from == other_from; },
          " leaves the same community as vertex "}}};
    for (const auto& [clashes, words] : kinds) {
      for (const Move& one : moves) {
        for (const Move& other : moves) {
          if (one.vertex == other.vertex || !clashes(community_of_[one.vertex], one.community,
                                                     community_of_[other.vertex], other.community))
            continue;
          choices.cells[one.vertex].tone = choices.cells[other.vertex].tone = Tone::kDropped;
          return "A conflict: vertex " + name(one.vertex) + words + name(other.vertex) +
                 (clashes == kinds[0].first ? " is just leaving" : "");
        }
      }
    }
    return "The engine rounds its weights";
  }

  void conclude(const Result& /*result*/) override {
    tell_state(kEnd,
               "The further levels work the same way, and end with a modularity of " +
                   format_fixed(modularity_in(setting, community_of_), 4) +
                   ". The rounds come from the seed, so a GPU gives the same answer each time.",
               state());
  }

  std::vector<Vertex> all_;
  std::vector<Vertex> community_of_;
  double modularity_;
  double gain_unit_ = 0;
  std::uint64_t rounds_ = 0;
  std::uint64_t conflicts_ = 0;
  bool has_merged_ = false;
};

}  // namespace

std::unique_ptr<Story> rounds_story(const Setting& setting) {
  return std::make_unique<RoundsStory>(setting);
}

}  // namespace weft
