#include "engine/graph/builder.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/core/bits.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/graph/host_vector.h"
#include "engine/graph/masking.h"
#include "engine/graph/mirrors.h"
#include "engine/graph/paged_vector.h"
#include "engine/graph/sorted_arcs.h"

namespace weft {
namespace {

void check_row_count(std::size_t rows) {
  if (rows <= kMostEdgeRows) return;
  throw ResourceError("a graph with edge attributes or repeated edges may have up to " +
                      counted(kMostEdgeRows, "row"));
}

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
  if (run.weights == nullptr && rule != MergeRule::kCount) return 1;
  MergedWeight merged(rule);
  for (std::size_t record = 0; record < run.size; ++record) {
    if (lies_on(side, run, record)) merged.add(run.weights != nullptr ? run.weights[record] : 1);
  }
  if (!std::isfinite(merged.value())) {
    throw InputError("the weights of a repeated edge add up to infinity");
  }
  return merged.value();
}

/// Both ends take the arcs that lead upwards, so that they agree to the last bit.
Side upward_side(const ArcRun& run) {
  return run.vertex < run.neighbour ? Side::kOutgoing : Side::kIncoming;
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

class Bits {
 public:
  void push_back(bool bit) { append(bit ? 1 : 0, 1); }
  void append(const Bits& more) {
    for (const Word word : more.words_) append(word, kWordBits);
    append(more.last_, more.in_last_);
  }

  /// It ends with the last bit that is set.
  std::vector<std::uint8_t> bitmap() const {
    std::vector<std::uint8_t> bytes(sizeof(Word) * (words_.size() + 1));
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
      const std::size_t word = byte / sizeof(Word);
      bytes[byte] = (word < words_.size() ? words_[word] : last_) >> byte % sizeof(Word) * 8;
    }
    while (!bytes.empty() && bytes.back() == 0) bytes.pop_back();
    return bytes;
  }

 private:
  void append(Word bits, unsigned count) {
    last_ |= bits << in_last_;
    if (in_last_ + count >= kWordBits)
      words_.push_back(std::exchange(last_, bits >> 1 >> (kWordBits - 1 - in_last_)));
    in_last_ = (in_last_ + count) % kWordBits;
  }

  std::vector<Word> words_;
  Word last_ = 0;
  unsigned in_last_ = 0;
};

/// What the sorted records turn out to be.
struct Survey {
  std::uint64_t loop_records = 0;
  bool all_mirrored = true;
  bool repeats_an_arc = false;
  bool repeats_a_pair = false;  ///< In whichever direction.
  Bits reversed{};              ///< For each pair, whether its first record leads downwards.
};

class Builder {
 public:
  /// It uses the ends and the weights of `edges` up.
  Builder(Context& host, std::size_t vertices, EdgeList& edges, MergeRule rule)
      : host_(host),
        vertex_count_(vertices),
        has_weights_(!edges.weights.empty()),
        weighted_(has_weights_ || rule == MergeRule::kCount),
        rule_(rule),
        arcs_(host, vertices, edges) {}

  bool weighted() const { return weighted_; }

