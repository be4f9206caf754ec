#include "engine/mining/count.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "engine/core/error.h"

namespace weft {

Count subtract_counts(Count whole, Count part) {
  if (part > whole) {
    throw std::logic_error("a count came out below zero, at " + digits_of(whole) + " less " +
                           digits_of(part));
  }
  return whole == too_many() ? whole : whole - part;
}

Count binomial(std::uint64_t n, unsigned k) {
  if (k > n) return 0;
  Count ways = 1;
  for (std::uint64_t chosen = 1; chosen <= std::min<std::uint64_t>(k, n - k); ++chosen) {
    // Dividing first keeps every step within the size of its result.
    const std::uint64_t shared = std::gcd(static_cast<std::uint64_t>(ways % chosen), chosen);
    ways = multiply_counts(ways / shared, (n - chosen + 1) / (chosen / shared));
    if (ways == too_many()) break;
  }
  return ways;
}

Count exact(Count count, const std::string& what) {
  if (count == too_many()) {
    throw ResourceError("there are 2^128 " + what + " or more, which is more than Weft can count");
  }
  return count;
}

Count roughly(double estimate) {
  Count unit = 1;
  estimate = std::min(estimate, 1e38);
  while (estimate >= 100) {
    estimate /= 10;
    unit *= 10;
  }
  return unit * static_cast<Count>(std::round(estimate));
}

std::string digits_of(Count count) {
  std::string digits;
  for (; count != 0 || digits.empty(); count /= 10) digits += static_cast<char>('0' + count % 10);
  std::reverse(digits.begin(), digits.end());
  return digits;
}

std::string format_wide_count(Count count) {
  std::string text = digits_of(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

}  // namespace weft
