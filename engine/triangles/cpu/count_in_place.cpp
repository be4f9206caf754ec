// A thread marks a vertex's earlier neighbours, and looks for the marks among their earlier ones.

#include <span>
#include <utility>

#include "engine/exec/cpu/workers.h"
#include "engine/exec/portable.h"
#include "engine/triangles/triangles.h"

namespace weft {
namespace {

/// Ordering and orienting an edge costs about as much as looking at this many.
constexpr std::uint64_t kStepsToOrientEdge = 64;
constexpr std::uint64_t kArcsPerChunk = 1 << 13;

}  // namespace

std::optional<std::uint64_t> count_triangles_in_place(Context& context, GraphView graph) {
  const Vertex count = graph.vertex_count;
  Buffer<Vertex> earlier_counts(context, count);
  const std::span<Vertex> earlier = earlier_counts;
  const auto steps = cpu::sum<double>(context, count, [=](Vertex vertex) {
    earlier[vertex] = first_above(graph.targets, graph.begin(vertex), graph.end(vertex), vertex) -
                      graph.begin(vertex);
    return static_cast<double>(earlier[vertex]) * (graph.degree(vertex) - earlier[vertex]);
  });
  if (steps > static_cast<double>(kStepsToOrientEdge * graph.arc_count) / 2) return std::nullopt;

  const unsigned workers = cpu::affordable_workers(context, count);
  Buffer<std::uint8_t> all_marks(context, std::size_t{count} * workers);
  std::vector<std::uint8_t> cleared(workers);
  std::uint64_t total = 0;
  cpu::for_each_chunk_among(
      context, workers, graph.arc_count, kArcsPerChunk,
      [&](Offset from, Offset to, unsigned worker) {
        std::uint8_t* const marks = all_marks.data() + std::size_t{worker} * count;
        if (std::exchange(cleared[worker], 1) == 0) std::fill_n(marks, count, 0);
        const auto list_of = [=](Vertex vertex) {
          return std::span(graph.targets + graph.begin(vertex), earlier[vertex]);
        };
        std::uint64_t closed = 0;
        for (Vertex vertex = first_at_least(graph.offsets, Vertex{0}, count, from);
             graph.begin(vertex) < to; ++vertex) {
          for (const Vertex middle : list_of(vertex)) {
            for (const Vertex third : list_of(middle)) closed += marks[third];
            marks[middle] = 1;
          }
          for (const Vertex middle : list_of(vertex)) marks[middle] = 0;
        }
        cpu::atomic_add(&total, closed);
        if (worker == 0) context.progress().advance(static_cast<double>(from) / graph.arc_count);
      });
  return total;
}

}  // namespace weft
