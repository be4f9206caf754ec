#include <algorithm>
#include <cmath>

#include "engine/community/observer.h"
#include "engine/trace/modularity_terms.h"

namespace weft {
namespace {

enum Line : unsigned { kStart, kRepeat, kMove, kMerge, kRefine, kEnd };

std::size_t count_distinct(const std::vector<Vertex>& labels) {
  std::vector<bool> used(labels.size());
  for (const Vertex label : labels) used[label] = true;
  return std::ranges::count(used, true);
}

std::string decimals(double modularity) { return format_fixed(modularity, 4); }

class LouvainStory : public Story, public CommunityObserver {
 public:
  explicit LouvainStory(const Setting& given)
      : Story(given, "Louvain's communities",
              {"each vertex is a community", "while the modularity rises:",
               ("  move each vertex, of strength k, to the\n"
                "  community with the highest score:\n    (w − k·K / 2m) / m"),
               "  merge each community into a vertex", "refine: let the parts move again",
               "return the communities"}),
        lists_(graph.undirected.view()),
        community_of_(each_alone(vertex_count)) {
    if (!graph.directed) note_edges(Metric::kWeight);
    add_level(community_of_);
    modularity_ = modularity(community_of_);
    tell_state(kStart, "Each vertex starts as a community of its own, and the modularity is " +
                           decimals(modularity_) +
                           ". In the score, m is the total weight of the edges.");
  }

  void began(double total_strength) override { gain_unit_ = 2 / total_strength; }

  void moved(const std::vector<Move>& moves) override {
    // All of them chose before any had moved.
    std::vector<SummaryTable> choices;
    for (const Move& move : moves) {
      if (trace.detailed) choices.push_back(choices_of(move));
    }
    for (std::size_t index = 0; const Move& move : moves) {
      if (trace.detailed) {
        tell_move(move, std::move(choices[index++]));
      } else {
        community_of_[move.vertex] = move.community;
        ++untold_moves_;
      }
    }
  }

  void merged(const std::vector<Vertex>& part_of) override {
    tell_untold_moves();
    std::vector<Vertex> holder_of = levels_.back().holder_of;
    for (Vertex& holder : holder_of) holder = part_of[holder];
    add_level(std::move(holder_of));
    community_of_ = each_alone(levels_.back().leaders.size());
    modularity_ = modularity(partition());
    tell_state(kMerge,
               "Each community becomes one vertex, which leaves " +
                   format_count(community_of_.size()) + " of " + format_count(part_of.size()) +
                   ". The edges between two are added up, and those inside one become its loop.");
  }

  void unfolded(const std::vector<Vertex>& community_of) override {
    tell_untold_moves();
    while (levels_.back().leaders.size() != community_of.size()) levels_.pop_back();
    community_of_ = community_of;
    modularity_ = modularity(partition());
    refining_ = unfolding_untold_ = true;
  }

  void ended(const std::vector<Vertex>& community_of) override {
    tell_untold_moves();
    const double before = modularity_;
    levels_.resize(1);
    community_of_ = community_of;
    modularity_ = modularity(community_of);
    if (std::abs(modularity_ - before) < 1e-9) return;
    tell_state(
        kRefine,
        "The levels are built again around the refined groups, which takes the modularity from " +
            decimals(before) + " to " + decimals(modularity_) + '.');
  }

 private:
  struct Level {
    std::vector<Vertex>
        holder_of;                ///< For each of the graph's vertices, the level's that holds it.
    std::vector<Vertex> leaders;  ///< For each of the level's, its busiest member.
    std::shared_ptr<const std::vector<Vertex>> merged_into{};
  };

  bool is_busier(Vertex one, Vertex other) const {
    return other == kNoVertex || lists_.degree(one) > lists_.degree(other);
  }

  void add_level(std::vector<Vertex> holder_of) {
    Level level{std::move(holder_of), {}};
    level.leaders.assign(std::ranges::max(level.holder_of) + std::size_t{1}, kNoVertex);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      Vertex& leader = level.leaders[level.holder_of[vertex]];
      if (is_busier(vertex, leader)) leader = vertex;
    }
    if (!levels_.empty() && trace.detailed) {
      std::vector<Vertex> into = level.holder_of;
      for (Vertex& holder : into) holder = level.leaders[holder];
      level.merged_into = std::make_shared<std::vector<Vertex>>(std::move(into));
    }
    levels_.push_back(std::move(level));
  }

  std::vector<Vertex> partition() const {
    std::vector<Vertex> communities = levels_.back().holder_of;
    for (Vertex& holder : communities) holder = community_of_[holder];
    return communities;
  }

  double modularity(const std::vector<Vertex>& communities) const {
    return modularity_in(setting, communities);
  }

  TraceStep& tell_state(Line line, std::string sentence) {
    TraceStep& told = tell(line, std::move(sentence));
    shade_groups(told, "community", partition());
    told.merged_into = levels_.back().merged_into;
    return told;
  }

