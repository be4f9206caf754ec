#include <algorithm>
#include <span>

#include "engine/mining/orbits/orbits.h"

namespace weft {
namespace {

// In the order of Shape from kEdge, and of each shape's vertices.
constexpr std::uint8_t kOrbits[][kLargestMotif] = {{0, 0},
                                                   {2, 1, 1},
                                                   {3, 3, 3},
                                                   {7, 6, 6, 6},
                                                   {4, 5, 5, 4},
                                                   {11, 10, 10, 9},
                                                   {8, 8, 8, 8},
                                                   {13, 12, 13, 12},
                                                   {14, 14, 14, 14},
                                                   {23, 22, 22, 22, 22},
                                                   {21, 19, 19, 20, 18},
                                                   {15, 16, 17, 16, 15},
                                                   {33, 32, 32, 31, 31},
                                                   {26, 26, 25, 24, 24},
                                                   {30, 29, 29, 28, 27},
                                                   {38, 37, 36, 37, 35},
                                                   {34, 34, 34, 34, 34},
                                                   {42, 40, 41, 40, 39},
                                                   {48, 47, 48, 46, 45},
                                                   {44, 43, 43, 43, 43},
                                                   {53, 53, 51, 51, 52},
                                                   {50, 49, 50, 49, 49},
                                                   {58, 57, 57, 57, 56},
                                                   {55, 55, 54, 54, 54},
                                                   {61, 59, 60, 60, 59},
                                                   {63, 64, 63, 64, 62},
                                                   {68, 68, 68, 68, 69},
                                                   {67, 67, 66, 66, 65},
                                                   {71, 71, 71, 70, 70},
                                                   {72, 72, 72, 72, 72}};

/// Counts the maps from one motif onto another, for one vertex of each orbit on either side.
class FoldingSearch {
 public:
  FoldingSearch(const Motif& from, const Motif& onto)
      : from_(from.shape.neighbours()),
        onto_(onto.shape.neighbours()),
        images_(from_.size()),
        maps_(from_.size() * kLargestMotif) {
    place(0, 0);
  }

  unsigned maps(unsigned root, unsigned image) const { return maps_[root * kLargestMotif + image]; }

 private:
  void place(unsigned vertex, PlaceSet covered) {
    if (count_bits(covered) + (from_.size() - vertex) < onto_.size()) return;
    if (vertex == from_.size()) {
      for (unsigned root = 0; root < vertex; ++root) ++maps_[root * kLargestMotif + images_[root]];
      return;
    }
    PlaceSet allowed = (1U << onto_.size()) - 1;
    for (unsigned earlier = 0; earlier < vertex; ++earlier) {
      if (has_bit(from_[vertex], earlier)) allowed &= onto_[images_[earlier]];
    }
    for (; allowed != 0; allowed &= allowed - 1) {
      images_[vertex] = lowest_bit(allowed);
      place(vertex + 1, covered | 1U << images_[vertex]);
    }
  }

  std::vector<PlaceSet> from_;
  std::vector<PlaceSet> onto_;
  std::vector<unsigned> images_;
  std::vector<unsigned> maps_;
};

void add_foldings(const Motif& from, const Motif& onto, std::vector<Folding>& foldings) {
  const FoldingSearch search(from, onto);
  const std::vector<unsigned> roots = orbits_of(from);
  const std::vector<unsigned> images = orbits_of(onto);
  const auto is_first = [](const std::vector<unsigned>& orbits, unsigned vertex) {
    return std::ranges::find(orbits, orbits[vertex]) == orbits.begin() + vertex;
  };
  for (unsigned root = 0; root < roots.size(); ++root) {
    for (unsigned image = 0; image < images.size(); ++image) {
      if (!is_first(roots, root) || !is_first(images, image) || search.maps(root, image) == 0)
        continue;
      foldings.push_back({static_cast<std::uint8_t>(roots[root]),
                          static_cast<std::uint8_t>(images[image]),
                          static_cast<std::uint16_t>(search.maps(root, image))});
    }
  }
}

}  // namespace

unsigned orbit_count(unsigned size) { return orbits_of(*motifs_of_size(size).back())[0] + 1; }

std::vector<unsigned> orbits_of(const Motif& motif) {
  const std::uint8_t* const orbits = kOrbits[static_cast<unsigned>(motif.id) - 1];
  return {orbits, orbits + motif.shape.size()};
}

std::vector<Folding> orbit_foldings(unsigned size) {
  std::vector<Folding> foldings;
  // A graphlet folds onto smaller ones, and onto denser ones of its size.
  for (unsigned vertices = 2; vertices <= size; ++vertices) {
    std::vector<const Motif*> densest_first = motifs_of_size(vertices);
    std::ranges::reverse(densest_first);
    for (const Motif* const onto : densest_first) {
      const std::size_t first = foldings.size();
      add_foldings(*onto, *onto, foldings);
      for (const Motif& from : all_motifs()) {
        if (&from != onto && from.shape.size() >= vertices && from.shape.size() <= size)
          add_foldings(from, *onto, foldings);
      }
      std::ranges::stable_sort(std::span(foldings).subspan(first), {}, &Folding::onto);
    }
  }
  return foldings;
}

}  // namespace weft
