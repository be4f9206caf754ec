// One pass over a pattern's maps finds every edge that it can take, and in how many graphs. Two
// ways to grow give the same pattern exactly if they give the same subgraphs, so each names its
// pattern by the subgraph with the least hash. Only one of them then needs a canonical form.

#include "engine/mining/frequent/set_growth.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <unordered_map>

#include "engine/core/hash.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {
namespace {

constexpr std::uint32_t kNone = ~std::uint32_t{0};
constexpr unsigned kNew = Transition::kNewVertex;

struct Grown {
  Pattern pattern;
  std::vector<Vertex> maps{};  // those into one graph stand together
  std::vector<Word> hashes{};  // of each map's edges
  std::vector<std::uint32_t> graphs{};
  PlaceSet fertile = ~PlaceSet{0};  // the vertices at which it may stay frequent as it grows
  std::uint32_t id = 0;
  std::vector<Transition> origins{};

  const Vertex* map(std::size_t index) const { return maps.data() + index * pattern.size(); }
};

/// One way for a pattern to grow.
struct Step {
  std::uint32_t parent;
  std::uint32_t kind;
  std::uint8_t from;
  std::uint8_t to;
  std::uint32_t next = kNone;  // with the same `from` and `kind`
  std::uint32_t last_graph = kNone;
  Vertex support = 0;
  Offset maps = 0;
  // The subgraph with the least hash: a map of the parent, and an arc.
  Word hash = ~Word{0};
  Offset map = 0;
  Offset arc = 0;
};

class SetMiner {
 public:
  SetMiner(Context& host, const LabelledGraph& graph, const GraphSet& set, Vertex support)
      : host_(host),
        graph_(graph),
        set_(set),
        support_(support),
        arcs_(graph.arc_count),
        rooms_(cpu::thread_count(host)) {
    std::vector<Vertex> vertices(graph.vertex_count);
    std::iota(vertices.begin(), vertices.end(), 0);
    std::ranges::stable_sort(vertices, {}, [&](Vertex vertex) { return set.graph_of[vertex]; });
    start_with(vertices);
    number_kinds(vertices);
  }

  std::vector<Grown>& generation() { return generation_; }

  /// False if the maps would not fit.
  bool grow(bool is_last, std::size_t most_bytes) {
    std::vector<std::vector<Step>> steps(generation_.size());
    cpu::for_each_chunk(host_, steps.size(), 1, [&](std::size_t parent, auto, unsigned thread) {
      steps[parent] = frequent_steps(parent, rooms_[thread]);
    });
    std::unordered_map<Word, std::size_t> child_of;
    std::vector<std::vector<const Step*>> families;
    std::size_t bytes = 0;
    for (const std::vector<Step>& own : steps) {
      for (const Step& step : own) {
        const auto [entry, is_new] = child_of.try_emplace(step.hash, families.size());
        if (is_new) families.emplace_back();
        if (is_new && !is_last)
          bytes += step.maps * (generation_[step.parent].pattern.size() + 3) * sizeof(Vertex);
        families[entry->second].push_back(&step);
      }
    }
    if (bytes > most_bytes) return false;
    std::vector<Grown> children(families.size());
    cpu::for_each_chunk(host_, children.size(), 1, [&](std::size_t child, auto, unsigned) {
      children[child] = make_child(families[child], is_last);
    });
    generation_ = std::move(children);
    return true;
  }

 private:
  struct MarkedArc {
    Word hash;  // the same for its mirror
    Vertex target;
    std::uint32_t kind;  // kNone if too few graphs have one like it
  };
  /// A thread's own.
  struct Room {
    std::vector<std::uint8_t> place_of;  // for each of the graph's vertices
    std::vector<std::uint32_t> first_step;
    std::vector<Step> steps;
  };

  static void note_graph(std::vector<std::uint32_t>& graphs, std::uint32_t graph) {
    if (graphs.empty() || graphs.back() != graph) graphs.push_back(graph);
  }

  void start_with(const std::vector<Vertex>& vertices) {
    std::map<Label, Grown> singles;
    for (const Vertex vertex : vertices) {
      Grown& single = singles[graph_.label(vertex)];
      single.maps.push_back(vertex);
      note_graph(single.graphs, set_.graph_of[vertex]);
    }
    for (auto& [label, single] : singles) {
      single.pattern.labels = {label};
      single.hashes.resize(single.maps.size());
      if (single.graphs.size() >= support_) generation_.push_back(std::move(single));
    }
  }

