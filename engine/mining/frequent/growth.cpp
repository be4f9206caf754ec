#include "engine/mining/frequent/growth.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "engine/core/text.h"
#include "engine/mining/frequent/set_growth.h"
#include "engine/mining/frequent/support.h"
#include "engine/mining/labels.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {
namespace {

// These keep the host's memory under about 2 GiB.
constexpr std::size_t kMostPatterns = 200'000;
constexpr std::size_t kMostWaysToGrow = 3'000'000;
constexpr std::size_t kMostImageBits = std::size_t{1} << 32;

[[noreturn]] void refuse(const std::string& excess) {
  throw ResourceError(excess + ", which is Weft's limit; raise --support or lower --max-edges");
}

/// An edge as seen from a vertex with the label `own`.
struct EdgeKind {
  Label own;
  Label edge = 0;
  Label other = 0;
  Ways way = kEitherWay;

  auto operator<=>(const EdgeKind&) const = default;
};

struct Found {
  std::uint32_t id;
  Support support;
  std::vector<Transition> origins{};  // the ways in which it arises
};
using Generation = std::map<Pattern, Found>;
/// Each pattern that might be frequent, with the transitions to it.
using Offspring = std::map<Pattern, std::vector<Transition>>;

std::set<EdgeKind> common_edge_kinds(const LabelledGraph& graph, const std::vector<Vertex>& sizes,
                                     Vertex support, const Progress& progress) {
  std::map<EdgeKind, Offset> counts;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    progress.throw_if_cancelled();
    if (sizes[graph.label(vertex)] < support) continue;
    for (const Offset arc : graph.arcs(vertex)) {
      const Label other = graph.label(graph.targets[arc]);
      if (sizes[other] >= support)
        ++counts[{graph.label(vertex), graph.arc_label(arc), other, graph.way(arc)}];
    }
    if (counts.size() > kMostWaysToGrow) {
      refuse("there are over " + format_count(kMostWaysToGrow) + " kinds of edge");
    }
  }
  std::set<EdgeKind> kinds;
  for (const auto& [kind, count] : counts) {
    if (count >= support) kinds.insert(kind);
  }
  return kinds;
}

std::set<EdgeKind> all_edge_kinds(const Generation& vertices, std::size_t edge_labels,
                                  bool directed) {
  std::set<EdgeKind> kinds;
  for (const auto& from : vertices) {
    for (const auto& to : vertices) {
      for (Label label = 0; label < edge_labels; ++label) {
        for (const Ways way : {kForward, kBackward}) {
          kinds.insert(
              {from.first.labels[0], label, to.first.labels[0], directed ? way : kEitherWay});
        }
      }
    }
  }
  return kinds;
}

void add_child(const Pattern& parent, Transition::Key key, Offspring& offspring) {
  const Pattern child = grown_by(parent, key);
  const std::vector<unsigned> order = canonical_order(child);
  Numbering renumbering;
  for (unsigned number = 0; number < order.size(); ++number) {
    renumbering.set(order[number] < parent.size() ? order[number] : Transition::kNewVertex, number);
  }
  offspring[child.reordered(order)].push_back({key, 0, renumbering});
}

/// Whether each pattern that this one arose from can take the same edge and stay frequent. That
/// rules out most edges at far less cost than a canonical form.
bool suits_origins(const Found& parent, const Transition::Key& key, const Lattice& lattice) {
  return std::ranges::all_of(parent.origins, [&](const Transition& origin) {
    const unsigned before = lattice.patterns[origin.key.parent].size();
    const auto number_before = [&](unsigned vertex) {
      unsigned number = 0;
      while (number < before && origin.renumbering[number] != vertex) ++number;
      return number;
    };
    Transition::Key same = key;
    same.parent = origin.key.parent;
    same.from = number_before(key.from);
    if (key.to != Transition::kNewVertex) same.to = number_before(key.to);
    const bool needs_the_last =
        same.from == before || (key.to != Transition::kNewVertex && same.to == before);
    return needs_the_last ||
           std::ranges::binary_search(lattice.transitions, same, std::less(), &Transition::key);
  });
}

