#include "engine/mining/pattern/symmetry.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/core/bits.h"
#include "engine/core/hash.h"

namespace weft {
namespace {

/// For each vertex, a hash of all that is known to tell it from the others.
using Colours = std::vector<std::uint64_t>;

Colours sorted(Colours colours) {
  std::sort(colours.begin(), colours.end());
  return colours;
}

std::size_t distinct(const Colours& colours) {
  Colours all = sorted(colours);
  return std::unique(all.begin(), all.end()) - all.begin();
}

/// Mixes in the neighbours' colours until that tells no more vertices apart.
Colours refined(const Pattern& pattern, Colours colours) {
  for (std::size_t before = 0, now = distinct(colours); now > before; now = distinct(colours)) {
    before = now;
    Colours next(colours.size());
    const auto mix_in = [&](const PatternEdge& edge, Word kind) {
      next[edge.from] += random_bits(colours[edge.to], (kind | edge.way) << 32 | edge.label);
      next[edge.to] +=
          random_bits(colours[edge.from], (kind | turned(edge.way)) << 32 | edge.label);
    };
    for (const PatternEdge& edge : pattern.edges) mix_in(edge, 0);
    for (const PatternEdge& gap : pattern.gaps) mix_in(gap, kBothWays + 1);
    for (std::size_t vertex = 0; vertex < next.size(); ++vertex) {
      colours[vertex] = random_bits(mix(next[vertex]), colours[vertex]);
    }
  }
  return colours;
}

Colours first_colours(const Pattern& pattern) {
  return refined(pattern, Colours(pattern.labels.begin(), pattern.labels.end()));
}

Colours singled_out(const Pattern& pattern, Colours colours, unsigned vertex) {
  colours[vertex] = mix(~colours[vertex]);
  return refined(pattern, std::move(colours));
}

/// The least colour that several vertices have.
std::optional<std::uint64_t> shared_colour(const Colours& colours) {
  const Colours all = sorted(colours);
  const auto found = std::adjacent_find(all.begin(), all.end());
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::vector<unsigned> order_by(const Colours& colours) {
  std::vector<unsigned> order(colours.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](unsigned a, unsigned b) { return colours[a] < colours[b]; });
  return order;
}

/// Whether some symmetry turns one colouring into the other.
bool equivalent(const Pattern& pattern, const Colours& from, const Colours& to) {
  if (sorted(from) != sorted(to)) return false;
  const std::optional<std::uint64_t> colour = shared_colour(from);
  if (!colour) return pattern.reordered(order_by(from)) == pattern.reordered(order_by(to));
  const Colours chosen =
      singled_out(pattern, from, std::find(from.begin(), from.end(), *colour) - from.begin());
  for (unsigned image = 0; image < pattern.size(); ++image) {
    if (to[image] == *colour && equivalent(pattern, chosen, singled_out(pattern, to, image))) {
      return true;
    }
  }
  return false;
}

/// Of all ways to tell the remaining vertices apart, the one that gives the least pattern.
std::vector<unsigned> least_order(const Pattern& pattern, const Colours& colours) {
  const std::optional<std::uint64_t> colour = shared_colour(colours);
  if (!colour) return order_by(colours);
  std::vector<Colours> tried;
  std::vector<unsigned> least;
  for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
    if (colours[vertex] != *colour) continue;
    const Colours choice = singled_out(pattern, colours, vertex);
    const auto same = [&](const Colours& other) { return equivalent(pattern, other, choice); };
    if (std::any_of(tried.begin(), tried.end(), same)) continue;
    tried.push_back(choice);
    const std::vector<unsigned> order = least_order(pattern, choice);
    if (least.empty() || pattern.reordered(order) < pattern.reordered(least)) least = order;
  }
  return least;
}

}  // namespace

PlaceSet orbit_of(const Pattern& pattern, unsigned vertex, unsigned fixed) {
  Colours colours = first_colours(pattern);
  for (unsigned kept = 0; kept < fixed; ++kept) colours = singled_out(pattern, colours, kept);
  const Colours chosen = singled_out(pattern, colours, vertex);
  PlaceSet orbit = 1U << vertex;
  for (unsigned image = 0; image < pattern.size(); ++image) {
    if (image != vertex && colours[image] == colours[vertex] &&
        equivalent(pattern, chosen, singled_out(pattern, colours, image))) {
      orbit |= 1U << image;
    }
  }
  return orbit;
}

Count count_symmetries(const Pattern& pattern) {
  Count count = 1;
  for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
    count *= count_bits(orbit_of(pattern, vertex, vertex));
  }
  return count;
}

std::vector<unsigned> canonical_order(const Pattern& pattern) {
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  std::vector<unsigned> preferred = least_order(pattern, first_colours(pattern));
  std::stable_sort(preferred.begin(), preferred.end(), [&](unsigned a, unsigned b) {
    const unsigned degree_a = count_bits(neighbours[a]);
    const unsigned degree_b = count_bits(neighbours[b]);
    return degree_a != degree_b ? degree_a > degree_b : pattern.labels[a] < pattern.labels[b];
  });
  std::vector<unsigned> order{preferred[0]};
  PlaceSet placed = 1U << order[0];
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const unsigned vertex : preferred) {
      if (!has_bit(neighbours[order[next]] & ~placed, vertex)) continue;
      order.push_back(vertex);
      placed |= 1U << vertex;
    }
  }
  return order;
}

}  // namespace weft
