#include "engine/graph/builder.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/graph/edge_numbers.h"
#include "engine/graph/host_vector.h"
#include "engine/graph/sorted_arcs.h"

namespace weft {
namespace {

/// Which of a run's records count.
enum class Side { kOutgoing, kIncoming, kBoth };

bool lies_on(Side side, const ArcRun& run, std::size_t record) {
  return side == Side::kBoth || run.is_incoming(record) == (side == Side::kIncoming);
}

std::size_t count_records(const ArcRun& run, Side side) {
  if (side == Side::kBoth) return run.size;
  std::size_t count = 0;
  for (std::size_t record = 0; record < run.size; ++record) count += lies_on(side, run, record);
  return count;
}

double merge_weights(const ArcRun& run, Side side, MergeRule rule) {
  if (run.weights == nullptr) return 1;
  double merged = 0;
  std::size_t count = 0;
  for (std::size_t record = 0; record < run.size; ++record) {
    if (!lies_on(side, run, record)) continue;
    const double weight = run.weights[record];
    if (count++ == 0) {
      merged = weight;
    } else if (rule == MergeRule::kSum || rule == MergeRule::kMean) {
      merged += weight;
    } else if (rule != MergeRule::kFirst) {
      merged = rule == MergeRule::kMin ? std::min(merged, weight) : std::max(merged, weight);
    }
  }
  if (!std::isfinite(merged)) throw InputError("the weights of a repeated edge add up to infinity");
  return rule == MergeRule::kMean ? merged / static_cast<double>(count) : merged;
}

/// Whether the records pair up into arcs and mirrors of equal weight.
bool is_mirrored(const ArcRun& run) {
  if (2 * count_records(run, Side::kIncoming) != run.size) return false;
  if (run.weights == nullptr) return true;
  if (run.size == 2) return run.weights[0] == run.weights[1];
  std::array<std::vector<double>, 2> sides;
  for (std::size_t record = 0; record < run.size; ++record) {
    sides.at(run.is_incoming(record) ? 1 : 0).push_back(run.weights[record]);
  }
  for (std::vector<double>& side : sides) std::ranges::sort(side);
  return sides[0] == sides[1];
}

class Builder {
 public:
  Builder(Context& host, std::size_t vertices, EdgeList& edges, MergeRule rule)
      : host_(host),
        vertex_count_(vertices),
        weighted_(!edges.weights.empty()),
        rule_(rule),
        arcs_(host, vertices, edges),
        loops_by_bucket_(arcs_.bucket_count()) {}