  /// Also finds the self-loops.
  Survey survey(SharedArray<SelfLoop>& self_loops) {
    std::vector<Survey> surveys(arcs_.bucket_count());
    std::vector<std::vector<SelfLoop>> loops(arcs_.bucket_count());
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      Survey own;
      arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
        if (run.vertex == run.neighbour) {
          loops[bucket].push_back({run.vertex, merge_weights(run, Side::kBoth, rule_)});
          own.loop_records += run.size;
        } else if (own.all_mirrored) {
          own.all_mirrored = is_mirrored(run);
        }
        if (run.vertex < run.neighbour) own.reversed.push_back(run.is_incoming(0));
        if (run.size == 1) return;
        own.repeats_a_pair = true;
        own.repeats_an_arc = own.repeats_an_arc || count_records(run, Side::kOutgoing) > 1;
      });
      surveys[bucket] = std::move(own);
    });
    Survey all;
    std::vector<SelfLoop> all_loops;
    for (std::size_t bucket = 0; bucket < surveys.size(); ++bucket) {
      const Survey& own = surveys[bucket];
      all = {all.loop_records + own.loop_records, all.all_mirrored && own.all_mirrored,
             all.repeats_an_arc || own.repeats_an_arc, all.repeats_a_pair || own.repeats_a_pair,
             std::move(all.reversed)};
      all.reversed.append(own.reversed);
      all_loops.insert(all_loops.end(), loops[bucket].begin(), loops[bucket].end());
    }
    self_loops = std::move(all_loops);
    return all;
  }

  /// The records by source and target, or only those that do not lead downwards.
  EdgeRows list_rows(bool only_upwards) {
    const auto for_each_row = [&](std::size_t bucket, auto visit) {
      arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
        if (only_upwards && run.neighbour < run.vertex) return;
        for (std::size_t record = 0; record < run.size; ++record) {
          if (!run.is_incoming(record)) visit(run, record);
        }
      });
    };
    std::vector<Offset> starts(arcs_.bucket_count() + 1);
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      Offset rows = 0;
      for_each_row(bucket, [&](const ArcRun&, std::size_t) { ++rows; });
      starts[bucket + 1] = rows;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    check_row_count(starts.back());
    Buffer<Vertex> sources(host_, starts.back());
    Buffer<Vertex> targets(host_, starts.back());
    Buffer<double> weights(host_, has_weights_ ? starts.back() : 0);
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      Offset row = starts[bucket];
      for_each_row(bucket, [&](const ArcRun& run, std::size_t record) {
        if (has_weights_) weights.data()[row] = run.weights[record];
        sources.data()[row] = run.vertex;
        targets.data()[row++] = run.neighbour;
      });
    });
    return {SharedArray(std::move(sources)), SharedArray(std::move(targets)),
            SharedArray(std::move(weights))};
  }

  void make_directed_lists(Graph& graph, bool is_last) {
    graph.outgoing = adjacency(false, [](const ArcRun&) { return Side::kOutgoing; });
    graph.incoming = adjacency(is_last, [](const ArcRun&) { return Side::kIncoming; });
    host_.progress().advance(0.85);
  }

  /// It comes last.
  Csr undirected_lists(bool only_upwards) {
    return adjacency(
        true, [=](const ArcRun& run) { return only_upwards ? upward_side(run) : Side::kBoth; });
  }

 private:
  /// The lists of the neighbours that have a record on the side that side_of(run) names. The last
  /// call uses the arcs up.
  template <class SideOf>
  Csr adjacency(bool is_last, SideOf side_of) {
    const auto is_listed = [&](const ArcRun& run) {
      return run.vertex != run.neighbour && count_records(run, side_of(run)) != 0;
    };
    std::vector<Offset> offsets = host_vector<Offset>(host_, vertex_count_ + 1);
    std::vector<Offset> bucket_starts(arcs_.bucket_count() + 1);
    for_each_bucket(0, arcs_.bucket_count(), [&](std::size_t bucket) {
      Offset size = 0;
      arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
        if (!is_listed(run)) return;
        ++offsets[run.vertex + 1];
        ++size;
      });
      bucket_starts[bucket + 1] = size;
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());

    // The lists are filled in waves, so that the arcs can make room for their pages.
    const Offset wave_size = std::clamp<Offset>(offsets.back() / 32, 1 << 16, 1 << 23);
    Buffer<Vertex> targets(host_, offsets.back());
    Buffer<double> weights(host_, weighted_ ? offsets.back() : 0);
    for (std::size_t first = 0, end = 0; first < arcs_.bucket_count(); first = end) {
      while (end < arcs_.bucket_count() &&
             (end < first + 4 * std::size_t{cpu::thread_count(host_)} ||
              bucket_starts[end] < bucket_starts[first] + wave_size)) {
        ++end;
      }
      for_each_bucket(first, end, [&](std::size_t bucket) {
        Offset arc = bucket_starts[bucket];
        arcs_.for_each_run(bucket, host_.progress(), [&](const ArcRun& run) {
          if (!is_listed(run)) return;
          if (weighted_) weights.data()[arc] = merge_weights(run, side_of(run), rule_);
          targets.data()[arc++] = run.neighbour;
        });
      });
      if (is_last) arcs_.release(first, end);
    }
    return {std::move(offsets), SharedArray(std::move(targets)), SharedArray(std::move(weights))};
  }

  template <class Function>
  void for_each_bucket(std::size_t first, std::size_t end, Function function) {
    cpu::for_each_chunk(host_, end - first, 1,
                        [&](std::size_t index, std::size_t, unsigned) { function(first + index); });
  }

  Context& host_;
  std::size_t vertex_count_;
  bool has_weights_;
  bool weighted_;
  MergeRule rule_;
  SortedArcs arcs_;
};

