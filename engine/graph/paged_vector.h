#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/page_advice.h"
#include "engine/exec/cpu/primitives.h"

namespace weft {

/// An empty vector with room for `size` values. All the threads of `host` take the room's page
/// faults, which cost far more than filling it does.
template <class T>
std::vector<T> paged_vector(Context& host, std::size_t size) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kPagesAtOnce = 512;
  std::vector<T> values;
  values.reserve(size);
  advise(values.data(), size, MADV_HUGEPAGE);
  auto* const room = reinterpret_cast<volatile char*>(values.data());
  cpu::for_each_chunk(host, size * sizeof(T) / kPage, kPagesAtOnce,
                      [&](std::size_t begin, std::size_t end, unsigned) {
                        for (std::size_t page = begin; page < end; ++page) room[page * kPage] = 0;
                      });
  return values;
}

}  // namespace weft
