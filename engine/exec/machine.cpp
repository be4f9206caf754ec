#include "engine/exec/machine.h"

#include <sys/utsname.h>

#include <fstream>

#include "engine/exec/backend.h"
#include "engine/exec/context.h"
#include "engine/exec/cuda/cuda_backend.h"

namespace weft {
namespace {

/// What follows `key` on the first line that starts with it.
std::string setting_in(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    const std::size_t first = line.find_first_not_of(" \t:=\"", key.size());
    if (first != std::string::npos) return line.substr(first, line.find('"', first) - first);
  }
  return "unknown";
}

}  // namespace

Machine describe_machine() {
  Machine machine;
  utsname kernel{};
  uname(&kernel);
  machine.system = setting_in("/etc/os-release", "PRETTY_NAME") + ", " + kernel.sysname + ' ' +
                   kernel.release + ", " + kernel.machine;
  machine.compiler = __VERSION__;
  machine.processor = setting_in("/proc/cpuinfo", "model name");
  const auto host = create_host_context();
  machine.threads = host->backend().description();
  machine.free_bytes = host->backend().available_bytes();
  machine.why_no_cuda = why_no_cuda();
#if WEFT_HAS_CUDA
  cuda::describe_gpus(machine);
#endif
  return machine;
}

}  // namespace weft
