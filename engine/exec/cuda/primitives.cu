#include "engine/exec/cuda/primitives.cuh"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/system_error.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

namespace weft::cuda {
namespace {

/// Runs a CUB algorithm, which is called once to size its scratch memory and once to work.
template <class Algorithm>
void run_cub(Context& context, const char* action, std::size_t items, Algorithm algorithm) {
  context.progress().throw_if_cancelled();
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), action);
  Buffer<std::byte> scratch(context, std::max<std::size_t>(bytes, 1));
  const Timed timed(context, Activity::kKernel, items, action);
  check(algorithm(scratch.data(), bytes), action);
}

/// Gives Thrust its scratch memory from the context's pool.
struct PoolAllocator {
  using value_type = char;
  Context* context;

  char* allocate(std::ptrdiff_t bytes) const {
    return static_cast<char*>(context->allocate(bytes));
  }
  void deallocate(char* memory, std::size_t bytes) const { context->deallocate(memory, bytes); }
};

}  // namespace

template <class T>
void exclusive_scan(Context& context, Buffer<T>& values) {
  if (values.empty()) return;
  run_cub(context, "add up running totals", values.size(), [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values.data(), values.size(),
                                         stream_of(context));
  });
}

template <class Key>
void sort_pairs(Context& context, Buffer<Key>& keys, Buffer<std::uint32_t>& values, int key_bits) {
  if (keys.size() < 2) return;
  Buffer<Key> spare_keys(context, keys.size());
  Buffer<std::uint32_t> spare_values(context, keys.size());
  cub::DoubleBuffer<Key> both_keys(keys.data(), spare_keys.data());
  cub::DoubleBuffer<std::uint32_t> both_values(values.data(), spare_values.data());
  run_cub(context, "sort keys", keys.size(), [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values, keys.size(), 0,
                                           key_bits, stream_of(context));
  });
  if (both_keys.Current() != keys.data()) keys.swap(spare_keys);
  if (both_values.Current() != values.data()) values.swap(spare_values);
}

void sum_by_key(Context& context, Buffer<std::uint64_t>& keys, Buffer<std::uint32_t>& values) {
  if (keys.empty()) return;
  Buffer<std::uint64_t> distinct(context, keys.size());
  Buffer<std::uint32_t> sums(context, keys.size());
  PoolAllocator allocator{&context};
  std::size_t runs = 0;
  try {
    const Timed timed(context, Activity::kKernel, keys.size(), "summing by key");
    runs = thrust::reduce_by_key(thrust::cuda::par_nosync(allocator).on(stream_of(context)),
                                 keys.data(), keys.data() + keys.size(), values.data(),
                                 distinct.data(), sums.data())
               .first -
           distinct.data();
  } catch (const thrust::system_error& error) {
    check(static_cast<cudaError_t>(error.code().value()), "merging edges");
    throw;
  }
  distinct.truncate(runs);
  sums.truncate(runs);
  keys.swap(distinct);
  values.swap(sums);
}

template void exclusive_scan(Context&, Buffer<std::uint32_t>&);
template void exclusive_scan(Context&, Buffer<std::uint64_t>&);
template void sort_pairs(Context&, Buffer<std::uint32_t>&, Buffer<std::uint32_t>&, int);
template void sort_pairs(Context&, Buffer<std::uint64_t>&, Buffer<std::uint32_t>&, int);

}  // namespace weft::cuda
