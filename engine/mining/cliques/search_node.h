#pragma once

// For portable files: what one thread does with a node of the search in pivot.cpp.

#include "engine/mining/bit_matrices.h"
#include "engine/mining/cliques/candidates.h"
#include "engine/triangles/orientation.h"

namespace weft::WEFT_BACKEND {

/// A node takes out no more factors than this, which keeps its work short. A child takes the rest.
inline constexpr unsigned kMostFactors = 8;
/// The pivots are all the candidates within this share of the most strangers. Taking them one by
/// one saves a tenth of the nodes on social and R-MAT graphs, but makes the search three times as
/// deep.
inline constexpr Vertex kPivotShare = 8;
inline constexpr unsigned kMostCliqueSize = 32;

struct NodeHead {
  Vertex root;      ///< The highest vertex, in whose list the others are.
  Vertex held;      ///< The vertex that this node adds to its parent's cliques, or kNoVertex.
  unsigned wanted;  ///< The most that a clique may take from the candidates.
  Vertex parent;    ///< Its place in the chunk above.
  double weight;    ///< Its share of the work.
};

WEFT_DEVICE inline double add_multiple(double sum, double value, unsigned times) {
  return sum + value * times;
}

/// `times` is a packed coefficient, so most products need no check.
WEFT_DEVICE inline Count add_multiple(Count sum, Count value, unsigned times) {
  const bool fits = value >> (128 - kCoefficientBits) == 0;
  return add_counts(sum, fits ? value * times : multiply_counts(value, times));
}

/// Makes `worth` that of the candidates without a factor of theirs.
template <class Number>
WEFT_DEVICE void absorb(Number* worth, unsigned wanted, PackedPolynomial factor) {
  for (unsigned taken = 0; taken < wanted; ++taken) {
    Number sum = 0;
    for_each_term(factor, wanted - taken, [&](unsigned power, unsigned coefficient) {
      sum = add_multiple(sum, worth[taken + power], coefficient);
    });
    worth[taken] = sum;
  }
}

struct Node {
  NodeHead& head;
  Candidates candidates;
  Word* pivots;  ///< Scratch space, before they are chosen and after the children are done.
  /// For each size up to `wanted`, the cliques that one of that size among the candidates makes.
  Count* worth;

  // Only for counts per vertex:
  const Vertex* names;  ///< The root's list.
  double* per_rank;
  Word* factored;
  double* first_worth;  ///< Before the factors were taken out.
  double* polynomial;   ///< Of the candidates, once the children have added theirs.

  /// Returns a leaf's cliques, or chooses the pivots and sets `children`.
  WEFT_DEVICE Count settle(Vertex& children) const {
    children = 0;
    if (per_rank != nullptr) start_credits();
    if (is_worthless()) return 0;
    const auto may_be_factored = [](Vertex strangers) { return strangers < kMostSmallVertices; };
    Survey survey = candidates.survey(pivots, may_be_factored);
    if (is_leaf(survey)) return count_leaf(survey);

    bool changed = false;
    const bool more_factors =
        candidates.for_each_small_factor(pivots, kMostFactors, [&](const BitGraph& factor) {
          take_out(factor);
          changed = true;
        });
    if (changed) {
      if (is_worthless()) return 0;
      survey = candidates.survey(pivots, may_be_factored);
      if (is_leaf(survey)) return count_leaf(survey);
    }

    if (more_factors || head.wanted == 3) {
      // In the second case a pivot's child is a leaf, which costs less than looking again would.
      for (unsigned word = 0; word < candidates.words; ++word) {
        pivots[word] = more_factors ? 0 : candidates.set[word];
      }
    } else {
      const Vertex least = survey.most_strangers - survey.most_strangers / kPivotShare;
      candidates.survey(pivots, [=](Vertex strangers) { return strangers >= least; });
    }
    children = count_common_bits(pivots, pivots, candidates.words) + 1;
    return 0;
  }

  /// Child 0 has no pivot. Each other child holds one, and has none of those after it.
  WEFT_DEVICE void make_child(Vertex rank, const Node& child) const {
    const unsigned words = candidates.words;
    Word* const set = child.candidates.set;
    Vertex held = kNoVertex;
    for (unsigned word = 0, left = rank; word < words; ++word) {
      Word barred = pivots[word];
      for (; left > 1 && barred != 0; --left) barred &= barred - 1;
      if (left == 1 && barred != 0) {
        held = word * kWordBits + lowest_bit(barred);
        left = 0;
      }
      set[word] = candidates.set[word] & ~barred;
    }
    if (rank != 0) {
      for (unsigned word = 0; word < words; ++word) set[word] &= candidates.row(held)[word];
      child.head.held = names[held];
      --child.head.wanted;
    }
    for (unsigned taken = 0; taken <= child.head.wanted; ++taken) {
      child.worth[taken] = worth[taken + (rank != 0 ? 1 : 0)];
    }
  }