Offspring extend_by_an_edge(const Generation& parents, const std::set<EdgeKind>& kinds,
                            const Lattice& lattice, Pace& pace) {
  Offspring offspring;
  std::size_t ways = 0;
  std::size_t done = 0;
  for (const auto& [parent, found] : parents) {
    for (unsigned from = 0; from < parent.size(); ++from) {
      for (auto kind = kinds.lower_bound({parent.labels[from]});
           kind != kinds.end() && kind->own == parent.labels[from]; ++kind) {
        pace.advance(static_cast<double>(done) / parents.size());
        const auto [own, edge_label, label, way] = *kind;
        for (unsigned to = 0; to <= parent.size(); ++to) {
          const bool grows = to == parent.size();
          if (!grows && (to == from || parent.labels[to] != label || parent.edge(from, to, way)))
            continue;
          const Transition::Key key{found.id, from,       grows ? Transition::kNewVertex : to,
                                    label,    edge_label, way};
          if (!suits_origins(found, key, lattice)) continue;
          add_child(parent, key, offspring);
          if (++ways > kMostWaysToGrow) {
            refuse("the frequent patterns can grow in over " + format_count(kMostWaysToGrow) +
                   " ways");
          }
        }
      }
    }
    ++done;
  }
  return offspring;
}

/// What the patterns with one edge less allow; nothing if one of them is not frequent.
std::optional<Images> inherited_images(const Pattern& pattern, const Generation& parents,
                                       const std::vector<Vertex>& label_sizes) {
  Images images;
  for (const Label label : pattern.labels) images.push_back(all_of(label_sizes[label]));
  for (std::size_t dropped = 0; dropped < pattern.edges.size() && pattern.edges.size() > 1;
       ++dropped) {
    Pattern less = pattern;
    less.edges.erase(less.edges.begin() + dropped);
    std::vector<unsigned> kept;
    const std::vector<PlaceSet> neighbours = less.neighbours();
    for (unsigned vertex = 0; vertex < less.size(); ++vertex) {
      if (neighbours[vertex] != 0) kept.push_back(vertex);
    }
    less = less.reordered(kept);
    if (!less.is_connected()) continue;
    const std::vector<unsigned> order = canonical_order(less);
    const auto parent = parents.find(less.reordered(order));
    if (parent == parents.end()) return std::nullopt;
    for (unsigned vertex = 0; vertex < order.size(); ++vertex) {
      keep_common(images[kept[order[vertex]]], parent->second.support.images[vertex]);
    }
  }
  return images;
}

Generation keep_frequent(const Offspring& offspring, const Generation& parents,
                         SupportCounter& counter, bool wants_images, Pace& pace) {
  Generation frequent;
  std::vector<const Pattern*> queued;
  std::size_t decided = 0;
  std::size_t seen = 0;
  std::size_t bits = 0;
  for (const auto& [pattern, transitions] : offspring) {
    pace.advance(static_cast<double>(decided) / offspring.size());
    std::optional<Images> possible = inherited_images(pattern, parents, counter.label_sizes());
    if (possible && counter.add(pattern, std::move(*possible))) queued.push_back(&pattern);
    if (++seen < offspring.size() && !counter.is_full()) continue;
    std::vector<Support> results = counter.decide(wants_images, [&](double share) {
      pace.advance((decided + share * (seen - decided)) / offspring.size());
    });
    for (std::size_t index = 0; index < queued.size(); ++index) {
      if (results[index].count == 0) continue;
      for (const std::vector<Word>& images : results[index].images)
        bits += kWordBits * images.size();
      frequent[*queued[index]].support = std::move(results[index]);
    }
    if (bits > kMostImageBits) refuse("the frequent patterns' images take over 512 MiB");
    queued.clear();
    decided = seen;
  }
  return frequent;
}

/// Gives the patterns their ids, the most frequent first.
void enrol(Generation& generation, FrequentPatterns& all) {
  std::vector<std::pair<Vertex, Generation::iterator>> ranked;
  for (auto entry = generation.begin(); entry != generation.end(); ++entry) {
    ranked.emplace_back(entry->second.support.count, entry);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& [support, entry] : ranked) {
    entry->second.id = all.add(entry->first, support, std::move(entry->second.support.graphs));
  }
}

}  // namespace

