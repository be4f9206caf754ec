#include "engine/graph/sorted_arcs.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "engine/core/page_advice.h"
#include "engine/exec/portable.h"

namespace weft {
namespace {

constexpr int kMostDigitBits = 11;

/// Files often name their busiest vertices first, so buckets of equal width would be far from
/// equally full. They are made of narrow strips of vertices, whose arcs a sample estimates.
struct BucketPlan {
  BucketPlan(std::size_t vertices, const EdgeList& edges) {
    constexpr std::size_t kLeastBucketEdges = 8192;
    constexpr std::size_t kMostBuckets = 2048;
    constexpr std::size_t kSampleEdges = 1 << 17;
    constexpr std::uint64_t kMostWidth = 1U << 30;  // so that a key fits 64 bits
    const std::size_t count = edges.sources.size();
    const std::size_t buckets = std::clamp<std::size_t>(count / kLeastBucketEdges, 1, kMostBuckets);
    strip_bits = std::clamp(cpu::bits_for(vertices) - cpu::bits_for(16 * buckets), 0, 30);
    std::vector<std::size_t> sampled((vertices >> strip_bits) + 1);
    const std::size_t step = std::max<std::size_t>(count / kSampleEdges, 16);
    for (std::size_t edge = 0; edge < count; edge += step) {
      ++sampled[edges.sources[edge] >> strip_bits];
      ++sampled[edges.targets[edge] >> strip_bits];
    }
    const std::size_t share = 2 * count / step / buckets + 2;
    std::size_t held = 0;
    for (std::uint64_t strip = 0; strip < sampled.size(); held += sampled[strip++]) {
      const std::uint64_t first = strip << strip_bits;
      if (held >= share || first - first_vertices.back() >= kMostWidth) {
        first_vertices.push_back(first);
        held = 0;
      }
      bucket_of_strip.push_back(first_vertices.size() - 1);
    }
    first_vertices.push_back(vertices);
  }

