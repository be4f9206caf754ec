#include "engine/exec/cpu/free_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <utility>

namespace weft::cpu {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

/// The number after `key`, in a file with a key on each line. With no key, the file's first word.
std::optional<std::size_t> number_in(const fs::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::size_t left_of(std::size_t limit, std::size_t used) { return limit - std::min(limit, used); }

}  // namespace

ControlGroups::ControlGroups(const fs::path& membership, const fs::path& mount) {
  constexpr std::size_t kAboveAnyMemory = std::size_t{1} << 60;  // version 1 has no word for none
  std::ifstream groups(membership);
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    const bool is_version_1 = controllers == "memory";
    if (!is_version_1 && !controllers.empty()) continue;
    // A limit on any group above this one holds too.
    for (fs::path above = fs::path(group).relative_path();; above = above.parent_path()) {
      const fs::path folder = mount / controllers / above;
      const auto bytes =
          number_in(folder / (is_version_1 ? "memory.limit_in_bytes" : "memory.max"));
      if (bytes && *bytes < kAboveAnyMemory) {
        limits_.push_back({*bytes,
                           folder / (is_version_1 ? "memory.usage_in_bytes" : "memory.current"),
                           is_version_1 ? "total_inactive_file" : "inactive_file"});
      }
      if (above.empty()) break;
    }
  }
}

std::size_t ControlGroups::free_bytes() const {
  std::size_t least = kUnlimited;
  for (const Limit& limit : limits_) {
    const std::size_t cache =
        number_in(limit.usage.parent_path() / "memory.stat", limit.cache_key).value_or(0);
    least =
        std::min(least, left_of(limit.bytes, left_of(number_in(limit.usage).value_or(0), cache)));
  }
  return least;
}

std::size_t free_address_space() {
  std::size_t least = kUnlimited;
  for (const auto& [resource, key] :
       {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    least = std::min(
        least, left_of(limit.rlim_cur, 1024 * number_in("/proc/self/status", key).value_or(0)));
  }
  return least;
}

std::size_t free_memory() {
  static const ControlGroups groups("/proc/self/cgroup", "/sys/fs/cgroup");
  // Unlike the count of free pages, this includes the file cache that the kernel would give up.
  const std::optional<std::size_t> kibibytes = number_in("/proc/meminfo", "MemAvailable:");
  const std::size_t in_machine =
      kibibytes ? 1024 * *kibibytes
                : static_cast<std::size_t>(sysconf(_SC_AVPHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return std::min({in_machine, free_address_space(), groups.free_bytes()});
}

}  // namespace weft::cpu
