#pragma once

// The parallel primitives of the CPU back end. Every loop checks for cancel between its chunks.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <typeinfo>
#include <utility>
#include <vector>

#include "engine/core/search.h"
#include "engine/exec/buffer.h"
#include "engine/exec/cpu/cpu_backend.h"
#include "engine/exec/recorder.h"

namespace weft::cpu {

inline unsigned thread_count(Context& context) { return pool_of(context).size(); }

/// Calls body(begin, end, thread) on chunks of [0, count). CPU only.
template <class Body>
void for_each_chunk(Context& context, std::size_t count, std::size_t chunk, Body body) {
  const Progress& progress = context.progress();
  const Timed timed(context, Activity::kKernel, count, [] { return typeid(Body).name(); });
  pool_of(context).run(count, chunk, [&](std::size_t begin, std::size_t end, unsigned thread) {
    progress.throw_if_cancelled();
    body(begin, end, thread);
  });
}

/// For items that take a few nanoseconds each.
inline std::size_t light_chunk(std::size_t count) {
  return std::clamp<std::size_t>(count / 256, 2048, 16384);
}

/// Calls function(index) for each index below `count`, in any order.
template <class Function>
void for_each(Context& context, std::size_t count, Function function) {
  for_each_chunk(context, count, light_chunk(count),
                 [&](std::size_t begin, std::size_t end, unsigned) {
                   const Function local = function;  // so that its captures can stay in registers
                   for (std::size_t index = begin; index < end; ++index) local(index);
                 });
}

/// Calls function(segment, item) for each of the `items` that `segments + 1` offsets divide up,
/// such as each arc with its source. The load is even however uneven the segments are.
template <class T, class Function>
void for_each_in_segments(Context& context, const T* offsets, std::size_t segments,
                          std::size_t items, Function function) {
  for_each_chunk(context, items, light_chunk(items),
                 [&](std::size_t begin, std::size_t end, unsigned) {
                   const Function local = function;
                   std::size_t item = begin;
                   for (std::size_t segment = segment_holding(offsets, segments, begin); item < end;
                        ++segment) {
                     const std::size_t stop = std::min<std::size_t>(end, offsets[segment + 1]);
                     for (; item < stop; ++item) local(segment, item);
                   }
                 });
}

/// Uninitialised room for a loop to fill in order. Its threads would all wait for the same huge
/// page, so here each first takes the fault of another.
template <class T>
Buffer<T> paged_in(Context& context, std::size_t count) {
  Buffer<T> buffer(context, count);
  if (buffer.bytes() <= kHugePage) return buffer;
  for_each_chunk(context, count, kHugePage / sizeof(T),
                 [&](std::size_t begin, std::size_t, unsigned) { buffer.data()[begin] = T{}; });
  return buffer;
}

/// The lanes that share one item: a warp on the GPU, a single thread here. All lanes of a team
/// must reach sync(), sum() and rank() together.
struct Team {
  static constexpr unsigned kSize = 1;