  void number_kinds(const std::vector<Vertex>& vertices) {
    struct Kind {
      std::vector<std::uint32_t> graphs;
      std::uint32_t number = kNone;
    };
    std::map<std::tuple<Label, Label, Label, Ways>, Kind> kinds;
    std::vector<const Kind*> kind_of(graph_.arc_count);
    for (const Vertex source : vertices) {
      host_.progress().throw_if_cancelled();
      for (const Offset arc : graph_.arcs(source)) {
        const Vertex target = graph_.targets[arc];
        const Ways way = graph_.way(arc);
        const Label label = graph_.arc_label(arc);
        Kind& kind = kinds[{graph_.label(source), label, graph_.label(target), way}];
        note_graph(kind.graphs, set_.graph_of[source]);
        kind_of[arc] = &kind;
        const auto [low, high] = std::minmax(source, target);
        const Word mark = Word{source < target ? way : turned(way)} << 32 | label;
        arcs_[arc] = {mix(random_bits(mix(mark + 1), Word{low} << 32 | high)), target, kNone};
      }
    }
    for (auto& [key, kind] : kinds) {
      if (kind.graphs.size() >= support_) kind.number = kind_count_++;
    }
    for (Offset arc = 0; arc < graph_.arc_count; ++arc) arcs_[arc].kind = kind_of[arc]->number;
  }

  Step& step_for(Room& room, const Step& wanted) const {
    std::uint32_t& first = room.first_step[std::size_t{wanted.from} * kind_count_ + wanted.kind];
    for (std::uint32_t index = first; index != kNone; index = room.steps[index].next) {
      if (room.steps[index].to == wanted.to) return room.steps[index];
    }
    Step& added = room.steps.emplace_back(wanted);
    added.next = std::exchange(first, room.steps.size() - 1);
    return added;
  }

  /// Leaves only those vertices fertile that have one.
  std::vector<Step> frequent_steps(std::uint32_t parent, Room& room) {
    Grown& grown = generation_[parent];
    const unsigned size = grown.pattern.size();
    room.place_of.resize(graph_.vertex_count, kNew);
    room.first_step.resize(
        std::max<std::size_t>(room.first_step.size(), std::size_t{size} * kind_count_), kNone);
    room.steps.clear();
    PlaceSet taken[kMaxPatternSize][kBothWays] = {};
    for (const PatternEdge& edge : grown.pattern.edges) {
      taken[edge.from][edge.way] |= 1U << edge.to;
      taken[edge.to][turned(edge.way)] |= 1U << edge.from;
    }
    const PlaceSet fertile = std::exchange(grown.fertile, 0) & ((1U << size) - 1);
    std::uint8_t* const place_of = room.place_of.data();
    for (std::size_t index = 0; index < grown.hashes.size(); ++index) {
      const Vertex* const map = grown.map(index);
      const std::uint32_t graph = set_.graph_of[map[0]];
      for (unsigned place = 0; place < size; ++place) place_of[map[place]] = place;
      for (PlaceSet left = fertile; left != 0; left &= left - 1) {
        const std::uint8_t from = lowest_bit(left);
        for (const Offset arc : graph_.arcs(map[from])) {
          const auto [hash, target, kind] = arcs_[arc];
          const std::uint8_t to = place_of[target];
          if (has_bit(taken[from][graph_.way(arc)], to) || kind == kNone) continue;
          Step& step = step_for(room, {parent, kind, from, to});
          step.support += std::exchange(step.last_graph, graph) != graph ? 1 : 0;
          ++step.maps;
          if (grown.hashes[index] + hash > step.hash) continue;
          step.hash = grown.hashes[index] + hash;
          step.map = index;
          step.arc = arc;
        }
      }
      for (unsigned place = 0; place < size; ++place) place_of[map[place]] = kNew;
    }
    std::vector<Step> frequent;
    for (const Step& step : room.steps) {
      room.first_step[std::size_t{step.from} * kind_count_ + step.kind] = kNone;
      if (step.support < support_) continue;
      frequent.push_back(step);
      grown.fertile |= 1U << step.from;
    }
    return frequent;
  }

  Transition::Key key_of(const Step& step) const {
    return {generation_[step.parent].id,
            step.from,
            step.to,
            graph_.label(arcs_[step.arc].target),
            graph_.arc_label(step.arc),
            graph_.way(step.arc)};
  }