  /// For counts per vertex, once its children have done the same. `sum` is its parent's polynomial.
  WEFT_DEVICE void finish(double* sum) const {
    PackedPolynomial factors[kMostFactors];
    unsigned count = 0;
    for_each_factored(
        [&](const BitGraph& factor) { factors[count++] = factor.polynomial_of(factor.all()); });
    unsigned index = 0;
    for_each_factored(
        [&](const BitGraph& factor) { credit_factor(factor, factors, count, index++); });
    for (index = 0; index < count; ++index) multiply_polynomial(factors[index]);

    const unsigned shift = head.held != kNoVertex ? 1 : 0;
    double cliques = 0;
    for (unsigned power = 0; power <= head.wanted; ++power) {
      if (polynomial[power] == 0) continue;
      cliques += polynomial[power] * first_worth[power];
      if (sum != nullptr) atomic_add(sum + power + shift, polynomial[power]);
    }
    if (head.held != kNoVertex) credit(head.held, cliques);
  }

 private:
  WEFT_DEVICE bool is_worthless() const {
    const Vertex size = candidates.size();
    return size < head.wanted && worth[size] == 0;
  }
  WEFT_DEVICE bool is_leaf(const Survey& survey) const {
    return head.wanted == 2 || survey.edges == 0;
  }

  WEFT_DEVICE Count count_leaf(const Survey& survey) const {
    if (per_rank != nullptr) credit_leaf(survey);
    return add_counts(add_counts(worth[0], multiply_counts(worth[1], survey.vertices)),
                      multiply_counts(worth[2], survey.edges));
  }

  WEFT_DEVICE void take_out(const BitGraph& factor) const {
    absorb(worth, head.wanted, factor.polynomial_of(factor.all()));
    for (unsigned place = 0; place < factor.size; ++place) {
      clear_bit(candidates.set, factor.members[place]);
      if (per_rank != nullptr) set_bit(factored, factor.members[place]);
    }
  }

  WEFT_DEVICE void credit(Vertex vertex, double cliques) const {
    if (cliques != 0) atomic_add(per_rank + vertex, cliques);
  }

  WEFT_DEVICE void start_credits() const {
    for (unsigned word = 0; word < candidates.words; ++word) factored[word] = 0;
    for (unsigned taken = 0; taken <= head.wanted; ++taken) {
      first_worth[taken] = static_cast<double>(worth[taken]);
      polynomial[taken] = 0;
    }
  }

  WEFT_DEVICE void credit_leaf(const Survey& survey) const {
    polynomial[0] = 1;
    polynomial[1] = survey.vertices;
    polynomial[2] = static_cast<double>(survey.edges);
    const auto alone = static_cast<double>(worth[1]);
    const auto paired = static_cast<double>(worth[2]);
    for_each_bit(candidates.set, candidates.words, [&](Vertex vertex) {
      credit(names[vertex], alone + paired * candidates.degree(vertex));
    });
  }

  /// Finds the factors that settle() took out again, in the same bundles.
  template <class Visit>
  WEFT_DEVICE void for_each_factored(Visit visit) const {
    for (unsigned word = 0; word < candidates.words; ++word) pivots[word] = factored[word];
    Candidates{candidates.matrix, candidates.words, factored}.for_each_small_factor(
        pivots, kMostFactors, visit);
  }

  /// Absorbs all else into the worth, and counts the cliques among each member's neighbours.
  WEFT_DEVICE void credit_factor(const BitGraph& factor, const PackedPolynomial* factors,
                                 unsigned count, unsigned own) const {
    double own_worth[kMostCliqueSize];
    for (unsigned taken = 0; taken <= head.wanted; ++taken) {
      own_worth[taken] = 0;
      for (unsigned power = 0; taken + power <= head.wanted; ++power) {
        own_worth[taken] += polynomial[power] * first_worth[taken + power];
      }
    }
    for (unsigned other = 0; other < count; ++other) {
      if (other != own) absorb(own_worth, head.wanted, factors[other]);
    }
    for (unsigned place = 0; place < factor.size; ++place) {
      double cliques = 0;
      for_each_term(factor.polynomial_of(factor.neighbours(place)), head.wanted - 1,
                    [&](unsigned power, unsigned ways) { cliques += own_worth[power + 1] * ways; });
      credit(names[factor.members[place]], cliques);
    }
  }

  WEFT_DEVICE void multiply_polynomial(PackedPolynomial factor) const {
    for (unsigned power = head.wanted; power > 0; --power) {
      double sum = 0;
      for_each_term(factor, power,
                    [&](unsigned own, unsigned ways) { sum += polynomial[power - own] * ways; });
      polynomial[power] = sum;
    }
  }
};

}  // namespace weft::WEFT_BACKEND
