#pragma once

// For portable files only.

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

/// What candidate_at(0) .. candidate_at(count - 1) give, in order, but for kNoVertex.
template <class Function>
Buffer<Vertex> gather_candidates(Context& context, std::size_t count, Function candidate_at) {
  const Buffer<Vertex> offsets = offsets_from_sizes<Vertex>(
      context, count,
      [=] WEFT_DEVICE(std::size_t index) { return candidate_at(index) != kNoVertex ? 1U : 0U; });
  Buffer<Vertex> gathered(context, read_last(context, offsets));
  const std::span<const Vertex> places = offsets;
  const std::span<Vertex> kept = gathered;
  for_each(context, count, [=] WEFT_DEVICE(std::size_t index) {
    if (places[index] != places[index + 1]) kept[places[index]] = candidate_at(index);
  });
  return gathered;
}

}  // namespace weft::WEFT_BACKEND
