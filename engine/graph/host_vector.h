#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/graph/paged_vector.h"

namespace weft {

/// A vector of zeros. Touching gigabytes of new pages takes seconds, so this can be cancelled.
template <class T>
std::vector<T> host_vector(Context& host, std::size_t size) {
  constexpr std::size_t kStep = std::size_t{1} << 20;
  std::vector<T> values = paged_vector<T>(host, size);
  while (values.size() < size) {
    host.progress().throw_if_cancelled();
    values.resize(std::min(size, values.size() + kStep));
  }
  return values;
}

}  // namespace weft
