// The edge rasteriser on the GPU. A warp takes an edge, so a long one cannot hold up its block.
// Two lanes share each step, so that both words of a cell reach memory in one transaction.

#include "engine/exec/cuda/primitives.cuh"
#include "render/density_kernels.h"

namespace weft::cuda {

void rasterise_lines(Context& context, const LineSource& lines, const Projection& projection,
                     InkCell* cells) {
  const PixelWindow view{{0, projection.width}, {0, projection.height}};
  for_each_team(context, lines.count, [=] __device__(Team team, std::size_t index) {
    const EdgeMarks ends = lines.ends(index, projection);
    const Stroke stroke(ends.from, ends.to);
    const PixelRange steps = stroke.steps_in(view);
    const unsigned word = team.lane() % 2;
    for (int step = steps.begin + static_cast<int>(team.lane() / 2); step < steps.end;
         step += Team::kSize / 2) {
      const std::uint64_t ink = stroke.ink(step, word);
      stroke.cover(step, view, [&](int column, int row, unsigned weight) {
        InkCell& cell = cells[static_cast<std::size_t>(row) * view.columns.end + column];
        if (weight != 0) atomic_add(cell.words + word, ink * weight);
      });
    }
  });
}

}  // namespace weft::cuda
