#pragma once

// Bron and Kerbosch's search (1973) with Tomita's pivots (2006), for the cliques whose first vertex
// is one root (Eppstein, Löffler and Strash 2010). It keeps its stack in memory of its own, so that
// it can stop after any step.

#include "engine/mining/list/adjacency.h"

namespace weft {

/// By rising degree, so that no vertex has more than sqrt(2 * edges) neighbours after it.
WEFT_HOST_DEVICE inline bool comes_before(const GraphView& graph, Vertex a, Vertex b) {
  return graph.degree(a) != graph.degree(b) ? graph.degree(a) < graph.degree(b) : a < b;
}

class RootSearch {
 public:
  /// The memory for a root with so many neighbours in all, and after it.
  WEFT_HOST_DEVICE static Offset words_for(Vertex degree, Vertex later) {
    return RootSearch(nullptr, degree, later).bit_words() + Offset{degree} + 2 * later + 2;
  }

  WEFT_HOST_DEVICE RootSearch(Word* memory, Vertex degree, Vertex later)
      : memory_(memory), degree_(degree), later_(later), width_(divide_up(later, kWordBits)) {}

  /// Numbers the neighbours, the later ones first, and gives each a row of bits for those.
  WEFT_HOST_DEVICE void start(const Adjacency& graph, Vertex root) const {
    Vertex next[2] = {0, later_};
    for (const Vertex neighbour : graph.neighbours(root)) {
      names()[next[comes_before(graph, root, neighbour) ? 0 : 1]++] = neighbour;
    }
    for (Offset word = 0; word < Offset{degree_ + kSets} * width_; ++word) memory_[word] = 0;
    Vertex rivals = 0;
    for (Vertex one = 0; one < degree_; ++one) {
      bool has_any = false;
      for (Vertex other = 0; other < later_ && other < one; ++other) {
        if (!graph.joined(names()[other], names()[one])) continue;
        has_any = true;
        flip(row(one), other);
        if (one < later_) flip(row(other), one);
      }
      if (one < later_) flip(set(0, kOpen), one);
      if (one >= later_ && has_any) earlier()[rivals++] = one;
    }
    earlier_count(0) = rivals;
  }

  /// Chooses the branches of a level whose open vertices are known.
  WEFT_HOST_DEVICE void choose_branches(Vertex depth) const {
    const Word* const open = set(depth, kOpen);
    Vertex pivot = kNoVertex;
    unsigned most = 0;
    const auto consider = [&](Vertex one) {
      const unsigned shared = 1 + count_common_bits(row(one), open, width_);
      if (shared > most) pivot = one;
      if (shared > most) most = shared;
    };
    for (Vertex index = 0; index < earlier_count(depth); ++index) consider(earlier()[index]);
    for_each_bit(set(depth, kDone), width_, consider);
    for_each_bit(open, width_, consider);
    for (Vertex word = 0; word < width_; ++word)
      set(depth, kBranches)[word] = open[word] & ~row(pivot)[word];
  }

  /// Takes the next branch of a level, and fills in the level below. False if none is left.
  WEFT_HOST_DEVICE bool descend(Vertex depth) const {
    Word* const branches = set(depth, kBranches);
    Vertex first = 0;
    while (first < width_ && branches[first] == 0) ++first;
    if (first == width_) return false;
    const Vertex chosen = first * kWordBits + lowest_bit(branches[first]);
    chosen_at(depth) = chosen;
    for (Vertex word = 0; word < width_; ++word) {
      set(depth + 1, kOpen)[word] = set(depth, kOpen)[word] & row(chosen)[word];
      set(depth + 1, kDone)[word] = set(depth, kDone)[word] & row(chosen)[word];
    }
    for (const unsigned kind : {kOpen, kDone, kBranches}) flip(set(depth, kind), chosen);
    Vertex kept = 0;
    for (Vertex index = 0; index < earlier_count(depth); ++index) {
      const Vertex one = earlier()[index];
      if (!has_bit(row(one)[first], chosen % kWordBits)) continue;
      earlier()[index] = earlier()[kept];
      earlier()[kept++] = one;
    }
    earlier_count(depth + 1) = kept;
    return true;
  }

  WEFT_HOST_DEVICE Vertex open_count(Vertex depth) const { return count(depth, kOpen); }
  /// For a level with no open vertex.
  WEFT_HOST_DEVICE bool is_maximal(Vertex depth) const {
    return earlier_count(depth) == 0 && count(depth, kDone) == 0;
  }

  /// The colours that a greedy colouring gives the open vertices. No clique among them is larger.
  WEFT_HOST_DEVICE Vertex colour_count(Vertex depth) const {
    Word* const left = set(depth + 1, kOpen);
    Word* const free = set(depth + 1, kDone);
    for (Vertex word = 0; word < width_; ++word) left[word] = set(depth, kOpen)[word];
    Vertex colours = 0;
    for (Vertex uncoloured = open_count(depth); uncoloured != 0; ++colours) {
      for (Vertex word = 0; word < width_; ++word) free[word] = left[word];
      for (Vertex word = 0; word < width_; ++word) {
        for (; free[word] != 0; --uncoloured) {
          const Vertex one = word * kWordBits + lowest_bit(free[word]);
          flip(left, one);
          flip(free, one);
          for (Vertex after = word; after < width_; ++after) free[after] &= ~row(one)[after];
        }
      }
    }
    return colours;
  }

  /// The vertex that was taken on a level.
  WEFT_HOST_DEVICE Vertex member(Vertex depth) const { return names()[chosen_at(depth)]; }
  /// Room to keep one clique.
  WEFT_HOST_DEVICE Vertex* kept() const { return &earlier_count(later_ + 1); }

 private:
  // What a level has: the vertices that could join the clique, the later ones that could but have
  // been tried, and those of the first kind that are still to try.
  enum : unsigned { kOpen, kDone, kBranches, kSets };

  WEFT_HOST_DEVICE Offset bit_words() const {
    return (degree_ + Offset{kSets} * (later_ + 1)) * width_;
  }
  WEFT_HOST_DEVICE Word* row(Vertex one) const { return memory_ + Offset{one} * width_; }
  WEFT_HOST_DEVICE Word* set(Vertex depth, unsigned kind) const {
    return row(degree_ + depth * kSets + kind);
  }
  WEFT_HOST_DEVICE Vertex* names() const {
    return reinterpret_cast<Vertex*>(memory_ + bit_words());
  }
  /// The neighbours before the root that are joined to the whole clique come first.
  WEFT_HOST_DEVICE Vertex* earlier() const { return names() + degree_; }
  WEFT_HOST_DEVICE Vertex& chosen_at(Vertex depth) const { return earlier()[degree_ + depth]; }
  WEFT_HOST_DEVICE Vertex& earlier_count(Vertex depth) const { return chosen_at(later_ + depth); }

  WEFT_HOST_DEVICE static void flip(Word* bits, Vertex one) {
    bits[one / kWordBits] ^= Word{1} << one % kWordBits;
  }
  WEFT_HOST_DEVICE Vertex count(Vertex depth, unsigned kind) const {
    return count_common_bits(set(depth, kind), set(depth, kind), width_);
  }

  Word* memory_;
  Vertex degree_;
  Vertex later_;
  Vertex width_;
};

}  // namespace weft