std::uint32_t FrequentPatterns::add(Pattern pattern, Vertex support,
                                    std::vector<std::uint32_t> holders) {
  if (supports.size() == kMostPatterns)
    refuse("over " + format_count(kMostPatterns) + " patterns are frequent");
  lattice.patterns.push_back(std::move(pattern));
  supports.push_back(support);
  graphs.push_back(std::move(holders));
  return supports.size() - 1;
}

Pattern grown_by(Pattern parent, const Transition::Key& key) {
  const bool grows = key.to == Transition::kNewVertex;
  if (grows) parent.labels.push_back(key.label);
  parent.join(key.from, grows ? parent.size() - 1 : key.to, key.edge_label, key.way);
  return parent;
}

Transition start_of(const Pattern& single, std::uint32_t id) {
  return {{Transition::kNoPattern, 0, Transition::kNewVertex, single.labels[0], 0}, id};
}

FrequentPatterns find_frequent_patterns(Context& context, const ResidentGraph& graph,
                                        const std::shared_ptr<const Labels>& labels,
                                        const GraphSet* set, Vertex support, unsigned most_edges,
                                        Span span, std::size_t map_bytes) {
  if (set != nullptr) {
    const std::shared_ptr<Context> host = create_host_context(context.backend().host_threads());
    host->report_with(context);
    std::optional<FrequentPatterns> found = grow_by_maps(
        *host, host_rule_data(graph.host(), {.labels = labels}).graph, *set, support, most_edges,
        std::min(map_bytes, context.backend().available_bytes() / 2), span);
    if (found) return std::move(*found);
  }
  context.progress().begin_phase("Counting labels", span.from, span.from);
  SupportCounter counter(context, graph, labels, set, support);
  const std::vector<Vertex>& sizes = counter.label_sizes();
  FrequentPatterns all;
  Lattice& lattice = all.lattice;
  Generation parents;
  for (Label label = 0; label < sizes.size(); ++label) {
    Support own = counter.support_of(label);
    if (own.count >= support) parents[{{label}, {}}].support = std::move(own);
  }
  enrol(parents, all);
  for (const auto& [single, found] : parents) {
    lattice.transitions.push_back(start_of(single, found.id));
  }
  // Testing a few kinds of edge is quicker than a pass over the graph on the host.
  constexpr std::size_t kFewKindsAtVertex = 64;
  const std::size_t edge_labels =
      labels ? std::max<std::size_t>(labels->arcs.category_count(), 1) : 1;
  std::set<EdgeKind> kinds =
      parents.size() * edge_labels <= kFewKindsAtVertex
          ? all_edge_kinds(parents, edge_labels, labels && labels->directed)
          : common_edge_kinds(host_rule_data(graph.host(), {.labels = labels}).graph, sizes,
                              support, context.progress());

  for (unsigned edges = 1; edges <= most_edges && !parents.empty(); ++edges) {
    // Each size takes longer than the one before, but the largest sizes often have no patterns.
    const auto share = [&](double done) { return done * done / (most_edges * most_edges); };
    const Span part = span.part(share(edges - 1), share(edges));
    const std::string size = "patterns of " + counted(edges, "edge");
    Pace growing(context.progress(), "Growing " + size, part.part(0, 0.2));
    const Offspring offspring = extend_by_an_edge(parents, kinds, lattice, growing);
    Pace testing(context.progress(), "Testing " + size, part.part(0.2, 1));
    parents = keep_frequent(offspring, parents, counter, edges < most_edges, testing);
    enrol(parents, all);
    if (edges == 1) kinds.clear();
    for (auto& [pattern, found] : parents) {
      found.origins = offspring.at(pattern);
      for (Transition& transition : found.origins) {
        transition.child = found.id;
        lattice.transitions.push_back(transition);
      }
      if (edges != 1) continue;
      const PatternEdge& edge = pattern.edges[0];
      kinds.insert({pattern.labels[0], edge.label, pattern.labels[1], edge.way});
      kinds.insert({pattern.labels[1], edge.label, pattern.labels[0], turned(edge.way)});
    }
    std::ranges::sort(lattice.transitions, std::less(), &Transition::key);
  }
  return all;
}

}  // namespace weft
