#include "engine/graph/numbered_ids.h"

#include <charconv>
#include <numeric>

#include "engine/core/page_advice.h"
#include "engine/graph/host_vector.h"

namespace weft {
namespace {

std::size_t count_digits(std::uint64_t number) {
  std::size_t digits = 1;
  for (std::uint64_t bound = 10; number >= bound; bound *= 10) ++digits;
  return digits;
}

template <class NumberAt>
Texts spell(Context& host, std::size_t count, NumberAt number_at) {
  std::vector<std::size_t> bounds = host_vector<std::size_t>(host, count + 1);
  cpu::for_each(host, count,
                [&](std::size_t index) { bounds[index + 1] = count_digits(number_at(index)); });
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  std::string characters;
  characters.reserve(bounds.back());
  advise(characters.data(), bounds.back(), MADV_HUGEPAGE);
  characters.resize(bounds.back());
  cpu::for_each(host, count, [&](std::size_t index) {
    std::to_chars(characters.data() + bounds[index], characters.data() + bounds[index + 1],
                  number_at(index));
  });
  return {std::move(characters), std::move(bounds)};
}

}  // namespace

Texts numbered_ids(Context& host, Vertex count, Vertex first) {
  return spell(host, count, [=](std::size_t index) { return first + index; });
}

Texts numbered_ids(Context& host, std::span<const std::uint32_t> numbers) {
  return spell(host, numbers.size(), [=](std::size_t index) { return numbers[index]; });
}

}  // namespace weft
