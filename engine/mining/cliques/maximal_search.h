#pragma once

// For portable files: Bron and Kerbosch's search (1973) with Tomita's pivots (2006), for the
// cliques whose first vertex is one root (Eppstein, Löffler and Strash 2010). A team runs it, and
// keeps its stack in memory, so that it can stop after any step and hand a branch to another team.

#include "engine/core/bits.h"
#include "engine/mining/workers.h"

namespace weft::WEFT_BACKEND {

/// A root's neighbours, those after it first. Each has a row of bits for those.
struct RootMatrix {
  const Vertex* names;
  Word* rows;
  Vertex size;
  Vertex later;
  Vertex width;

  WEFT_DEVICE Word* row(Vertex one) const { return rows + Offset{one} * width; }
};

struct SearchLevel {
  Vertex chosen;
  Vertex joined;   ///< How many neighbours are joined to the whole clique above this level.
  Vertex largest;  ///< Of the cliques that are known to hold `chosen`.
};

/// The room for one search, whichever its root.
struct StackShape {
  Vertex most_neighbours;
  Vertex most_later;

  WEFT_HOST_DEVICE Offset set_words() const {
    return Offset{2} * (most_later + 2) * divide_up(most_later, kWordBits);
  }
  WEFT_HOST_DEVICE Offset level_words() const { return Offset{2} * (most_later + 1); }
  WEFT_HOST_DEVICE Offset words() const {
    return set_words() + level_words() + most_neighbours / 2 + 1;
  }
};

class RootSearch {
 public:
  struct Pivot {
    Vertex one;
    Vertex covered;  ///< The open vertices that it is joined to.
  };

  WEFT_DEVICE RootSearch(Team team, RootMatrix matrix, Word* stack, StackShape shape)
      : team_(team),
        matrix_(matrix),
        sets_(stack),
        levels_(reinterpret_cast<SearchLevel*>(stack + shape.set_words())),
        list_(reinterpret_cast<Vertex*>(stack + shape.set_words() + shape.level_words())) {}

  WEFT_DEVICE const RootMatrix& matrix() const { return matrix_; }
  WEFT_DEVICE SearchLevel& level(Vertex depth) const { return levels_[depth]; }
  WEFT_DEVICE Vertex member(Vertex depth) const { return matrix_.names[levels_[depth].chosen]; }

  WEFT_DEVICE void start() const {
    for (Vertex one = team_.lane(); one < matrix_.size; one += Team::kSize) list_[one] = one;
    for_each_word([&](Vertex word) {
      const Vertex left = matrix_.later - word * kWordBits;
      open(0)[word] = left < kWordBits ? (Word{1} << left) - 1 : ~Word{0};
    });
  }

  /// kNoVertex if the level has none left.
  WEFT_DEVICE Vertex next_branch(Vertex depth) const { return lowest(branches(depth)); }
  WEFT_DEVICE Vertex first_open(Vertex depth) const { return lowest(open(depth)); }
  WEFT_DEVICE Vertex open_count(Vertex depth) const { return count(open(depth)); }
  WEFT_DEVICE Vertex branch_count(Vertex depth) const { return count(branches(depth)); }

  WEFT_DEVICE void choose(Vertex depth, Vertex chosen) const {
    if (team_.lane() != 0) return;
    levels_[depth].chosen = chosen;
    levels_[depth].largest = 0;
  }

  /// Takes a branch, and finds the open vertices of the level below.
  WEFT_DEVICE void descend(Vertex depth, Vertex chosen) const {
    team_.sync();
    choose(depth, chosen);
    for_each_word([&](Vertex word) {
      open(depth + 1)[word] = open(depth)[word] & matrix_.row(chosen)[word];
      if (word == chosen / kWordBits) close(depth, chosen);
    });
  }

