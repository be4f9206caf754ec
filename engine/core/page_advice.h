#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>

namespace weft {

/// Advises the system on the whole pages among these values.
template <class T>
void advise(T* values, std::size_t count, int advice) {
  static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(values) % page;
  if (count * sizeof(T) < lead + page) return;
  madvise(reinterpret_cast<char*>(values) + lead, (count * sizeof(T) - lead) / page * page, advice);
}

}  // namespace weft
