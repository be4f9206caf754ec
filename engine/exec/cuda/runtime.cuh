#pragma once

// What hand-written kernels need: the stream, checked launches and warp helpers.

#include <cuda_runtime.h>

#include <cstddef>

#include "engine/exec/context.h"
#include "engine/exec/recorder.h"

namespace weft::cuda {

inline constexpr unsigned kWarpSize = 32;
inline constexpr unsigned kAllLanes = 0xFFFFFFFFU;

/// Throws ResourceError if `status` is an error. `action` completes "while ...".
void check(cudaError_t status, const char* action);

cudaStream_t stream_of(Context& context);
unsigned multiprocessor_count(Context& context);
/// The mangled name.
const char* kernel_symbol(const void* kernel);

struct LaunchShape {
  std::size_t blocks;
  unsigned threads;
  std::size_t shared_bytes = 0;
};

/// Queues a kernel, unless the job was cancelled. With no blocks it does nothing.
template <class... Parameters, class... Arguments>
void launch(Context& context, void (*kernel)(Parameters...), LaunchShape shape,
            Arguments... arguments) {
  context.progress().throw_if_cancelled();
  if (shape.blocks == 0) return;
  const Timed timed(context, Activity::kKernel, shape.blocks * shape.threads,
                    [kernel] { return kernel_symbol(reinterpret_cast<const void*>(kernel)); });
  kernel<<<static_cast<unsigned>(shape.blocks), shape.threads, shape.shared_bytes,
           stream_of(context)>>>(arguments...);
  check(cudaGetLastError(), "starting a kernel");
}

__device__ inline std::size_t global_thread() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline unsigned lane_id() { return threadIdx.x % kWarpSize; }

/// The sum over each aligned group of `kLanes` lanes, in all of them. The whole warp must call it.
template <unsigned kLanes = kWarpSize, class T>
__device__ T warp_sum(T value) {
  for (unsigned distance = kLanes / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(kAllLanes, value, distance);
  }
  return value;
}

}  // namespace weft::cuda