/// For a list with nothing to its rows but their ends and weights. Only sorting shows whether they
/// must be kept.
void build_from_bare_list(Context& host, EdgeList& edges, BuiltGraph& built) {
  Graph& graph = built.graph;
  const std::uint64_t records = edges.sources.size();
  Builder builder(host, graph.vertex_count(), edges, graph.weight_rule.merge());
  const Survey survey = builder.survey(graph.self_loops);
  host.progress().advance(0.75);
  const bool mirrored = survey.all_mirrored && records > survey.loop_records;
  graph.weighted = builder.weighted();
  graph.directed = edges.directed && !(edges.undirected_if_mirrored && survey.all_mirrored);
  built.folded_mirrors = mirrored && !graph.directed;

  const bool repeats = graph.directed || mirrored ? survey.repeats_an_arc : survey.repeats_a_pair;
  std::optional<EdgeRows> rows;
  // Counts are not the rows' own weights.
  if ((repeats && edges.keeps_repeats) || graph.weight_rule.merge() == MergeRule::kCount) {
    rows = builder.list_rows(built.folded_mirrors);
    rows->mirrored = mirrored && graph.directed;
  }
  if (!rows && !graph.directed && !mirrored && edges.keeps_repeats)
    graph.reversed = survey.reversed.bitmap();
  if (graph.directed) builder.make_directed_lists(graph, false);
  graph.undirected = builder.undirected_lists(
      built.folded_mirrors || (mirrored && graph.weight_rule.merge() == MergeRule::kSum));
  if (rows) graph.rows = store_rows(std::move(*rows), graph.undirected);
}

EdgeList as_list(Context& host, const EdgeRows& rows) {
  const auto copy = [&]<class T>(const SharedArray<T>& from, std::vector<T>& to) {
    to = paged_vector<T>(host, from.size());
    to.assign(from.begin(), from.end());
  };
  EdgeList list;
  copy(rows.sources, list.sources);
  copy(rows.targets, list.targets);
  copy(rows.weights, list.weights);
  return list;
}

/// The same with a mirror right after each row that goes both ways.
EdgeList as_arcs(const EdgeRows& rows) {
  EdgeList list;
  for (std::size_t row = 0; row < rows.sources.size(); ++row) {
    const Vertex ends[] = {rows.sources[row], rows.targets[row]};
    for (unsigned way = 0; way < (rows.two_way[row] != 0 && ends[0] != ends[1] ? 2 : 1); ++way) {
      list.sources.push_back(ends[way]);
      list.targets.push_back(ends[1 - way]);
      if (!rows.weights.empty()) list.weights.push_back(rows.weights[row]);
    }
  }
  return list;
}

}  // namespace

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

void set_rows(Context& host, Graph& graph, EdgeRows rows) {
  check_row_count(rows.sources.size());
  const MergeRule merge = graph.weight_rule.merge();
  if (!rows.two_way.empty()) {
    EdgeList arcs = as_arcs(rows);
    Builder(host, graph.vertex_count(), arcs, merge).make_directed_lists(graph, true);
  }
  EdgeList list = as_list(host, rows);
  Builder builder(host, graph.vertex_count(), list, merge);
  const Survey survey = builder.survey(graph.self_loops);
  graph.weighted = builder.weighted();
  if (graph.directed && rows.two_way.empty()) builder.make_directed_lists(graph, false);
  const bool sums_one_way = rows.mirrored && merge == MergeRule::kSum;
  const bool pairs_up = survey.all_mirrored && rows.two_way.empty();
  graph.undirected = builder.undirected_lists(sums_one_way && pairs_up);
  graph.rows = store_rows(std::move(rows), graph.undirected);
  if (!sums_one_way || pairs_up) return;
  // Some rows go both ways, or an edit or a filter has taken their mirrors away.
  Residence residence;
  const std::vector<std::uint8_t> all(graph.row_count(), 1);
  graph.undirected =
      cpu::mask_graph(host, host, residence, graph, {nullptr, all.data()}, graph.weight_rule)
          .graph.undirected;
}

BuiltGraph build_graph(Context& host, EdgeList edges, WeightRule rule) {
  BuiltGraph built;
  Graph& graph = built.graph;
  graph.ids = Column::of_texts("id", std::move(edges.ids));
  graph.attributes = std::move(edges.attributes);
  graph.weight_rule = rule;
  graph.weight_name = std::move(edges.weight_name);
  if (!edges.directed && std::ranges::count(edges.two_way, 0) == 0) edges.two_way.clear();

  if (edges.edge_attributes.empty() && edges.two_way.empty()) {
    build_from_bare_list(host, edges, built);
  } else {
    const bool mirrored = has_mirrors(host, edges, {});
    graph.directed = edges.directed && !(edges.undirected_if_mirrored && mirrored);
    built.folded_mirrors =
        mirrored && !graph.directed && has_mirrors(host, edges, edges.edge_attributes);
    if (built.folded_mirrors) drop_mirrors(edges);
    if (!graph.directed) edges.two_way.clear();
    edges.sources.shrink_to_fit();
    edges.targets.shrink_to_fit();
    edges.weights.shrink_to_fit();
    graph.edge_attributes = std::move(edges.edge_attributes);
    set_rows(host, graph,
             {std::move(edges.sources), std::move(edges.targets), std::move(edges.weights),
              std::move(edges.two_way), mirrored && !built.folded_mirrors});
  }
  built.repeats =
      graph.row_count() - std::min(graph.row_count(), graph.edge_count() + graph.self_loops.size());
  host.progress().advance(1);
  return built;
}

}  // namespace weft
