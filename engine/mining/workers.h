#pragma once

// For portable files: a fixed crew, each of whose workers has memory of its own and many items.

#include "engine/exec/cpu/cpu_backend.h"
#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

/// Enough teams to keep the back end busy with `items`, if their memory fits.
inline std::size_t team_count(Context& context, std::size_t items, std::size_t bytes_each) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;
  // A processor's thread takes 256 teams at a time.
  const std::size_t busy =
      context.kind() == BackendKind::kCuda ? 8192 : std::size_t{256} * cpu::pool_of(context).size();
  const std::size_t room = std::min(kMostBytes, context.backend().available_bytes() / 4);
  return std::clamp<std::size_t>(std::min(items, room / bytes_each), 1, busy);
}

/// The same for workers that are single lanes. A multiple of a team.
inline std::size_t crew_size(Context& context, std::size_t items, std::size_t bytes_each) {
  constexpr std::size_t kMostTeams = 1024;
  const std::size_t teams = team_count(context, items / Team::kSize, bytes_each * Team::kSize);
  return Team::kSize * (Team::kSize == 1 ? teams : std::min(teams, kMostTeams));
}

/// What the first lane gets from `act`, for all. The others do not call it.
template <class Act>
WEFT_DEVICE auto once(Team team, Act act) {
  const auto value = team.lane() == 0 ? act() : 0;
#ifdef __CUDACC__
  return __shfl_sync(kAllLanes, value, 0);
#else
  return value;
#endif
}

/// The largest of a team's values, for all its lanes.
template <class T>
WEFT_DEVICE T team_maximum(T value) {
#ifdef __CUDACC__
  for (unsigned distance = Team::kSize / 2; distance > 0; distance /= 2) {
    const T other = __shfl_xor_sync(kAllLanes, value, distance);
    if (other > value) value = other;
  }
#endif
  return value;
}

/// Calls work(worker) for each.
template <class Work>
void for_each_worker(Context& context, std::size_t workers, Work work) {
  for_each_team(context, workers / Team::kSize, [=] WEFT_DEVICE(Team team, std::size_t index) {
    work(index * Team::kSize + team.lane());
  });
}

}  // namespace weft::WEFT_BACKEND
