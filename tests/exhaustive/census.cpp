#include "tests/exhaustive/census.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/mining/motifs/shapes.h"

namespace weft::test {
namespace {

constexpr unsigned kLeast = 3;
constexpr unsigned kCodes = 1024;

/// For each size and each code of edges, the motif that they form, or null if they are in pieces.
const std::vector<const Motif*>& motifs_by_code(unsigned size) {
  static const auto tables = [] {
    std::vector made(kLargestMotif + 1, std::vector<const Motif*>(kCodes));
    for (const Motif& motif : all_motifs()) {
      std::array<unsigned, kLargestMotif> place{0, 1, 2, 3, 4};
      do {
        unsigned code = 0;
        for (const PatternEdge& edge : motif.shape.edges) {
          const auto [low, high] = std::minmax(place[edge.from], place[edge.to]);
          code |= edge_bit(low, high);
        }
        made[motif.shape.size()][code] = &motif;
      } while (std::next_permutation(place.begin(), place.begin() + motif.shape.size()));
    }
    return made;
  }();
  return tables[size];
}

/// Visits each connected set once, from its lowest vertex (ESU: Wernicke 2006).
class ConnectedSets {
 public:
  ConnectedSets(GraphView graph, unsigned largest)
      : graph_(graph),
        largest_(largest),
        joined_to_(graph.vertex_count),
        induced_(all_motifs().size(), {0, std::vector<double>(graph.vertex_count)}) {
    for (Vertex root = 0; root < graph.vertex_count; ++root) grow(root, {}, 0);
  }

  const Copies& induced(const Motif& motif) const {
    return induced_[static_cast<std::size_t>(motif.id)];
  }

 private:
  void grow(Vertex vertex, std::span<const Vertex> waiting, unsigned code) {
    const unsigned place = set_.size();
    set_.push_back(vertex);
    code |= joined_to_[vertex] * edge_bit(0, place);
    Copies& copies = induced_[static_cast<std::size_t>(motifs_by_code(place + 1)[code]->id)];
    ++copies.count;
    for (const Vertex member : set_) ++copies.per_vertex[member];
    if (set_.size() < largest_) {
      const std::span neighbours(graph_.targets + graph_.begin(vertex), graph_.degree(vertex));
      std::vector<Vertex> next(waiting.begin(), waiting.end());
      for (const Vertex other : neighbours) {
        if (other > set_[0] && joined_to_[other] == 0) next.push_back(other);
        joined_to_[other] ^= 1U << place;
      }
      for (std::size_t index = 0; index < next.size(); ++index) {
        grow(next[index], std::span(next).subspan(index + 1), code);
      }
      for (const Vertex other : neighbours) joined_to_[other] ^= 1U << place;
    }
    set_.pop_back();
  }

  GraphView graph_;
  unsigned largest_;
  std::vector<Vertex> set_;
  std::vector<unsigned> joined_to_;  // a bit for each place of the set
  std::vector<Copies> induced_;
};

}  // namespace

Census naive_census(GraphView graph, unsigned largest) {
  const ConnectedSets sets(graph, largest);
  Census census;
  for (unsigned size = kLeast; size <= largest; ++size) {
    for (const Motif* motif : motifs_of_size(size)) {
      census[std::string(motif->name)] = {sets.induced(*motif),
                                          {0, std::vector<double>(graph.vertex_count)}};
    }
    const std::vector<const Motif*>& motif_with = motifs_by_code(size);
    for (const Motif* whole : motifs_of_size(size)) {
      const Copies& found = sets.induced(*whole);
      if (found.count == 0) continue;
      const unsigned edges = std::ranges::find(motif_with, whole) - motif_with.begin();
      for (unsigned some = edges; some != 0; some = (some - 1) & edges) {
        if (motif_with[some] == nullptr) continue;
        Copies& all = census[std::string(motif_with[some]->name)].all;
        all.count += found.count;
        for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
          all.per_vertex[vertex] += found.per_vertex[vertex];
        }
      }
    }
  }
  return census;
}

}  // namespace weft::test