  unsigned lane() const { return 0; }
  /// Lets each lane see what the others have written.
  void sync() const {}
  template <class T>
  T sum(T value) const {
    return value;
  }
  /// `total` plus the number of earlier lanes with `flag` set. Adds all lanes' flags to `total`.
  template <class T>
  T rank(bool flag, T& total) const {
    const T before = total;
    total += flag ? 1 : 0;
    return before;
  }
};

/// Calls function(team, index) for each index below `count`: for items that loop over a list.
template <class Function>
void for_each_team(Context& context, std::size_t count, Function function) {
  for_each_chunk(context, count, 256, [&](std::size_t begin, std::size_t end, unsigned) {
    const Function local = function;
    for (std::size_t index = begin; index < end; ++index) local(Team{}, index);
  });
}

/// Combines value_of(0) .. value_of(count - 1) into `*result`, in back-end memory. The grouping
/// depends on `count` alone, so floating-point results repeat on any number of threads.
template <class T, class Function, class Combine>
void reduce_into(Context& context, std::size_t count, T identity, Function value_of,
                 Combine combine, T* result) {
  constexpr std::size_t kChunk = 4096;
  std::vector<T> partials(divide_up(count, kChunk), identity);
  for_each_chunk(context, count, kChunk, [&](std::size_t begin, std::size_t end, unsigned) {
    T partial = identity;
    for (std::size_t index = begin; index < end; ++index) {
      partial = combine(partial, value_of(index));
    }
    partials[begin / kChunk] = partial;
  });
  *result = identity;
  for (const T& partial : partials) *result = combine(*result, partial);
}

/// Replaces each value by the sum of those before it. For 32- and 64-bit unsigned integers.
template <class T>
void exclusive_scan(Context& context, Buffer<T>& values);

/// A stable sort by the low `key_bits` bits of 32- or 64-bit unsigned keys; higher bits must be 0.
template <class Key>
void sort_pairs(Context& context, Buffer<Key>& keys, Buffer<std::uint32_t>& values, int key_bits);

// Relaxed atomics. Those that change a value return the old one.

template <class T>
T atomic_add(T* target, std::type_identity_t<T> value) {
  return std::atomic_ref(*target).fetch_add(value, std::memory_order_relaxed);
}

template <class T>
T atomic_compare_swap(T* target, std::type_identity_t<T> expected, std::type_identity_t<T> value) {
  std::atomic_ref(*target).compare_exchange_strong(expected, value, std::memory_order_relaxed);
  return expected;
}

/// For unsigned integers.
template <class T>
T atomic_min(T* target, std::type_identity_t<T> value) {
  const std::atomic_ref shared(*target);
  T old = shared.load(std::memory_order_relaxed);
  while (value < old && !shared.compare_exchange_weak(old, value, std::memory_order_relaxed)) {
  }
  return old;
}

template <class T>
T atomic_load(T* target) {
  return std::atomic_ref(*target).load(std::memory_order_relaxed);
}

template <class T>
void atomic_store(T* target, std::type_identity_t<T> value) {
  std::atomic_ref(*target).store(value, std::memory_order_relaxed);
}

/// One thread's additions to bins that all threads share. A few bins often get most, so a sum waits
/// here until another bin needs its place, or this ends.
template <class T>
class PendingSums {
 public:
  explicit PendingSums(T* bins) : bins_(bins) {}
  PendingSums(const PendingSums&) = delete;
  PendingSums& operator=(const PendingSums&) = delete;
  ~PendingSums() {
    for (const auto& [holder, sum] : waiting_) {
      if (sum != 0) atomic_add(bins_ + holder, sum);
    }
  }

  void add(std::size_t bin, T amount) {
    auto& [holder, sum] = waiting_[bin % waiting_.size()];
    if (holder != bin && sum != 0) atomic_add(bins_ + holder, std::exchange(sum, 0));
    holder = bin;
    sum += amount;
  }

 private:
  T* bins_;
  std::array<std::pair<std::size_t, T>, 256> waiting_{};
};

/// Adds amount_of(index) to bins[bin_of(index)] for each index below `count`.
template <class T, class Bin, class Amount>
void add_to_bins(Context& context, std::size_t count, Buffer<T>& bins, Bin bin_of,
                 Amount amount_of) {
  T* const totals = bins.data();
  const std::size_t size = bins.size();
  const unsigned threads = thread_count(context);
  if (size * threads > count) {
    for_each_chunk(context, count, light_chunk(count),
                   [&](std::size_t begin, std::size_t end, unsigned) {
                     PendingSums<T> pending(totals);
                     for (std::size_t index = begin; index < end; ++index)
                       pending.add(bin_of(index), amount_of(index));
                   });
    return;
  }
  // With few bins the threads would fight over cache lines, so each fills a copy of its own.
  Buffer<T> copies = zeros<T>(context, size * threads);
  for_each_chunk(context, count, light_chunk(count),
                 [&](std::size_t begin, std::size_t end, unsigned thread) {
                   T* const own = copies.data() + thread * size;
                   for (std::size_t index = begin; index < end; ++index)
                     own[bin_of(index)] += amount_of(index);
                 });
  for_each(context, size, [&](std::size_t bin) {
    for (unsigned thread = 0; thread < threads; ++thread) {
      totals[bin] += copies.data()[thread * size + bin];
    }
  });
}

}  // namespace weft::cpu