  /// Moves the neighbours that are joined to the whole clique to the front of the list, and finds
  /// the one that leaves the fewest branches. Its `one` is kNoVertex if there are none.
  WEFT_DEVICE Pivot find_pivot(Vertex depth) const {
    const Vertex before = depth == 0 ? matrix_.size : levels_[depth - 1].joined;
    const Vertex chosen = depth == 0 ? 0 : levels_[depth - 1].chosen;
    Vertex joined = 0;
    Word best = 0;
    for (Vertex first = 0; first < before; first += Team::kSize) {
      const Vertex end = before - first < Team::kSize ? before : first + Team::kSize;
      const bool has_one = first + team_.lane() < end;
      const Vertex one = has_one ? list_[first + team_.lane()] : 0;
      const Word* const row = matrix_.row(one);
      const bool stays =
          has_one && (depth == 0 || has_bit(row[chosen / kWordBits], chosen % kWordBits));
      const Vertex joined_before = joined;
      const Vertex to = team_.rank(stays, joined);
      const Vertex rank = to - joined_before;
      const bool displaces = stays && to < first;
      const Vertex displaced = displaces ? list_[to] : 0;
      team_.sync();
      if (stays) {
        const Word key = Word{count_common_bits(row, open(depth), matrix_.width)} << 32 | ~one;
        if (key > best) best = key;
      }
      if (has_one) list_[stays ? to : end - 1 - (team_.lane() - rank)] = one;
      if (displaces) list_[(joined > first ? joined : first) + rank] = displaced;
      team_.sync();
    }
    if (team_.lane() == 0) levels_[depth].joined = joined;
    best = team_maximum(best);
    return {~static_cast<Vertex>(best), static_cast<Vertex>(best >> 32)};
  }

  WEFT_DEVICE void set_branches(Vertex depth, Vertex pivot) const {
    for_each_word([&](Vertex word) {
      branches(depth)[word] = open(depth)[word] & ~matrix_.row(pivot)[word];
    });
  }

  /// The colours that a greedy colouring gives the open vertices. No clique among them is larger.
  WEFT_DEVICE Vertex colour_count(Vertex depth) const {
    Word* const left = open(depth + 1);
    Word* const free = branches(depth + 1);
    for_each_word([&](Vertex word) { left[word] = open(depth)[word]; });
    Vertex colours = 0;
    for (Vertex uncoloured = open_count(depth); uncoloured != 0; ++colours) {
      team_.sync();
      for_each_word([&](Vertex word) { free[word] = left[word]; });
      for (Vertex one = lowest(free); one != kNoVertex; one = lowest(free), --uncoloured) {
        team_.sync();
        for_each_word([&](Vertex word) {
          const Word own = word == one / kWordBits ? bit_of(one) : 0;
          left[word] &= ~own;
          free[word] &= ~(own | matrix_.row(one)[word]);
        });
      }
    }
    return colours;
  }

  /// Makes a level's next branch the only one of another search from the same root.
  WEFT_DEVICE void give_branch(Vertex depth, const RootSearch& taker) const {
    const Vertex given = next_branch(depth);
    for (Vertex above = team_.lane(); above <= depth; above += Team::kSize)
      taker.levels_[above] = levels_[above];
    for (Vertex index = team_.lane(); index < levels_[depth].joined; index += Team::kSize)
      taker.list_[index] = list_[index];
    team_.sync();
    for_each_word([&](Vertex word) {
      taker.open(depth)[word] = open(depth)[word];
      taker.branches(depth)[word] = word == given / kWordBits ? bit_of(given) : 0;
      if (word == given / kWordBits) close(depth, given);
    });
  }

 private:
  WEFT_DEVICE static Word bit_of(Vertex one) { return Word{1} << one % kWordBits; }

  /// The vertices that could join the clique and have not been tried, and those of them to try.
  WEFT_DEVICE Word* open(Vertex depth) const { return sets_ + Offset{2} * depth * matrix_.width; }
  WEFT_DEVICE Word* branches(Vertex depth) const { return open(depth) + matrix_.width; }

  WEFT_DEVICE void close(Vertex depth, Vertex one) const {
    open(depth)[one / kWordBits] ^= bit_of(one);
    branches(depth)[one / kWordBits] ^= bit_of(one);
  }
  WEFT_DEVICE Vertex count(const Word* set) const {
    return count_common_bits(set, set, matrix_.width);
  }
  WEFT_DEVICE Vertex lowest(const Word* set) const {
    for (Vertex word = 0; word < matrix_.width; ++word) {
      if (set[word] != 0) return word * kWordBits + lowest_bit(set[word]);
    }
    return kNoVertex;
  }
  template <class Visit>
  WEFT_DEVICE void for_each_word(Visit visit) const {
    for (Vertex word = team_.lane(); word < matrix_.width; word += Team::kSize) visit(word);
    team_.sync();
  }

  Team team_;
  RootMatrix matrix_;
  Word* sets_;
  SearchLevel* levels_;
  Vertex* list_;
};

}  // namespace weft::WEFT_BACKEND