  /// `order` has the parent's number for each of the child's vertices.
  void list_maps(const Step& step, const std::vector<unsigned>& order, bool only_graphs,
                 Grown& child) const {
    const Grown& parent = generation_[step.parent];
    const unsigned size = parent.pattern.size();
    child.hashes.reserve(only_graphs ? 0 : step.maps);
    child.maps.resize(only_graphs ? 0 : step.maps * order.size());
    Vertex* next = child.maps.data();
    for (std::size_t index = 0; index < parent.hashes.size(); ++index) {
      const Vertex* const map = parent.map(index);
      for (const Offset arc : graph_.arcs(map[step.from])) {
        const auto [hash, target, kind] = arcs_[arc];
        if (kind != step.kind) continue;
        if (step.to == kNew ? std::count(map, map + size, target) != 0 : map[step.to] != target)
          continue;
        note_graph(child.graphs, set_.graph_of[target]);
        if (only_graphs) continue;
        child.hashes.push_back(parent.hashes[index] + hash);
        for (const unsigned place : order) *next++ = place < size ? map[place] : target;
      }
    }
  }

  Vertex image_of(const Step& step, unsigned place) const {
    const Grown& parent = generation_[step.parent];
    return place < parent.pattern.size() ? parent.map(step.map)[place] : arcs_[step.arc].target;
  }

  Grown make_child(const std::vector<const Step*>& family, bool is_last) const {
    const Step& first = **std::ranges::min_element(
        family, {}, [&](const Step* step) { return generation_[step->parent].hashes.size(); });
    const Pattern shape = grown_by(generation_[first.parent].pattern, key_of(first));
    const std::vector<unsigned> order = canonical_order(shape);
    Grown child{shape.reordered(order)};
    list_maps(first, order, is_last, child);
    for (const Step* const step : family) {
      const Grown& parent = generation_[step->parent];
      const unsigned size = parent.pattern.size();
      const Vertex* const map = parent.map(step->map);
      Transition& origin = child.origins.emplace_back(Transition{key_of(*step), 0});
      for (unsigned number = 0; number < order.size(); ++number) {
        const Vertex vertex = image_of(first, order[number]);
        const unsigned place = std::find(map, map + size, vertex) - map;
        if (image_of(*step, place) != vertex) throw std::logic_error("two subgraphs share a hash");
        origin.renumbering.set(place < size ? place : kNew, number);
        if (place < size && !has_bit(parent.fertile, place)) child.fertile &= ~(1U << number);
      }
    }
    return child;
  }

  Context& host_;
  LabelledGraph graph_;
  const GraphSet& set_;
  Vertex support_;
  std::vector<MarkedArc> arcs_;
  std::uint32_t kind_count_ = 0;
  std::vector<Room> rooms_;
  std::vector<Grown> generation_;
};

void enrol(std::vector<Grown>& generation, FrequentPatterns& all) {
  std::ranges::sort(generation, [](const Grown& a, const Grown& b) {
    return a.graphs.size() != b.graphs.size() ? a.graphs.size() > b.graphs.size()
                                              : a.pattern < b.pattern;
  });
  std::vector<Transition>& transitions = all.lattice.transitions;
  const std::size_t sorted = transitions.size();
  for (Grown& grown : generation) {
    const Vertex support = grown.graphs.size();
    grown.id = all.add(grown.pattern, support, std::move(grown.graphs));
    for (Transition& origin : grown.origins) origin.child = grown.id;
    transitions.insert(transitions.end(), grown.origins.begin(), grown.origins.end());
  }
  std::ranges::sort(std::span(transitions).subspan(sorted), std::less(), &Transition::key);
}

}  // namespace

std::optional<FrequentPatterns> grow_by_maps(Context& host, const LabelledGraph& graph,
                                             const GraphSet& set, Vertex support,
                                             unsigned most_edges, std::size_t most_bytes,
                                             Span span) {
  Pace pace(host.progress(), "Growing patterns", span);
  SetMiner miner(host, graph, set, support);
  FrequentPatterns all;
  enrol(miner.generation(), all);
  std::vector<Transition> starts;
  for (const Grown& single : miner.generation())
    starts.push_back(start_of(single.pattern, single.id));
  for (unsigned edges = 1; edges <= most_edges && !miner.generation().empty(); ++edges) {
    if (!miner.grow(edges == most_edges, most_bytes)) return std::nullopt;
    enrol(miner.generation(), all);
    pace.advance(1.0 * edges / most_edges);
  }
  std::ranges::sort(starts, std::less(), &Transition::key);
  all.lattice.transitions.insert(all.lattice.transitions.end(), starts.begin(), starts.end());
  return all;
}

}  // namespace weft
