#pragma once

// The parallel primitives of the CUDA back end; cpu/primitives.h says what each one means.
// Thrust and CUB stay in primitives.cu, because they take a file's compile time from 3 s to 20.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "engine/core/search.h"
#include "engine/exec/buffer.h"
#include "engine/exec/cuda/runtime.cuh"

namespace weft::cuda {

inline constexpr unsigned kBlockSize = 256;

template <class T>
Buffer<T> paged_in(Context& context, std::size_t count) {
  return Buffer<T>(context, count);
}

struct Team {
  static constexpr unsigned kSize = kWarpSize;

  __device__ unsigned lane() const { return lane_id(); }
  __device__ void sync() const { __syncwarp(); }
  template <class T>
  __device__ T sum(T value) const {
    return warp_sum(value);
  }
  template <class T>
  __device__ T rank(bool flag, T& total) const {
    const unsigned flags = __ballot_sync(kAllLanes, flag);
    const T before = total + __popc(flags & ((1U << lane()) - 1));
    total += __popc(flags);
    return before;
  }
};

namespace detail {

template <class Function>
__global__ void __launch_bounds__(kBlockSize)
    for_each_kernel(std::size_t count, Function function) {
  // A lambda that captured a container would compile, and then read host memory.
  static_assert(std::is_trivially_destructible_v<Function>);
  if (global_thread() < count) function(global_thread());
}

template <class Function>
__global__ void __launch_bounds__(kBlockSize)
    for_each_team_kernel(std::size_t count, Function function) {
  static_assert(std::is_trivially_destructible_v<Function>);
  const std::size_t index = global_thread() / kWarpSize;
  if (index < count) function(Team{}, index);
}

inline constexpr unsigned kItemsPerBlock = 8 * kBlockSize;

template <class T, class Function>
__global__ void __launch_bounds__(kBlockSize)
    segments_kernel(const T* offsets, std::size_t segments, std::size_t items, Function function) {
  static_assert(std::is_trivially_destructible_v<Function>);
  // Two threads find the block's first and last segment, so that the rest search only between.
  __shared__ std::size_t bounds[2];
  const std::size_t begin = std::size_t{blockIdx.x} * kItemsPerBlock;
  const std::size_t end = begin + kItemsPerBlock < items ? begin + kItemsPerBlock : items;
  if (threadIdx.x < 2) {
    bounds[threadIdx.x] = segment_holding(offsets, segments, threadIdx.x == 0 ? begin : end - 1);
  }
  __syncthreads();
  const std::size_t first = bounds[0];
  const auto count = static_cast<unsigned>(bounds[1] - first + 1);
  for (std::size_t item = begin + threadIdx.x; item < end; item += kBlockSize) {
    function(first + segment_holding(offsets + first, count, item), item);
  }
}

template <class T, class Function, class Combine>
__global__ void __launch_bounds__(kBlockSize)
    reduce_kernel(std::size_t count, T identity, Function value_of, Combine combine, T* results) {
  __shared__ T partials[kBlockSize];
  T partial = identity;
  for (std::size_t index = global_thread(); index < count; index += gridDim.x * kBlockSize) {
    partial = combine(partial, value_of(index));
  }
  partials[threadIdx.x] = partial;
  for (unsigned half = kBlockSize / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) {
      partials[threadIdx.x] = combine(partials[threadIdx.x], partials[threadIdx.x + half]);
    }
  }
  if (threadIdx.x == 0) results[blockIdx.x] = partials[0];
}

template <class T>
struct ElementOf {
  const T* values;
  __device__ T operator()(std::size_t index) const { return values[index]; }
};

/// CUDA's 64-bit atomics take `unsigned long long`, which is not std::uint64_t on Linux.
template <class T>
using AtomicWord = std::conditional_t<std::is_same_v<T, std::uint64_t>, unsigned long long, T>;

}  // namespace detail

template <class Function>
void for_each(Context& context, std::size_t count, Function function) {
  launch(context, detail::for_each_kernel<Function>,
         {divide_up<std::size_t>(count, kBlockSize), kBlockSize}, count, function);
}

template <class T, class Function>
void for_each_in_segments(Context& context, const T* offsets, std::size_t segments,
                          std::size_t items, Function function) {
  launch(context, detail::segments_kernel<T, Function>,
         {divide_up<std::size_t>(items, detail::kItemsPerBlock), kBlockSize}, offsets, segments,
         items, function);
}

template <class Function>
void for_each_team(Context& context, std::size_t count, Function function) {
  launch(context, detail::for_each_team_kernel<Function>,
         {divide_up<std::size_t>(count, kBlockSize / kWarpSize), kBlockSize}, count, function);
}

template <class T, class Function, class Combine>
void reduce_into(Context& context, std::size_t count, T identity, Function value_of,
                 Combine combine, T* result) {
  const std::size_t blocks = std::clamp<std::size_t>(count / kBlockSize, 1, 1024);
  Buffer<T> partials(context, blocks > 1 ? blocks : 0);
  launch(context, detail::reduce_kernel<T, Function, Combine>, {blocks, kBlockSize}, count,
         identity, value_of, combine, blocks > 1 ? partials.data() : result);
  if (blocks == 1) return;
  launch(context, detail::reduce_kernel<T, detail::ElementOf<T>, Combine>, {1, kBlockSize}, blocks,
         identity, detail::ElementOf<T>{partials.data()}, combine, result);
}

template <class T>
void exclusive_scan(Context& context, Buffer<T>& values);

template <class Key>
void sort_pairs(Context& context, Buffer<Key>& keys, Buffer<std::uint32_t>& values, int key_bits);

/// Sums the values of each run of equal keys, shrinking both buffers. CUDA only.
void sum_by_key(Context& context, Buffer<std::uint64_t>& keys, Buffer<std::uint32_t>& values);

template <class T>
__device__ T atomic_add(T* target, std::type_identity_t<T> value) {
  return atomicAdd(reinterpret_cast<detail::AtomicWord<T>*>(target), value);
}

template <class T>
__device__ T atomic_compare_swap(T* target, std::type_identity_t<T> expected,
                                 std::type_identity_t<T> value) {
  return atomicCAS(reinterpret_cast<detail::AtomicWord<T>*>(target), expected, value);
}

template <class T>
__device__ T atomic_min(T* target, std::type_identity_t<T> value) {
  return atomicMin(reinterpret_cast<detail::AtomicWord<T>*>(target), value);
}

template <class T>
__device__ T atomic_load(T* target) {
  return *static_cast<volatile T*>(target);
}

template <class T>
__device__ void atomic_store(T* target, std::type_identity_t<T> value) {
  *static_cast<volatile T*>(target) = value;
}

template <class T, class Bin, class Amount>
void add_to_bins(Context& context, std::size_t count, Buffer<T>& bins, Bin bin_of,
                 Amount amount_of) {
  T* const totals = bins.data();
  // One bin often gets nearly everything, so with work to spare a thread adds up what it can first.
  const std::size_t threads = std::min<std::size_t>(count, std::size_t{1} << 18);
  for_each(context, threads, [=] __device__(std::size_t first) {
    auto bin = bin_of(first);
    T pending = amount_of(first);
    for (std::size_t index = first + threads; index < count; index += threads) {
      if (const auto next = bin_of(index); next != bin) {
        atomic_add(totals + bin, pending);
        bin = next;
        pending = 0;
      }
      pending += amount_of(index);
    }
    atomic_add(totals + bin, pending);
  });
}

}  // namespace weft::cuda
