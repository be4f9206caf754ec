// The edge rasteriser on the CPU. A thread takes a band of rows, which stays in its cache and needs
// no atomics, and draws the part of each edge that crosses it.

#include <algorithm>
#include <cstdint>

#include "engine/exec/cpu/primitives.h"
#include "render/density_kernels.h"

namespace weft::cpu {
namespace {

constexpr std::size_t kBandRows = 32;
constexpr std::size_t kBatchEdges = std::size_t{1} << 17;

/// The rows that an edge may touch.
PixelRange rows_between(const Mark& from, const Mark& to, int height) {
  const auto row_at = [=](float y) {
    return static_cast<int>(y > 0 ? std::min(y, static_cast<float>(height)) : 0);
  };
  return {row_at(std::min(from.at.y, to.at.y) - 1), row_at(std::max(from.at.y, to.at.y) + 2)};
}

void draw(const Stroke stroke, const PixelWindow band, InkCell* cells) {
  const PixelRange steps = stroke.steps_in(band);
  const std::size_t width = band.columns.end;
  for (int step = steps.begin; step < steps.end; ++step) {
    const std::uint64_t red_green = stroke.ink(step, 0);
    const std::uint64_t blue_weight = stroke.ink(step, 1);
    stroke.cover(step, band, [=](int column, int row, unsigned weight) {
      InkCell& cell = cells[row * width + column];
      cell.words[0] += red_green * weight;
      cell.words[1] += blue_weight * weight;
    });
  }
}

void draw_batch(Context& context, const LineSource& lines, std::size_t first,
                const Projection& projection, InkCell* cells) {
  const std::size_t count = std::min(kBatchEdges, lines.count - first);
  Buffer<Stroke> stroke_buffer(context, count);
  Buffer<PixelRange> row_buffer(context, count);
  Stroke* const strokes = stroke_buffer.data();
  PixelRange* const rows = row_buffer.data();
  for_each(context, count, [=](std::size_t edge) {
    const auto [from, to] = lines.ends(first + edge, projection);
    strokes[edge] = Stroke(from, to);
    rows[edge] = rows_between(from, to, projection.height);
  });

  const auto draw_band = [=](std::size_t top, std::size_t bottom, unsigned /*thread*/) {
    const PixelWindow band{{0, projection.width},
                           {static_cast<int>(top), static_cast<int>(bottom)}};
    for (std::size_t edge = 0; edge < count; ++edge) {
      if (std::max(rows[edge].begin, band.rows.begin) < std::min(rows[edge].end, band.rows.end)) {
        draw(strokes[edge], band, cells);
      }
    }
  };
  for_each_chunk(context, projection.height, kBandRows, draw_band);
}

}  // namespace

void rasterise_lines(Context& context, const LineSource& lines, const Projection& projection,
                     InkCell* cells) {
  for (std::size_t first = 0; first < lines.count; first += kBatchEdges)
    draw_batch(context, lines, first, projection, cells);
}

}  // namespace weft::cpu
