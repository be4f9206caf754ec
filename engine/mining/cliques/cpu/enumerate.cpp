// A thread takes a vertex, writes the edges among its list as a triangular bit matrix, and searches
// that depth-first (after kClist: Danisch, Balalau and Sozio 2018).

#include <vector>

#include "engine/core/bits.h"
#include "engine/exec/portable.h"
#include "engine/mining/cliques/enumerate.h"
#include "engine/mining/work_ranges.h"

namespace weft::cpu {
namespace {

class CliqueSearch {
 public:
  /// `positions` has a zero for each vertex, and is this thread's own.
  CliqueSearch(const Progress& progress, OrientedView graph, Vertex* positions)
      : progress_(&progress), graph_(graph), positions_(positions) {}

  /// The cliques of `size` vertices whose highest number is `vertex`.
  std::uint64_t count_at(Vertex vertex, unsigned size) {
    const Vertex degree = graph_.degree(vertex);
    if (degree + 1 < size) return 0;
    fill_matrix(vertex);
    masks_.resize(size * stride_);
    std::uint64_t total = 0;
    for (Vertex position = size - 2; position < degree; ++position) {
      total += count_within(row(position), words_up_to(position), size - 2, masks_.data());
    }
    return total;
  }

 private:
  static unsigned words_up_to(Vertex position) { return position / kWordBits + 1; }
  const Word* row(Vertex position) const { return matrix_.data() + position * stride_; }

  void fill_matrix(Vertex vertex) {
    const Vertex* const list = graph_.targets + graph_.begin(vertex);
    const Vertex degree = graph_.degree(vertex);
    stride_ = words_up_to(degree - 1);
    matrix_.assign(degree * stride_, 0);
    for (Vertex position = 0; position < degree; ++position) {
      progress_->throw_if_cancelled();
      const Vertex* const begin = graph_.targets + graph_.begin(list[position]);
      const Vertex* const end = graph_.targets + graph_.end(list[position]);
      // Hits cannot be predicted, so they are first collected without a branch.
      hits_.resize(std::max<std::size_t>(hits_.size(), position + 1));
      std::size_t hit_count = 0;
      for (const Vertex* other = begin; other != end; ++other) {
        const Vertex found = positions_[*other];
        hits_[hit_count] = found - 1;
        hit_count += found != 0 ? 1 : 0;
      }
      Word* const bits = matrix_.data() + position * stride_;
      for (std::size_t hit = 0; hit < hit_count; ++hit) {
        bits[hits_[hit] / kWordBits] |= Word{1} << (hits_[hit] % kWordBits);
      }
      positions_[list[position]] = position + 1;
    }
    for (Vertex position = 0; position < degree; ++position) positions_[list[position]] = 0;
  }

  /// The cliques of `size` vertices, at least 2, among those in `mask`.
  std::uint64_t count_within(const Word* mask, unsigned words, unsigned size, Word* spare) const {
    progress_->throw_if_cancelled();
    std::uint64_t total = 0;
    if (size == 2) {
      for_each_bit(mask, words, [&](Vertex position) {
        total += count_common_bits(mask, row(position), words_up_to(position));
      });
      return total;
    }
    for_each_bit(mask, words, [&](Vertex position) {
      const unsigned used = words_up_to(position);
      const Word* const joined = row(position);
      unsigned left = 0;
      for (unsigned word = 0; word < used; ++word) {
        spare[word] = mask[word] & joined[word];
        left += count_bits(spare[word]);
      }
      if (left + 1 >= size) total += count_within(spare, used, size - 1, spare + stride_);
    });
    return total;
  }

  const Progress* progress_;
  OrientedView graph_;
  Vertex* positions_;  // for each vertex of the list so far, its position plus 1
  std::size_t stride_ = 0;
  std::vector<Word> matrix_;
  std::vector<Word> masks_;
  std::vector<Vertex> hits_;
};

}  // namespace

std::uint64_t enumerate_cliques(Context& context, const OrientedGraph& graph, unsigned size,
                                Portion portion, Pace& pace) {
  constexpr std::uint64_t kWorkPerChunk = std::uint64_t{1} << 15;
  const OrientedView view = graph.view();
  const Vertex count = view.vertex_count;
  const VertexRange roots = roots_of(context, view, size, portion);
  const auto work_before = offsets_from_sizes<std::uint64_t>(context, count, [=](Vertex vertex) {
    const bool own = vertex >= roots.first && vertex < roots.last;
    return own ? std::uint64_t{view.degree(vertex)} * (view.degree(vertex) + 8) : 0;
  });
  const std::uint64_t work = read_last(context, work_before);
  auto positions = zeros<Vertex>(context, std::size_t{count} * thread_count(context));

  std::uint64_t total = 0;
  for_each_chunk(
      context, work, kWorkPerChunk, [&](std::uint64_t begin, std::uint64_t end, unsigned thread) {
        CliqueSearch search(context.progress(), view,
                            positions.data() + std::size_t{thread} * count);
        std::uint64_t found = 0;
        for (Vertex vertex = first_at_least(work_before.data(), roots.first, count, begin);
             work_before.data()[vertex] < end; ++vertex) {
          found += search.count_at(vertex, size);
        }
        atomic_add(&total, found);
        if (thread == 0) pace.advance(static_cast<double>(begin) / static_cast<double>(work));
      });
  return total;
}

}  // namespace weft::cpu