  /// The member of that community to name it after: a neighbour of the mover, if there is one.
  Vertex host_of(Vertex community, Vertex mover) const {
    const Level& level = levels_.back();
    Vertex host = kNoVertex;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      for (Offset arc = lists_.begin(vertex);
           level.holder_of[vertex] == mover && arc < lists_.end(vertex); ++arc) {
        const Vertex other = level.holder_of[lists_.targets[arc]];
        if (community_of_[other] == community && is_busier(level.leaders[other], host))
          host = level.leaders[other];
      }
    }
    return host;
  }

  /// The chosen community first, and then its rivals.
  SummaryTable choices_of(const Move& move) const {
    const std::map<Vertex, Prospect> prospects =
        prospects_of(setting, partition(), levels_.back().holder_of, move.vertex);
    std::vector<std::pair<Vertex, Prospect>> ranked(prospects.begin(), prospects.end());
    if (!prospects.contains(move.community)) ranked.emplace_back(move.community, Prospect());
    std::ranges::stable_sort(ranked, {}, [&](const auto& entry) {
      return entry.first == move.community ? -HUGE_VAL : -entry.second.score;
    });
    SummaryTable table{{"Community", "Edges to it, w", "Strength, K", "Score"}};
    for (const auto& [community, prospect] : ranked) {
      const Vertex host = host_of(community, move.vertex);
      table.push_back({community == community_of_[move.vertex] ? "its own"
                       : host != kNoVertex                     ? "of " + name(host)
                                                               : "a new one",
                       figure(prospect.weight), figure(prospect.strength),
                       decimals(prospect.score)});
    }
    return table;
  }

  void tell_move(const Move& move, SummaryTable choices) {
    if (std::exchange(unfolding_untold_, false)) {
      tell_state(kRefine, "To refine the " +
                              counted(count_distinct(community_of_), "community", "communities") +
                              ", their " + format_count(community_of_.size()) +
                              (levels_.size() == 1 ? " vertices" : " parts") +
                              " may move once more.");
    }
    const Vertex mover = levels_.back().leaders[move.vertex];
    const Vertex host = host_of(move.community, move.vertex);
    const std::string kind = levels_.size() == 1 ? "" : "group ";
    const bool alone = move.community == move.vertex &&
                       std::ranges::find(community_of_, move.community) == community_of_.end();
    community_of_[move.vertex] = move.community;
    const double before = std::exchange(modularity_, modularity(partition()));
    const double gain = move.gain * gain_unit_;
    if (!has_room()) return;
    const std::string deed = (levels_.size() == 1 ? "Vertex " : "Group ") + name(mover) +
                             (host != kNoVertex ? " joins the community of " + kind + name(host)
                              : alone           ? " leaves its community"
                                                : " joins a community that was just left,");
    TraceStep& told =
        tell_state(refining_ ? kRefine : kMove,
                   std::abs(modularity_ - before - gain) < 5e-5
                       ? deed + " and gains " + decimals(gain) + ", so the modularity is " +
                             decimals(modularity_) + '.'
                       : deed + " to gain " + decimals(gain) +
                             ", but as others move at the same time, the modularity is " +
                             decimals(modularity_) + '.');
    told.table = std::move(choices);
    told.marked_rows = {1};
    accent(told, {mover}, Role::kActive);
    if (host != kNoVertex)
      told.links.push_back({mover, host, Role::kActive, true, '+' + decimals(gain)});
  }

  void tell_untold_moves() {
    if (untold_moves_ == 0) return;
    const double before = std::exchange(modularity_, modularity(partition()));
    tell_state(refining_ ? kRefine : kMove,
               "On level " + format_count(levels_.size()) + ", " +
                   counted(std::exchange(untold_moves_, 0), "move leaves ", "moves leave ") +
                   counted(count_distinct(community_of_), "community", "communities") +
                   ", and the modularity goes from " + decimals(before) + " to " +
                   decimals(modularity_) + '.');
  }

  void conclude(const Result& result) override {
    TraceStep& told =
        tell_state(kEnd, "The result is " +
                             counted(count_distinct(community_of_), "community", "communities") +
                             " with modularity " + decimals(modularity_) + '.');
    told.table = {{"Level", "Communities", "Modularity"}};
    for (const HierarchyLevel& level : result.hierarchy) {
      told.table.push_back({format_count(told.table.size()),
                            format_count(level.column.summary().category_sizes.size()),
                            decimals(level.modularity)});
    }
  }

  GraphView lists_;
  std::vector<Level> levels_;
  std::vector<Vertex> community_of_;  // for the vertices of the last level
  double modularity_ = 0;
  double gain_unit_ = 0;
  std::uint64_t untold_moves_ = 0;
  bool refining_ = false;
  bool unfolding_untold_ = false;
};

}  // namespace

std::unique_ptr<Story> louvain_story(const Setting& setting) {
  return std::make_unique<LouvainStory>(setting);
}

}  // namespace weft
