#include "engine/explore/masks.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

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
