#include "engine/io/arrays.h"

#include <atomic>
#include <bit>
#include <cmath>
#include <mutex>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/graph/graph_columns.h"
#include "engine/graph/host_vector.h"
#include "engine/graph/mirrors.h"
#include "engine/io/build_notes.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr const char* kName = "the table";

/// Gives each distinct id a slot, which holds the first place where it appears. Places count the
/// listed vertices, and then each row's source and target. Any number of threads may claim slots.
class FirstPlaces {
 public:
  FirstPlaces(Context& host, const EndArrays& ends) : ends_(ends) {
    std::int64_t most = least_ = id_at(0);
    std::mutex mutex;
    cpu::for_each_chunk(host, places(), 1 << 16, [&](std::size_t begin, std::size_t end, unsigned) {
      std::int64_t low = id_at(begin);
      std::int64_t high = low;
      for (std::size_t place = begin; place < end; ++place) {
        low = std::min(low, id_at(place));
        high = std::max(high, id_at(place));
      }
      const std::scoped_lock lock(mutex);
      least_ = std::min(least_, low);
      most = std::max(most, high);
    });
    // Ids that lie close together need no hashing.
    const std::size_t hashed_size = std::bit_ceil(places() + places() / 4);
    is_hashed_ = above_least(most) >= hashed_size;
    slots_ = Buffer<std::uint32_t>(host, is_hashed_ ? hashed_size : above_least(most) + 1);
    cpu::for_each(host, slots_.size(), [&](std::size_t slot) { slots_.data()[slot] = kNoRow; });
  }

  std::size_t places() const { return ends_.vertices.size() + 2 * ends_.sources.size(); }
  std::span<std::uint32_t> slots() { return slots_; }

  std::int64_t id_at(std::size_t place) const {
    if (place < ends_.vertices.size()) return ends_.vertices[place];
    place -= ends_.vertices.size();
    return (place % 2 == 0 ? ends_.sources : ends_.targets)[place / 2];
  }

  /// The slot of the id at that place.
  std::uint32_t claim(std::uint32_t place) {
    const std::int64_t id = id_at(place);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t slot = is_hashed_ ? mix(id) & mask : above_least(id);;) {
      const std::atomic_ref first(slots_.data()[slot]);
      std::uint32_t seen = first.load(std::memory_order_relaxed);
      if (is_hashed_ && seen != kNoRow && id_at(seen) != id) {
        slot = (slot + 1) & mask;
      } else if (seen <= place || first.compare_exchange_weak(seen, place)) {
        return slot;
      }
    }
  }

 private:
  std::uint64_t above_least(std::int64_t id) const {
    return static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(least_);
  }

  const EndArrays& ends_;
  std::int64_t least_;
  bool is_hashed_;
  Buffer<std::uint32_t> slots_;
};

/// Replaces each slot's place with its rank among them, and returns the ids in that order.
Texts number_slots(Context& host, FirstPlaces& first, const Texts* names) {
  const std::span<std::uint32_t> slots = first.slots();
  std::vector<Word> is_first(divide_up<std::size_t>(first.places(), kWordBits));
  cpu::for_each(host, slots.size(), [&](std::size_t slot) {
    if (slots[slot] == kNoRow) return;
    std::atomic_ref(is_first[slots[slot] / kWordBits]) |= Word{1} << slots[slot] % kWordBits;
  });
  Texts ids;
  std::vector<Vertex> before(is_first.size());
  for (std::size_t word = 0; word < is_first.size(); ++word) {
    host.progress().throw_if_cancelled();
    before[word] = ids.size();
    for (Word bits = is_first[word]; bits != 0; bits &= bits - 1) {
      const std::int64_t id = first.id_at(word * kWordBits + std::countr_zero(bits));
      names != nullptr ? ids.push_back((*names)[id]) : ids.push_back(std::to_string(id));
    }
  }
  cpu::for_each(host, slots.size(), [&](std::size_t slot) {
    if (slots[slot] == kNoRow) return;
    const std::size_t word = slots[slot] / kWordBits;
    const Word earlier = (Word{1} << slots[slot] % kWordBits) - 1;
    slots[slot] = before[word] + count_bits(is_first[word] & earlier);
  });
  return ids;
}

}  // namespace

EdgeList list_edges(Context& host, const EndArrays& ends) {
  constexpr std::size_t kMostPlaces = std::size_t{3} << 30;  // so that a slot's number has 32 bits
  const std::size_t rows = ends.sources.size();
  const std::size_t listed = ends.vertices.size();
  if (ends.targets.size() != rows) {
    throw InputError("there are " + counted(rows, "source") + " and " +
                     counted(ends.targets.size(), "target"));
  }
  if (rows + listed == 0) throw InputError("there are no vertices or edges");
  if (listed + 2 * rows > kMostPlaces)
    throw ResourceError("a table in memory may have up to " + counted(kMostPlaces / 2, "row"));
  require_room_for_graph(host, kName, listed, rows);

  host.progress().begin_phase("Numbering the vertices", 0, 0.2);
  FirstPlaces first(host, ends);
  EdgeList edges;
  edges.sources = host_vector<Vertex>(host, rows);
  edges.targets = host_vector<Vertex>(host, rows);
  cpu::for_each(host, listed, [&](std::size_t place) { first.claim(place); });
  cpu::for_each(host, rows, [&](std::size_t row) {
    edges.sources[row] = first.claim(listed + 2 * row);
    edges.targets[row] = first.claim(listed + 2 * row + 1);
  });
  edges.ids = number_slots(host, first, ends.names);
  cpu::for_each(host, rows, [&, vertex_of = first.slots()](std::size_t row) {
    edges.sources[row] = vertex_of[edges.sources[row]];
    edges.targets[row] = vertex_of[edges.targets[row]];
  });
  return edges;
}

void weigh_edges(EdgeList& edges, const std::string& name, std::span<const double> weights) {
  edges.name_weights(name);
  edges.weights.assign(weights.begin(), weights.end());
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (std::isnan(weights[row])) edges.weights[row] = kNoWeight;
    if (std::isinf(weights[row])) {
      throw InputError("the weight " + excerpt(name) + " is infinite in row " +
                       std::to_string(row));
    }
  }
}

LoadedGraph build_in_order(Context& host, EdgeList edges, const LoadOptions& options) {
  host.progress().begin_phase("Building the graph", 0.2, 1);
  edges.directed = options.directed.value_or(edges.directed);
  const WeightRule rule = weight_rule_for(options, edges.weights_are);
  const bool mirrored = has_mirrors(host, edges, {});
  BuiltGraph built;
  Graph& graph = built.graph;
  if (!edges.edge_attributes.empty() || !edges.two_way.empty() || (mirrored && !edges.directed)) {
    built = build_graph(host, std::move(edges), rule);
  } else {
    graph.ids = Column::of_texts(kIdColumn, std::move(edges.ids));
    graph.attributes = std::move(edges.attributes);
    graph.directed = edges.directed;
    graph.weight_rule = rule;
    graph.weight_name = edges.weight_name;
    set_rows(host, graph,
             {std::move(edges.sources),
              std::move(edges.targets),
              std::move(edges.weights),
              {},
              mirrored});
    built.repeats = graph.row_count() - graph.edge_count() - graph.self_loops.size();
  }
  LoadedGraph loaded;
  describe_build(built, loaded.notes);
  loaded.graph = std::make_shared<const Graph>(std::move(graph));
  return loaded;
}

}  // namespace weft
