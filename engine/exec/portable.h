#pragma once

// The header of a portable file: one that is compiled once for each back end.
//
// Such a file puts everything in `namespace weft::WEFT_BACKEND`, or the linker would keep only one
// of the two bodies. Its lambdas are written `[=] WEFT_DEVICE(...)` and capture pointers and views.
// cpu/primitives.h documents the primitives; cuda/primitives.cuh has the same set.

#ifdef __CUDACC__
#define WEFT_BACKEND cuda
#define WEFT_DEVICE __device__
#include "engine/exec/cuda/primitives.cuh"
#else
#define WEFT_BACKEND cpu
#define WEFT_DEVICE
#include "engine/exec/cpu/primitives.h"
#endif

#include <bit>

#include "engine/core/search.h"

namespace weft::WEFT_BACKEND {

/// How many key bits a sort needs for values up to `largest`.
inline int bits_for(std::uint64_t largest) { return static_cast<int>(std::bit_width(largest | 1)); }

/// The buffer of value_of(0) .. value_of(count - 1).
template <class T, class Function>
Buffer<T> tabulate(Context& context, std::size_t count, Function value_of) {
  Buffer<T> buffer = paged_in<T>(context, count);
  T* const values = buffer.data();
  for_each(context, count, [=] WEFT_DEVICE(std::size_t index) { values[index] = value_of(index); });
  return buffer;
}

template <class T>
Buffer<T> sequence(Context& context, std::size_t count) {
  return tabulate<T>(context, count,
                     [] WEFT_DEVICE(std::size_t index) { return static_cast<T>(index); });
}

/// The `count + 1` offsets that bound segments of the given sizes. The last is their total.
template <class T, class Function>
Buffer<T> offsets_from_sizes(Context& context, std::size_t count, Function size_of) {
  Buffer<T> offsets = tabulate<T>(context, count + 1, [=] WEFT_DEVICE(std::size_t index) {
    return index < count ? static_cast<T>(size_of(index)) : T{0};
  });
  exclusive_scan(context, offsets);
  return offsets;
}

/// value_of(index) for each index below `count` at which keep(index) holds, in order.
template <class T, class Keep, class Function>
Buffer<T> tabulate_where(Context& context, std::uint32_t count, Keep keep, Function value_of) {
  const auto places = offsets_from_sizes<std::uint32_t>(context, count, keep);
  Buffer<T> kept(context, read_last(context, places));
  const std::uint32_t* const place_of = places.data();
  T* const values = kept.data();
  for_each(context, count, [=] WEFT_DEVICE(std::size_t index) {
    if (place_of[index] != place_of[index + 1]) values[place_of[index]] = value_of(index);
  });
  return kept;
}

/// The `segments + 1` offsets at which each key from 0 up starts in a sorted array.
template <class T, class Key>
Buffer<T> offsets_from_keys(Context& context, std::size_t segments, const Buffer<Key>& sorted) {
  const Key* const keys = sorted.data();
  const std::size_t count = sorted.size();
  return tabulate<T>(context, segments + 1, [=] WEFT_DEVICE(std::size_t key) {
    return static_cast<T>(first_at_least(keys, std::size_t{0}, count, key));
  });
}

template <class T>
Buffer<T> filled(Context& context, std::size_t count, T value) {
  return tabulate<T>(context, count, [=] WEFT_DEVICE(std::size_t) { return value; });
}

/// The inverse of a permutation.
template <class T>
Buffer<T> invert(Context& context, const Buffer<T>& permutation) {
  Buffer<T> inverse(context, permutation.size());
  const T* const from = permutation.data();
  T* const to = inverse.data();
  for_each(context, permutation.size(),
           [=] WEFT_DEVICE(std::size_t index) { to[from[index]] = static_cast<T>(index); });
  return inverse;
}

/// Combines value_of(0) .. value_of(count - 1) and returns the result to the host.
template <class T, class Function, class Combine>
T reduce(Context& context, std::size_t count, T identity, Function value_of, Combine combine) {
  Buffer<T> result(context, 1);
  reduce_into(context, count, identity, value_of, combine, result.data());
  return read_last(context, result);
}

template <class T, class Function>
T sum(Context& context, std::size_t count, Function value_of) {
  return reduce(context, count, T{0}, value_of, [] WEFT_DEVICE(T a, T b) { return a + b; });
}

template <class T, class Function>
T minimum(Context& context, std::size_t count, T most, Function value_of) {
  return reduce(context, count, most, value_of, [] WEFT_DEVICE(T a, T b) { return b < a ? b : a; });
}

template <class T, class Function>
T maximum(Context& context, std::size_t count, T least, Function value_of) {
  return reduce(context, count, least, value_of,
                [] WEFT_DEVICE(T a, T b) { return a < b ? b : a; });
}

}  // namespace weft::WEFT_BACKEND
