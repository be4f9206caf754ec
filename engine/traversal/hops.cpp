// Breadth-first search that switches direction (Beamer, Asanović and Patterson 2012). A small level
// pushes along its arcs. While levels are large, each vertex not yet reached pulls instead: it
// looks for a neighbour in the level, and stops at the first.

#include "engine/traversal/hops.h"

#include <cmath>

#include "engine/core/bits.h"
#include "engine/traversal/scatter.h"

namespace weft::WEFT_BACKEND {
namespace {

/// A level is large if it has more than one in this many of the graph's arcs and vertices. That is
/// about the paper's ratio, and it bounds the number of pulls, so the search stays linear.
constexpr Offset kLargeLevelShare = 20;
/// A thread looks this far along a list. The rest is shared out, so that no hub holds a level up.
constexpr Vertex kArcsPulledAlone = Team::kSize == 1 ? 1024 : 32;

struct Push {
  Vertex* hops;

  WEFT_DEVICE Key key(Vertex vertex) const { return hops[vertex]; }
  WEFT_HOST_DEVICE Key bound_above(Key level, double /*stretch*/) const { return level + 1; }
  WEFT_DEVICE Fate scatter(Vertex /*from*/, Vertex to, Offset /*arc*/, const Step& step) const {
    const bool is_first =
        atomic_load(hops + to) == kNoVertex &&
        atomic_compare_swap(hops + to, kNoVertex, level_of(step) + 1) == kNoVertex;
    return is_first ? Fate::kActive : Fate::kNone;
  }

  /// Step 0 admitted the level at which the frontier started.
  WEFT_HOST_DEVICE static Vertex level_of(const Step& step) {
    return static_cast<Vertex>(step.last_bound) + step.number - 1;
  }
};

/// As bits, a level stays in the cache.
Buffer<Word> members_of(Context& context, const Vertex* hops, Vertex count, Vertex level) {
  return tabulate<Word>(context, divide_up<Offset>(count, kWordBits), [=] WEFT_DEVICE(Offset word) {
    const Vertex* const first = hops + word * kWordBits;
    const auto length =
        static_cast<unsigned>(std::min(Offset{kWordBits}, count - word * kWordBits));
    Word bits = 0;
    for (unsigned bit = 0; bit < length; ++bit) bits |= Word{first[bit] == level} << bit;
    return bits;
  });
}

/// Finds the level after `level`, and returns its size.
Vertex pull(Context& context, GraphView reversed, Vertex* hops, Vertex level) {
  const Buffer<Word> members = members_of(context, hops, reversed.vertex_count, level);
  const Word* const bits = members.data();
  const auto leads_to_level = [=] WEFT_DEVICE(Offset arc) {
    const Vertex other = reversed.targets[arc];
    return has_bit(bits[other / kWordBits], other % kWordBits);
  };
  Buffer<Vertex> undecided(context, reversed.arc_count / kArcsPulledAlone);
  auto undecided_count = zeros<Vertex>(context, 1);
  Vertex* const hubs = undecided.data();
  Vertex* const hub_count = undecided_count.data();
  const auto found = sum<Vertex>(context, reversed.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    if (hops[vertex] != kNoVertex) return 0U;
    const Offset end = std::min(reversed.end(vertex), reversed.begin(vertex) + kArcsPulledAlone);
    for (Offset arc = reversed.begin(vertex); arc < end; ++arc) {
      if (!leads_to_level(arc)) continue;
      hops[vertex] = level + 1;
      return 1U;
    }
    if (end != reversed.end(vertex)) hubs[atomic_add(hub_count, 1)] = vertex;
    return 0U;
  });

  const Vertex count = read_last(context, undecided_count);
  if (count == 0) return found;
  const auto offsets = offsets_from_sizes<Offset>(context, count, [=] WEFT_DEVICE(Vertex hub) {
    return reversed.degree(hubs[hub]) - kArcsPulledAlone;
  });
  const Offset* const before = offsets.data();
  for_each_in_segments(context, before, count, read_last(context, offsets),
                       [=] WEFT_DEVICE(Vertex hub, Offset item) {
                         const Offset arc =
                             reversed.begin(hubs[hub]) + kArcsPulledAlone + (item - before[hub]);
                         if (leads_to_level(arc)) atomic_store(hops + hubs[hub], level + 1);
                       });
  return found + sum<Vertex>(context, count, [=] WEFT_DEVICE(Vertex hub) {
           return hops[hubs[hub]] != kNoVertex ? 1U : 0U;
         });
}

}  // namespace

Buffer<Vertex> count_hops(Context& context, GraphView graph, GraphView reversed, Vertex source) {
  const Vertex count = graph.vertex_count;
  auto hops = tabulate<Vertex>(
      context, count, [=] WEFT_DEVICE(Vertex vertex) { return vertex == source ? 0 : kNoVertex; });
  Frontier frontier(context, graph, Push{hops.data()}, LaterKeys::kDropped);
  frontier.start(source, 1, 0);
  if (auto* const observer = context.progress().observer<FrontierObserver>()) {
    const auto values = values_of(
        context, hops, [](Vertex level) { return level == kNoVertex ? HUGE_VAL : level; });
    while (!frontier.done()) frontier.advance(*observer, values);
  }

  const Offset most_pushed = (graph.arc_count + count) / kLargeLevelShare;
  while (!frontier.done()) {
    if (frontier.next().active.arcs <= most_pushed) {
      frontier.advance(most_pushed);
      continue;
    }
    Vertex level = Push::level_of(frontier.next());
    Vertex size = frontier.next().active.vertices;
    do {
      const Vertex found = pull(context, reversed, hops.data(), level++);
      note_size(context, "Frontier", std::exchange(size, found));
    } while (size > count / kLargeLevelShare);
    frontier.start(0, size == 0 ? 0 : count, level);
  }
  return hops;
}

}  // namespace weft::WEFT_BACKEND
