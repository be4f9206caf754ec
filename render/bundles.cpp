#include "render/bundles.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr int kSide = BundleFields::kSide;
constexpr std::size_t kKnots = kMostPieces + 1;

/// In whole numbers, which add up alike in any order.
Buffer<float> ink_of(Context& context, const Buffer<Point>& all_knots, BundleFields fields) {
  constexpr int kDotsPerPiece = 3;
  auto counts = zeros<std::uint32_t>(context, BundleFields::kCells);
  const std::span<std::uint32_t> count_in = counts;
  const std::span<const Point> knots = all_knots;
  for_each(context, knots.size(), [=] WEFT_DEVICE(std::size_t knot) {
    if (knot % kKnots == 0) return;
    const Point along = knots[knot] - knots[knot - 1];
    const auto amount = static_cast<std::uint32_t>(16 * norm(along) / fields.cell);
    for (int step = 0; step < kDotsPerPiece && amount != 0; ++step) {
      const Point place = fields.in_cells(knots[knot - 1] + (static_cast<float>(step) + 0.5F) /
                                                                kDotsPerPiece * along);
      atomic_add(&count_in[lroundf(place.y) * kSide + lroundf(place.x)], amount);
    }
  });
  return tabulate<float>(context, counts.size(), [=] WEFT_DEVICE(std::size_t cell) {
    return static_cast<float>(count_in[cell]);
  });
}

/// Along the rows. The result is transposed, so twice blurs both ways.
Buffer<float> blurred(Context& context, const Buffer<float>& grid, float radius) {
  const std::span<const float> cells = grid;
  const auto reach = static_cast<int>(radius);
  return tabulate<float>(context, cells.size(), [=] WEFT_DEVICE(int cell) {
    const int row = cell % kSide;
    const int column = cell / kSide;
    float total = 0;
    for (int other = std::max(column - reach, 0); other <= std::min(column + reach, kSide - 1);
         ++other) {
      const float off = static_cast<float>(other - column) / radius;
      total += (1 - off * off) * (1 - off * off) * cells[row * kSide + other];
    }
    return total;
  });
}

/// Each cell's way to the mean of the ink around it.
void write_moves(Context& context, const Buffer<float>& density, float radius, float cell_width,
                 Point* moves) {
  const std::span<const float> cells = density;
  for_each(context, cells.size(), [=] WEFT_DEVICE(int cell) {
    const bool is_inner = cell % kSide != 0 && cell % kSide != kSide - 1 && cell >= kSide &&
                          cell < kSide * (kSide - 1);
    const Point slope = is_inner ? Point{cells[cell + 1] - cells[cell - 1],
                                         cells[cell + kSide] - cells[cell - kSide]}
                                 : Point{0, 0};
    const Point move = radius * radius / 7 / (cells[cell] + 1) * slope;
    moves[cell] = cell_width * fminf(1, radius / 2 / (norm(move) + 1e-9F)) * move;
  });
}

}  // namespace

Bundles find_bundles(Context& context, const Point* positions, Slice<Edge> edges, Bounds bounds) {
  constexpr std::size_t kMostSampled = 20'000;
  const float side = 1.1F * std::max({bounds.width(), bounds.height(), 1e-20F});
  Bundles bundles{{context, kBundlingRounds * BundleFields::kCells}, {}};
  const BundleFields fields = bundles.fields = {
      bundles.moves.data(), bounds.centre() - Point{side, side} / 2, side / kSide};
  const std::size_t count = std::min(edges.count, kMostSampled);
  Buffer<Point> knots = tabulate<Point>(context, count * kKnots, [=] WEFT_DEVICE(std::size_t knot) {
    const Edge edge = edges.first[knot / kKnots];
    return positions[edge.from] + static_cast<float>(knot % kKnots) / kMostPieces *
                                      (positions[edge.to] - positions[edge.from]);
  });
  Point* const routes = knots.data();
  float radius = kSide / 16.F;
  for (unsigned round = 0; round < kBundlingRounds; ++round, radius *= 0.84F) {
    write_moves(context,
                blurred(context, blurred(context, ink_of(context, knots, fields), radius), radius),
                radius, fields.cell, bundles.moves.data() + round * BundleFields::kCells);
    for_each(context, count, [=] WEFT_DEVICE(std::size_t edge) {
      fields.draw_together(round, routes + edge * kKnots);
    });
  }
  return bundles;
}

}  // namespace weft::WEFT_BACKEND