  /// Finds the self-loops, and returns how many records they are and whether all is mirrored.
  std::pair<std::uint64_t, bool> survey() {
    std::atomic<std::uint64_t> loop_records = 0;
    std::atomic<bool> mirrored = true;
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
        if (run.vertex == run.neighbour) {
          loops_by_bucket_[bucket].push_back({run.vertex, merge_weights(run, Side::kBoth, rule_)});
          loop_records += run.size;
        } else if (mirrored.load(std::memory_order_relaxed) && !is_mirrored(run)) {
          mirrored = false;
        }
      });
    });
    return {loop_records, mirrored};
  }

  std::vector<SelfLoop> self_loops() const {
    std::vector<SelfLoop> all;
    for (const auto& loops : loops_by_bucket_) all.insert(all.end(), loops.begin(), loops.end());
    return all;
  }

  /// The lists of the neighbours that have a record on the side that side_of(run) names. The last
  /// call uses the arcs up.
  template <class SideOf>
  Csr adjacency(bool is_last, SideOf side_of) {
    const auto is_listed = [&](const ArcRun& run) {
      return run.vertex != run.neighbour && count_records(run, side_of(run)) != 0;
    };
    Csr csr;
    csr.offsets = host_vector<Offset>(host_, vertex_count_ + 1);
    std::vector<Offset> bucket_starts(arcs_.bucket_count() + 1);
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      Offset size = 0;
      arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
        if (!is_listed(run)) return;
        ++csr.offsets[run.vertex + 1];
        ++size;
      });
      bucket_starts[bucket + 1] = size;
    });
    std::partial_sum(csr.offsets.begin(), csr.offsets.end(), csr.offsets.begin());
    std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());

    // The lists grow in waves, so that the arcs can make room for them.
    const Offset wave_size = std::clamp<Offset>(csr.offsets.back() / 32, 1 << 16, 1 << 23);
    csr.targets.reserve(csr.offsets.back());
    if (weighted_) csr.weights.reserve(csr.offsets.back());
    for (std::size_t first = 0, end = 0; first < arcs_.bucket_count(); first = end) {
      while (end < arcs_.bucket_count() &&
             (end < first + cpu::thread_count(host_) ||
              bucket_starts[end] < bucket_starts[first] + wave_size)) {
        ++end;
      }
      csr.targets.resize(bucket_starts[end]);
      if (weighted_) csr.weights.resize(bucket_starts[end]);
      for_each_bucket(first, end, [&](std::size_t bucket) {
        Offset arc = bucket_starts[bucket];
        arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
          if (!is_listed(run)) return;
          if (weighted_) csr.weights[arc] = merge_weights(run, side_of(run), rule_);
          csr.targets[arc++] = run.neighbour;
        });
      });
      if (is_last) arcs_.release(first, end);
    }
    return csr;
  }

 private:
  template <class Function>
  void for_each_bucket(std::size_t first, std::size_t end, Function function) {
    cpu::for_each_chunk(host_, end - first, 1,
                        [&](std::size_t index, std::size_t, unsigned) { function(first + index); });
  }

  Context& host_;
  std::size_t vertex_count_;
  bool weighted_;
  MergeRule rule_;
  SortedArcs arcs_;
  std::vector<std::vector<SelfLoop>> loops_by_bucket_;
};

/// The adjacency lists alone.
BuiltGraph build_lists(Context& host, std::size_t vertices, EdgeList& edges, MergeRule merge) {
  BuiltGraph built;
  Graph& graph = built.graph;
  graph.weighted = !edges.weights.empty();
  const std::uint64_t records = edges.sources.size();

  Builder builder(host, vertices, edges, merge);
  const auto [loop_records, all_mirrored] = builder.survey();
  host.progress().advance(0.75);
  built.mirrored = all_mirrored && records > loop_records;
  graph.directed = edges.directed && !(edges.undirected_if_mirrored && all_mirrored);
  graph.self_loops = builder.self_loops();

  if (graph.directed) {
    graph.outgoing = builder.adjacency(false, [](const ArcRun&) { return Side::kOutgoing; });
    graph.incoming = builder.adjacency(false, [](const ArcRun&) { return Side::kIncoming; });
    host.progress().advance(0.85);
  }
  graph.undirected = builder.adjacency(true, [&](const ArcRun& run) {
    if (!built.mirrored) return Side::kBoth;
    // Both ends take the arcs that lead upwards, so that they agree to the last bit.
    return run.vertex < run.neighbour ? Side::kOutgoing : Side::kIncoming;
  });

  const std::uint64_t mirrors =
      built.mirrored && !graph.directed ? (records - loop_records) / 2 : 0;
  built.merged_edges = records - mirrors - graph.edge_count() - graph.self_loops.size();
  return built;
}

void add_mirrors(EdgeList& edges) {
  for (std::size_t edge = 0; edge < edges.two_way.size(); ++edge) {
    const Vertex source = edges.sources[edge];
    const Vertex target = edges.targets[edge];
    if (!edges.two_way[edge] || source == target) continue;
    edges.sources.push_back(target);
    edges.targets.push_back(source);
    if (!edges.weights.empty()) edges.weights.push_back(edges.weights[edge]);
  }
}

