#pragma once

// For portable files: a set of vertices in a bit matrix, seen by who is not joined to whom. Two
// such vertices are strangers, and a factor is a set that has no strangers outside itself.

#include "engine/exec/portable.h"
#include "engine/mining/cliques/bit_graph.h"

namespace weft::WEFT_BACKEND {

struct Survey {
  Vertex vertices = 0;
  Offset edges = 0;
  Vertex most_strangers = 0;
};

WEFT_DEVICE inline void set_bit(Word* set, Vertex bit) {
  set[bit / kWordBits] |= Word{1} << bit % kWordBits;
}

WEFT_DEVICE inline void clear_bit(Word* set, Vertex bit) {
  set[bit / kWordBits] &= ~(Word{1} << bit % kWordBits);
}

struct Candidates {
  const Word* matrix;
  unsigned words;  ///< Of a row, and of a set.
  Word* set;

  WEFT_DEVICE const Word* row(Vertex vertex) const { return matrix + Offset{vertex} * words; }
  WEFT_DEVICE Vertex size() const { return count_common_bits(set, set, words); }
  WEFT_DEVICE Vertex degree(Vertex vertex) const {
    return count_common_bits(set, row(vertex), words);
  }

  /// Also sets `chosen` to the vertices for whose number of strangers choose() holds.
  template <class Choose>
  WEFT_DEVICE Survey survey(Word* chosen, Choose choose) const {
    Survey found{size()};
    for (unsigned word = 0; word < words; ++word) {
      Word kept = 0;
      for (Word bits = set[word]; bits != 0; bits &= bits - 1) {
        const Vertex joined = degree(word * kWordBits + lowest_bit(bits));
        const Vertex strangers = found.vertices - 1 - joined;
        found.edges += joined;
        found.most_strangers = std::max(found.most_strangers, strangers);
        kept |= Word{choose(strangers)} << lowest_bit(bits);
      }
      chosen[word] = kept;
    }
    found.edges /= 2;
    return found;
  }

  /// Calls visit(factor) for up to `most` small factors whose vertices are all in `open`,
  /// which it uses up. Returns whether more may be left. visit() may remove the factor from the
  /// set.
  template <class Visit>
  WEFT_DEVICE bool for_each_small_factor(Word* open, unsigned most, Visit visit) const {
    // The least factors are bundled while they fit, since each visit costs a long multiplication.
    BitGraph next;
    for (unsigned word = 0;; --most) {
      if (most == 0) return next.size != 0;
      BitGraph bundle;
      do {
        bundle.join(next);
      } while (find_factor(open, word, next) && bundle.size + next.size <= kMostSmallVertices);
      if (bundle.size == 0) return false;
      visit(bundle);
    }
  }

 private:
  /// Leaves `factor` empty if there is none. `open` is empty before `word`.
  WEFT_DEVICE bool find_factor(Word* open, unsigned& word, BitGraph& factor) const {
    for (;;) {
      factor.size = 0;
      while (word < words && open[word] == 0) ++word;
      if (word == words) return false;
      if (grow_factor(word * kWordBits + lowest_bit(open[word]), open, factor)) return true;
    }
  }

  /// Takes the strangers of `seed` from `open`, then theirs, and so on. Returns whether they make a
  /// small factor.
  WEFT_DEVICE bool grow_factor(Vertex seed, Word* open, BitGraph& factor) const {
    clear_bit(open, seed);
    factor.members[factor.size++] = seed;
    Vertex unexplained = 0;
    for (unsigned place = 0; place < factor.size; ++place) {
      const Word* const joined = row(factor.members[place]);
      for (unsigned word = 0; word < words; ++word) {
        unexplained += count_bits(set[word] & ~joined[word]);
        for (Word bits = open[word] & ~joined[word]; bits != 0; bits &= bits - 1) {
          if (factor.size == kMostSmallVertices) return false;
          factor.members[factor.size++] = word * kWordBits + lowest_bit(bits);
        }
        open[word] &= joined[word];
      }
    }
    for (unsigned place = 0; place < factor.size; ++place) {
      const Word* const joined = row(factor.members[place]);
      unsigned apart = 0;  // with itself
      for (unsigned other = 0; other < factor.size; ++other) {
        const Vertex vertex = factor.members[other];
        apart |= (has_bit(joined[vertex / kWordBits], vertex % kWordBits) ? 0U : 1U) << other;
      }
      factor.strangers[place] = apart & ~(1U << place);
      unexplained -= count_bits(apart);
    }
    return unexplained == 0;
  }
};

}  // namespace weft::WEFT_BACKEND
