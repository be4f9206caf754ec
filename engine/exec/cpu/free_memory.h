#pragma once

// How much memory the system would still give this process.

#include <cstddef>
#include <filesystem>
#include <vector>

namespace weft::cpu {

/// The least of what the machine, the process's limits and its control groups leave.
std::size_t free_memory();

/// What `ulimit -v` and `ulimit -d` leave. The largest number if neither is set.
std::size_t free_address_space();

/// The memory limits of a process's control groups, as containers and job schedulers set them.
class ControlGroups {
 public:
  /// `membership` is a file such as /proc/self/cgroup.
  ControlGroups(const std::filesystem::path& membership, const std::filesystem::path& mount);

  /// The largest number if none has a limit.
  std::size_t free_bytes() const;

 private:
  struct Limit {
    std::size_t bytes;
    std::filesystem::path usage;
    const char* cache_key;
  };

  std::vector<Limit> limits_;
};

}  // namespace weft::cpu
