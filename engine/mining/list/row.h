#pragma once

// Embeddings as the engine passes them around, and what can become of a candidate.

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

#include "engine/core/types.h"

namespace weft {

/// What a row records beside its vertex: the earlier place that it hangs from, and the id of the
/// pattern that the row forms. Matching one pattern needs neither.
using Note = std::uint32_t;
inline constexpr unsigned kTagBits = 27;
/// Set beside the tag if the row has grown by an arc that points at its anchor.
inline constexpr Note kPointsBack = 1U << (kTagBits - 1);

WEFT_HOST_DEVICE inline Note make_note(unsigned anchor, std::uint32_t tag) {
  return anchor << kTagBits | tag;
}
WEFT_HOST_DEVICE inline unsigned anchor_of(Note note) { return note >> kTagBits; }
WEFT_HOST_DEVICE inline std::uint32_t tag_of(Note note) { return note & (kPointsBack - 1); }

/// One embedding, in the order in which it was built.
struct Row {
  const Vertex* vertices;
  const Note* notes;  ///< Null if there are none.
  unsigned size;
};

/// The same, owned by the host. Paths compare as the rows of a level are ordered.
struct Path {
  std::vector<Vertex> vertices;
  std::vector<Note> notes;

  unsigned size() const { return static_cast<unsigned>(vertices.size()); }
  Row row() const { return {vertices.data(), notes.empty() ? nullptr : notes.data(), size()}; }
  unsigned anchor(unsigned place) const { return notes.empty() ? 0 : anchor_of(notes[place]); }
  bool points_back(unsigned place) const {
    return !notes.empty() && (notes[place] & kPointsBack) != 0;
  }
  Path first(unsigned places) const {
    return {{vertices.begin(), vertices.begin() + places},
            {notes.begin(), notes.begin() + (notes.empty() ? 0 : places)}};
  }

  bool operator==(const Path&) const = default;
  bool operator<(const Path& other) const {
    for (unsigned place = 0; place < size() && place < other.size(); ++place) {
      if (anchor(place) != other.anchor(place)) return anchor(place) < other.anchor(place);
      if (vertices[place] != other.vertices[place]) return vertices[place] < other.vertices[place];
      if (points_back(place) != other.points_back(place)) return other.points_back(place);
    }
    return size() < other.size();
  }
};

/// Rows of one level on the host, end to end.
struct Rows {
  unsigned width = 0;
  std::vector<Vertex> vertices{};
  std::vector<Note> notes{};

  std::size_t size() const { return width == 0 ? 0 : vertices.size() / width; }
  Row operator[](std::size_t index) const {
    return {&vertices[index * width], notes.empty() ? nullptr : &notes[index * width], width};
  }
  void push_back(Row row) {
    width = row.size;
    vertices.insert(vertices.end(), row.vertices, row.vertices + width);
    if (row.notes != nullptr) notes.insert(notes.end(), row.notes, row.notes + width);
  }
};

inline Path path_of(Row row) {
  return {{row.vertices, row.vertices + row.size},
          {row.notes, row.notes + (row.notes != nullptr ? row.size : 0)}};
}

/// A candidate falls at the first of these tests that it fails.
enum class Verdict : std::uint8_t {
  kKept,
  kSymmetry,  ///< The same subgraph is built in another order.
  kRepeat,    ///< The row holds that vertex, or edge, already.
  kLabel,
  kDegree,
  kAdjacency,  ///< An edge is missing, or there is one that an induced pattern forbids.
  kSupport,    ///< The pattern that it would form is not frequent.
  kDirection,  ///< The vertices are joined, but not the right way.
  kForbidden,  ///< There is an edge or an arc that the pattern forbids.
  kCondition,  ///< The first of the query's conditions fails. The others follow.
};
inline constexpr unsigned kMostConditions = 7;
inline constexpr auto kFirstCondition = static_cast<unsigned>(Verdict::kCondition);
inline constexpr unsigned kVerdictCount = kFirstCondition + kMostConditions;
/// Rules without gaps and conditions give only the verdicts before these.
inline constexpr auto kPlainVerdicts = static_cast<unsigned>(Verdict::kForbidden);
inline constexpr const char* kVerdictNames[kFirstCondition + 1] = {
    "kept",      "symmetry", "repeat",    "label",     "degree",
    "adjacency", "support",  "direction", "forbidden", "condition"};

/// The index in kVerdictNames.
inline unsigned kind_of(Verdict verdict) {
  return std::min(static_cast<unsigned>(verdict), kFirstCondition);
}

/// How many of a level's candidates got each verdict.
struct Funnel {
  std::uint64_t counts[kVerdictCount];

  std::uint64_t& operator[](Verdict verdict) { return counts[static_cast<unsigned>(verdict)]; }
  std::uint64_t operator[](Verdict verdict) const { return counts[static_cast<unsigned>(verdict)]; }
  std::uint64_t candidates() const {
    std::uint64_t total = 0;
    for (const std::uint64_t count : counts) total += count;
    return total;
  }
  Funnel operator+(const Funnel& other) const {
    Funnel total;
    for (unsigned index = 0; index < kVerdictCount; ++index) {
      total.counts[index] = counts[index] + other.counts[index];
    }
    return total;
  }
};

}  // namespace weft
