#include "engine/graph/row_index.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "engine/exec/cpu/primitives.h"

namespace weft {
namespace {

constexpr std::size_t kVerticesInChunk = 256;

/// The entries of each vertex, in the order of the rows.
struct DealtRows {
  std::vector<std::uint32_t> starts;
  Buffer<std::uint32_t> entries{};
};

/// Deals the rows out to both their ends. Each thread fills the lists of its own range of vertices,
/// so they need no locks.
DealtRows deal_rows(Context& host, const EdgeRows& rows, GraphView lists) {
  const unsigned threads = cpu::thread_count(host);
  const auto bound = [&](std::size_t share) {
    return share == threads ? lists.vertex_count
                            : first_at_least(lists.offsets, Vertex{0}, lists.vertex_count,
                                             lists.arc_count / threads * share);
  };
  const auto for_each_end = [&](auto visit) {
    cpu::for_each_chunk(host, threads, 1, [&](std::size_t share, std::size_t, unsigned) {
      const Vertex first = bound(share);
      const Vertex count = bound(share + 1) - first;
      for (RowNumber row = 0; row < rows.sources.size(); ++row) {
        if (row % (1 << 20) == 0) host.progress().throw_if_cancelled();
        const Vertex source = rows.sources[row];
        const Vertex target = rows.targets[row];
        if (source - first < count && source != target) visit(source, 2 * row);
        if (target - first < count && source != target) visit(target, 2 * row + 1);
      }
    });
  };
  DealtRows dealt{std::vector<std::uint32_t>(std::size_t{lists.vertex_count} + 2)};
  std::vector<std::uint32_t>& starts = dealt.starts;
  for_each_end([&](Vertex vertex, std::uint32_t) { ++starts[std::size_t{vertex} + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  dealt.entries = zeros<std::uint32_t>(host, starts.back());
  for_each_end([&](Vertex vertex, std::uint32_t entry) {
    dealt.entries.data()[starts[vertex + 1]++] = entry;
  });
  return dealt;
}

std::vector<RowNumber> rows_of_loops(const EdgeRows& rows) {
  std::vector<RowNumber> loops;
  for (RowNumber row = 0; row < rows.sources.size(); ++row) {
    if (rows.sources[row] == rows.targets[row]) loops.push_back(row);
  }
  std::ranges::stable_sort(loops, {}, [&](RowNumber row) { return rows.sources[row]; });
  return loops;
}

/// The entry in the low half, below its other end.
void sort_by_neighbour(const EdgeRows& rows, std::span<const std::uint32_t> entries,
                       std::vector<std::uint64_t>& sorted) {
  sorted.clear();
  for (const std::uint32_t entry : entries) {
    const Vertex other = (entry % 2 == 0 ? rows.targets : rows.sources)[entry / 2];
    sorted.push_back(std::uint64_t{other} << 32 | entry);
  }
  std::ranges::sort(sorted);
}

}  // namespace

RowIndex index_rows(Context& host, const EdgeRows& rows, GraphView lists) {
  const DealtRows dealt = deal_rows(host, rows, lists);
  const std::vector<std::uint32_t>& starts = dealt.starts;
  Buffer<std::uint32_t> entries(host, lists.arc_count);
  Buffer<std::uint32_t> repeats(host, dealt.entries.size() - lists.arc_count);
  std::vector<Word> repeated(repeats.empty() ? 0 : divide_up<Offset>(lists.arc_count, kWordBits));
  std::vector<std::vector<std::uint32_t>> first_repeats(
      divide_up<std::size_t>(lists.vertex_count, kVerticesInChunk));

  cpu::for_each_chunk(
      host, lists.vertex_count, kVerticesInChunk, [&](Vertex begin, Vertex end, unsigned) {
        std::vector<std::uint64_t> sorted;
        Offset arcs = lists.begin(begin);
        std::uint32_t next_repeat = starts[begin] - arcs;
        for (Vertex vertex = begin; vertex < end; ++vertex) {
          sort_by_neighbour(
              rows, {dealt.entries.data() + starts[vertex], starts[vertex + 1] - starts[vertex]},
              sorted);
          for (std::size_t at = 0, run = 0; at < sorted.size(); ++at) {
            run = at != 0 && sorted[at] >> 32 == sorted[at - 1] >> 32 ? run + 1 : 0;
            if (run == 1) {
              std::atomic_ref(repeated[(arcs - 1) / kWordBits]) |= Word{1}
                                                                   << (arcs - 1) % kWordBits;
              first_repeats[begin / kVerticesInChunk].push_back(next_repeat);
            }
            (run == 0 ? entries.data()[arcs++] : repeats.data()[next_repeat++]) =
                static_cast<std::uint32_t>(sorted[at]);
          }
        }
      });

  std::vector<std::uint32_t> first_repeat;
  for (const auto& of_chunk : first_repeats)
    first_repeat.insert(first_repeat.end(), of_chunk.begin(), of_chunk.end());
  first_repeat.push_back(repeats.size());
  first_repeat.shrink_to_fit();
  std::vector<std::uint32_t> repeated_before(repeated.size());
  std::transform_exclusive_scan(repeated.begin(), repeated.end(), repeated_before.begin(), 0U,
                                std::plus(), count_bits);
  return {SharedArray(std::move(entries)), std::move(repeated),
          std::move(repeated_before),      std::move(first_repeat),
          SharedArray(std::move(repeats)), rows_of_loops(rows)};
}

}  // namespace weft
