#include "engine/exec/backend.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/exec/context.h"
#include "engine/exec/cpu/cpu_backend.h"
#include "engine/exec/cuda/cuda_backend.h"

namespace weft {
namespace {

std::shared_ptr<Backend> open_one(const BackendOptions& options) {
#if WEFT_HAS_CUDA
  if (options.choice != BackendChoice::kCpu && why_no_cuda().empty()) return cuda::open(options);
#endif
  if (options.choice == BackendChoice::kCuda) {
    throw ResourceError("the CUDA back end cannot be used: " + why_no_cuda());
  }
  return cpu::open(options);
}

}  // namespace

std::size_t Backend::peak_bytes() const {
  std::size_t bytes = meter_.peak();
  for (const std::shared_ptr<Backend>& partner : partners_) bytes += partner->peak_bytes();
  return bytes;
}

std::size_t Backend::available_bytes() const {
  return std::min(free_hardware_bytes(), meter_.headroom());
}

void Backend::throw_if_given_up() const {
  if (lost_) throw ResourceError("the device has failed");
}

std::string why_no_cuda() {
#if WEFT_HAS_CUDA
  static const std::string reason = cuda::probe();
  return reason;
#else
  return "this build of Weft has no CUDA support";
#endif
}

std::shared_ptr<Backend> open_backend(const BackendOptions& options) {
  const std::size_t count = options.devices.size();
  if (count <= 1) return open_one(options);
  BackendOptions one = options;
  if (options.memory_limit != 0) one.memory_limit = std::max(options.memory_limit, count) / count;
  std::shared_ptr<Backend> first;
  for (const unsigned device : options.devices) {
    one.devices = {device};
    if (first) {
      first->add_partner(open_one(one));
    } else {
      first = open_one(one);
    }
  }
  return first;
}

std::shared_ptr<Context> create_host_context(unsigned threads) {
  return cpu::open({BackendChoice::kCpu, threads})->create_context(Priority::kNormal);
}

std::shared_ptr<Context> create_side_context(Context& context, std::size_t most_bytes) {
  Backend& backend = context.backend();
  std::shared_ptr<Context> side = context.kind() == BackendKind::kCpu
                                      ? cpu::create_spilling_context(backend, most_bytes)
                                      : create_host_context(backend.host_threads());
  side->report_with(context);
  return side;
}

}  // namespace weft
