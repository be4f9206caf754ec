#include "engine/explore/masks.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

Mask mask_at_least(Context& context, const Buffer<Vertex>& values, Vertex least) {
  const std::span<const Vertex> value_of = values;
  return tabulate<std::uint8_t>(
      context, values.size(), [=] WEFT_DEVICE(Vertex vertex) { return value_of[vertex] >= least; });
}

Mask mask_largest_part(Context& context, const Partition& partition) {
  const std::span<const Vertex> part_of = partition.part_of;
  auto sizes = zeros<Vertex>(context, partition.part_count);
  add_to_bins(
      context, part_of.size(), sizes, [=] WEFT_DEVICE(Vertex vertex) { return part_of[vertex]; },
      [] WEFT_DEVICE(Vertex) { return Vertex{1}; });
  const std::span<const Vertex> size_of = sizes;
  const auto largest = static_cast<Vertex>(
      minimum(context, sizes.size(), ~std::uint64_t{0},
              [=] WEFT_DEVICE(Vertex part) { return std::uint64_t{~size_of[part]} << 32 | part; }));
  return tabulate<std::uint8_t>(context, part_of.size(), [=] WEFT_DEVICE(Vertex vertex) {
    return part_of[vertex] == largest;
  });
}

void invert_mask(Context& context, Mask& mask) {
  const std::span<std::uint8_t> flags = mask;
  for_each(context, flags.size(), [=] WEFT_DEVICE(std::size_t index) { flags[index] ^= 1; });
}

void add_to_mask(Context& context, const Mask& more, Mask& mask) {
  const std::span<const std::uint8_t> added = more;
  const std::span<std::uint8_t> flags = mask;
  for_each(context, flags.size(),
           [=] WEFT_DEVICE(std::size_t index) { flags[index] |= added[index]; });
}

void keep_rows_between(Context& context, const Buffer<RowNumber>& sources,
                       const Buffer<RowNumber>& targets, const Mask& vertices, Mask& rows) {
  if (rows.empty()) rows = filled<std::uint8_t>(context, sources.size(), 1);
  const std::span<const RowNumber> source_of = sources;
  const std::span<const RowNumber> target_of = targets;
  const std::span<const std::uint8_t> stays = vertices;
  const std::span<std::uint8_t> flags = rows;
  for_each(context, flags.size(), [=] WEFT_DEVICE(std::size_t row) {
    flags[row] &= stays[source_of[row]] & stays[target_of[row]];
  });
}

}  // namespace weft::WEFT_BACKEND
