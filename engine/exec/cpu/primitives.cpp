#include "engine/exec/cpu/primitives.h"

#include <numeric>
#include <utility>

namespace weft::cpu {

template <class T>
void exclusive_scan(Context& context, Buffer<T>& values) {
  const std::size_t chunk = 2 * light_chunk(values.size());
  T* const data = values.data();
  std::vector<T> starts(divide_up(values.size(), chunk));
  for_each_chunk(context, values.size(), chunk, [&](std::size_t begin, std::size_t end, unsigned) {
    starts[begin / chunk] = std::accumulate(data + begin, data + end, T{0});
  });
  T total = 0;
  for (T& start : starts) start = std::exchange(total, total + start);
  for_each_chunk(context, values.size(), chunk, [&](std::size_t begin, std::size_t end, unsigned) {
    T running = starts[begin / chunk];
    for (std::size_t index = begin; index < end; ++index) {
      data[index] = std::exchange(running, running + data[index]);
    }
  });
}

// A least-significant-digit radix sort. Each chunk counts its digits, a scan gives every
// (digit, chunk) pair its place, and the chunks scatter independently.
template <class Key>
void sort_pairs(Context& context, Buffer<Key>& keys, Buffer<std::uint32_t>& values, int key_bits) {
  constexpr int kMostDigitBits = 11;
  const std::size_t count = keys.size();
  if (count < 2) return;

  const int digit_bits = divide_up(key_bits, divide_up(key_bits, kMostDigitBits));
  const std::size_t digits = std::size_t{1} << digit_bits;
  const std::size_t chunk_size = std::clamp<std::size_t>(
      divide_up<std::size_t>(count, thread_count(context)), 1 << 12, 1 << 17);
  const std::size_t chunks = divide_up(count, chunk_size);
  auto sorted_keys = paged_in<Key>(context, count);
  auto sorted_values = paged_in<std::uint32_t>(context, count);
  std::vector<std::size_t> places(chunks * digits);

  for (int shift = 0; shift < key_bits; shift += digit_bits) {
    const auto digit_of = [=](Key key) { return (key >> shift) & (digits - 1); };
    std::ranges::fill(places, 0);
    for_each_chunk(context, count, chunk_size, [&](std::size_t begin, std::size_t end, unsigned) {
      std::size_t* const own = &places[begin / chunk_size * digits];
      for (std::size_t index = begin; index < end; ++index) ++own[digit_of(keys.data()[index])];
    });
    std::size_t total = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        std::size_t& place = places[chunk * digits + digit];
        place = std::exchange(total, total + place);
      }
    }
    for_each_chunk(context, count, chunk_size, [&](std::size_t begin, std::size_t end, unsigned) {
      std::size_t* const own = &places[begin / chunk_size * digits];
      for (std::size_t index = begin; index < end; ++index) {
        const Key key = keys.data()[index];
        const std::size_t place = own[digit_of(key)]++;
        sorted_keys.data()[place] = key;
        sorted_values.data()[place] = values.data()[index];
      }
    });
    keys.swap(sorted_keys);
    values.swap(sorted_values);
  }
}

template void exclusive_scan(Context&, Buffer<std::uint32_t>&);
template void exclusive_scan(Context&, Buffer<std::uint64_t>&);
template void sort_pairs(Context&, Buffer<std::uint32_t>&, Buffer<std::uint32_t>&, int);
template void sort_pairs(Context&, Buffer<std::uint64_t>&, Buffer<std::uint32_t>&, int);

}  // namespace weft::cpu