  int strip_bits;
  std::vector<std::uint16_t> bucket_of_strip;
  std::vector<std::uint64_t> first_vertices{0};
};

/// Gives back the memory of values that will not be read again. An array may be empty.
template <class Array>
void give_back(Array& array, std::size_t begin, std::size_t end) {
  if (!array.empty()) advise(array.data() + begin, end - begin, MADV_DONTNEED);
}

struct ArcArrays {
  std::uint64_t* keys;
  double* weights;
};

/// A stable radix sort by the `bits` bits above the lowest.
void sort_arcs(ArcArrays arcs, ArcArrays spare, std::size_t count, int bits,
               const Progress& progress) {
  const int digit_bits = divide_up(bits, divide_up(bits, kMostDigitBits));
  const std::uint64_t mask = (std::uint64_t{1} << digit_bits) - 1;
  ArcArrays from = arcs;
  ArcArrays to = spare;
  for (int shift = 1; shift <= bits; shift += digit_bits) {
    std::array<std::size_t, 1U << kMostDigitBits> places{};
    for (std::size_t arc = 0; arc < count; ++arc) ++places[(from.keys[arc] >> shift) & mask];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (std::size_t arc = 0; arc < count; ++arc) {
      if (arc % 65536 == 0) progress.throw_if_cancelled();  // a hub's bucket can be huge
      const std::size_t place = places[(from.keys[arc] >> shift) & mask]++;
      to.keys[place] = from.keys[arc];
      if (arcs.weights != nullptr) to.weights[place] = from.weights[arc];
    }
    std::swap(from, to);
  }
  if (from.keys == arcs.keys) return;
  std::copy_n(from.keys, count, arcs.keys);
  if (arcs.weights != nullptr) std::copy_n(from.weights, count, arcs.weights);
}

}  // namespace

SortedArcs::SortedArcs(Context& host, std::size_t vertices, EdgeList& edges)
    : vertex_bits_(cpu::bits_for(vertices)) {
  deal_into_buckets(host, vertices, edges);
  edges.sources = std::vector<Vertex>();
  edges.targets = std::vector<Vertex>();
  edges.weights = std::vector<double>();
  host.progress().advance(0.25);
  sort_buckets(host);
}

void SortedArcs::release(std::size_t first_bucket, std::size_t end_bucket) {
  give_back(keys_, bounds_[first_bucket], bounds_[end_bucket]);
  give_back(weights_, bounds_[first_bucket], bounds_[end_bucket]);
}

void SortedArcs::deal_into_buckets(Context& host, std::size_t vertices, EdgeList& edges) {
  constexpr std::size_t kChunk = std::size_t{1} << 18;
  const std::size_t count = edges.sources.size();
  const std::size_t chunks = divide_up(count, kChunk);
  const BucketPlan plan(vertices, edges);
  first_vertices_ = plan.first_vertices;
  bounds_.resize(first_vertices_.size());
  const std::size_t buckets = bucket_count();
  std::vector<Offset> places(chunks * buckets);

  // Calls visit(the chunk's counter for the arc's bucket, key, edge) for each arc.
  const auto for_each_arc = [&](bool is_last_pass, auto visit) {
    cpu::for_each_chunk(host, count, kChunk, [&](std::size_t begin, std::size_t end, unsigned) {
      Offset* const own = &places[begin / kChunk * buckets];
      const auto deal = [&visit, own, strip_bits = plan.strip_bits, vertex_bits = vertex_bits_,
                         bucket_of = plan.bucket_of_strip.data(),
                         firsts = first_vertices_.data()](Vertex vertex, Vertex neighbour,
                                                          unsigned is_incoming, std::size_t edge) {
        const std::size_t bucket = bucket_of[vertex >> strip_bits];
        const std::uint64_t pair = (vertex - firsts[bucket]) << vertex_bits | neighbour;
        visit(own[bucket], pair << 1 | is_incoming, edge);
      };
      for (std::size_t edge = begin; edge < end; ++edge) {
        const Vertex source = edges.sources[edge];
        const Vertex target = edges.targets[edge];
        deal(source, target, 0, edge);
        if (source != target) deal(target, source, 1, edge);
      }
      if (!is_last_pass) return;
      give_back(edges.sources, begin, end);
      give_back(edges.targets, begin, end);
      give_back(edges.weights, begin, end);
    });
  };

  for_each_arc(false, [](Offset& size, std::uint64_t, std::size_t) { ++size; });
  Offset total = 0;
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      Offset& place = places[chunk * buckets + bucket];
      place = std::exchange(total, total + place);
    }
    bounds_[bucket + 1] = total;
  }

  keys_ = Buffer<std::uint64_t>(host, total);
  weights_ = Buffer<double>(host, edges.weights.empty() ? 0 : total);
  if (weights_.empty()) {
    // Faulting the pages in here spares the first chunk from touching them all, deaf to cancel.
    cpu::for_each(host, divide_up<Offset>(total, 512),
                  [&](std::size_t page) { keys_.data()[page * 512] = 0; });
  } else {
    // These are twice the size. With small pages they grow only as fast as the edges are given
    // back.
    advise(keys_.data(), total, MADV_NOHUGEPAGE);
    advise(weights_.data(), total, MADV_NOHUGEPAGE);
  }
  for_each_arc(true, [&edges, keys = keys_.data(), weights = weights_.data()](
                         Offset& next, std::uint64_t key, std::size_t edge) {
    const Offset place = next++;
    keys[place] = key;
    if (weights != nullptr) weights[place] = edges.weights[edge];
  });
}

void SortedArcs::sort_buckets(Context& host) {
  struct Spare {
    Buffer<std::uint64_t> keys;
    Buffer<double> weights;
  };
  std::vector<Spare> spares(cpu::thread_count(host));
  const bool weighted = !weights_.empty();
  cpu::for_each_chunk(
      host, bucket_count(), 1, [&](std::size_t bucket, std::size_t, unsigned thread) {
        const Offset first = bounds_[bucket];
        const std::size_t count = bounds_[bucket + 1] - first;
        if (count < 2) return;
        Spare& spare = spares[thread];
        if (spare.keys.size() < count) {
          spare = {Buffer<std::uint64_t>(host, count), Buffer<double>(host, weighted ? count : 0)};
        }
        const std::uint64_t width = first_vertices_[bucket + 1] - first_vertices_[bucket];
        sort_arcs({keys_.data() + first, weighted ? weights_.data() + first : nullptr},
                  {spare.keys.data(), spare.weights.data()}, count,
                  cpu::bits_for(width - 1) + vertex_bits_, host.progress());
        host.progress().advance(0.25 + 0.4 * static_cast<double>(first) / keys_.size());
      });
}

}  // namespace weft