/// Moves attributes from the order of `listed` into that of the graph's edges.
std::vector<Attribute> by_edge_number(Context& host, const Graph& graph, const EdgeList& listed,
                                      std::vector<Attribute> attributes) {
  const EdgeNumbers numbers(graph);
  const auto number_all = [&](const std::vector<Vertex>& from, const std::vector<Vertex>& to) {
    std::vector<Offset> found = host_vector<Offset>(host, from.size());
    cpu::for_each(host, from.size(), [&](std::size_t record) {
      found[record] = numbers.find(from[record], to[record]).value_or(0);
    });
    return found;
  };
  const std::vector<Offset> forward = number_all(listed.sources, listed.targets);
  const std::vector<Offset> backward =
      listed.two_way.empty() ? std::vector<Offset>() : number_all(listed.targets, listed.sources);

  for (Attribute& attribute : attributes) {
    std::vector<std::string_view> values = host_vector<std::string_view>(host, numbers.size());
    for (std::size_t record = forward.size(); record-- > 0;) {
      const std::string_view value = attribute.values[record];
      if (value.empty()) continue;
      values[forward[record]] = value;
      if (!backward.empty() && listed.two_way[record]) values[backward[record]] = value;
    }
    TextColumn ordered;
    for (const std::string_view value : values) ordered.push_back(value);
    attribute.values = std::move(ordered);
  }
  return attributes;
}

}  // namespace

TextColumn numbered_ids(Context& host, Vertex count, Vertex first) {
  TextColumn ids;
  for (std::uint64_t vertex = 0; vertex < count; ++vertex) {
    host.progress().throw_if_cancelled();
    ids.push_back(std::to_string(first + vertex));
  }
  return ids;
}

void require_room(Context& host, const std::string& source, double bytes) {
  constexpr double kAlwaysFree = 0x1p20;  // asking the system takes longer than a small file does
  if (bytes < kAlwaysFree) return;
  const std::size_t available = host.backend().available_bytes();
  if (bytes > static_cast<double>(available)) {
    throw ResourceError(source + ": this graph needs about " + format_fixed(bytes / 0x1p30, 1) +
                        " GiB of memory, and " + format_bytes(available) + " are free");
  }
}

void require_room_for_graph(Context& host, const std::string& source, double vertices,
                            double edges) {
  constexpr double kBytesPerVertex = 40;
  constexpr double kBytesPerEdge = 24;
  if (vertices >= kNoVertex) {
    throw ResourceError(source + ": " + format_fixed(vertices, 0) +
                        " vertices are over the limit of " + format_count(kNoVertex - 1));
  }
  require_room(host, source, vertices * kBytesPerVertex + edges * kBytesPerEdge);
}

BuiltGraph build_graph(Context& host, EdgeList edges, MergeRule merge) {
  const bool mixed = !edges.two_way.empty();
  EdgeList listed;  // building uses the edges up
  if (mixed || !edges.edge_attributes.empty()) {
    listed.sources = edges.sources;
    listed.targets = edges.targets;
  }
  if (mixed) {
    listed.weights = edges.weights;
    add_mirrors(edges);
  }
  const std::size_t vertices = edges.ids.size();
  BuiltGraph built = build_lists(host, vertices, edges, merge);
  if (mixed && !built.mirrored) {
    // The added mirrors are no repeats, and must not add to the undirected weights.
    EdgeList plain = listed;
    BuiltGraph undirected = build_lists(host, vertices, plain, merge);
    built.graph.undirected = std::move(undirected.graph.undirected);
    if (!edges.directed) built.merged_edges = undirected.merged_edges;
  }

  Graph& graph = built.graph;
  graph.ids = std::move(edges.ids);
  graph.attributes = std::move(edges.attributes);
  if (!edges.edge_attributes.empty()) {
    listed.two_way = std::move(edges.two_way);
    graph.edge_attributes = by_edge_number(host, graph, listed, std::move(edges.edge_attributes));
  }
  host.progress().advance(1);
  return built;
}

}  // namespace weft
