#pragma once

// For portable files: a fixed crew, each of whose workers has memory of its own and many items.

#include "engine/exec/cpu/cpu_backend.h"
#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

/// Enough to keep the back end busy with `items`, if their memory fits. A multiple of a team.
inline std::size_t crew_size(Context& context, std::size_t items, std::size_t bytes_each) {
  // A processor's thread takes 256 teams at a time.
  const std::size_t busy =
      context.kind() == BackendKind::kCuda ? 1024 : std::size_t{256} * cpu::pool_of(context).size();
  const std::size_t affordable = context.backend().available_bytes() / 4 / bytes_each;
  return Team::kSize * std::clamp<std::size_t>(std::min(items, affordable) / Team::kSize, 1, busy);
}

/// Calls work(worker) for each.
template <class Work>
void for_each_worker(Context& context, std::size_t workers, Work work) {
  for_each_team(context, workers / Team::kSize, [=] WEFT_DEVICE(Team team, std::size_t index) {
    work(index * Team::kSize + team.lane());
  });
}

}  // namespace weft::WEFT_BACKEND
